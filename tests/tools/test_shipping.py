"""Mistakes in packaging that show without building anything."""

import configparser
import sys
from pathlib import Path

import pytest

from reference import ROOT
from shipping import contents
from shipping.processes import Failure, run
from shipping.pythons import conda_environment


def data_in_the_tree():
    files = [path for folder in ("cards", "towers") for path in (ROOT / folder).rglob("*")]
    return {
        path
        for path in files
        if path.is_file() and path.suffix not in (".py", ".pyc") and not path.name.startswith(".")
    }


@pytest.fixture
def setup():
    parser = configparser.ConfigParser()
    parser.read(ROOT / "setup.cfg", encoding="utf-8")
    return parser


def test_setup_names_every_package(setup):
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "towers").rglob("*.py")}
    packages = {".".join(folder.parts) for folder in folders}
    assert set(setup["options"]["packages"].split()) == packages | {"towers.cards"}


def test_setup_names_every_data_file(setup):
    named = set()
    for package, patterns in setup["options.package_data"].items():
        folder = ROOT / package.replace("towers.cards", "cards").replace(".", "/")
        named.update(path for glob in patterns.split(", ") for path in folder.glob(glob))
    assert named == data_in_the_tree()


def test_the_exe_gets_every_data_file():
    assert {Path(path) for path, _ in contents.data_files(ROOT)} == data_in_the_tree()


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        (r"_tcl_data\encoding\cp932.enc", True),
        (r"_tcl_data\encoding\cp1251.enc", True),
        (r"_tcl_data\encoding\koi8-r.enc", False),
        (r"_tcl_data\tzdata\Europe\Oslo", False),
        (r"tcl8\8.5\msgcat-1.6.1.tm", True),
        (r"tcl8\8.6\http-2.9.8.tm", False),
        ("VCRUNTIME140.dll", True),
        ("API-MS-WIN-crt-heap-l1-1-0.dll", False),
    ],
)
def test_what_the_exe_keeps(name, needed):
    assert contents.is_needed(name) == needed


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
