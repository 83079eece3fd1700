"""Read text and JSON as editors save them, within limits, and word what goes wrong."""

import json
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeVar

from towers.errors import TowersError
from towers.language import tr, translatable

MAX_BYTES = 1024 * 1024
TOO_LARGE = translatable("the data is larger than 1 MB")
MAX_LINE = 200
"""The most characters in a saved game's comment or a player's name."""
MAX_DEPTH = 20

Json = dict[str, Any]
T = TypeVar("T")

_OBJECT_START = re.compile(r'{\s*("|//|#)')


class Damaged(TowersError):
    """A file's content is wrong. The text is the cause alone: the caller adds the file's name."""


def cause(error: OSError) -> str:
    """The system's reason for an error, without its number or the file's name."""
    return (error.strerror or str(error)).rstrip(".")


def cannot_read(file: Path | str, error: OSError) -> str:
    return tr("{file} cannot be read: {cause}.", file=file, cause=cause(error))


def cannot_write(file: Path | str, error: OSError) -> str:
    return tr("{file} cannot be written: {cause}.", file=file, cause=cause(error))


def damage_message(file: str, fault: object) -> str:
    return tr("{file} is damaged: {cause}.", file=file, cause=fault)


def not_fully_read(file: str) -> str:
    return tr("{file} could not be read in full.", file=file)


def open_plain(path: Path, mode: str = "rb") -> IO[bytes]:
    """Open a file, but not a named pipe or a device, which could keep the game waiting."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise OSError(tr("it is not an ordinary file"))
    return with_retries(lambda: path.open(mode))


def read_bytes(path: Path) -> bytes:
    """Read a file. Of one that is too large, read just enough for `decode_text` to refuse it."""
    with open_plain(path) as stream:
        return stream.read(MAX_BYTES + 1)


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a BOM. A bad byte costs one character."""
    if len(data) > MAX_BYTES:
        raise Damaged(tr(TOO_LARGE))
    return data.decode(json.detect_encoding(data), "replace").lstrip("\ufeff")


def read_stream(stream: IO[bytes] | BinaryIO) -> str:
    return decode_text(stream.read(MAX_BYTES + 1))


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path))


def parse_json(text: str) -> Json:
    """The JSON object in the text. Raises Damaged if there is none, or it is nested too deeply."""
    too_deep = Damaged(tr("it is nested more than {limit} levels deep", limit=MAX_DEPTH))
    if not text.strip():
        raise Damaged(tr("it is empty"))
    try:
        document = _load_leniently(text)
    except json.JSONDecodeError as error:
        fault = tr(
            "it is cut short or is not JSON at line {line}, column {column}",
            line=error.lineno,
            column=error.colno,
        )
        raise Damaged(fault) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Damaged(tr("it holds a number with thousands of digits")) from None
    if not isinstance(document, dict):
        raise Damaged(tr("it does not hold a JSON object"))
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        inside = (x for item in level for x in (item.values() if isinstance(item, dict) else item))
        level = [item for item in inside if isinstance(item, (dict, list))]
    if level:
        raise too_deep
    return document


def is_strict_json(data: bytes) -> bool:
    """Whether `parse_json` needs to pass over no bad byte, comment or other text in `data`."""
    try:
        json.loads(data)
    except (ValueError, RecursionError):
        return False
    return True


def holds_json(text: str) -> bool:
    """Whether the text looks meant as JSON. It may still be damaged."""
    return bool(_OBJECT_START.search(text)) or text.lstrip().startswith(("{", "[[", "[{"))


def _load_leniently(text: str) -> Any:
    """Parse JSON that was mailed or edited: allow text around it, comments and a last comma."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError:
        opening, end = _OBJECT_START.search(text), text.rfind("}") + 1
        if opening and not re.search(r'[{}]|":', text[: opening.start()] + text[end:]):
            lines = [line.strip() for line in re.split("[\r\n]+", text[opening.start() : end])]
            kept = "\n".join(line for line in lines if line and not line.startswith(("//", "#")))
            with suppress(json.JSONDecodeError):
                return json.loads(re.sub(r",(?=\n[}\]]|}$)", "", kept), strict=False)
        raise


def json_bytes(document: Json) -> bytes:
    """The document in plain ASCII, which an editor that saves as ANSI leaves as it is."""
    data = json.dumps(document, indent=1).encode("ascii") + b"\n"
    if len(data) > MAX_BYTES:
        raise OSError(tr(TOO_LARGE))
    return data


def one_line(typed: str) -> str:
    """Make a typed comment or name fit to store: one short line, without control characters."""
    # Tk may hand over an emoji as two surrogates. The trip through UTF-16 joins them.
    whole_pairs = typed.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", whole_pairs).strip()[:MAX_LINE]


def with_retries(action: Callable[[], T]) -> T:
    """Call `action`. On Windows retry it, as another program may briefly hold the file open."""
    for _ in range(20 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return action()
        time.sleep(0.025)
    return action()
