"""Read files as editors save them, and write them atomically."""

import codecs
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Any, TypeVar

from towers.errors import TowersError

MAX_BYTES = 1024 * 1024
TOO_LARGE = "it is larger than 1 MB"


Json = dict[str, Any]
T = TypeVar("T")


class Damaged(TowersError):
    """The content is wrong. The text is the cause alone: the caller adds the file's name."""


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")


def read_stream(stream: BufferedIOBase) -> str:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Damaged(TOO_LARGE)
    return decode(data)


def read_text(path: Path) -> str:
    with _patiently(lambda: path.open("rb")) as stream:
        return read_stream(stream)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 with or without a BOM, else what Notepad calls ANSI."""
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))
    try:
        # An incremental decoder bears a file that is cut inside its last character.
        return decoder().decode(data).lstrip("\ufeff")
    except UnicodeError:
        return data.decode("cp1252", "replace")


def write_json(path: Path, document: Json) -> None:
    """Replace the file, or leave it as it was. The caller holds the folder's lock."""
    # Half a surrogate pair becomes a JSON escape.
    data = (json.dumps(document, indent=1, ensure_ascii=False) + "\n").encode(
        "utf-8", "backslashreplace"
    )
    if len(data) > MAX_BYTES:
        raise OSError("it would be larger than 1 MB")
    if path.is_symlink():
        path = Path(os.path.realpath(path))
    draft = path.with_name(path.name + ".new")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _patiently(lambda: draft.replace(path))
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def _patiently(action: Callable[[], T]) -> T:
    """Windows refuses a file for a moment while a virus scanner or another copy holds it."""
    for _ in range(20 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return action()
        time.sleep(0.025)
    return action()
