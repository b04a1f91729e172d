"""Sets a cipher apart from the titles, questions, clues and credits around it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from unriddle.solver.formats.clues import CLUE_LABEL, is_clue_line
from unriddle.solver.formats.prose import TRADE_WORDS, is_prose, plainness
from unriddle.solver.formats.scan import pieces, quoted, row_width
from unriddle.solver.formats.shapes import WORD, are_names

ACA_HEADING = re.compile(r"[A-Z]{1,2}-(?:Sp-)?\d{1,3}\.? .*(?:[a-z]{2}|\bK[1-4]\b|\(\d+[/\d]*\))")
NUMBER = re.compile(r"(?:\d{1,4}[.)]|[(\[]\d{1,4}[)\]]|#\d{1,5}[.:]?|[A-Z]-\d{1,3}\.)[ \t]+")
LABEL = re.compile(r"([^\W\d_][^:]{2,60}):[ \t]+(?=\S)")
QUESTION = re.compile(r"(.{8,600}[a-z][.:?!)\]]+)[ \t]+(?=[^a-z]{15,}$)")
OLD_ANSWER = re.compile(
    r"(?:(?:yesterday|\w{3,6}day|last week)['’]s \w+|answer|solution|previous solution) ?:",
    re.IGNORECASE,
)
RULE = re.compile(r"([-=_*~#—─])\1{4,}|```\w*")
FIELD = re.compile(r"[^ \t,;\"]+")
NAME = re.compile(r"[^\W\d_]+(?:[-_.]?[^\W\d_]+)?[-_ #]?\d*:?")

EDGE = 40
"""No more lines than this are looked at, at each end."""
LONGEST_LINE = 1000
"""A line is judged by this many characters."""


class Style(Enum):
    NUMBERS = auto()
    CAPITALS = auto()
    SMALL = auto()
    """Words in small letters, or in sentence case."""
    SYMBOLS = auto()


@dataclass
class Frame:
    body: str
    above: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def frame(text: str) -> Frame:
    """Splits a text whose lines have no spaces at their ends."""
    found = Frame(text)
    lines = text.split("\n")
    if len(lines) > 1:
        lines = _without_clue_lines(lines, found)
        lines = _without_prose(lines, found)
    lines[0] = _without_lead_in(lines[0], found)
    clue = CLUE_LABEL.search(lines[-1], 1) if ":" in lines[-1] else None
    if clue and is_clue_line(lines[-1][clue.start() :]):
        found.clues.append(lines[-1][clue.start() :])
        lines[-1] = lines[-1][: clue.start()].rstrip(" ([")
    found.body = "\n".join(lines).strip("\n")
    return found


def style_of(line: str) -> Style:
    fields = FIELD.findall(line)
    if 3 * sum(not re.search(r"[^\W\d_]", field) for field in fields) > 2 * len(fields):
        return Style.SYMBOLS if re.search(r"[^\d\s,;.:|/\"'\[\]–-]", line) else Style.NUMBERS
    words = [word for word in fields if WORD.fullmatch(word)]
    if 2 * len(words) <= len(fields):
        return Style.SYMBOLS
    if line.isupper():
        return Style.CAPITALS
    runs = re.findall(r"[^\W\d_]+", line)
    natural = sum(run.islower() or run.istitle() or run.isupper() for run in runs)
    return Style.SMALL if 3 * natural >= 2 * len(runs) else Style.SYMBOLS


def _without_clue_lines(lines: list[str], found: Frame) -> list[str]:
    """Takes out clues, the answer to an earlier puzzle, and lines drawn across the page."""
    kept: list[str] = []
    has_equals = sum("=" in line for line in lines) > 1
    for at, line in enumerate(lines):
        if EDGE <= at < len(lines) - EDGE:
            kept.append(line)
        elif OLD_ANSWER.match(line) and any(kept):
            rest = list(filter(None, lines[at:]))
            found.clues += filter(is_clue_line, rest)
            found.below += [line for line in rest if not is_clue_line(line)]
            break
        # Where "=" is a symbol, a short last row can look like a clue.
        elif is_clue_line(line) and (" " in line or not has_equals or found.body.count(" ") > 3):
            found.clues.append(line)
        elif not RULE.fullmatch(line) or found.body.count(line[0]) > 3 * len(line):
            kept.append(line)
    if not any(kept):
        found.clues.clear()
        return lines
    return kept


def _without_prose(lines: list[str], found: Frame) -> list[str]:
    filled = [at for at, line in enumerate(lines) if line]
    edges = {at: lines[at][:LONGEST_LINE] for at in filled[:EDGE] + filled[-EDGE:]}
    prose = _prose_lines(edges)
    cipher = [line for at, line in edges.items() if at not in prose]
    styles = {line: style_of(line) for line in cipher}
    weights: Counter[Style] = Counter()
    for line in cipher:
        weights[styles[line]] += len(line)
    if not weights:
        return lines[filled[0] : filled[-1] + 1]
    style = weights.most_common(1)[0][0]
    first, last = 0, len(filled) - 1
    while first < min(last, EDGE):
        at = filled[first]
        rest = [lines[row] for row in filled[first + 1 : first + 5]]
        if _without_lead_in(lines[at], Frame("")) != lines[at] and at not in prose:
            break
        if at not in prose and not _is_title(lines[at], rest, style, set_off=not lines[at + 1]):
            break
        found.above.append(lines[at])
        first += 1
    footers = []
    while last > first and (filled[last] in prose or _is_footer(lines[filled[last]], style)):
        footers.append(lines[filled[last]])
        last -= 1
    found.below[:0] = reversed(footers)
    inner = [at for at in filled[first : last + 1] if at in prose]
    top = lines[filled[first]]
    if inner:
        found.doubts.append(_title_doubt(lines[inner[0]]))
    elif last > first and 4 * len(top) < 3 * len(lines[filled[first + 1]]) and len(top) < 40:
        found.doubts.append(_title_doubt(top))
    return lines[filled[first] : filled[last] + 1]


def _title_doubt(line: str) -> str:
    return f"The line {quoted(line)} was read as cipher; if it is a heading, delete it."


def _prose_lines(lines: dict[int, str]) -> set[int]:
    """The lines in plain language, provided that the others are not."""
    prose = {
        at
        for at, line in lines.items()
        if ACA_HEADING.match(line) or is_prose(_without_lead_in(line, Frame("")))
    }
    if not prose:
        return prose
    fields = {at: FIELD.findall(line) for at, line in lines.items()}
    every = [name for row in fields.values() for name in row]
    if are_names(every):
        # Names of symbols are plain words too, but they recur.
        counts = Counter(every)
        return {at for at in prose if 2 * sum(counts[n] > 1 for n in fields[at]) <= len(fields[at])}
    rest = " ".join(line for at, line in lines.items() if at not in prose)
    share, pairs = plainness(rest)
    if (share < 0.62 or pairs < 4) and 20 * len(rest) >= sum(len(lines[at]) for at in prose):
        return prose
    return {at for at in prose if TRADE_WORDS.search(lines[at]) and len(lines[at]) < 40}


def _is_title(line: str, rest: Sequence[str], style: Style, set_off: bool) -> bool:
    """Whether a line that is too short to be known for prose differs from the cipher below it."""
    line = line.rstrip(",;\t")
    if len(line) > 200 or not line:
        return not line
    own = style_of(line)
    if NUMBER.fullmatch(line + " "):
        return not NUMBER.fullmatch(rest[0] + " ")
    if style is Style.NUMBERS:
        return own is not Style.NUMBERS and bool(re.search(r"[^\W\d_]{2}|^[^\W\d_]\d+$", line))
    in_words = own in (Style.CAPITALS, Style.SMALL) or NAME.fullmatch(line) is not None
    if not any(" " in row for row in rest[-2:]) and len(rest[-1]) + len(rest[0]) > 12:
        # Unbroken rows: a title has spaces, or another length.
        width = row_width(list(map(len, rest)))
        if " " in line and (width or len(rest[0]) > 30 or own is not style):
            return own is not Style.SYMBOLS or bool(re.search("[a-z]{4}", line))
        if in_words and (own is not style or not line.isalpha()) and len(line) < 0.8 * len(rest[0]):
            return True
    if own is Style.NUMBERS and style is not Style.SYMBOLS:
        return True
    if style is Style.CAPITALS and own is Style.SMALL:
        return True
    share, pairs = plainness(line)
    stands_apart = set_off or line.endswith(":") or own is not style
    if not (in_words and stands_apart and pairs >= 3 and share >= 0.7):
        return False
    others = set(pieces(" ".join(rest)))
    return others.isdisjoint(pieces(line)) and (own is not style or plainness(rest[0])[0] < 0.5)


def _is_footer(line: str, style: Style) -> bool:
    """Below a cipher, a short line may be its attribution, so only plain words count."""
    if len(line) > 200 or style_of(line) is not Style.SMALL:
        return False
    share, pairs = plainness(line)
    if style is Style.NUMBERS:
        return pairs >= 2
    return style is Style.CAPITALS and pairs >= 5 and share >= 0.7


def _without_lead_in(line: str, found: Frame) -> str:
    """Takes a number, a label or a question from before the cipher on its first line."""
    number = NUMBER.match(line)
    if number and style_of(line[number.end() :][:LONGEST_LINE]) in (Style.CAPITALS, Style.SMALL):
        found.above.append(number[0].strip())
        line = line[number.end() :]
    for pattern in (QUESTION, LABEL):
        lead = pattern.match(line) if len(line) < 10 * LONGEST_LINE or pattern is LABEL else None
        if lead and is_prose(lead[1]):
            rest = line[lead.end() :]
            if len(rest) >= 15 and plainness(rest[:LONGEST_LINE])[0] < 0.5:
                found.above.append(lead[1])
                return rest
    return line
