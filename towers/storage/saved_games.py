"""Saved games: the ten slots, the demonstrations, and game or board files from anywhere."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.language import local_number, look_up, tr
from towers.paths import PACKAGE
from towers.rules.game import MOST_MOVES, Game
from towers.storage import codec
from towers.storage.files import (
    Damaged,
    Json,
    cannot_read,
    cannot_write,
    damage_message,
    decode_text,
    holds_json,
    is_strict_json,
    json_bytes,
    not_fully_read,
    one_line,
    parse_json,
    read_bytes,
    read_text,
)
from towers.storage.folder import DataFolder, locked
from towers.storage.game_record import from_record, to_record
from towers.storage.migrations import format_of
from towers.storage.records import DATE, FORMAT, GameRecord
from towers.storage.replacing import replace_file

SLOTS = range(1, 11)
DEMONSTRATIONS = {number: PACKAGE / "data" / f"TOWERS{number}.DAT" for number in (1, 2)}
PATIENCE = 0.5
"""How long a save waits for the data folder's lock, in seconds."""

_VITAL_KEYS = {"deal", "board", "moves", "played"}
"""The keys whose bad values keep a game from loading. Other bad values only give a warning."""
_UNSAVED_KEYS = {"own_moves", "saved_at", "saved_line"}
"""The keys left out of a saved game, as they only track play since the last load or save."""
_SOLVITAIRE_KEY = '"tableau piles"'
"""The solver Solvitaire writes its boards as JSON too. This key tells them from saved games."""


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
    """Tells the player of bad values that did not keep the game from loading."""
    unknown: Json | None = None
    """The file's keys that this release does not know, to be written back with the same game."""
    choice: str = ""
    """Tells the player how a board was read, if its text could have meant another."""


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
    """The file's text. A save compares it, to notice that another Towers saved there meanwhile."""
    fully_read: bool = False


def slot_name(number: int) -> str:
    return f"TOWERS{number}.DAT"


def read_slot(folder: DataFolder, number: int) -> Slot:
    own = folder.find(slot_name(number))
    path = own or DEMONSTRATIONS.get(number)
    if path is None:
        return Slot(number, SlotState.EMPTY)
    text = None
    try:
        data = read_bytes(path)
        text = decode_text(data)
        saved = parse_saved_game(text, path.name)
    except OSError as error:
        return Slot(number, SlotState.UNREADABLE, None, cannot_read(path, error))
    except NewerFormat as error:
        return Slot(number, SlotState.NEWER, None, f"{path.name}: {error}.", text)
    except Damaged as error:
        return Slot(number, SlotState.DAMAGED, None, damage_message(path.name, error), text)
    if own:
        fully_read = is_strict_json(data) and not saved.warning
        return Slot(number, SlotState.SAVED, saved, text=text, fully_read=fully_read)
    saved.game.shown = True
    return Slot(number, SlotState.DEMONSTRATION, saved._replace(comment=look_up(saved.comment)))


def write_slot(folder: DataFolder, seen: Slot, game: Game, comment: str) -> None:
    """Save over the slot, provided that it still is as the player has `seen` it."""
    name, record = slot_name(seen.number), to_record(game)
    if seen.saved and seen.saved.game.id == game.id:
        record = replace(record, unknown=seen.saved.unknown or {})
    document: Json = {"format": FORMAT, "comment": one_line(comment), "date": time.strftime(DATE)}
    document |= {k: v for k, v in codec.encode(record).items() if k not in _UNSAVED_KEYS}
    try:
        with locked(folder.path, PATIENCE):
            present = read_slot(folder, seen.number)
            if present.text != seen.text:
                raise OSError(tr("another copy of Towers has just saved a game there"))
            doubt = "" if present.fully_read else not_fully_read(name)
            replace_file(folder, name, json_bytes(document), doubt=doubt)
    except OSError as error:
        # The error may name the lock file, or the ".new" draft that `replace_file` writes first.
        path = str(error.filename or folder.path / name).removesuffix(".new")
        message = tr("The game was not saved.")
        raise TowersError(f"{message} {cannot_write(path, error)}") from None


def read_game_file(path: Path) -> SavedGame:
    """Read a saved game, or a board written as text. An error's message names the file."""
    try:
        return parse_game(read_text(_in_any_case(path)), str(path))
    except OSError as error:
        raise TowersError(cannot_read(path, error)) from None
    except TowersError as error:
        raise TowersError(f"{path}: {error}") from None


def _in_any_case(path: Path) -> Path:
    with suppress(OSError):
        if not path.exists():
            return DataFolder(path.parent).target(path.name.upper())
    return path


def parse_game(text: str, name: str) -> SavedGame:
    """Parse a saved game, or a board written as text. `name` is the source, for a warning."""
    if holds_json(text) and (_SOLVITAIRE_KEY not in text or '"moves"' in text):
        return parse_saved_game(text, name, is_ours=False)
    from towers.notation.reader import read_with_choice  # A start needs no board reader.

    board, choice = read_with_choice(text)
    return SavedGame(Game(board), choice=choice)


def parse_saved_game(text: str, name: str, is_ours: bool = True) -> SavedGame:
    """Parse a saved game. `is_ours` says that the text comes from the data folder.

    Format 1 had no limit of moves, so a longer game opens from such a file or the data folder.
    """
    stored = parse_json(text)
    if (number := format_of(stored)) > FORMAT:
        raise NewerFormat(tr("a newer Towers wrote it, in format {number}", number=number))
    if isinstance(stored.get("game"), dict) and "moves" not in stored:
        stored = stored["game"]  # The text is a whole TOWERS.DAT: take its game in progress.
    bad: list[codec.BadValue] = []
    record = codec.decode(_SaveRecord, stored, bad)
    if number > 1 and not is_ours and len((record.moves or "").split()) > MOST_MOVES:
        raise Damaged(tr("a game may have {most} moves", most=local_number(MOST_MOVES)))
    faults = [value.text for value in bad if value.key in _VITAL_KEYS]
    game = None if faults else from_record(record, faults)
    if faults or game is None:
        raise Damaged(faults[0])
    warning = "\n".join(
        tr("{file} opened, but holds a wrong value: {cause}.", file=name, cause=value.text)
        for value in bad
    )
    return SavedGame(game, one_line(record.comment), one_line(record.date), warning, record.unknown)
