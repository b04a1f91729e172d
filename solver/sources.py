"""Fingerprints of source code, so that nothing cached outlives the code that made it."""

import hashlib
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent
OWN_IMPORT = re.compile(r"^from unriddle\.solver\.([\w.]+) import ([\w, ]*)", re.MULTILINE)


@cache
def fingerprint(path: Path) -> str:
    """A digest of a module and of every solver module that it imports, however indirectly."""
    source = path.read_text(encoding="utf-8")
    digest = hashlib.sha256(source.encode())
    for origin, names in OWN_IMPORT.findall(source):
        stem = ROOT.joinpath(*origin.split("."))
        for imported in [stem / name for name in names.split(", ")] if stem.is_dir() else [stem]:
            if imported.with_suffix(".py").exists():
                digest.update(fingerprint(imported.with_suffix(".py")).encode())
    return digest.hexdigest()[:16]
