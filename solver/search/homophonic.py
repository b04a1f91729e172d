"""The default search for homophonic keys: rounds of fresh runs, the best of which are refined."""

import itertools
import math

import numpy as np

from unriddle.solver.arrays import Bytes
from unriddle.solver.search.annealing import EXPLORING, REFINING, Annealer
from unriddle.solver.search.completion import completed
from unriddle.solver.search.run import Run, Steps

FIRST_SWEEPS, MOST_SWEEPS, GROWTH = 150, 2000, 1.5
FIRST_RUNS, MOST_RUNS = 2, 16
REFINING_SHARE = 0.25
"""Of the work of a round's fresh runs."""

SAME_READING = 0.85
IMPROVEMENT = 1.0
"""Nats."""
READABLE = 15.0
"""Nats over nonsense, below which no reading ends the search."""
PATIENCE = 3
"""Rounds without improvement that end the search when no second run has found the reading."""


def search(run: Run) -> Steps:
    problem, ranking, judge = run.problem, run.ranking, run.ranking.judge
    if not len(problem.free):
        ranking.offer(completed(problem))
        yield 0.0
        return
    annealer, numbers = Annealer(run), itertools.count()
    leader: Bytes | None = ranking.best if ranking else None
    least, finders, stale = math.inf, 0, 0
    for level in itertools.count():
        sweeps = int(min(FIRST_SWEEPS * GROWTH ** min(level, 30), MOST_SWEEPS))
        runs = min(FIRST_RUNS * 2 ** min(level // 2, 10), MOST_RUNS)
        work = annealer.seconds(EXPLORING, runs * sweeps)
        fresh = np.array(
            run.each(lambda n: annealer.explore(n, sweeps), itertools.islice(numbers, runs))
        )
        fresh = fresh[np.argsort(judge.rough_costs(fresh), kind="stable")]
        starts = [fresh[0], fresh[min(1, len(fresh) - 1)] if leader is None else leader]
        passes = max(int(REFINING_SHARE * work / annealer.seconds(REFINING, len(starts))), 1)
        keys = fresh
        if not run.expired():
            refined = run.each(
                lambda task: annealer.refine(task[1], passes, task[0]),
                zip(starts, numbers, strict=False),
            )
            keys = np.array([*refined, fresh[0]])

        costs = judge.rough_costs(keys)
        stale = 0 if costs.min() < least - IMPROVEMENT else stale + 1
        if costs.min() < least:
            best, least = keys[costs.argmin()], costs.min()
            finders *= leader is not None and bool(ranking.agreement(best, leader) > SAME_READING)
            leader = best
            ranking.offer(leader)
        assert leader is not None
        finders += np.count_nonzero(ranking.agreement(fresh, leader) > SAME_READING)
        settled = (finders >= 2 and stale >= 1) or stale >= PATIENCE
        sure = settled and judge.rough_surplus(leader) > READABLE
        if sure:
            ranking.polish(1, run.expired)
        yield work * (1 + REFINING_SHARE)
        if sure and not run.endless:
            return
