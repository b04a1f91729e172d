"""Redraws one symbol's letter at a time, scoring all its letters at once.

The objective is the windows' scores, less COUNT_WEIGHT * sum(c * ln c) over the plaintext's
letter counts. That term is the likelihood of the choice among homophones, and it is what keeps
the text from collapsing into E, T and S.
"""

import math
from typing import NamedTuple

import numpy as np

from unriddle.solver.arrays import Array, Bytes, Floats, Ints, Longs
from unriddle.solver.compiled import allocating, inlined, kernel
from unriddle.solver.language.alphabet import LANES
from unriddle.solver.language.windows import NATS, WINDOW, Rotations
from unriddle.solver.search import lanes
from unriddle.solver.search.chance import GUMBEL, NOISE_PLACES, Stream, below
from unriddle.solver.search.lanes import Lanes
from unriddle.solver.search.problem import EDGE, Occurrences, Problem

FORBIDDEN = -1e9

HEADROOM = 16.0
"""Nats an occurrence, added to every letter's score to keep it positive."""

MIDPOINT = 0.42
"""Adding k to a count c adds close to k * (1 + ln(c + MIDPOINT * k)) to c * ln c."""


class Landscape(NamedTuple):
    """What all the runs on one cipher share.

    Each window has an entry for each of its slots: the row that scores that slot's symbol. The
    25 entries of the windows around a place lie together, starting at WINDOW * place.
    """

    rows: Bytes
    cipher: Ints
    occurrences: Occurrences
    free: Ints
    first_entries: Ints
    """The entries when every letter is 0."""
    strides: Array
    """[place] is how far each entry around it moves for one letter's difference there."""
    biases: Floats
    """[symbol, letter] is the score that the pair gets whatever the text."""
    heat: Floats
    """Each symbol's share of the temperature."""
    noise: Floats
    count_weight: float


class Walk(NamedTuple):
    """The state of one run."""

    key: Bytes
    entries: Ints
    letter_counts: Floats
    visits: Floats
    """[symbol, letter] counts the sweeps that ended with that pair."""
    stream: Stream


@allocating
def _lay_out(cipher: Ints, starts: Ints, table_strides: Ints) -> tuple[Ints, Array]:
    entries = np.zeros(WINDOW * len(cipher) + LANES, np.int32)
    strides = np.zeros((len(cipher), LANES), np.uint16)
    for window in range(len(cipher) - WINDOW + 1):
        for slot in range(WINDOW):
            mask = 0
            for other in range(WINDOW):
                mask |= (cipher[window + other] == cipher[window + slot]) << other
            if mask & -mask != 1 << slot:
                continue  # The symbol's first slot has the entry for all of them.
            entries[WINDOW * (window + WINDOW - 1) + slot] = starts[mask] * LANES
            for other in range(WINDOW):
                strides[window + other, WINDOW * (WINDOW - 1 - other) + slot] = table_strides[
                    mask, other
                ]
    return entries, strides


def biases(allowed: Longs) -> Floats:
    permitted = allowed[:, None] >> np.arange(LANES) & 1
    return np.where(permitted, np.float32(0), np.float32(FORBIDDEN))


def survey(problem: Problem, rotations: Rotations) -> Landscape:
    entries, strides = _lay_out(problem.cipher, rotations.starts, rotations.strides)
    counts = np.maximum(problem.counts, 1).astype(np.float32)
    bias = biases(problem.allowed) + HEADROOM * (counts[:, None] + 4)
    text = problem.cipher, problem.occurrences, problem.free
    return Landscape(
        rotations.rows, *text, entries, strides, bias, counts ** np.float32(0.7), GUMBEL, 0.77
    )


@inlined
def _move(land: Landscape, walk: Walk, symbol: int, letter: int) -> None:
    shift = (letter - np.int64(walk.key[symbol])) * LANES
    positions, starts = land.occurrences
    for at in range(starts[symbol], starts[symbol + 1]):
        place = positions[np.uint32(at)]
        lanes.add_multiple(walk.entries, WINDOW * place, land.strides, LANES * place, shift)
    walk.key[symbol] = letter


@kernel
def adopt(land: Landscape, walk: Walk, key: Bytes) -> None:
    """Carry on from this key."""
    starts = land.occurrences.starts
    walk.letter_counts[:] = 0
    for symbol in range(len(key)):
        _move(land, walk, symbol, key[symbol])
        if symbol != EDGE:
            walk.letter_counts[key[symbol]] += starts[symbol + 1] - starts[symbol]


def begin(land: Landscape, key: Bytes, stream: Stream) -> Walk:
    visits = np.zeros((len(key), LANES), np.float32)
    walk = Walk(
        np.zeros_like(key), land.first_entries.copy(), np.zeros(LANES, np.float32), visits, stream
    )
    adopt(land, walk, key)
    return walk


@inlined
def _window_scores(land: Landscape, entries: Ints, first: int, last: int) -> Lanes:
    """For each letter, the summed scores of the windows that hold these occurrences."""
    scores = lanes.spread(0)
    for at in range(first, last):
        around = np.uint64(WINDOW * land.occurrences.positions[np.uint64(at)])
        rows = (
            entries[around + np.uint64(4)],
            entries[around + np.uint64(8)],
            entries[around + np.uint64(12)],
            entries[around + np.uint64(16)],
            entries[around + np.uint64(20)],
        )
        scores = scores + lanes.sum_rows(land.rows, rows)
    return scores


@kernel
def sweep(land: Landscape, walk: Walk, temperatures: Floats) -> None:
    """Redraw every free symbol once at each temperature."""
    starts = land.occurrences.starts
    counts = lanes.load(walk.letter_counts, 0)
    for temperature in temperatures:
        for symbol in land.free:
            first, last, old = starts[symbol], starts[symbol + 1], walk.key[symbol]
            size = np.float32(last - first)
            others = counts - lanes.only(old, size)
            crowding = lanes.log(others + size * MIDPOINT) * (size * land.count_weight)
            noise = lanes.load(land.noise, below(walk.stream, NOISE_PLACES))
            rest = (
                lanes.load(land.biases, LANES * symbol)
                - crowding
                + noise * (temperature * land.heat[symbol])
            )
            letter = lanes.best_lane(_window_scores(land, walk.entries, first, last) * NATS + rest)
            if letter != old:
                _move(land, walk, symbol, letter)
                counts = others + lanes.only(letter, size)
            walk.visits[symbol, letter] += 1
    lanes.store(walk.letter_counts, 0, counts)


@kernel
def objective(land: Landscape, walk: Walk) -> float:
    steps = 0
    for window in range(len(land.cipher) - WINDOW + 1):
        row = walk.entries[WINDOW * (window + WINDOW - 1)]
        steps += land.rows[row + walk.key[land.cipher[window]]]
    crowding = 0.0
    for count in walk.letter_counts:
        crowding += count * math.log(max(count, 1))
    return steps * NATS - land.count_weight * crowding
