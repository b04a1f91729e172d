"""A puzzle restated as the arrays that the kernels search."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from unriddle.solver.arrays import Bytes, Flags, Ints, Longs
from unriddle.solver.errors import ClueError
from unriddle.solver.key import CODE, SPACE, Key
from unriddle.solver.language.model import Language
from unriddle.solver.language.vocabulary import Mark
from unriddle.solver.puzzle import Puzzle

EDGE = 0
"""The symbol that always stands for the boundary."""

UNSET = 255
"""In a partial key, a symbol that has no letter yet."""

NO_POSITION = -1

ATTRIBUTION = re.compile(r"--|[—–―~]|(?:^|[\s.!?\"”'])-")
LONGEST_ATTRIBUTION = 6


class Occurrences(NamedTuple):
    """Symbol s stands at `positions[starts[s]:starts[s + 1]]`."""

    positions: Ints
    starts: Ints


class Prose(NamedTuple):
    """What the layout says about the words, for each place in the cipher."""

    marks: Bytes
    """At a boundary, its punctuation; at a letter, APOSTROPHE if one stands before it."""
    names: Flags
    """The word here is a proper noun."""
    spaced: bool


@dataclass(frozen=True, eq=False)
class Problem:
    """A key here is an array with a letter's number for each symbol, and `key[cipher]` is its text.

    Nulls are gone. Word breaks, joins and code groups are EDGE, and each letter of a correction
    or of a known word is a symbol of its own.
    """

    language: Language
    cipher: Ints
    positions: Ints
    """For each place in `cipher`, its position in the puzzle, or NO_POSITION."""
    labels: tuple[str | None, ...]
    """Each symbol's label in the puzzle; None for those that were added."""
    allowed: Longs
    """For each symbol, a bit for each letter that it may stand for."""
    prose: Prose
    most_homophones: int | None
    """1 for a one-to-one key."""

    @property
    def spaced(self) -> bool:
        return self.prose.spaced

    @property
    def one_to_one(self) -> bool:
        return self.most_homophones == 1

    @cached_property
    def counts(self) -> Longs:
        return np.bincount(self.cipher, minlength=len(self.labels))

    @cached_property
    def length(self) -> int:
        """The number of letters."""
        return len(self.cipher) - int(self.counts[EDGE])

    @cached_property
    def keyed(self) -> Flags:
        """Which symbols belong to the cipher's key, and so count as homophones."""
        return np.array([label is not None for label in self.labels])

    @cached_property
    def free(self) -> Ints:
        """The symbols that occur and have a choice of letters."""
        open_ = (self.allowed & (self.allowed - 1) != 0) & (self.counts > 0)
        return np.flatnonzero(open_).astype(np.int32)

    @cached_property
    def occurrences(self) -> Occurrences:
        starts = np.append(0, np.cumsum(self.counts)).astype(np.int32)
        return Occurrences(np.argsort(self.cipher, kind="stable").astype(np.int32), starts)

    @cached_property
    def exclusive(self) -> Longs:
        """For each symbol, a bit for each letter that it would deny to the rest of the key."""
        alphabet = self.language.alphabet
        merged = sum({1 << alphabet.numbers[letter] for _, letter in alphabet.variants})
        letters = ((1 << alphabet.boundary + 1) - 1) & ~merged
        return np.where(self.keyed & self.one_to_one, letters, 0)

    @cached_property
    def locked_key(self) -> Bytes:
        """The partial key of the symbols that have no choice."""
        locked = self.allowed & (self.allowed - 1) == 0
        return np.where(locked, np.bitwise_count(self.allowed - 1), UNSET).astype(np.uint8)

    @cached_property
    def taken_by_locks(self) -> int:
        """A bit for each letter that no free symbol of a one-to-one key can have."""
        return int(np.bitwise_or.reduce((self.allowed & self.exclusive)[self.locked_key != UNSET]))

    def restricted(self, allowed: Longs) -> "Problem":
        return replace(self, allowed=allowed)

    def part(self, start: int, end: int) -> "Problem":
        """A stretch of the text, between edges, under the same symbols."""
        places = np.r_[0, max(start, 1) : min(end, len(self.cipher) - 1), len(self.cipher) - 1]
        prose = Prose(self.prose.marks[places], self.prose.names[places], self.spaced)
        return replace(
            self, cipher=self.cipher[places], positions=self.positions[places], prose=prose
        )

    def named(self, key: Sequence[int] | Bytes) -> dict[str, str]:
        """The key by label and letter."""
        letters = self.language.alphabet.letters + SPACE
        pairs = zip(self.labels, np.asarray(key).tolist(), strict=True)
        return {label: letters[n] for label, n in pairs if label is not None and n < len(letters)}


def _mark(gap: str) -> Mark:
    if any(map(str.isdigit, gap)):
        return Mark.NUMBER
    if any(stop in gap for stop in ".!?…"):
        return Mark.STOP
    return (
        Mark.COMMA if ATTRIBUTION.search(" " + gap[1:]) or set(gap) & set(",;:()—–") else Mark.NONE
    )


def _attribution(puzzle: Puzzle) -> int | None:
    """The position at which an author's name begins, after a dash that follows a sentence."""
    inner = sorted(at for at, gap in puzzle.gaps.items() if 0 < at < puzzle.length and gap != "'")
    for position in inner[-LONGEST_ATTRIBUTION:]:
        gap = puzzle.gaps[position]
        unpunctuated = not puzzle.gaps.get(puzzle.length, "").strip()
        if gap != "-" and ATTRIBUTION.search(gap) and (unpunctuated or set(gap) & set('.!?"”')):
            return position
    return None


