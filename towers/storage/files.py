"""Read files as editors save them, and write them atomically."""

import codecs
import json
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Any, TypeVar

from towers.errors import TowersError

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 20
TOO_LARGE = "it is larger than 1 MB"

_OPENING = re.compile(r'{\s*("|//|#)')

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


def parse_json(text: str) -> Json:
    too_deep = Damaged(f"it is nested more than {MAX_DEPTH} levels deep")
    if not text.strip():
        raise Damaged("it is empty")
    try:
        document = _load_leniently(text)
    except json.JSONDecodeError as error:
        raise Damaged(
            f"it is cut short or is not JSON at line {error.lineno}, column {error.colno}"
        ) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Damaged("it holds a number with thousands of digits") from None
    if not isinstance(document, dict):
        raise Damaged("it does not hold a JSON object")
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        inside = (x for item in level for x in (item.values() if isinstance(item, dict) else item))
        level = [item for item in inside if isinstance(item, (dict, list))]
    if level:
        raise too_deep
    return document


def holds_json(text: str) -> bool:
    return bool(_OPENING.search(text)) or text.lstrip().startswith(("{", "[[", "[{"))


def _load_leniently(text: str) -> Any:
    """Bear what a mail, a chat or a hand adds: lines around it, comments and a last comma."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError:
        opening, end = _OPENING.search(text), text.rfind("}") + 1
        if opening and not re.search(r'[{}]|":', text[: opening.start()] + text[end:]):
            lines = [line.strip() for line in re.split("[\r\n]+", text[opening.start() : end])]
            kept = "\n".join(line for line in lines if line and not line.startswith(("//", "#")))
            with suppress(json.JSONDecodeError):
                return json.loads(re.sub(r",(?=\n[}\]]|}$)", "", kept), strict=False)
        raise


def salvage_json(text: str) -> Json:
    """The top-level values that stand whole before the damage."""
    decoder = json.JSONDecoder(strict=False)
    found: Json = {}
    rest, opener = text.lstrip(), "{"
    with suppress(ValueError, RecursionError, Damaged):
        while rest.startswith(opener) and len(found) < 100:
            rest = rest[1:].lstrip()
            key, end = decoder.raw_decode(rest)
            rest = rest[end:].lstrip().removeprefix(":").lstrip()
            value, end = decoder.raw_decode(rest)
            if key in list(found) or end == len(rest):  # A number at the very end may be cut.
                break
            found.update(parse_json(json.dumps({str(key): value})))
            rest, opener = rest[end:].lstrip(), ","
    return found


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
