"""Set up what the checks need, then run ruff, mypy and pytest."""

import argparse
import configparser
import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from screen import SCREEN_PROGRAMS
from system_packages import require

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv" / f"python{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

LINUX_PROGRAMS = SCREEN_PROGRAMS | {
    "wmctrl": "wmctrl",
    "setxkbmap": "x11-xkb-utils",
    "fc-solve": "freecell-solver-bin",
}
# On Linux each worker has a virtual screen of its own. Elsewhere they would share one keyboard.
SIDE_BY_SIDE = ["--numprocesses=auto", "--dist=worksteal"] if sys.platform == "linux" else []


def requirements(lint: bool) -> list[str]:
    """What the game and its tests need, and with `lint` the linters too."""
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    listed = setup["options"]["install_requires"] + setup["options.extras_require"]["check"]
    return [name for name in listed.split() if lint or not name.startswith(("mypy", "ruff"))]


def set_up(wanted: list[str]) -> None:
    if sys.platform == "linux":
        require(LINUX_PROGRAMS)
    stamp = VENV / "requirements.txt"
    if PYTHON.exists() and stamp.exists() and set(wanted) <= set(stamp.read_text().split()):
        return
    if sys.base_prefix == "/usr":  # Debian splits these off its Python.
        _require_modules({"ensurepip": "python3-venv", "tkinter": "python3-tk"})
    venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    if not passes("pip", "install", "--quiet", *wanted):
        sys.exit("pip could not install what the checks need.")
    stamp.write_text("\n".join(wanted))


def _require_modules(modules: dict[str, str]) -> None:
    for module, package in modules.items():
        if subprocess.run(
            [sys.executable, "-c", f"import {module}"], capture_output=True
        ).returncode:
            require({f"Python's {module}": package})


def passes(*command: str) -> bool:
    print("$", *command, flush=True)
    return subprocess.run([PYTHON, "-m", *command], cwd=ROOT).returncode == 0


def failures(checks: list[list[str]]) -> list[str]:
    """Run the checks one after another, and print what each says in one piece."""
    failed = []
    for check in checks:
        done = subprocess.run([PYTHON, "-m", *check], cwd=ROOT, capture_output=True, text=True)
        print(f"$ {' '.join(check)}\n{done.stdout}{done.stderr}", end="", flush=True)
        if done.returncode:
            failed.append(" ".join(check))
    return failed


def mypy_for(platform: str) -> list[list[str]]:
    mypy = ["mypy", "--platform", platform, "--cache-dir", f".mypy_cache/{platform}"]
    # The launcher has the package's name, so one run cannot take both, and in its own run it
    # hides the package's __init__.py from the modules that it imports.
    return [[*mypy, "towers", "tools"], [*mypy, "--follow-imports=silent", "towers.py"]]


def lint_failures() -> list[str]:
    ruff = [["ruff", "check", "."], ["ruff", "format", "--check", "."]]
    with ThreadPoolExecutor() as pool:
        results = pool.map(failures, [ruff, *map(mypy_for, ("linux", "win32", "darwin"))])
    return [check for result in results for check in result]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go on to pytest.", allow_abbrev=False
    )
    parser.add_argument("--tests-only", action="store_true", help="leave out ruff and mypy")
    given, for_pytest = parser.parse_known_args()
    set_up(requirements(lint=not given.tests_only))
    failed = [] if given.tests_only else lint_failures()
    if not passes("pytest", *SIDE_BY_SIDE, *for_pytest):
        failed.append("pytest")
    print("Failed: " + "; ".join(failed) if failed else "All checks pass.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
