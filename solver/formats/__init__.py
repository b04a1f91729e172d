"""Reads ciphers as people keep them, saves work, and exports answers."""

from unriddle.solver.formats.batches import Entry
from unriddle.solver.formats.clues import parse_clues
from unriddle.solver.formats.files import decode, write_atomically
from unriddle.solver.formats.opening import (
    entries_in_file,
    entries_in_text,
    examples,
    open_file,
    open_text,
)
from unriddle.solver.formats.reading import Reading, puzzle_of, read_puzzle, reading_of
from unriddle.solver.formats.saved import SUFFIX, save_work

__all__ = [
    "SUFFIX",
    "Entry",
    "Reading",
    "decode",
    "entries_in_file",
    "entries_in_text",
    "examples",
    "open_file",
    "open_text",
    "parse_clues",
    "puzzle_of",
    "read_puzzle",
    "reading_of",
    "save_work",
    "write_atomically",
]
