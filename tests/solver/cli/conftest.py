import io
import json
import sys
from typing import NamedTuple

import pytest

from unriddle.solver.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main(arguments)
        except SystemExit as stopped:
            status = stopped.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def plain():
    return "THE LIGHTHOUSE KEEPER WALKED DOWN TO THE HARBOR EVERY MORNING AND COUNTED THE BOATS."


@pytest.fixture
def puzzle_file(cli, plain, tmp_path):
    """The plain text under a Caesar shift of 3."""
    path = tmp_path / "puzzle.txt"
    path.write_text(cli("encipher", "-", "--shift", "3", stdin=plain).out)
    return path
