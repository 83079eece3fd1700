"""Gather the licence notices of all that is inside Towers.exe. PyInstaller's recipe runs this.

Most are read from the Python and the packages that build the exe. Those that a Python for Windows
may not have as files lie in licences/: the license.terms of Tcl and of Tk, the same in 8.6 and
9, and the part of Python's Doc/license.rst about the software that Python incorporates.
"""

import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_KEPT = Path(__file__).with_name("licences")
_PACKAGES = {"PIL": "pillow", "platformdirs": "platformdirs"}
# Python's own libraries, those that its notices name, Microsoft's runtime, and Tcl and Tk.
_COVERED_LIBRARY = re.compile(
    r"""\w+\.pyd
    | (python3\d* | (lib)?ffi-8 | libexpat | zlib1? | vcruntime140(_1)?
        | t(cl|k)86t | tcl9\d | tcl9tk9\d | (lib)?tommath) \.dll""",
    re.VERBOSE | re.IGNORECASE,
)
_TOMMATH = "Tcl computes with LibTomMath by Tom St Denis, which is in the public domain."
_MICROSOFT = (
    "The vcruntime140 libraries are part of the Microsoft Visual C++ runtime, copyright Microsoft\n"
    "Corporation. They are passed on unchanged, as Distributable Code for use on Microsoft Windows."
)


def uncovered(modules: Iterable[str], libraries: Iterable[str]) -> list[str]:
    """The modules and libraries, as PyInstaller names them, for which no notice is gathered."""
    known = {"towers", *_PACKAGES, *sys.stdlib_module_names}
    strangers = {name.partition(".")[0] for name in modules} - known
    for library in libraries:
        folder, _, name = library.replace("\\", "/").rpartition("/")
        if not (folder in _PACKAGES if folder else _COVERED_LIBRARY.fullmatch(name)):
            strangers.add(library)
    return sorted(strangers)


def gather(root: Path) -> str:
    (python_licence,) = Path(sys.base_prefix).glob("LICENSE*.txt")
    parts = {
        "Towers": _read(root / "LICENSE"),
        f"Python {sys.version.split()[0]}": _read(python_licence),
        "Software inside Python": _read(_KEPT / "inside-python.txt"),
        "Tcl": _read(_KEPT / "tcl.txt"),
        "Tk": _read(_KEPT / "tk.txt"),
        "LibTomMath": _TOMMATH,
        # PyInstaller's is for its bootloader, which unpacks the exe.
        **dict(map(_of_package, (*_PACKAGES.values(), "pyinstaller"))),
        "Microsoft Visual C++ runtime": _MICROSOFT,
    }
    contents = "Towers.exe holds these, each under its own licence:\n\n" + "\n".join(parts)
    sections = (f"{'=' * 72}\n{title}\n{'=' * 72}\n\n{text}" for title, text in parts.items())
    return "\n\n".join((contents, *sections)) + "\n"


def _of_package(name: str) -> tuple[str, str]:
    package = metadata.distribution(name)
    files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    texts = [file.read_text("utf-8") for file in files if file.name.startswith(("LICEN", "COPY"))]
    if not texts:
        raise LookupError(f"{name} brings no licence file.")
    return f"{package.metadata['Name']} {package.version}", "\n\n".join(texts).strip()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip()
