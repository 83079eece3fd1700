"""Make Pythons with Tk 9, for Linux and Windows. Neither Debian nor conda-forge has one.

Debian 13 has Tk 9 with its headers, and the source of Python 3.13. conda-forge has Tk 9 for
Windows. `_tkinter` is compiled for each Tk, and put into conda-forge's Python 3.13. All is unpacked
into folders, and nothing is installed.
"""

import inspect
import os
import shutil
import sysconfig
import tempfile
from pathlib import Path

from .cache import kept
from .processes import DOWNLOAD_LIMIT, expect, run
from .pythons import conda_environment, pip_install
from .wine import fetch_python

PYTHON_VERSION = "3.13"
_RELEASE = "trixie"
_LIBRARIES = ("libtcl9.0", "libtk9.0", "libtommath1", "libc6")
_HEADERS = ("tcl9.0-dev", "tk9.0-dev", "libtommath-dev")
# Where Tcl looks for its scripts, beside the program's folder, and where Debian has them.
_SCRIPTS = {"tcl9.0": "tcl9.0", "tk9.0": "tk9.0", "tcl9/9.0": "tcl9.0/tcl9"}
_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"
_MACHINE = sysconfig.get_config_var("MULTIARCH") or "x86_64-linux-gnu"
_MINGW = "x86_64-w64-mingw32-gcc"
_WINDOWS_LIBRARIES = ("tcl90.dll", "tcl9tk90.dll", "tommath.dll", "zlib.dll")
_DEBIAN_PROGRAMS = {"xz": "xz-utils", _KEYS: "debian-archive-keyring"}
LINUX_PROGRAMS = _DEBIAN_PROGRAMS | {
    "gcc": "gcc libc6-dev",
    "patchelf": "patchelf",
    "/usr/include/X11/Xlib.h": "libx11-dev",
    f"/usr/lib/{_MACHINE}/libXft.so.2": "libxft2",
    f"/usr/lib/{_MACHINE}/libXss.so.1": "libxss1",
}
WINDOWS_PROGRAMS = _DEBIAN_PROGRAMS | {_MINGW: "gcc-mingw-w64-x86-64-win32"}

# Tk 9 for Windows carries its scripts inside its DLL. The `_tkinter` of python.org's builds mounts
# that as an archive before Tk starts. Python 3.13's does not, but lets us supply this function.
_START_TK = r"""
#include <windows.h>
#include <tk.h>

int Tcl_AppInit(Tcl_Interp *interp)
{
    char dll[MAX_PATH];
    if (Tcl_Init(interp) != TCL_OK)
        return TCL_ERROR;
    if (Tcl_GetVar(interp, "_tkinter_skip_tk_init", TCL_GLOBAL_ONLY))
        return TCL_OK;
    GetModuleFileNameA(GetModuleHandleA("tcl9tk90.dll"), dll, sizeof dll);
    TclZipfs_Mount(NULL, dll, "//zipfs:/lib/tk", NULL);
    return Tk_Init(interp);
}
"""


def linux_python_with_tk9(*packages: str) -> Path:
    """The packages go into it directly, since in a venv Tcl would not find its scripts."""
    recipe = Path(__file__).read_bytes(), packages
    return kept("tk9", recipe, lambda home: _make_for_linux(home, packages)) / "bin" / "python"


def windows_python_with_tk9() -> Path:
    """The folder of a Python for C:\\Python, with its DLLs where python.org's has them."""
    recipe = Path(__file__).read_bytes(), inspect.getsource(fetch_python)
    return kept("windows-tk9", recipe, _make_for_windows)


def _make_for_linux(home: Path, packages: tuple[str, ...]) -> None:
    conda_environment(home, f"python={PYTHON_VERSION}", "pip")
    pip_install(home / "bin" / "python", *packages)
    usr = _from_debian() / "usr"
    libraries = usr / "lib" / _MACHINE
    (module,) = home.glob(f"lib/python{PYTHON_VERSION}/lib-dynload/_tkinter.*.so")
    linked = (libraries / name for name in ("libtcl9tk9.0.so", "libtcl9.0.so", "libtommath.so.1"))
    headers = home / "include" / f"python{PYTHON_VERSION}"
    _compile("gcc", module, headers, "-fPIC", *linked)
    _use_debians_libraries(home, libraries)
    (home / "lib" / "tcl9").mkdir()
    for sought, scripts in _SCRIPTS.items():
        (home / "lib" / sought).symlink_to(usr / "lib" / scripts)


