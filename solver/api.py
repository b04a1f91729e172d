"""Unriddle for Python programs. `docs/api.md` describes these names; all others may change."""

from unriddle.solver.assist import assess, fitting_words
from unriddle.solver.constraints import Constraints, Crib, Keying
from unriddle.solver.encipher import Recipe, Spaces, encipher
from unriddle.solver.errors import ClueError, InputError, ModelError, UnriddleError
from unriddle.solver.formats import open_file, puzzle_of, read_puzzle, save_work
from unriddle.solver.key import CODE, NULL, SPACE
from unriddle.solver.language.catalog import languages
from unriddle.solver.language.training import train
from unriddle.solver.puzzle import Puzzle, Shape
from unriddle.solver.settings import Kind, Settings
from unriddle.solver.solution import CONFIDENT, Progress, Result, Solution, Stopped
from unriddle.solver.solve import solve
from unriddle.solver.work import ReadOptions, Work

__all__ = [
    "CODE",
    "CONFIDENT",
    "NULL",
    "SPACE",
    "ClueError",
    "Constraints",
    "Crib",
    "InputError",
    "Keying",
    "Kind",
    "ModelError",
    "Progress",
    "Puzzle",
    "ReadOptions",
    "Recipe",
    "Result",
    "Settings",
    "Shape",
    "Solution",
    "Spaces",
    "Stopped",
    "UnriddleError",
    "Work",
    "assess",
    "encipher",
    "fitting_words",
    "languages",
    "open_file",
    "puzzle_of",
    "read_puzzle",
    "save_work",
    "solve",
    "train",
]
