"""Gathers the licences of whatever the standalone app holds."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from contents import is_system_library
from project import HERE

from unriddle import resources

LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
COVERED_BY_THE_README = "pyside6", "shiboken6"

Notice = tuple[str, str, dict[str, Path]]
"""A library's name, its version, and its licence files by the names that they are given."""


def gather(sources: Iterable[str], into: Path) -> None:
    """`sources` are the paths of all the app's files and modules."""
    held = {Path(source) for source in sources if source}
    shutil.copytree(HERE / "licences", into, dirs_exist_ok=True)
    shutil.copy(resources.FOLDER / "models/CREDITS.md", into / "MODELS.md")
    notices = [_python(), *_wheels(held), *_debian_packages(held), *_conda_packages(held)]
    with (into / "README.txt").open("a", encoding="utf-8") as readme:
        for name, version, files in sorted(notices, key=lambda notice: notice[0].lower()):
            if not files and not name.lower().startswith(COVERED_BY_THE_README):
                sys.exit(f"The app holds {name}, but its licence was not found.")
            print(f"    {name} {version}", file=readme)
            for place, file in files.items():
                (into / name / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, into / name / place)


def _python() -> Notice:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    files = {file.name: file for folder in folders for file in folder.glob("LICENSE*")}
    return "Python", sys.version.split()[0], files


def _wheels(held: set[Path]) -> Iterator[Notice]:
    for wheel in metadata.distributions():
        files = {file: Path(str(file.locate())) for file in wheel.files or ()}
        if not held.isdisjoint(files.values()):
            licences = {
                "/".join(part for part in file.parts[1:] if part != "licenses"): path
                for file, path in files.items()
                if file.parts[0].endswith(".dist-info") and LICENCE.search(str(file))
            }
            yield wheel.name, wheel.version, licences


def _debian_packages(held: set[Path]) -> Iterator[Notice]:
    def query(*arguments: str) -> str:
        return subprocess.check_output(["dpkg-query", *arguments], text=True)

    # dpkg may know /usr/lib as /lib, so the search is for the end of the path.
    libraries = (path for path in held if is_system_library(str(path)))
    owners = (query("--search", f"*/{path.parent.name}/{path.name}") for path in libraries)
    for name in {owner.partition(":")[0] for owner in owners}:
        version = query("--show", "--showformat=${Version} ", name).split()[0]
        yield name, version, {"copyright": Path("/usr/share/doc", name, "copyright")}


def _conda_packages(held: set[Path]) -> Iterator[Notice]:
    home = Path(sys.base_prefix)
    for record in home.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] != "python" and any(home / file in held for file in package["files"]):
            folder = Path(package["extracted_package_dir"], "info/licenses")
            files = {file.name: file for file in folder.rglob("*") if file.is_file()}
            yield package["name"], package["version"], files
