"""Saved games: the ten slots, the demonstrations, and game or board files from anywhere."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import towers
from towers.errors import TowersError
from towers.paths import PACKAGE
from towers.rules.game import Game
from towers.storage import codec
from towers.storage.files import (
    Damaged,
    Json,
    cause,
    holds_json,
    json_bytes,
    one_line,
    parse_json,
    read_text,
    replace_file,
)
from towers.storage.folder import DataFolder, FolderLocked, locked
from towers.storage.game_record import from_record, to_record
from towers.storage.migrations import format_of
from towers.storage.records import DATE, FORMAT, GameRecord

SLOTS = range(1, 11)
DEMONSTRATIONS = {number: PACKAGE / "data" / f"TOWERS{number}.DAT" for number in (1, 2)}
PATIENCE = 0.5

_VITAL = {"deal", "board", "moves", "played"}
_OF_THE_TABLE = {"own_moves", "saved_at", "saved_line"}
_OTHER_PROGRAMS = '"tableau piles"'  # Solvitaire's JSON is a board, and no game of ours.


@dataclass
class _SaveRecord(GameRecord):
    format: int = 1
    comment: str = ""
    date: str = ""


class NewerFormat(TowersError):
    """A later release wrote the file."""


class SavedGame(NamedTuple):
    game: Game
    comment: str = ""
    date: str = ""
    warning: str = ""
    """Names the values that were bad, though the game itself is whole."""
    unknown: Json | None = None


class SlotState(Enum):
    EMPTY = auto()
    SAVED = auto()
    DEMONSTRATION = auto()
    DAMAGED = auto()
    UNREADABLE = auto()
    NEWER = auto()


class Slot(NamedTuple):
    number: int
    state: SlotState
    saved: SavedGame | None = None
    error: str = ""
    text: str | None = None
    """What the player's file held, by which a save notices that another copy came first."""


def slot_name(number: int) -> str:
    return f"TOWERS{number}.DAT"


def read_slot(folder: DataFolder, number: int) -> Slot:
    own = folder.find(slot_name(number))
    path = own or DEMONSTRATIONS.get(number)
    if path is None:
        return Slot(number, SlotState.EMPTY)
    text = None
    try:
        text = read_text(path)
        saved = parse_saved_game(text, path.name)
    except OSError as error:
        return Slot(number, SlotState.UNREADABLE, None, f"{path} cannot be read: {cause(error)}.")
    except NewerFormat as error:
        return Slot(number, SlotState.NEWER, None, f"{path.name}: {error}.", text)
    except Damaged as error:
        return Slot(number, SlotState.DAMAGED, None, f"{path.name} is damaged: {error}.", text)
    if own:
        return Slot(number, SlotState.SAVED, saved, text=text)
    saved.game.shown = True
    return Slot(number, SlotState.DEMONSTRATION, saved)


def write_slot(folder: DataFolder, seen: Slot, game: Game, comment: str) -> None:
    """Save over the slot, provided that it still is as the player has `seen` it."""
    name, record = slot_name(seen.number), to_record(game)
    if seen.saved and seen.saved.game.id == game.id:
        record = replace(record, unknown=seen.saved.unknown or {})
    document: Json = {"format": FORMAT, "comment": one_line(comment), "date": time.strftime(DATE)}
    document |= {k: v for k, v in codec.encode(record).items() if k not in _OF_THE_TABLE}
    try:
        with locked(folder.path, PATIENCE):
            if read_slot(folder, seen.number).text != seen.text:
                raise OSError("another copy of Towers has just saved a game there")
            replace_file(folder.target(name), [json_bytes(document)])
    except FolderLocked as error:
        raise TowersError(f"The game was not saved, since {error}.") from None
    except OSError as error:
        path = error.filename or folder.path / name
        raise TowersError(
            f"The game was not saved. {str(path).removesuffix('.new')} cannot be written: "
            f"{cause(error)}."
        ) from None


def read_game_file(path: Path) -> SavedGame:
    """A saved game or a typed board. Errors name the file."""
    try:
        return parse_game(read_text(_in_any_case(path)), str(path))
    except OSError as error:
        raise TowersError(f"{path} cannot be read: {cause(error)}") from None
    except TowersError as error:
        raise TowersError(f"{path}: {error}") from None


def _in_any_case(path: Path) -> Path:
    with suppress(OSError):
        if not path.exists():
            return DataFolder(path.parent).target(path.name.upper())
    return path


def parse_game(text: str, name: str) -> SavedGame:
    """A saved game or a typed board. Errors give the cause alone."""
    if holds_json(text) and (_OTHER_PROGRAMS not in text or '"moves"' in text):
        return parse_saved_game(text, name)
    return SavedGame(Game(towers.read_board(text)))


def parse_saved_game(text: str, name: str) -> SavedGame:
    stored = parse_json(text)
    if (number := format_of(stored)) > FORMAT:
        raise NewerFormat(
            f"a newer Towers wrote it, in format {number}; this one reads up to format {FORMAT}"
        )
    if isinstance(stored.get("game"), dict) and "moves" not in stored:
        stored = stored["game"]  # A TOWERS.DAT, or a kept copy of one: its game in progress.
    problems: list[codec.Problem] = []
    record = codec.decode(_SaveRecord, stored, problems)
    faults = [problem.text for problem in problems if problem.key in _VITAL]
    game = None if faults else from_record(record, faults)
    if faults or game is None:
        raise Damaged("; ".join(faults))
    blemishes = "; ".join(problem.text for problem in problems)
    warning = f"{name} opened, but {blemishes}." if blemishes else ""
    return SavedGame(game, one_line(record.comment), one_line(record.date), warning, record.unknown)
