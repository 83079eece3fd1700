"""TOWERS.GMS, the log of past games: one line of JSON an entry. Lines are only ever added."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from io import TextIOWrapper
from pathlib import Path

from towers.language import tr
from towers.rules.game import Game
from towers.storage import codec
from towers.storage.files import MAX_BYTES, TOO_LARGE, open_plain, replace_file
from towers.storage.folder import PAST_FILE, DataFolder
from towers.storage.game_record import to_record
from towers.storage.records import DATE, FORMAT, GameRecord, Record


class Result(Enum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"
    SHOWN = "shown"


class Score(Enum):
    """What a game's entry did to the player's counts of wins and losses."""

    NONE = ""
    WON = "won"
    LOST = "lost"
    LOSS_TAKEN_BACK = "back"


@dataclass
class GameEntry(GameRecord):
    """A game as it stood when it was won, or when another game replaced it."""

    date: str = ""
    result: Result = Result.UNFINISHED
    score: Score = Score.NONE


@dataclass
class Fact(Record):
    """Something learned about the deal whose number is `about`. None means not known."""

    about: int = 0
    winnable: bool | None = None
    par: int | None = None
    """The fewest moves that can win the deal."""
    coached_in: str | None = None
    """The id of a game in which the Coach gave advice on the deal."""


@dataclass
class Practised(Record):
    """One try, in "Practise my mistakes", at a position in which the player once went wrong."""

    practised: str = ""
    """The position's checksum."""
    solved: bool = False


@dataclass
class ScoresReset(Record):
    """The statistics start afresh after this line."""

    reset: str = ""
    """The date on which the player reset the scores."""


Entry = GameEntry | Fact | Practised | ScoresReset

_REQUIRED_KEYS: dict[type[Entry], tuple[str, ...]] = {
    GameEntry: ("moves", "played", "id", "date", "result"),
    Fact: ("about",),
    Practised: ("practised",),
    ScoresReset: ("reset",),
}
"""The keys that each kind of line must have. The first one tells the kinds apart."""


def entry_for(record: GameRecord, result: Result, date: str) -> GameEntry:
    return replace(GameEntry(**vars(record)), unknown={}, result=result, date=date)


def entry_of(game: Game) -> GameEntry:
    """The game as it stands now. Whether it counts as a win or a loss is up to the caller."""
    result = Result.WON if game.board.won else Result.UNFINISHED
    return entry_for(to_record(game), Result.SHOWN if game.shown else result, time.strftime(DATE))


def entry_line(entry: Entry) -> bytes:
    """The line to store. Defaults are left out, since each key slows the reading of a long file."""
    usual = codec.encode(type(entry)()) | {"date": None, "result": None}
    stored = {key: value for key, value in codec.encode(entry).items() if value != usual[key]}
    return json.dumps({"format": FORMAT} | stored, separators=(",", ":")).encode() + b"\n"


def parse_entry(line: str) -> Entry | None:
    """The line's entry, or None if it is damaged. Moves are checked only when a game is opened."""
    try:
        stored = json.loads(line)
    except (ValueError, RecursionError):
        return None
    for kind, required in _REQUIRED_KEYS.items():
        if isinstance(stored, dict) and required[0] in stored:
            bad: list[codec.BadValue] = []
            entry = codec.decode(kind, stored, bad)
            missing = None in map(stored.get, required)
            spoilt = bad and any(value.key in (*required, "deal") for value in bad)
            return None if missing or spoilt else entry
    return None


def append(folder: DataFolder, lines: Sequence[bytes]) -> None:
    """Add lines to the file. The caller holds the data folder's lock."""
    if any(len(line) > MAX_BYTES for line in lines):
        raise OSError(tr(TOO_LARGE))
    found, path = folder.find(PAST_FILE), folder.target(PAST_FILE)
    # A file that lies in another folder, or that an editor saved as UTF-16, is rewritten first.
    if found and (found != path or not _encoding(found).startswith("utf-8")):
        replace_file(path, (f"{line.rstrip()}\n".encode() for line in read_lines(found)))
    with open_plain(path, "a+b") as stream:
        if stream.seek(0, os.SEEK_END):
            stream.seek(-1, os.SEEK_END)
            if stream.read(1) != b"\n":  # A crash left half a line: do not join the next to it.
                stream.write(b"\n")
        stream.write(b"".join(lines))
        stream.flush()
        os.fsync(stream.fileno())


def read_lines(path: Path) -> Iterator[str]:
    """A line longer than MAX_BYTES comes in pieces, each of which then counts as damaged."""
    with TextIOWrapper(open_plain(path), _encoding(path), "replace") as text:
        yield from iter(lambda: text.readline(MAX_BYTES), "")


def delete(folder: DataFolder) -> None:
    """Empty the file. Were it removed, an older TOWERS.GMS in another folder might be read."""
    replace_file(folder.target(PAST_FILE), [])


def _encoding(path: Path) -> str:
    with open_plain(path) as stream:
        return json.detect_encoding(stream.read(4))
