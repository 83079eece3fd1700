"""Imports run one way and in no circle, wherever they stand, and only the window knows Tk."""

import ast
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest

from reference import ROOT

BELOW = {
    "errors": set(),
    "paths": set(),
    "language": {"paths"},
    "rules": {"errors"},
    "notation": {"errors", "rules"},
    "solver": {"errors", "rules"},
    "__init__": {"errors", "rules", "notation", "solver"},
    "storage": {"__init__", "errors", "paths", "rules", "notation"},
    "play": {"__init__", "errors", "rules", "notation", "solver", "storage"},
    "ui": {"__init__", "errors", "paths", "rules", "storage", "play"},
    "cli": {"__init__", "errors", "rules", "notation", "solver", "storage", "play"},
    "__main__": {"cli"},
}
EXCEPTIONS = {"towers.rules.board_reader": {"notation"}, "towers.cli.play": {"ui"}}
PACKAGES = {"tkinter": "ui", "PIL": "ui", "platformdirs": "storage"}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted((ROOT / "towers").rglob("*.py"))
}


@cache
def imports(module):
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in inner}
    return found


def layer(module):
    return [*module.split("."), "__init__"][1]


@pytest.mark.parametrize("module", MODULES)
def test_imports_run_one_way(module):
    own = layer(module)
    for name in imports(module):
        first = name.partition(".")[0]
        if first == "towers":
            assert layer(name) in {own, "language", *BELOW[own], *EXCEPTIONS.get(module, ())}, name
        elif first in PACKAGES:
            assert own == PACKAGES[first]
        else:
            assert first in sys.stdlib_module_names
            assert own != "rules" or first not in ("io", "pathlib", "sys", "json")
            assert own != "play" or first != "json"


def test_there_is_no_circle():
    graph = {module: imports(module) & set(MODULES) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_part_of_the_window_knows_the_window():
    assert [name for name in MODULES if "towers.ui.window" in imports(name)] == ["towers.ui.app"]
