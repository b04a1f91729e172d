"""Opens a file or a text of any kind, and gives the puzzles in it one by one."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import IO

from unriddle import resources
from unriddle.solver.errors import InputError
from unriddle.solver.formats.files import parse_json, read_stream, read_text, with_line_feeds
from unriddle.solver.formats.limits import check_length, check_size
from unriddle.solver.formats.saved import SUFFIX, is_saved_work, load_work
from unriddle.solver.formats.sections import Section, sections
from unriddle.solver.puzzle import Shape
from unriddle.solver.work import AUTOMATIC, ReadOptions, Work

JSON_START = re.compile(
    r'(?:\[\s*+)*+\{\s*+"[^"\n]*+"\s*+:'
    r'|\[\s*+"(?=[^"\n]*? |[^"\n]{60})[^"\n]{25,}+"\s*+[,\]]'
    r"|(?:\[\s*+){20}"
)
"""Any bracket may start a grid, so JSON takes a name, a long string or a heap of brackets."""
TABLE_HEADER = re.compile(
    r'(?=[\w "]*+([,;\t]))(?:[\w "]*+\1)*?"?ciphertext"?(?:\1[\w "]*+)*+\n', re.IGNORECASE
)
SHORTEST_CELL = 8
"""A table with no longer cell under "ciphertext" has a symbol in each row, not a puzzle."""
JSON_LINE = re.compile(r'\n *+\{(?:.{0,2000}"ciphertext"| *+"\w+") *:')
LINES_SUFFIXES = (".jsonl", ".ndjson")


@dataclass(frozen=True)
class Entry:
    """One puzzle of a file: its work, or else why there is none."""

    id: object
    """The `id` of a JSON record exactly as given; otherwise the puzzle's place, from 1."""
    work: Work | None = None
    error: str | None = None


def entries_in_file(
    path: str | Path, options: ReadOptions = AUTOMATIC, one_per_line: bool = False
) -> Iterator[Entry]:
    path = Path(path)
    return entries_in_text(read_text(path), options, one_per_line, name=path.name)


def entries_in_stream(
    stream: IO[bytes], options: ReadOptions = AUTOMATIC, one_per_line: bool = False
) -> Iterator[Entry]:
    return entries_in_text(read_stream(stream), options, one_per_line)


def entries_in_text(
    text: str, options: ReadOptions = AUTOMATIC, one_per_line: bool = False, name: str = ""
) -> Iterator[Entry]:
    """The puzzles of a text, in order. Their ciphertext is left for `puzzle_of` to read.

    A fault of the whole text raises at once; a fault of one record is that entry's `error`.
    `name` is that of the file which the text came from.
    """
    check_size(len(text))
    text = with_line_feeds(text)
    content = text.strip()
    if not content:
        raise InputError(f"There is no ciphertext: {name or 'the text'} is empty.")
    stem, suffix = Path(name).stem, Path(name).suffix.lower()
    if suffix in LINES_SUFFIXES or _is_json_lines(content):
        return _json_lines(text, options)
    if suffix == SUFFIX or (JSON_START.match(content) and not options.every_line):
        return iter(_json_document(parse_json(text), options, suffix))
    if not options.every_line and (records := _table(content)):
        return (_entry(record, place, options) for place, record in enumerate(records, 1))
    found = _sections(text, options, one_per_line)
    untitled = stem if len(found) == 1 else ""
    return (
        Entry(place, Work(section.text, section.title or untitled, reading=options))
        for place, section in enumerate(found, 1)
    )


def open_file(
    path: str | Path, options: ReadOptions = AUTOMATIC, one_per_line: bool = False
) -> list[Work]:
    """A work for each puzzle in the file. Unlike `entries_in_file`, it raises at a bad record."""
    return _works(entries_in_file(path, options, one_per_line))


def open_text(
    text: str, options: ReadOptions = AUTOMATIC, one_per_line: bool = False
) -> list[Work]:
    return _works(entries_in_text(text, options, one_per_line))


def examples() -> list[Work]:
    paths = sorted((resources.FOLDER / "examples").glob(f"*{SUFFIX}"))
    return [load_work(parse_json(path.read_text(encoding="utf-8"))) for path in paths]


def _works(entries: Iterator[Entry]) -> list[Work]:
    works = []
    for entry in entries:
        if entry.work is None:
            raise InputError(entry.error)
        works.append(entry.work)
    return works


