"""Homophonic ciphers, in a race with the peer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from bench import HEADS, SHARES, Bench, Row, at_least, at_most, number, ratio, show
from programs import UNRIDDLE, Program
from scoring import RIGHT, SOLVED, Marks, Trial


class Race(NamedTuple):
    target: float
    recorded: float
    """AZdecrypt's time cap, in seconds like the target."""
    bar: float = 0.8
    solved_at: float = RIGHT


FAMOUS = {
    "z408": Race(0.009, 0.019),
    "z340_untransposed": Race(0.065, 0.13),
    "beale2": Race(0.034, 0.068),
}
REPEATS = 100
BATCH = Race(0.05, 0.15, bar=0.51, solved_at=SOLVED)
FAMOUS_STEP, FAMOUS_TRIES = 1.5, 5
BATCH_STEP, BATCH_TRIES = 2.0, 3
"""The batch's curve is flat, and a run of it is slow."""
OVERRUN = 1.15

BANDS = 0, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.55
RECORDED_BANDS = {0.1: 125 / 125, 0.25: 113 / 140, 0.35: 16 / 121, 0.45: 1 / 112}
"""Multiplicity -> AZdecrypt's share solved at BATCH.recorded."""
CAPS = 0.01, 0.03, 0.1, 0.4, 2
FIRST = 100
RECORDED_FIRST, RECORDED_CHALLENGES, RECORDED_BEALE = 0.62, 20, 0.96


class Crossing(NamedTuple):
    cap: float
    bound: str = ""
    """`<` or `>`, if every cap that was tried lay on one side."""


def crossing(
    solved: Callable[[float], float], bar: float, cap: float, step: float, tries: int
) -> Crossing:
    """The cap at which `solved` reaches the bar, between the two steps that straddle it."""
    share = solved(cap)
    reached = share >= bar
    for _ in range(tries - 1):
        last_cap, last_share = cap, share
        cap = cap / step if reached else cap * step
        share = solved(cap)
        if (share >= bar) != reached:
            return Crossing(
                last_cap * (cap / last_cap) ** ((bar - last_share) / (share - last_share))
            )
    return Crossing(cap, "<" if reached else ">")


class Runs(dict[float, Marks]):
    """A program's marks on some trials at any time cap, each found when it is first wanted."""

    def __init__(self, program: Program, trials: Sequence[Trial]) -> None:
        self.program, self.trials = program, trials

    def __missing__(self, cap: float) -> Marks:
        self[cap] = self.program.solve(self.trials, cap=cap)
        return self[cap]

    def race(self, race: Race, step: float, tries: int) -> Crossing:
        start = race.target if self.program is UNRIDDLE else race.recorded
        return crossing(lambda cap: self[cap].solved(race.solved_at), race.bar, start, step, tries)


def _race_rows(test: str, race: Race, runs: list[Runs], step: float, tries: int) -> list[Row]:
    ours, *peers = (each.race(race, step, tries) for each in runs)
    theirs = peers[0] if peers else Crossing(race.recorded)
    figure, target = at_most(1000 * ours.cap, 1000 * race.target, "ms")
    theirs_cell = f"{theirs.bound} {number(1000 * theirs.cap)} ms"
    faster = "" if ours.bound or theirs.bound else f"{ratio(theirs.cap, ours.cap)} times as fast"
    least = min(runs[0])
    at_target, at_least_cap = (runs[0][cap].p95_s / cap for cap in (race.target, least))
    name = f"cap at which solved ≥ {race.bar}"
    return [
        [test, name, f"{ours.bound} {figure}", target, theirs_cell, faster],
        [test, f"p95_s ÷ cap, at {number(1000 * race.target)} ms", *at_most(at_target, OVERRUN)],
        [test, f"p95_s ÷ cap, at {number(1000 * least)} ms", number(at_least_cap)],
    ]


def famous(bench: Bench) -> None:
    rows: list[Row] = []
    for name, race in FAMOUS.items():
        trials = [bench.famous(name)] * bench.size(REPEATS)
        runs = [Runs(program, trials) for program in bench.programs]
        rows += _race_rows(name, race, runs, FAMOUS_STEP, bench.size(FAMOUS_TRIES))

    zodiac, beale = ([bench.famous(name)] * bench.size(10) for name in ("z408", "beale2"))
    seconds = UNRIDDLE.solve(zodiac, cap=bench.cap()).median_s
    ours = UNRIDDLE.solve(beale, cap=bench.cap()).letters
    theirs = bench.peer.solve(beale[:3], cap=bench.cap(2)).letters if bench.peer else RECORDED_BEALE
    rows += [
        ["z408, default settings", "median_s", *at_most(seconds, 0.3)],
        ["beale2, default settings", "letters", *_beside(ours, 0.98, theirs)],
    ]
    show("Famous ciphers", [*HEADS, *bench.peer_heads], rows)


