"""The entries of TOWERS.GMS, each one line of JSON, and the row that a game gets in the list."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from towers.rules.board import STACK
from towers.rules.game import Game
from towers.storage import codec
from towers.storage.files import Damaged, Json
from towers.storage.game_record import from_record, to_record
from towers.storage.records import DATE, FORMAT, GameRecord, Profile, Record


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
    number: int = 0
    """Its row's number, so that damage to other lines cannot shift it. Older lines have none."""
    highest: int = 0
    """The highest number so far, if that is not `number`."""

    @property
    def length(self) -> int:
        """How many moves were played, not counting those to the suit stacks."""
        played = self.played or 0
        # In the text each move takes three characters, and only a move to a suit stack holds STACK.
        return played - (self.moves or "").count(STACK, 0, 3 * played)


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


def previous_game_entry(profile: Profile) -> list[Entry]:
    """The entry for the profile's previous game, if that is sound and the player moved in it."""
    with suppress(Damaged):  # The player hears of the damage on asking for the previous game.
        if profile.previous and profile.previous.own_moves:
            entry = entry_of(from_record(profile.previous, []))
            return [replace(entry, result=Result.LOST) if profile.previous_lost else entry]
    return []


def entry_line(entry: Entry) -> str:
    """The line to store. Defaults are left out, since each key slows the reading of a long file."""
    usual = codec.encode(type(entry)()) | {"date": None, "result": None}
    stored = {key: value for key, value in codec.encode(entry).items() if value != usual[key]}
    return json_line({"format": FORMAT} | stored)


def json_line(stored: Json) -> str:
    return json.dumps(stored, separators=(",", ":"))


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


class Rows:
    """Gives each game its row in the list. A game has an entry for each time it was won or left."""

    def __init__(self) -> None:
        self.highest = 0
        self._taken: set[int] = set()
        self._listed: dict[str, dict[int, tuple[str, int | None]]] = {}
        """By game id and row number: the moves that the row shows, and their count if they won."""

    def place(self, entry: GameEntry) -> tuple[int, bool]:
        """The number of the entry's row, and whether that row now shows this entry.

        A row that shows a win gives way only to a shorter win. Any other gives way to an entry
        that holds all of its moves. Only a game that was played on in two ways gets two rows.
        """
        rows, moves = self._listed.setdefault(entry.id, {}), entry.moves or ""
        won_in = entry.length if entry.result is Result.WON else None
        for number, (listed_moves, listed_win) in rows.items():
            if listed_win is not None:
                replaces = won_in is not None and won_in < listed_win
            else:
                replaces = any(text.startswith(listed_moves) for text in (moves, *entry.abandoned))
            if replaces:
                rows[number] = moves, won_in
            if replaces or listed_win is not None or listed_moves.startswith(moves):
                return number, replaces
        # A number can be taken if the files of two computers were joined.
        is_free = entry.number and entry.number not in self._taken
        number = entry.number if is_free else self.highest + 1
        rows[number] = moves, won_in
        self._taken.add(number)
        self.highest = max(self.highest, number, entry.highest)
        return number, True