def _sections(text: str, options: ReadOptions, one_per_line: bool) -> list[Section]:
    if one_per_line:
        return [Section("", line) for line in text.split("\n") if line.strip()]
    found = [Section("", text)] if options.every_line else sections(text)
    if options.join_texts and len(found) > 1:
        return [Section("", "\n\n".join(section.text for section in found))]
    return found


def _table(content: str) -> list[dict[str, str]]:
    """The records of a spreadsheet that has a column named "ciphertext"."""
    header = TABLE_HEADER.match(content[:1000])
    if not header:
        return []
    try:
        names, *rows = csv.reader(io.StringIO(content), delimiter=header[1])
    except csv.Error as error:
        raise InputError(f"The table cannot be read: {error}.") from None
    names = [name.strip().lower() for name in names]
    rows = [row for row in rows if any(row)]
    if any(any(row[len(names) :]) for row in rows):
        raise InputError("A row has more cells than the table has columns: put its text in quotes.")
    records = [dict(zip(names, row, strict=False)) for row in rows]
    return records if any(len(r.get("ciphertext", "")) >= SHORTEST_CELL for r in records) else []


def _is_json_lines(content: str) -> bool:
    """Whether a line after the first starts a record, in a text that is not one JSON value."""
    return not re.match(r"\[|\{\s*\n", content) and JSON_LINE.search(content) is not None


def _json_lines(text: str, options: ReadOptions) -> Iterator[Entry]:
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    for place, (number, line) in enumerate(lines, 1):
        try:
            entry = _entry(parse_json(line), place, options)
        except InputError as error:
            entry = Entry(place, error=str(error))
        yield replace(entry, error=f"Line {number}: {entry.error}") if entry.error else entry


def _json_document(document: object, options: ReadOptions, suffix: str) -> list[Entry]:
    if is_saved_work(document):
        return [Entry(1, _overruled(load_work(document), options))]
    if suffix == SUFFIX:
        raise InputError('This is not a file of saved work: it lacks "format": "unriddle".')
    records = document if isinstance(document, list) else [document]
    return [_entry(record, place, options) for place, record in enumerate(records, 1)]


def _overruled(work: Work, options: ReadOptions) -> Work:
    """Saved work under the options that were chosen now, without what those put out of date."""
    chosen = {
        option.name: getattr(options, option.name)
        for option in fields(options)
        if getattr(options, option.name) != option.default
    }
    reading = replace(work.reading, **chosen)
    return work if reading == work.reading else replace(work, reading=reading, candidates=())


def _entry(record: object, place: int, options: ReadOptions) -> Entry:
    if isinstance(record, str):
        record = {"ciphertext": record}
    if not isinstance(record, dict):
        return Entry(place, error='A puzzle must be a JSON object with a "ciphertext".')
    identifier = record.get("id", place)
    try:
        return Entry(identifier, _work_of(record, options))
    except InputError as error:
        return Entry(identifier, error=str(error))


def _work_of(record: dict[str, object], options: ReadOptions) -> Work:
    """The work in a record of a batch, or in one of Zenith's cipher files."""
    text, language = record.get("ciphertext"), record.get("language")
    if isinstance(text, list):
        text = _symbols_as_text(text, record.get("columns"))
        options = replace(options, shape=Shape.SEPARATED, separator=" ")
    if not isinstance(text, str):
        raise InputError('The puzzle has no "ciphertext" that is a string or a list of symbols.')
    if not isinstance(language, str | None):
        raise InputError('The puzzle\'s "language" is not a code such as "en".')
    name = record.get("title") or record.get("id", record.get("name"))
    title = str(name) if isinstance(name, str | int) else ""
    return Work(text, title, reading=options, language=language or None)


def _symbols_as_text(symbols: list[object], columns: object) -> str:
    check_length(len(symbols))
    if not all(type(symbol) in (str, int) for symbol in symbols):
        raise InputError('The list in "ciphertext" holds something that is not a symbol.')
    # A blank entry leaves a double space, which is a word break.
    labels = [re.sub(r"[ \t\r\n]+", "_", str(symbol).strip(" \t\r\n")) for symbol in symbols]
    width = columns if type(columns) is int and columns > 0 and all(labels) else len(labels) + 1
    return "\n".join(" ".join(labels[at : at + width]) for at in range(0, len(labels), width))
