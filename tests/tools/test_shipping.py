"""Mistakes in packaging that show without building anything."""

import ast
import sys

import pytest

import towers
from reference import ROOT
from shipping import contents, notices
from shipping.processes import Failure, run
from shipping.pythons import conda_environment
from shipping.windows_checks import missing_from_exe
from towers.ui.cards.decks import WIDEST_IN_EXE, WIDTHS


def test_the_exe_gets_new_packages_and_data_folders(tmp_path):
    code = ["towers/__init__.py", "towers/__main__.py", "towers/new/__init__.py", "towers/new/a.py"]
    data = ["cards/new/faces.gif", "towers/data/de/LC_MESSAGES/towers.mo"]
    for name in [*code, *data, "towers/__pycache__/a.pyc", "cards/.DS_Store"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert contents.modules(tmp_path) == ["towers", "towers.new", "towers.new.a"]
    assert contents.data_files(tmp_path) == [
        (str(tmp_path / data[0]), "cards/new"),
        (str(tmp_path / data[1]), "towers/data/de/LC_MESSAGES"),
    ]


def test_a_file_or_module_that_the_exe_lacks_is_named():
    packed = ["towers.ui", "towers.ui.app", r"towers\data\icon.png"]
    fine = ["README.md", "towers/ui/__init__.py", "towers/ui/app.py", "towers/data/icon.png"]
    lacking = ["towers/ui/learn.py", "towers/data/de/towers.mo", "cards/back.png"]
    assert missing_from_exe(fine + lacking, packed) == lacking


def test_the_exe_gets_the_version():
    assert contents.version(ROOT) == towers.__version__


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        (r"_tcl_data\encoding\cp932.enc", True),
        (r"_tcl_data\encoding\cp1251.enc", True),
        (r"_tcl_data\encoding\koi8-r.enc", False),
        (r"_tcl_data\tzdata\Europe\Oslo", False),
        (r"tcl8\8.5\msgcat-1.6.1.tm", True),
        (r"tcl8\8.6\http-2.9.8.tm", False),
        (r"towers\data\de\towers.mo", True),
        (r"towers\data\de\towers.po", False),
        ("VCRUNTIME140.dll", True),
        ("API-MS-WIN-crt-heap-l1-1-0.dll", False),
    ],
)
def test_what_the_exe_keeps(name, needed):
    assert contents.is_needed(name) == needed


def test_the_exe_keeps_the_sizes_of_cards_that_the_game_will_ask_it_for():
    kept = [width for width in WIDTHS if contents.is_needed(rf"cards\sizes\{width}\faces.png")]
    assert kept == [width for width in WIDTHS if width <= WIDEST_IN_EXE]


def test_a_missing_micromamba_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Failure, match=r"micromamba is missing.*https://"):
        conda_environment(tmp_path / "python", "python")


def test_a_program_that_hangs_is_ended():
    with pytest.raises(Failure, match="still runs"):
        run([sys.executable, "-c", "import time; time.sleep(600)"], limit=0.1)


def test_a_program_that_fails_is_quoted():
    with pytest.raises(Failure, match=r"ended with 1, not 0:\nTHE CAUSE"):
        run([sys.executable, "-c", "raise SystemExit('the cause'.upper())"])


def test_the_notices_of_the_source_are_its_licence():
    notices = ROOT / "towers" / "data" / "NOTICES.txt"
    assert notices.read_text(encoding="utf-8") == (ROOT / "LICENSE").read_text(encoding="utf-8")


def test_the_exe_leaves_out_nothing_that_the_game_imports():
    imported = set()
    for path in (ROOT / "towers").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported.update(f"{package}{alias.name}." for alias in node.names)
    assert "tkinter.ttk." in imported
    left_out = tuple(f"{name}." for name in contents.UNUSED_MODULES)
    assert [name for name in imported if name.startswith(left_out)] == []


def test_what_has_no_notice_is_named():
    modules = ["json.decoder", "PIL.Image", "towers.cli", "numpy.linalg"]
    libraries = [
        "_tkinter.pyd",
        "VCRUNTIME140.dll",
        *("tcl86t.dll", "tk86t.dll", "tcl90.dll", "tcl9tk90.dll", "libtommath.dll"),
        r"PIL\_imaging.pyd",
        "libssl-3.dll",
        r"a\b.pyd",
    ]
    assert notices.uncovered(modules, libraries) == [r"a\b.pyd", "libssl-3.dll", "numpy"]
