"""Compiles the kernels and expands the English tables ahead of need. Importing this is quick."""

import contextlib
import sys
from pathlib import Path

from unriddle.solver.errors import UnriddleError
from unriddle.solver.folders import cache_folder
from unriddle.solver.settings import Settings
from unriddle.solver.sources import fingerprint


def _stamp() -> Path:
    return cache_folder() / f"warm-{fingerprint(Path(__file__).with_name('rehearsal.py'))}"


def is_warm() -> bool:
    return _stamp().exists()


def warm_command() -> list[str]:
    """The command for a child process that fills the cache, as compiling holds the GIL."""
    return [sys.executable, "-m", __name__]


def load(settings: Settings) -> None:
    """Bring the kernels and the language's tables into this process."""
    from unriddle.solver.rehearsal import rehearse

    rehearse(settings)
    with contextlib.suppress(OSError):
        _stamp().touch()


def main() -> int:
    try:
        load(Settings())
    except UnriddleError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