def _make_for_windows(home: Path) -> None:
    fetch_python(home, version=PYTHON_VERSION)
    with tempfile.TemporaryDirectory(prefix="towers-") as name:
        scratch = Path(name)
        tk = conda_environment(scratch / "tk", "--platform", "win-64", "tk=9.0") / "Library" / "bin"
        linked = [shutil.copy(tk / library, home / "DLLs") for library in _WINDOWS_LIBRARIES]
        linked.append(home / f"python{PYTHON_VERSION.replace('.', '')}.dll")
        (scratch / "start.c").write_text(_START_TK, encoding="ascii")
        # tk.h needs Tk's stand-ins for X11's headers, which only the package of Tk 8.6 brings.
        x11 = f"-I{home / 'Library' / 'include'}"
        options = ("-DMS_WIN64", "-DWITH_APPINIT", x11, scratch / "start.c")
        _compile(_MINGW, home / "DLLs" / "_tkinter.pyd", home / "include", *options, *linked)


def _compile(compiler: str, module: Path, python_headers: Path, *more: str | Path) -> None:
    module.unlink()  # It may be a hard link into micromamba's cache.
    debian = _from_debian()
    include = debian / "usr" / "include"
    headers = (include / "tcl9.0", include, python_headers, python_headers / "internal")
    options = ("-shared", "-DTCL_WITH_EXTERNAL_TOMMATH", *(f"-I{folder}" for folder in headers))
    run([compiler, *options, debian / "Modules" / "_tkinter.c", "-o", module, *more])


def _from_debian() -> Path:
    """A folder with Debian's libraries and headers in usr/, and Python's source in Modules/."""

    def unpack(folder: Path) -> None:
        with tempfile.TemporaryDirectory(prefix="towers-") as name:
            _download(Path(name))
            for package in Path(name).glob("*.deb"):
                run(["dpkg-deb", "--extract", package, folder])
            (source,) = Path(name).glob("*.orig.tar.xz")
            wanted = ["--wildcards", "--strip-components=1", "*/Modules/*tkinter*"]
            run(["tar", "xf", source, *wanted], cwd=folder)

    return kept("debian", (_RELEASE, PYTHON_VERSION, _LIBRARIES, _HEADERS), unpack)


def _download(folder: Path) -> None:
    """apt gets a state of its own in the folder, so the system's stays as it is."""
    query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    mirrors = [line for line in run(query).split() if line.endswith("/debian/")]
    expect(mirrors, "Tk 9 comes from Debian, and apt knows no mirror of Debian.")
    line = f"[signed-by={_KEYS}] {mirrors[0]} {_RELEASE} main\n"
    (folder / "sources.list").write_text(f"deb {line}deb-src {line}")
    (folder / "lists" / "partial").mkdir(parents=True)
    settings = {
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": os.devnull,
        "Dir::State::Lists": folder / "lists",
        "Dir::State::status": os.devnull,
        "Dir::Cache": folder,
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    for step in (
        ["update", "--error-on=any"],
        ["download", *_LIBRARIES, *_HEADERS],
        ["source", "--download-only", f"python{PYTHON_VERSION}"],
    ):
        run([*apt, *step], cwd=folder, limit=DOWNLOAD_LIMIT)


def _use_debians_libraries(home: Path, libraries: Path) -> None:
    """That Tk needs a newer C library than the system may have, and so that library's loader."""
    python = (home / "bin" / "python").resolve()
    patched = python.with_name("patched")
    (loader,) = libraries.glob("ld-linux*")
    search = ["--force-rpath", "--set-rpath", f"{libraries}:{home / 'lib'}"]
    run(["patchelf", "--set-interpreter", loader, *search, "--output", patched, python])
    patched.replace(python)
