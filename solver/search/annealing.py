"""Runs of the all-letters-at-once sampler: from nothing, and onward from a promising key."""

from typing import NamedTuple

import numpy as np

from unriddle.solver.arrays import Bytes
from unriddle.solver.search import gibbs
from unriddle.solver.search.completion import completed
from unriddle.solver.search.gibbs import Blend, Walk
from unriddle.solver.search.run import Run


class Schedule(NamedTuple):
    blend: Blend
    hot: float
    cold: float
    seconds: float
    """What a sweep takes for each letter of the text, on a typical core."""


EXPLORING = Schedule(Blend(counts=0.65, kinship=0.47, letters=0.0), 0.40, 0.30, 8e-9)
"""Only the smooth windows lead from a random key towards the true one."""

REFINING = Schedule(Blend(counts=0.78, kinship=0.5, letters=0.13), 0.42, 0.33, 80e-9)
"""The 8-grams tell right from nearly right, but are no guide from afar."""

SCRAMBLING = np.full(1, 100, np.float32)
SETTLING = np.array([0.6, 0.3, 0], np.float32)
"""The last sweeps, as shares of the cold temperature."""

SLICE = 0.0003
"""Seconds between looks at the clock, when time is short."""
LONGEST_SLICE = 0.004


class Annealer:
    def __init__(self, run: Run, small: bool = False, quiet: bool = False) -> None:
        self._run, self._problem, self._quiet = run, run.problem, quiet
        rotations = run.problem.language.rotations(run.problem.spaced, small)
        self._land = gibbs.survey(run.problem, rotations, run.ranking.judge.bonds)
        self._first_key = completed(run.problem)

    def seconds(self, schedule: Schedule, sweeps: int) -> float:
        return schedule.seconds * sweeps * self._problem.length

    def explore(self, restart: int, sweeps: int) -> Bytes:
        walk = gibbs.begin(self._problem, self._land, self._first_key, self._run.stream(restart))
        gibbs.sweep(self._land, walk, EXPLORING.blend, SCRAMBLING)
        return self._cool(walk, EXPLORING, restart, sweeps)

    def refine(self, restart: int, sweeps: int, key: Bytes) -> Bytes:
        start = completed(self._problem, key)
        walk = gibbs.begin(self._problem, self._land, start, self._run.stream(restart))
        return self._cool(walk, REFINING, restart, sweeps)

    def _cool(self, walk: Walk, schedule: Schedule, restart: int, sweeps: int) -> Bytes:
        run, done, each = self._run, 0, self.seconds(schedule, 1)
        temperatures = np.linspace(schedule.hot, schedule.cold, sweeps, dtype=np.float32)
        while done < sweeps and not run.expired():
            step = max(int(min(max(run.watch.remaining() / 8, SLICE), LONGEST_SLICE) / each), 1)
            gibbs.sweep(self._land, walk, schedule.blend, temperatures[done : done + step])
            done += step
            if not self._quiet:
                run.report(walk.key, restart)
        gibbs.sweep(self._land, walk, schedule.blend, SETTLING * np.float32(schedule.cold))
        return walk.key
