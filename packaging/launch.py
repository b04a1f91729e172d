"""What `run` and `test` do: set up whatever is not ready yet, then start the program.

launch.py run [FILE | COMMAND ...]
launch.py test [PYTEST ARGUMENT ...]
launch.py install EXTRA
"""

import os
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(action: str, *arguments: str) -> int:
    if action == "install":
        need_packages(*arguments)
        return 0
    if action == "test":
        need_packages("test")
        need_libraries("qt")
        os.chdir(ROOT)
        become("-m", "pytest", *arguments)
    if need_packages():
        become(__file__, action, *arguments)
    return run(arguments)


def run(arguments: tuple[str, ...]) -> int:
    from unriddle.solver import cli

    sys.argv = ["unriddle", *arguments]
    if arguments and (arguments[0] in cli.COMMANDS or arguments[0].startswith("-")):
        return cli.main()
    if arguments and not Path(arguments[0]).exists():
        sys.exit(f"{arguments[0]} is neither a file nor a command ({', '.join(cli.COMMANDS)}).")
    need_libraries("qt")
    if (os.environ.get("QT_QPA_PLATFORM") or os.environ.get("WAYLAND_DISPLAY", "xcb")) == "xcb":
        need_libraries("x11")

    from unriddle.gui import app

    return app.main()


def need_packages(extra: str = "") -> bool:
    """Installs the project if it is new, moved or differently declared, and says whether it did."""
    state = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == state:
        return False
    import set_up

    set_up.install_project(ROOT, VENV, PYTHON, extra)
    stamp.write_bytes(state)
    (VENV / "installed-app").write_bytes(state)
    return True


def need_libraries(group: str) -> None:
    stamp = VENV / f"libraries-{group}"
    if sys.platform == "linux" and not stamp.exists():
        import set_up

        set_up.install_libraries(group)
        stamp.touch()


def become(*arguments: str) -> NoReturn:
    """Carries on as the environment's Python."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    import subprocess  # On Windows, exec would return to the prompt before the program ends.

    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
