"""Cuts a text that holds many puzzles into one section for each."""

import re
from typing import NamedTuple

from unriddle.solver.formats.framing import frame
from unriddle.solver.formats.headings import ACA_HEADING
from unriddle.solver.formats.prose import is_prose
from unriddle.solver.formats.transcription import is_transcription

# These patterns start at a line feed, which is found far faster than the start of a line.
AZDECRYPT_TITLE = re.compile(r"\n(?:output_sub_directory|cipher_information)=(.*)")
AZDECRYPT_ANSWER = re.compile(r"\nsolution_plaintext=")
AZDECRYPT_SETTING = re.compile(r"\n[a-z]{3,}(?:_[a-z]{2,})+=.*")
NUMBERED = re.compile(
    r"\n *+(?:(\d{1,4})[.)]|[(\[#](\d{1,4})[)\].:]?|([A-Z]{1,2}-(?:Sp-)?\d{1,3})\.)"
    r"(?=[ \t\n])(?![ \t]*+[(\[#]?\d+[.)\]])[ \t]*"
)
PARAGRAPH = re.compile(r"\n[ \t]*+\n[ \t\n]*+")
MOST_PARAGRAPHS = 5000
"""Telling prose from cipher is too slow to try on more paragraphs than this."""


class Section(NamedTuple):
    title: str
    text: str


def sections(text: str) -> list[Section]:
    """The puzzles in a text; all of it, without a title, where it shows no sign of several."""
    text = "\n" + text
    if found := _azdecrypt_batch(text):
        return found
    whole = [Section("", text[1:])]
    if is_transcription(text[:10_000]):
        return whole
    return _numbered_list(text) or _headed_paragraphs(text) or whole


def _azdecrypt_batch(text: str) -> list[Section]:
    before, *parts = AZDECRYPT_TITLE.split(text)
    if not parts:
        return []
    found = [
        Section(title.strip(), AZDECRYPT_SETTING.sub("", AZDECRYPT_ANSWER.split(body)[0]))
        for title, body in zip(["", *parts[::2]], [before, *parts[1::2]], strict=True)
    ]
    # Two headings in a row name one cipher; a line of prose before the first names the file.
    return [
        Section(title, body.strip("\n"))
        for title, body in found
        if body.strip() and (title or not (is_prose(body[:1000]) or len(body) < 60))
    ]


def _numbered_list(text: str) -> list[Section]:
    marks: list[re.Match[str]] = []
    for mark in NUMBERED.finditer(text):
        # A wrapped line may begin with a year and a full stop; the items of a list count up.
        if not marks or _number(mark) <= 1 or 0 < _number(mark) - _number(marks[-1]) <= 3:
            marks.append(mark)
    if len(marks) < 2 or _number(marks[0]) == _number(marks[1]) == 1:
        return []
    if not _is_preface(text[: marks[0].start()]):
        return []
    found = []
    ends = [mark.start() for mark in marks[1:]]
    for mark, end in zip(marks, [*ends, len(text)], strict=True):
        heading, _, below = text[mark.start() : end].strip(" \n").partition("\n")
        if below and ACA_HEADING.match(heading):
            found.append(Section(heading, below.strip("\n")))
        else:
            found.append(Section(mark[0].strip().rstrip("."), text[mark.end() : end].strip("\n")))
    short = sum(len(section.text.strip()) < 8 for section in found)
    return found if 2 * short < len(found) else []


def _number(mark: re.Match[str]) -> int:
    return int(mark[1] or mark[2] or 0)


def _is_preface(text: str) -> bool:
    """Whether what stands before a list can be left out without losing a cipher."""
    lines = text[:10_000].split("\n")
    return all(len(line.strip()) < 30 or is_prose(line) for line in lines)


def _headed_paragraphs(text: str) -> list[Section]:
    """Ciphers that each stand below a title or a question, after a blank line."""
    paragraphs = PARAGRAPH.split(text.strip(" \n"), MOST_PARAGRAPHS)
    if not 1 < len(paragraphs) <= MOST_PARAGRAPHS:
        return []
    groups: list[list[str]] = [[]]
    has_cipher = False
    for paragraph in paragraphs:
        lines = paragraph[:2000].split("\n")
        if has_cipher and _is_heading(lines[0]):
            groups.append([])
            has_cipher = False
        groups[-1].append(paragraph)
        has_cipher = has_cipher or any(len(line) >= 8 and not is_prose(line) for line in lines)
    if not has_cipher and len(groups) > 1:
        groups[-2:] = [groups[-2] + groups[-1]]
    texts = ["\n\n".join(group) for group in groups]
    if len(texts) < 2 or not all(frame(text[:2000]).above for text in texts):
        return []
    return [Section("", text) for text in texts]


def _is_heading(line: str) -> bool:
    return is_prose(line) and not re.match(r"(?i)\W*(?:today|yesterday|clue|hint|answer)", line)
