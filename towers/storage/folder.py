"""The data folder: choose it, find files in it whatever their letter case, and lock it."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from towers.language import tr
from towers.paths import program_folder

MAIN_FILE = "TOWERS.DAT"
GOOD_COPY = "TOWERS.DAT.GOOD"
"""The backup: a second copy of what was last written to TOWERS.DAT."""
PAST_FILE = "TOWERS.GMS"
LOCK_FILE = "TOWERS.LCK"


class DataFolder:
    """Where the player's files are. Nothing is created until something is written.

    Files are written to `path`. Unless the player named that folder, a file that is missing there
    is looked for beside the program, in the system's folder for user data, and in ~/.towers.
    """

    def __init__(self, given: str | os.PathLike[str] | None = None) -> None:
        self._given = given is not None
        self.path = _choose() if given is None else _expand(given).absolute()
        self.notices: list[str] = []
        """Messages for the player about the files. Whoever shows one removes it."""

    def find(self, name: str) -> Path | None:
        found = _find_in(self.path, name)
        if found or self._given:
            return found
        return next(filter(None, (_find_in(folder, name) for folder in _usual_places())), None)

    def target(self, name: str) -> Path:
        """Where to write `name`: over the present file, even if its case differs."""
        return _find_in(self.path, name) or self.path / name


def _choose() -> Path:
    """The first writable folder that holds a TOWERS.DAT, or else the first writable one."""
    writable = []
    for folder in _usual_places():
        if _can_write(folder):
            if _find_in(folder, MAIN_FILE):
                return folder
            writable.append(folder)
    fresh = (program_folder(), _platformdirs_folder(), _expand("~/.towers"))
    return next((folder for folder in fresh if folder in writable), None) or fresh[-1]


def _usual_places() -> Iterator[Path]:
    """The folders where data may be, one by one, so platformdirs is imported only if needed."""
    if beside := program_folder():
        yield beside
    yield _platformdirs_folder() or _platformdirs_guess()
    yield _expand("~/.towers")


def _platformdirs_folder() -> Path | None:
    try:
        import platformdirs
    except ImportError:
        return None
    return Path(platformdirs.user_data_dir("Towers", appauthor=False))


def _platformdirs_guess() -> Path:
    """The folder that platformdirs would name. An earlier run may have had that package."""
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    else:
        usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
        base = os.environ.get("XDG_DATA_HOME") or usual
    return _expand(base) / "Towers"


def _expand(path: str | os.PathLike[str]) -> Path:
    # Path.expanduser raises for a user who has no home.
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _can_write(folder: Path) -> bool:
    with suppress(OSError, StopIteration):
        existing = next(path for path in (folder, *folder.parents) if path.exists())
        if sys.platform != "win32":
            return existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)
        # os.access knows nothing of Windows' access lists, so create a file to find out.
        probe = existing / f"{MAIN_FILE}.{os.getpid()}"
        os.close(os.open(probe, os.O_WRONLY | os.O_CREAT | os.O_TEMPORARY))
        return True
    return False


def _find_in(folder: Path, name: str) -> Path | None:
    with suppress(OSError):
        if (folder / name).exists():
            return folder / name
        return min((path for path in folder.iterdir() if path.name.upper() == name), default=None)
    return None


class FolderLocked(OSError):
    """Another running Towers is writing to the data folder."""


if sys.platform == "win32":
    import ctypes
    import msvcrt

    _kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)

    def _set_lock(descriptor: int, on: bool) -> None:
        # Not msvcrt.locking, which under Wine does not say why it fails.
        change = _kernel32.LockFile if on else _kernel32.UnlockFile
        if not change(ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), 0, 0, 1, 0):
            raise ctypes.WinError(ctypes.get_last_error())

else:
    import fcntl

    def _set_lock(descriptor: int, on: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if on else fcntl.LOCK_UN)


@contextmanager
def locked(folder: Path, patience: float) -> Iterator[None]:
    """Keep every other running Towers from writing to the folder, for the length of the block.

    Raises FolderLocked after waiting `patience` seconds. The system frees a killed process's lock.
    """
    folder.mkdir(parents=True, exist_ok=True)
    # The lock file is opened read-only, so that one that another user made works too.
    flags = os.O_RDONLY | os.O_CREAT | getattr(os, "O_NONBLOCK", 0)
    descriptor = os.open(folder / LOCK_FILE, flags, 0o666)
    try:
        if not _acquire(descriptor, time.monotonic() + patience):
            raise FolderLocked(
                tr("another copy of Towers holds the lock {file}", file=folder / LOCK_FILE)
            )
        yield
    finally:
        with suppress(OSError):
            _set_lock(descriptor, False)
        os.close(descriptor)


def _acquire(descriptor: int, deadline: float) -> bool:
    while True:
        try:
            _set_lock(descriptor, True)
            return True
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                return True  # A network drive without locks: writes are atomic all the same.
        if time.monotonic() > deadline:
            return False
        time.sleep(0.002)
