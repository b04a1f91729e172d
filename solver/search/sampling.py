"""Finds a long cryptogram's key from a stretch of it, so that time hardly grows with length."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from unriddle.solver.search.completion import completed
from unriddle.solver.search.problem import Problem
from unriddle.solver.search.run import Run, Steps

SAMPLE = 400
MOST_TRIED = 50


def sample_of(problem: Problem, size: int = SAMPLE) -> Problem:
    """The first stretch that shows nearly as many symbols as any, and so is no table or refrain."""
    if len(problem.cipher) <= size * 3 // 2:
        return problem
    starts = range(0, min(len(problem.cipher) - size, MOST_TRIED * size), size)
    variety = np.array([len(np.unique(problem.cipher[at : at + size])) for at in starts])
    start = starts[int(np.argmax(variety >= 0.8 * variety.max()))]
    return problem.part(start, start + size)


def on_a_sample(search: Callable[[Run], Steps]) -> Callable[[Run], Steps]:
    @wraps(search)
    def sampled(run: Run) -> Steps:
        sample = sample_of(run.problem)
        if sample is run.problem:
            yield from search(run)
            return
        part = run.on(sample)
        for work in search(part):
            run.ranking.offer(completed(run.problem, part.ranking.best))
            run.ranking.polish(1, run.expired)
            yield work

    return sampled
