"""Rereads the worst patches of a homophonic reading, where several rare symbols are wrong at once.

No single change mends such a patch, so polishing leaves it.
"""

from collections.abc import Callable, Iterator

import numpy as np

from unriddle.solver.arrays import Bytes, Ints
from unriddle.solver.language.letters import NATS
from unriddle.solver.search import spelling_beam
from unriddle.solver.search.judge import Judge
from unriddle.solver.search.neighbours import trail_of
from unriddle.solver.search.problem import UNSET

PATCH = 9
SURPRISING = 2.1
"""Nats a letter. Real text costs 1.4."""
RARE = 4
MOST_SYMBOLS = 6
MOST_PATCHES = 20
CONTEXT = 11
WIDTH, JUDGED = 300, 20


def _patches(judge: Judge, key: Bytes) -> Iterator[Ints]:
    """The rare symbols of each surprising patch, the worst first."""
    problem = judge.problem
    surprise = np.convolve(
        trail_of(problem, judge.model, key).costs, np.full(PATCH, NATS / PATCH), "same"
    )
    rare = problem.free[problem.counts[problem.free] <= RARE]
    for _ in range(MOST_PATCHES if len(rare) > 1 else 0):
        middle = int(surprise.argmax())
        if surprise[middle] < SURPRISING:
            return
        # A wrong letter also makes the next few surprising, so the patch leans to the left.
        nearby = problem.cipher[max(middle - PATCH // 2 - 2, 0) : middle + PATCH // 2 + 1]
        symbols = np.intersect1d(nearby, rare)
        if len(symbols) > 1:
            yield symbols[np.argsort(problem.counts[symbols], kind="stable")[:MOST_SYMBOLS]]
        surprise[max(middle - PATCH // 2, 0) : middle + PATCH // 2 + 1] = 0


def mended(judge: Judge, key: Bytes, expired: Callable[[], bool]) -> Bytes:
    if judge.problem.most_homophones or not judge.word_weight:
        return key
    for symbols in _patches(judge, key):
        if expired():
            break
        partial, excerpt = key.copy(), judge.problem.around(symbols, CONTEXT)
        partial[symbols] = UNSET
        keys = np.vstack(
            [key, spelling_beam.complete(excerpt, partial[None], WIDTH, expired)[:JUDGED]]
        )
        key = keys[(Judge(excerpt).text_costs(keys) + judge.key_costs(keys)).argmin()]
    return key
