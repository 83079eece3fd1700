"""TOWERS.GMS as a file: read its lines and add to them, so that damage costs only what it hit."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import TextIOWrapper
from itertools import islice
from pathlib import Path

from towers.language import tr
from towers.storage.files import MAX_BYTES, TOO_LARGE, not_fully_read, open_plain
from towers.storage.folder import PAST_FILE, DataFolder
from towers.storage.past_games import GameEntry, Rows, json_line, parse_entry
from towers.storage.records import GameRecord
from towers.storage.replacing import replace_file

_TORN_END = re.compile(rb"\n(?<![}\n]\n)")
"""The end of a line that is not blank, and does not close a JSON object."""
_TAIL = 2**16
"""How many bytes at the file's end are searched for its last game."""
_AROUND_A_LINE = " \t\n\xa0,\ufeff\x1a"
"""Blanks, a comma, a BOM, and the Ctrl+Z that Windows' `copy` adds when it joins two files."""


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with its number from 1, and without blanks or a BOM around it.

    A line comes in pieces if it is longer than MAX_BYTES, or if it holds zeros, which may have
    wiped out the end of the line before a sound one.
    """
    with TextIOWrapper(open_plain(path), _encoding(path), "replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_BYTES), ""), 1):
            for piece in re.split("(\0+)", line) if "\0" in line else [line]:
                yield number, piece.strip(_AROUND_A_LINE)


def holds(folder: DataFolder, game: GameRecord, more_lines: Sequence[str]) -> bool:
    """Whether a sound line of the file, or one of `more_lines`, has this game with its moves."""
    data = "".join(f"{line}\n" for line in more_lines).encode()
    games = _entries_of(game.id, data)
    with suppress(OSError):
        if path := folder.find(PAST_FILE):
            with open_plain(path) as stream:
                games += _entries_of(game.id, stream.read())
    return any(entry.moves == game.moves for entry in games)


def append(folder: DataFolder, lines: Sequence[str]) -> None:
    """Add all of the lines to the file, or none. The caller holds the data folder's lock."""
    if any(len(line) >= MAX_BYTES for line in lines):
        raise OSError(tr(TOO_LARGE))
    data, path = bytearray(_mend(folder)), folder.target(PAST_FILE)
    size = len(data)
    for line in lines:
        if entry := parse_entry(line):
            numbers = _numbers(entry, data) if isinstance(entry, GameEntry) else {}
            data += f"{json_line(json.loads(line) | numbers)}\n".encode()
    try:
        with open_plain(path, "ab") as stream:
            stream.write(data[size:])
            stream.flush()
            os.fsync(stream.fileno())
    except OSError:
        with suppress(OSError):  # A full disk may have taken half a line.
            os.truncate(path, size)
        raise


def delete(folder: DataFolder) -> None:
    """Empty the file. Were it removed, an older TOWERS.GMS in another folder might be read."""
    replace_file(folder, PAST_FILE, b"", doubt="")  # The player has asked for just this loss.


def _mend(folder: DataFolder) -> bytes:
    """Make the file one that can be added to, and return its content.

    It is rewritten if it is damaged, was saved by an editor, or lies in another folder. A line that
    is not JSON becomes a blank one, so that a Ledger that is in use still finds its games.
    """
    found, target = folder.find(PAST_FILE), folder.target(PAST_FILE)
    if found is None:
        return b""
    with open_plain(found, "r+b" if found == target else "rb") as stream:  # Honour "read-only".
        data = stream.read()
    is_plain = data.isascii() and b"\0" not in data and data[-1:] in b"\n"
    if found == target and is_plain and not _TORN_END.search(data, 1):
        return data
    lines, doubt = [], ""
    for _, line in read_lines(found):
        lines.append(_in_ascii(line))
        if "\ufffd" in line or (line and not lines[-1]):
            doubt = not_fully_read(PAST_FILE)
    data = "".join(f"{line}\n" for line in lines).encode("ascii")
    replace_file(folder, PAST_FILE, data, doubt=doubt)
    return data


def _in_ascii(line: str) -> str:
    """The line as we would write it, or "" if it is no JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(stored := json.loads(line), dict):
            return json_line(stored)
    return ""


def _games(lines: Iterable[bytes | bytearray]) -> Iterator[GameEntry]:
    entries = (parse_entry(line.decode(errors="replace")) for line in lines)
    return (entry for entry in entries if isinstance(entry, GameEntry))


def _entries_of(game_id: str, data: bytes | bytearray) -> list[GameEntry]:
    """The entries of one game. Only lines that hold its id are parsed, as the file may be long."""
    lines, wanted, end = [], json.dumps(game_id).encode(), 0
    while (found := data.find(wanted, end)) >= 0:
        end = data.find(b"\n", found) + 1 or len(data)
        lines.append(data[data.rfind(b"\n", 0, found) + 1 : end])
    return [entry for entry in _games(lines) if entry.id == game_id]


def _numbers(game: GameEntry, data: bytearray) -> dict[str, int]:
    """The keys that number the row of `game`, if its line comes after `data`."""
    last = list(islice(_games(reversed(data[-_TAIL:].splitlines())), 1))
    telling = _entries_of(game.id, data) + last
    # The game's own entries and the last one suffice, unless an older release wrote any of them.
    suffice = last and all(entry.number for entry in telling)
    rows = Rows()
    for entry in telling if suffice else _games(data.splitlines()):
        rows.place(entry)
    number, _ = rows.place(game)
    return {"number": number} | ({"highest": rows.highest} if rows.highest > number else {})


def _encoding(path: Path) -> str:
    """UTF-16 or UTF-32 if an editor saved it so. Zeros from damage must not pass for either."""
    with open_plain(path) as stream:
        start = stream.read(32)
    encoding = json.detect_encoding(start)
    has_bom = not encoding.endswith(("-le", "-be"))
    is_text = re.fullmatch(r"[\s -~]*", start.decode(encoding, "replace"))
    return encoding if has_bom or is_text else "utf-8"
