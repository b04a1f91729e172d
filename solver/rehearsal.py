"""Small puzzles that between them call on every kernel of the default solvers."""

from unriddle.solver import assist
from unriddle.solver.language import catalog
from unriddle.solver.puzzle import Puzzle
from unriddle.solver.settings import Kind, Settings
from unriddle.solver.solve import solve


def rehearse(settings: Settings) -> None:
    language = catalog.find(settings.language).code
    labels = tuple(str(number**3 % 19) for number in range(30))
    for kind, gaps in (
        (Kind.SIMPLE, dict.fromkeys(range(5, 30, 5), " ")),
        (Kind.SIMPLE, {}),
        (Kind.HOMOPHONIC, {}),
    ):
        puzzle = Puzzle(labels, gaps=gaps)
        brief = Settings(language, settings.old_spelling, kind, time=0.1, threads=1)
        assist.assess(puzzle, solve(puzzle, brief).best.key, brief)
