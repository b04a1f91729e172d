"""Makes the project's wheel, and a new environment to install it in."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from project import ROOT, run

SOURCES = "pyproject.toml", "README.md", "LICENSE", "gui", "resources", "solver"


def make_environment(venv: Path) -> Path:
    run(sys.executable, "-m", "venv", venv)
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def build_wheel(python: Path, into: Path) -> Path:
    """From a copy, because setuptools would add what an earlier build left in the tree."""
    with tempfile.TemporaryDirectory() as copy:
        for name in SOURCES:
            if (ROOT / name).is_dir():
                junk = shutil.ignore_patterns("__pycache__")
                shutil.copytree(ROOT / name, Path(copy, name), ignore=junk)
            else:
                shutil.copy(ROOT / name, copy)
        run(python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", into, copy)
    return next(into.glob("unriddle-*.whl"))
