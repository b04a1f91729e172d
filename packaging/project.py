"""What every step of a build knows about the project."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"

_DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _DECLARED["version"]
SUMMARY: str = _DECLARED["description"]

ICON = ROOT / "resources/icons/unriddle.svg"


def run(*command: object, env: dict[str, str] | None = None, cwd: Path | None = None) -> None:
    """Runs one step, and ends the build if it fails."""
    words = list(map(str, command))
    print("+", *words, flush=True)
    try:
        status = subprocess.call(words, env=env, cwd=cwd, stdin=subprocess.DEVNULL)
    except FileNotFoundError:
        sys.exit(f"The build needs {words[0]}, which is not installed.")
    if status:
        sys.exit(f"The build failed: {Path(words[0]).name} ended with status {status}.")


def with_a_screen() -> list[str]:
    """What to put before a command that opens a window."""
    return ["xvfb-run", "-a"] if sys.platform == "linux" and "DISPLAY" not in os.environ else []