class _Builder:
    """Collects the places that are added between a puzzle's own."""

    def __init__(self, puzzle: Puzzle, language: Language) -> None:
        self.alphabet = alphabet = language.alphabet
        letters = sum(1 << n for n, share in enumerate(language.shares) if share)
        self.any_letter = letters | puzzle.constraints.enciphered_spaces << alphabet.boundary
        self.labels: list[str | None] = [None]
        self.allowed = [1 << alphabet.boundary]

    def symbol(self, label: str | None, allowed: int) -> int:
        self.labels.append(label)
        self.allowed.append(allowed)
        return len(self.labels) - 1

    def letters(self, meaning: str) -> list[int]:
        """The numbers of a meaning's letters and spaces."""
        numbers = {**self.alphabet.numbers, SPACE: self.alphabet.boundary}
        for character in (folded := self.alphabet.fold(meaning).replace("'", "")):
            if character not in numbers:
                raise ClueError(
                    f"'{character}' is not a letter of the alphabet {self.alphabet.letters}."
                )
        return [numbers[character] for character in folded]

    def spelled(self, meaning: str, spaced: bool) -> list[int]:
        """New symbols that spell a known meaning."""
        boundary = self.alphabet.boundary
        numbers = [n for n in self.letters(meaning) if spaced or n != boundary]
        return [EDGE if n == boundary else self.symbol(None, 1 << n) for n in numbers]


def lower(puzzle: Puzzle, language: Language, most_homophones: int | None) -> Problem:
    """Restate a puzzle for the kernels."""
    constraints, build = puzzle.constraints, _Builder(puzzle, language)
    locks: Key = {s: meaning for s, meaning in constraints.locks.items() if s in puzzle.symbols}
    spaced = puzzle.spaced or constraints.enciphered_spaces or SPACE in locks.values()

    numbers, runs = [], {}
    for label in puzzle.symbols:
        meaning, allowed = locks.get(label), build.any_letter
        if (
            meaning is None
            and constraints.no_self
            and len(itself := build.alphabet.encode(label)) == 1
        ):
            allowed &= ~(1 << itself[0]) if len(label) == 1 else -1
        elif meaning == CODE:
            runs[label] = [EDGE]
        elif meaning is not None and len(letters := build.letters(meaning)) == 1:
            allowed = 1 << letters[0]
        elif meaning is not None:
            runs[label] = build.spelled(meaning, spaced)
        numbers.append(EDGE if label in runs else build.symbol(label, allowed))

    # Most positions stay as they are; the rest are replaced by a run of places, each with a mark.
    changed: dict[int, list[int]] = {}
    if runs:
        changed = {at: runs[label] for at, label in enumerate(puzzle.labels) if label in runs}
    for at, meaning in constraints.corrections.items():
        unread = meaning == CODE
        changed[at] = (
            [build.symbol(None, build.any_letter)] if unread else build.spelled(meaning, spaced)
        )
    edges = {at: _mark(gap) for at, gap in puzzle.gaps.items() if spaced and gap != "'"}
    edges |= dict.fromkeys([0, *puzzle.joins, puzzle.length], Mark.STOP)
    signed = _attribution(puzzle) if spaced else None
    if signed is not None:
        edges[signed] = Mark.BY

    own, edged = np.ones(puzzle.length + 1, np.int64), np.zeros(puzzle.length + 1, np.int64)
    own[[*changed, -1]] = [*map(len, changed.values()), 0]
    edged[list(edges)] = 1
    sizes = own + edged
    firsts = np.cumsum(sizes) - own
    positions = np.repeat(np.arange(puzzle.length + 1, dtype=np.int32), sizes)
    cipher = np.append(np.array(numbers)[puzzle.cipher], EDGE).astype(np.int32)[positions]
    marks, names = np.zeros(len(cipher), np.uint8), np.zeros(len(cipher), bool)
    for at, run in changed.items():
        cipher[firsts[at] : firsts[at] + len(run)] = run
        if locks.get(puzzle.labels[at]) == CODE and at not in constraints.corrections:
            marks[firsts[at]] = Mark.UNKNOWN
    before = firsts[list(edges)] - 1
    cipher[before], marks[before], positions[before] = EDGE, list(edges.values()), NO_POSITION
    for at, gap in puzzle.gaps.items():
        if own[at] and at not in edges and gap == "'":
            marks[firsts[at]] = Mark.APOSTROPHE
        elif own[at] and "*" in gap:
            names[firsts[at]] = True
    if signed is not None:
        names[firsts[signed] :] = True

    if spaced:  # No word is empty.
        keep = np.append(True, (cipher[1:] != EDGE) | (cipher[:-1] != EDGE))
        np.maximum.at(marks, np.maximum.accumulate(np.arange(len(keep)) * keep), marks.copy())
        cipher, positions, marks, names = cipher[keep], positions[keep], marks[keep], names[keep]
    prose, labels = Prose(marks, names, spaced), tuple(build.labels)
    return Problem(
        language,
        cipher,
        positions,
        labels,
        np.array(build.allowed, np.int64),
        prose,
        most_homophones,
    )
