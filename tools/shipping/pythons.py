"""Get Pythons and programs from conda-forge, and packages by pip."""

import shutil
import sys
from pathlib import Path

from .processes import Failure, download, expect, run


def conda_environment(folder: Path, *wanted: str) -> Path:
    if not shutil.which("micromamba"):
        raise Failure(
            "micromamba is missing. It is a single program, which fetches the Pythons that are "
            "needed here. Put it on the PATH as its manual says, and run this again: "
            "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
        )
    options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    download(["micromamba", "create", "--prefix", folder, *options, *wanted])
    return folder


def virtual_environment(folder: Path, *packages: str, base: Path | None = None) -> Path:
    """Make one with these packages, and give its Python."""
    run([base or sys.executable, "-m", "venv", folder], limit=300)
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    expect(python.exists(), f"{python} was not made")
    if packages:
        download([python, "-m", "pip", "install", "--quiet", *packages])
    return python
