"""Imports run one way and in no circle, wherever they stand, and only the window knows Tk."""

import ast
import re
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

from helpers import python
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
def tree(module):
    return ast.parse(MODULES[module].read_text(encoding="utf-8"))


@cache
def imports(module):
    found = set()
    for node in ast.walk(tree(module)):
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


BEHIND_THE_DOOR = re.compile(
    r"towers\.play\.(autosave|dealer|jobs|past|scores|tabletop|coach\.advisor|modes\..*)"
)
DOOR = {
    *("begin", "can", "run", "events", "folder", "resumed"),
    *("options", "profile", "game", "history", "board", "title", "bar", "remark", "verdict"),
    *(
        "status",
        "status_changes_in",
        "win",
        "ledger",
        "judging",
        "slot",
        "movable",
        "move_verdicts",
        "lessons",
        "progress",
    ),
    *("next_tick", "tick", "give_way", "settle", "store", "close"),
}


@pytest.mark.parametrize("module", [name for name in MODULES if layer(name) in ("ui", "cli")])
def test_front_ends_stay_out_of_the_sessions_parts(module):
    assert not list(filter(BEHIND_THE_DOOR.fullmatch, imports(module)))
    for node in ast.walk(tree(module)):
        if isinstance(node, ast.ImportFrom):
            assert not {alias.name for alias in node.names} & {"Parts", "Saves", "Wins", "Mode"}
        if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("session"):
            assert node.attr in DOOR


def test_few_imports_stand_inside_functions():
    functions = (ast.FunctionDef, ast.AsyncFunctionDef)
    inside = {
        (module, node.lineno)
        for module in MODULES
        for function in ast.walk(tree(module))
        if isinstance(function, functions)
        for node in ast.walk(function)
        if isinstance(node, (ast.Import, ast.ImportFrom))
    }
    assert len(inside) <= 25, inside


def test_no_type_name_has_two_meanings():
    nodes = (node for module in MODULES for node in tree(module).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_a_first_move_needs_no_solver_coach_reader_past_games_or_pillow(tmp_path):
    code = """
import towers.cli.play, towers.ui.app as app
session = app.Session(app.Store(app.DataFolder(sys.argv[1])))
session.begin(("deal", 1))
session.run("move", "7", "0")
session.settle()
print(*sys.modules)"""
    loaded = python(code, tmp_path).communicate(timeout=60)[0].split()
    late = "towers.solver", "towers.play.coach", "towers.notation", "towers.storage.ledger", "PIL"
    assert "towers.ui.window" in loaded
    assert [name for name in loaded if name.startswith(late)] == []
