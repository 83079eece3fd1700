"""TOWERS.GMS: one line of JSON for each thing that happened. Lines are only ever added."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from io import TextIOWrapper
from pathlib import Path

from towers.rules.game import Game
from towers.storage import codec
from towers.storage.files import MAX_BYTES, open_plain, replace_file
from towers.storage.folder import PAST_FILE, DataFolder
from towers.storage.game_record import to_record
from towers.storage.records import DATE, FORMAT, GameRecord, Record


class Result(Enum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"
    SHOWN = "shown"


class Score(Enum):
    """What a line did to Won and Lost."""

    NONE = ""
    WON = "won"
    LOST = "lost"
    LOSS_TAKEN_BACK = "back"


@dataclass
class GameEntry(GameRecord):
    """A game that was won, or left the table."""

    date: str = ""
    result: Result = Result.UNFINISHED
    score: Score = Score.NONE


@dataclass
class Fact(Record):
    """Something learned about a deal."""

    about: int = 0
    winnable: bool | None = None
    par: int | None = None
    coached_in: str | None = None
    """The id of a game in which the Coach spoke of the deal."""


@dataclass
class Practised(Record):
    """One try at a position in Practise my mistakes."""

    practised: str = ""
    """Names the position."""
    solved: bool = False


@dataclass
class ScoresReset(Record):
    """The statistics start afresh after this line."""

    reset: str = ""
    """The date."""


Entry = GameEntry | Fact | Practised | ScoresReset


def entry_for(record: GameRecord, result: Result, date: str) -> GameEntry:
    return replace(GameEntry(**vars(record)), unknown={}, result=result, date=date)


def entry_of(game: Game) -> GameEntry:
    """The game as it stands now. Whether it counts as a win or a loss is up to the caller."""
    result = Result.WON if game.board.won else Result.UNFINISHED
    return entry_for(to_record(game), Result.SHOWN if game.shown else result, time.strftime(DATE))


def entry_line(entry: Entry) -> bytes:
    """Values that are as usual are left out, since each key slows the reading of a long file."""
    usual = codec.encode(type(entry)()) | {"date": None, "result": None}
    stored = {key: value for key, value in codec.encode(entry).items() if value != usual[key]}
    return json.dumps({"format": FORMAT} | stored, separators=(",", ":")).encode() + b"\n"


def append(folder: DataFolder, lines: Sequence[bytes]) -> None:
    """The caller holds the folder's lock."""
    if any(len(line) > MAX_BYTES for line in lines):
        raise OSError("a game would be larger than 1 MB")
    found, path = folder.find(PAST_FILE), folder.target(PAST_FILE)
    if found and (found != path or not _encoding(found).startswith("utf-8")):
        replace_file(path, (f"{line.rstrip()}\n".encode() for line in read_lines(found)))
    with open_plain(path, "a+b") as stream:
        if stream.seek(0, os.SEEK_END):
            stream.seek(-1, os.SEEK_END)
            if stream.read(1) != b"\n":  # A torn line must not swallow the next one.
                stream.write(b"\n")
        stream.write(b"".join(lines))
        stream.flush()
        os.fsync(stream.fileno())


def read_lines(path: Path) -> Iterator[str]:
    """A line over the limit comes in pieces, none of which is JSON."""
    with TextIOWrapper(open_plain(path), _encoding(path), "replace") as text:
        yield from iter(lambda: text.readline(MAX_BYTES), "")


def delete(folder: DataFolder) -> None:
    """An empty file stays, or one in another of the usual places would take its place."""
    replace_file(folder.target(PAST_FILE), [])


def _encoding(path: Path) -> str:
    with open_plain(path) as stream:
        return json.detect_encoding(stream.read(4))