def _beside(ours: float, target: float, theirs: float) -> list[str]:
    return [*at_least(ours, target), number(theirs), ratio(ours, theirs)]


def _by_multiplicity(marks: Marks) -> tuple[list[float], list[float]]:
    """The mean multiplicity and the share solved, in each band that has ciphers."""
    multiplicities = np.array([trial.multiplicity for trial in marks.trials])
    bands = np.digitize(multiplicities, BANDS)
    within = [bands == band for band in np.unique(bands)]
    solved = marks.shares >= SOLVED
    return [multiplicities[w].mean() for w in within], [solved[w].mean() for w in within]


def batch(bench: Bench) -> None:
    trials = bench.suite("homophonic-batch")
    runs = [Runs(program, trials) for program in bench.programs]
    test, cap = f"homophonic-batch ({len(trials)})", BATCH.recorded
    rows = _race_rows(test, BATCH, runs, BATCH_STEP, bench.size(BATCH_TRIES))
    ours, theirs = runs[0][cap], runs[1][cap].solved() if bench.peer else BATCH.bar
    beside = number(ours.solved()), "", number(theirs), ratio(ours.solved(), theirs)
    rows += [
        [test, f"solved at {cap} s", *beside],
        [test, f"confident_right at {cap} s", *at_least(ours.confident_right, 0.97)],
    ]
    show("The whole batch", [*HEADS, *bench.peer_heads], rows)
    with bench.plot("solved-multiplicity.png", "Share solved against multiplicity") as axes:
        for each in runs:
            axes.plot(*_by_multiplicity(each[cap]), label=each.program.name)
        if not bench.peer:
            axes.plot(RECORDED_BANDS.keys(), RECORDED_BANDS.values(), label=bench.peer_heads[0])
        axes.set(xlabel="multiplicity: distinct symbols ÷ length", ylim=SHARES)
        axes.set(ylabel=f"share solved in {cap} s")
        axes.legend(loc="lower left")


def by_time(bench: Bench) -> None:
    trials = bench.suite("homophonic-batch", FIRST)
    caps = CAPS[:3] if bench.quick else CAPS
    curves = {p.name: [p.solve(trials, cap=cap) for cap in caps] for p in bench.programs}
    ours = curves[UNRIDDLE.name][-1]
    theirs = curves[bench.peer.name][-1].solved() if bench.peer else RECORDED_FIRST
    test = f"homophonic-batch, first {len(trials)}, at {caps[-1]} s"
    rows: list[Row] = [
        [test, "solved", *_beside(ours.solved(), 0.72, theirs)],
        [test, "confident_right", *at_least(ours.confident_right, 0.97)],
        [test, "p95_s ÷ cap", *at_most(ours.p95_s / caps[-1], OVERRUN)],
        [test, "peak memory", *at_most(ours.megabytes, 1500, "MB")],
    ]
    challenges, cap = bench.suite("homophonic-challenges"), bench.cap(2)
    won = [round(p.solve(challenges, cap=cap).solved() * len(challenges)) for p in bench.programs]
    cells = _beside(won[0], 21, won[1] if bench.peer else RECORDED_CHALLENGES)
    rows.append([f"homophonic-challenges at {cap} s", f"solved, of {len(challenges)}", *cells])
    show("With more time", [*HEADS, *bench.peer_heads], rows)
    with bench.plot("solved-time.png", "Share solved against the time cap") as axes:
        for name, runs in curves.items():
            axes.semilogx(caps, [marks.solved() for marks in runs], label=name)
        if not bench.peer:
            axes.plot(CAPS[-1], RECORDED_FIRST, label=bench.peer_heads[0])
        axes.set(xlabel="time cap, seconds", ylabel=f"share of {len(trials)} solved", ylim=SHARES)
        axes.set_xticks(caps, map(str, caps))
        axes.minorticks_off()
        axes.legend(loc="lower right")


def patient(bench: Bench) -> None:
    cap = bench.cap(20)
    marks = UNRIDDLE.solve(bench.suite("homophonic-batch", FIRST), cap=cap)
    test = f"homophonic-batch, first {len(marks.trials)}, at {cap} s"
    rows = [
        [test, "solved", *at_least(marks.solved(), 0.76)],
        [test, "confident_right", *at_least(marks.confident_right, 0.97)],
    ]
    show("With much more time", HEADS, rows)
