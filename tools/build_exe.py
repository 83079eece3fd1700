"""Build dist/Towers.exe: natively on Windows, and under Wine on Linux."""

import argparse
import sys
import tempfile
from pathlib import Path

from screen import virtual_screen
from shipping.building import PACKAGES, build_natively, build_under_wine
from shipping.processes import Failure, exit_on_termination
from shipping.pythons import conda_environment
from shipping.wine import fresh_prefix, install_python
from system_packages import require

ROOT = Path(__file__).resolve().parent.parent
EXE = ROOT / "dist" / "Towers.exe"


def build(scratch: Path) -> None:
    if sys.platform == "win32":
        build_natively(ROOT, scratch, EXE)
    elif sys.platform == "linux":
        # Not this Python's pip, which Debian leaves out.
        pip_python = conda_environment(scratch / "pip", "python=3.12", "pip") / "bin" / "python"
        require({"Xvfb": "xvfb", "openbox": "openbox", "xdotool": "xdotool"})
        with virtual_screen() as display, fresh_prefix(scratch / "wine", display) as wine:
            build_under_wine(wine, install_python(wine, pip_python, *PACKAGES), ROOT, EXE)
    else:
        raise Failure("Towers.exe can be built on Windows and on Linux only.")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    exit_on_termination()
    print("Building, which takes a minute or two.", flush=True)
    with tempfile.TemporaryDirectory(prefix="towers-", ignore_cleanup_errors=True) as scratch:
        try:
            build(Path(scratch).resolve())
        except Failure as failure:
            sys.exit(str(failure))
    print(f"{EXE}: {EXE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
