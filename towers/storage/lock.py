"""Let one running copy at a time change the data folder."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_FILE = "TOWERS.LCK"
PATIENCE = 3.0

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
def locked(folder: Path) -> Iterator[None]:
    """The system drops the lock with its process, so a killed copy leaves none behind."""
    folder.mkdir(parents=True, exist_ok=True)
    # Read-only, so that a lock file that another user made still serves.
    descriptor = os.open(folder / LOCK_FILE, os.O_RDONLY | os.O_CREAT, 0o666)
    try:
        _acquire(descriptor)
        yield
    finally:
        with suppress(OSError):
            _set_lock(descriptor, False)
        os.close(descriptor)


def _acquire(descriptor: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            return _set_lock(descriptor, True)
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                return None  # A network drive without locks: writes are atomic all the same.
        time.sleep(0.002)
    raise OSError("another copy of Towers keeps the folder locked")
