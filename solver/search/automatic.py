"""The default method: whichever search suits the kind of key."""

from unriddle.solver.search import cryptogram, homophonic
from unriddle.solver.search.run import Run, Steps


def search(run: Run) -> Steps:
    return cryptogram.search(run) if run.problem.one_to_one else homophonic.search(run)
