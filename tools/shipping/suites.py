"""Run the tests on other Pythons, on Tk 9 and on Windows.

One run tries several things at once: the run on Windows with Tk 8.6 is also the run on the oldest
Python. So on Linux the oldest Python and Tk 9 get only the tests of what differs from Windows.
"""

from pathlib import Path

from check import requirements

from .bench import SUITE_LIMIT, VERSIONS, Bench, windows_python
from .processes import expect, run
from .pythons import python_with
from .tk9 import linux_python_with_tk9, windows_python_with_tk9

_PYTEST = ("-q", "-p", "no:cacheprovider", "-m", "not thorough")
_PRINT_TK = "import tkinter; print(tkinter.Tk().tk.call('package', 'present', 'Tk'), end='')"
_POSIX_TESTS = ("tests/cli", "tests/storage", "tests/ui/test_process.py")
_X11_TESTS = ("keyboard", "placement", "platform", "process", "theme")


def windows(bench: Bench) -> None:
    """The workflow's test command passes on Windows, with the oldest Python and Tk 8.6."""
    _test_on_windows(bench, windows_python(VERSIONS[0]), "8.6.")


def windows_tk9(bench: Bench) -> None:
    """The workflow's test command passes the window's tests on Windows with Tk 9."""
    _test_on_windows(bench, windows_python_with_tk9(), "9.", "tests/ui")


def newest(bench: Bench) -> None:
    """The tests pass on the newest Python."""
    _test(bench, python_with(VERSIONS[-1], *requirements(lint=False)))


def oldest(bench: Bench) -> None:
    """The tests of processes, signals and files pass on the oldest Python."""
    _test(bench, python_with(VERSIONS[0], *requirements(lint=False)), *_POSIX_TESTS)


def tk9(bench: Bench) -> None:
    """The tests of what is particular to X11 pass on Tk 9."""
    python = linux_python_with_tk9(*requirements(lint=False))
    _expect_tk("9.", run([python, "-c", _PRINT_TK], bench.new_user()))
    _test(bench, python, *(f"tests/ui/test_{name}.py" for name in _X11_TESTS))


def _test(bench: Bench, python: Path, *paths: str) -> None:
    pytest = ("-m", "pytest", *_PYTEST, f"--basetemp={bench.folder()}", *paths)
    output = run([python, *pytest], cwd=bench.copy(), limit=SUITE_LIMIT)
    print(f"  {output.splitlines()[-1]}")


def _test_on_windows(bench: Bench, home: Path, tk: str, *paths: str) -> None:
    wine, python = bench.windows_with(home)
    _expect_tk(tk, wine.run(python, "-c", _PRINT_TK))
    output = bench.run_job((wine, python), "test", *_PYTEST, *paths)
    print(f"  {output.splitlines()[-2]}")  # pytest's count, above the verdict of check.py.


def _expect_tk(wanted: str, version: str) -> None:
    expect(version.startswith(wanted), f"this Python should have Tk {wanted}x, but has {version}")
    print("  Tk", version)
