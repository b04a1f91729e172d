"""Imports run the way that docs/architecture.md says."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
VALUES = (
    "arrays|clock|compiled|constraints|errors|folders|key|methods|plaintext|puzzle|settings|"
    "solution|sources|work"
)


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((path.name, origin + alias.name) for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("solver", r"PySide6|pyqtgraph|unriddle\.gui"),
        ("solver/formats", rf"numba|unriddle\.solver\.(?!({VALUES}|formats|analysis)\b)"),
        ("solver/analysis", rf"unriddle\.solver\.(?!({VALUES}|analysis)\b)"),
        ("solver/language", rf"unriddle\.solver\.(?!({VALUES}|language)\b)"),
        ("solver/search", rf"unriddle\.solver\.(?!({VALUES}|language|analysis|search)\b)"),
        ("solver/cli", r"unriddle\.solver\.search"),
        ("gui", r"numba|unriddle\.solver\.(search|cli)"),
    ],
)
def test_a_layer_imports_nothing_above_it(folder, forbidden):
    found = list(imports(folder))
    assert found
    assert [pair for pair in found if re.match(forbidden, pair[1])] == []
