"""What the checks share: a copy of the project, a screen, and things that are made only once."""

import inspect
import os
import re
import shutil
import tempfile
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path

from check import requirements

from .building import PACKAGES
from .cache import kept
from .processes import DOWNLOAD_LIMIT, run
from .pythons import python_with
from .wine import PYTHON_VERSION, Wine, fetch_python, fresh_prefix, install_python, pip_for_windows

VERSIONS = ("3.10", "3.11", "3.12", "3.13", "3.14", "3.15")
SUITE_LIMIT = 2400

Windows = tuple[Wine, Path]
"""A Wine prefix and its python.exe."""


class Bench:
    def __init__(self, root: Path, scratch: Path, display: str, cleanup: ExitStack) -> None:
        self.display, self._scratch, self._cleanup = display, scratch, cleanup
        self.source = scratch / "source"
        """The tracked files as they are in the working tree. No check changes this copy."""
        listed = run(["git", "-c", f"safe.directory={root}", "ls-files", "-z"], cwd=root)
        self.files = [name for name in listed.split("\0") if (root / name).is_file()]
        for name in self.files:
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, self.source / name)

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def copy(self, name: str = "towers") -> Path:
        return Path(shutil.copytree(self.source, self.folder() / name))

    def new_user(self) -> dict[str, str]:
        """An environment with an empty home, and nothing that steers Python."""
        steering = ("PYTHON", "XDG_", "WAYLAND_DISPLAY", "TCL_", "TK_")
        env = {key: value for key, value in os.environ.items() if not key.startswith(steering)}
        return env | {"HOME": str(self.folder()), "DISPLAY": self.display}

    @cached_property
    def distributions(self) -> tuple[Path, Path]:
        """The wheel and the sdist. `build` makes the first from the second."""
        python, out = python_with(VERSIONS[-1], "build"), self.folder()
        run([python, "-m", "build", "--outdir", out, self.copy()], cwd=out, limit=DOWNLOAD_LIMIT)
        return next(out.glob("*.whl")), next(out.glob("*.tar.gz"))

    @cached_property
    def windows(self) -> Windows:
        """A Windows whose Python has the packages that build the exe."""
        return self.windows_with(windows_python(PYTHON_VERSION, *PACKAGES))

    def windows_with(self, python: Path) -> Windows:
        """A new Windows, with a copy of this Python's folder."""
        wine = self._cleanup.enter_context(fresh_prefix(self.folder() / "wine", self.display))
        return wine, install_python(wine, python)

    def run_job(self, windows: Windows, job: str, *more: str) -> str:
        """Run the first command of a job of the GitHub workflow, with `more` arguments.

        It runs in a copy of the project, which lies on drive C under the job's name.
        """
        wine, python = windows
        workflow = (self.source / ".github" / "workflows" / "ci.yml").read_text(encoding="utf-8")
        command = re.findall(rf"(?s)\n  {job}:\n.*?- run: python (.*?)\n", workflow)[0]
        # The command installs packages. They are downloaded here, so that Wine needs no network.
        version = re.findall(r"3\.\d+", wine.run(python, "--version"))[0]
        packages = (*requirements(lint=False), *PACKAGES)
        download = partial(pip_for_windows, version, "download", *packages, "--dest")
        wheels = wine.windows_path(kept("wheels", (version, packages), download))
        wine.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheels}
        copy = Path(shutil.copytree(self.source, wine.drive_c / job))
        return wine.run(python, *command.split(), *more, cwd=copy, limit=SUITE_LIMIT)


def windows_python(version: str, *packages: str) -> Path:
    """The folder of a Windows Python with Tk 8.6."""
    recipe = inspect.getsource(fetch_python), version, packages
    return kept("windows", recipe, lambda home: fetch_python(home, *packages, version=version))
