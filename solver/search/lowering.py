"""Restates a puzzle as a problem."""

import re

import numpy as np

from unriddle.solver.errors import ClueError
from unriddle.solver.key import CODE, SPACE
from unriddle.solver.language.model import Language
from unriddle.solver.language.vocabulary import Mark
from unriddle.solver.puzzle import Puzzle
from unriddle.solver.search.problem import EDGE, NO_POSITION, Problem, Prose

LETTER_NATS = 2.9

ATTRIBUTION = re.compile(r"--|[—–―~]|(?:^|[\s.!?\"”'])-")
LONGEST_ATTRIBUTION = 6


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
    locks = {s: constraints.locks[s] for s in puzzle.symbols if s in constraints.locks}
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
    permitted = np.array(build.allowed, np.int64)
    given = LETTER_NATS * sum(len(meaning) == 1 and meaning != CODE for meaning in locks.values())
    rules = most_homophones, constraints.keying, given
    return Problem(language, cipher, positions, labels, permitted, prose, *rules)
