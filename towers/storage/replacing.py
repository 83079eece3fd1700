"""Replace a data file. This is the only code that does, so that one rule holds for them all.

Bytes that Towers could not fully read, and a backup that knows more than its file, are never
replaced without first keeping a copy and telling the player.
"""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from towers.language import tr
from towers.storage.files import open_plain, with_retries
from towers.storage.folder import DataFolder


def replace_file(
    folder: DataFolder, name: str, data: bytes, *, doubt: str, label: str = "damaged"
) -> None:
    """Replace the file whole, or leave it as it was. The caller holds the folder's lock.

    `doubt` tells the player why the present file may hold something that would be lost. Only a
    caller that has read all of it passes "". Otherwise it is kept as NAME.label-N, and if that
    fails, it is not replaced.
    """
    present = folder.find(name) if doubt else None
    copy = present and _keep_copy(present, folder.path / f"{name}.{label}")
    _write_whole(folder.target(name), data)
    if copy:
        kept = tr("The former {name} is kept as {file}.", name=name, file=copy)
        folder.notices.append(f"{doubt}\n\n{kept}")


def _keep_copy(path: Path, stem: Path) -> Path:
    """Copy the file to a free name, unless an earlier try has made that copy."""
    with open_plain(path) as stream:
        data = stream.read()
    copies = (Path(f"{stem}-{number}") for number in count(1))
    copy = next(c for c in copies if not c.exists() or (c.is_file() and c.read_bytes() == data))
    if not copy.exists():
        _write_whole(copy, data)
    return copy


def _write_whole(path: Path, data: bytes) -> None:
    if path.is_symlink():
        path = Path(os.path.realpath(path))
    draft = path.with_name(path.name + ".new")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with_retries(lambda: draft.replace(path))
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
