"""Installs the project with pip in a new environment outside the checkout, and tries it there."""

import argparse
import os
import tempfile
from pathlib import Path

from environment import build_wheel, make_environment
from project import run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "source", nargs="?", help="such as a git URL; by default, this tree's wheel"
    )
    source = parser.parse_args().source
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        python = make_environment(folder / "venv")
        wanted = source or build_wheel(python, folder)
        run(python, "-m", "pip", "install", "--quiet", "--no-compile", wanted)
        run(python.with_stem("unriddle"), "self-check", "--no-window", cwd=folder)
        run(python.with_stem("unriddle-gui"), "--self-check", cwd=folder)


if __name__ == "__main__":
    main()
