"""A Windows of our own under Wine, and a Windows Python for it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .processes import DOWNLOAD_LIMIT, PATIENCE, Command, run
from .pythons import bare_python, conda_environment

PYTHON_VERSION = "3.12"
PROGRAMS = {"wine": "wine wine64", "setarch": "util-linux", "setpriv": "util-linux"}
# Debian's Wine has no preloader to reserve the addresses that Windows needs. Where Linux puts the
# heap at random, it now and then covers one, and the process ends at once with status 1.
_FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")


class Wine:
    def __init__(self, prefix: Path, display: str) -> None:
        self.drive_c = prefix / "drive_c"
        own = ("WINE", "PYTHON", "PIP_", "TCL_", "TK_", "TMPDIR", "WAYLAND_DISPLAY")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(own)}
        self.env |= {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all,err+virtual",
            # No offers to install Mono and Gecko, no menu entries, no debugger to hang in.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
        }

    def command(self, *words: str | Path) -> Command:
        translated = (self.windows_path(word) if isinstance(word, Path) else word for word in words)
        return [*_without_root_powers(), *_FIXED_ADDRESSES, "wine", *translated]

    def run(
        self, *words: str | Path, cwd: Path | None = None, limit: float = PATIENCE, status: int = 0
    ) -> str:
        return run(self.command(*words), self.env, cwd or self.drive_c, limit, status)

    def command_lines(self) -> Iterator[str]:
        """Of each process that runs in this prefix."""
        ours = f"WINEPREFIX={self.env['WINEPREFIX']}".encode()
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):  # It has ended, or is another user's.
                if ours in (process / "environ").read_bytes().split(b"\0"):
                    yield (process / "cmdline").read_text(errors="replace").replace("\0", " ")

    def windows_path(self, path: Path) -> str:
        if path.is_relative_to(self.drive_c):
            return "C:\\" + str(path.relative_to(self.drive_c)).replace("/", "\\")
        return "Z:" + str(path).replace("/", "\\")


def _without_root_powers() -> list[str]:
    """Root may write anywhere, so no folder would be read-only."""
    if sys.platform == "linux" and os.geteuid() == 0:
        return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    return []


@contextmanager
def fresh_prefix(prefix: Path, display: str) -> Iterator[Wine]:
    """A new Windows 10. Leaving the block ends all that runs in it."""
    prefix.mkdir(parents=True)
    wine = Wine(prefix, display)

    def quietly(*command: str | Path, check: bool = True) -> None:
        # These leave services behind, which must not inherit a pipe.
        null = subprocess.DEVNULL
        subprocess.run(
            command, env=wine.env, stdin=null, stdout=null, stderr=null, timeout=300, check=check
        )

    try:
        quietly(*wine.command("wineboot", "--init"))
        # The first boot leaves two service managers, which hold up every window for ten seconds.
        quietly("wineserver", "--kill", check=False)
        quietly("wineserver", "--wait")
        quietly(*_without_root_powers(), "wineserver", "--persistent")
        quietly(*wine.command("winecfg", "-v", "win10"))
        yield wine
    finally:
        quietly("wineserver", "--kill", check=False)
        quietly("wineserver", "--wait", check=False)


def fetch_python(home: Path, *packages: str, version: str = PYTHON_VERSION) -> None:
    """conda-forge's Python for C:\\Python, with packages that a Linux pip fetches for it."""
    # micromamba writes the folder's name into _tkinter.pyd, and a long Linux path wrecks that file.
    seen_as = ("--relocate-prefix", r"C:\Python")
    conda_environment(home, "--platform", "win-64", *seen_as, f"python={version}")
    (home / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # It crashes Wine, and is optional.
    shutil.rmtree(home / "lib", ignore_errors=True)  # Linux's place for pip. Windows has Lib.
    # CopyFile2 crashes Wine too, and shutil does without it. This file also serves each venv.
    drop = "import _winapi; vars(_winapi).pop('CopyFile2', None)\n"
    (home / "Lib" / "sitecustomize.py").write_text(drop, encoding="ascii")
    if packages:
        pip_for_windows(version, "install", "--target", home / "Lib" / "site-packages", *packages)


def pip_for_windows(version: str, *words: str | Path) -> None:
    """Have a Linux pip install or download packages for a Windows Python of this version."""
    # A Linux pip skips what packages need on Windows alone.
    windows_only = ("colorama", "pefile", "pywin32-ctypes")
    options = ("--quiet", "--platform", "win_amd64", "--only-binary=:all:")
    run([bare_python(version), "-m", "pip", *words, *windows_only, *options], limit=DOWNLOAD_LIMIT)


def install_python(wine: Wine, fetched: Path) -> Path:
    home = Path(shutil.copytree(fetched, wine.drive_c / "Python"))
    # Tk's DLLs lie here. Without them PyInstaller succeeds, and builds an exe that cannot start.
    wine.env["WINEPATH"] = wine.windows_path(home / "Library" / "bin")
    return home / "python.exe"
