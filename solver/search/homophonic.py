"""The default search for homophonic keys: restarts of the all-letters-at-once annealer."""

import itertools
import math

import numpy as np

from unriddle.solver.arrays import Bytes
from unriddle.solver.search import gibbs
from unriddle.solver.search.completion import completed
from unriddle.solver.search.run import Run, Steps

HOT, COLD = 0.72, 0.4
SECONDS_AN_OCCURRENCE = 8e-9


class Annealer:
    def __init__(self, run: Run, small: bool = False) -> None:
        self._run, problem = run, run.problem
        self._land = gibbs.survey(problem, problem.language.rotations(problem.spaced, small))
        self._first_key = completed(problem)

    def anneal(self, restart: int, sweeps: int, quiet: bool = False) -> Bytes:
        run = self._run
        walk = gibbs.begin(self._land, self._first_key, run.stream(restart))
        temperatures = np.geomspace(HOT, COLD, sweeps).astype(np.float32)
        temperatures[0], temperatures[-2:] = 20, 0
        step = max(1, 40_000 // run.problem.length)
        for first in range(0, sweeps, step):
            gibbs.sweep(self._land, walk, temperatures[first : first + step])
            if not quiet:
                run.report(walk.key, restart)
            if run.expired():
                break
        return walk.key


def search(run: Run) -> Steps:
    annealer, ranking = Annealer(run), run.ranking

    def sweeps(restart: int) -> int:
        return int(min(200 * 1.2 ** min(restart, 50), 5000))

    least, agreeing = math.inf, 0
    for n, key in enumerate(
        run.in_order(lambda n: annealer.anneal(n, sweeps(n)), itertools.count())
    ):
        cost = ranking.judge.rough_costs(key[None])[0]
        agrees = bool(ranking) and ranking.agreement(key[None], ranking.best)[0] > 0.8
        if cost < least:
            least = cost
            ranking.offer(key)
            agreeing *= agrees
        agreeing += agrees
        done = agreeing >= 2 and ranking.judge.rough_surplus(ranking.best) > 15
        if done:
            ranking.polish(1, run.expired)
        yield sweeps(n) * run.problem.length * SECONDS_AN_OCCURRENCE
        if done and not run.endless:
            return
