"""TOWERS.DAT: scores, options and the game in progress, shared safely between running copies."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from towers.errors import TowersError
from towers.rules.game import Game
from towers.storage import fields
from towers.storage.files import Damaged, Json, cause, read_text, write_json
from towers.storage.folder import MAIN_FILE, DataFolder
from towers.storage.game_record import from_record
from towers.storage.json_text import parse_json, salvage_json
from towers.storage.lock import locked

SCHEMA: fields.Schema = {
    "format": fields.whole(fields.FORMAT, low=1),
    "won": fields.whole(),
    "lost": fields.whole(),
    "options": {
        "automatic_moves": fields.flag(True),
        "mode": fields.choice("drag", "click"),
        "verdict": fields.flag(),
        "neighbours": fields.flag(),
        "new_games": fields.choice("any", "winnable", "easy", "medium", "hard"),
        "whole_runs": fields.flag(),
        "four_colour": fields.flag(),
        "animation": fields.choice("normal", "fast", "off"),
    },
    "registered_to": fields.text(),
    "motivator_shown": fields.flag(),
    "window": {
        "width": fields.whole(None, 1, 99999),
        "height": fields.whole(None, 1, 99999),
        "x": fields.whole(None, -99999, 99999),
        "y": fields.whole(None, -99999, 99999),
        "maximised": fields.flag(),
    },
    "comments": fields.Each(fields.text()),
    "statistics": {
        "results": fields.text("[WwLl?-]*", "letters out of WwLl?-"),
        "fewest_moves": fields.whole(None),
        "unjudged": fields.Each(fields.text()),
        "last_losses": fields.Each(fields.whole()),
    },
    "game": fields.mapping(),
    "previous": fields.mapping(),
    "previous_lost": fields.flag(),
    "counted": fields.Each(fields.text()),
}

Change = Callable[[Json], object]


class Profile:
    """Changes show in `data` at once, and `flush` repeats them on the file as it then is.

    So two copies add to each other's scores, and a change that cannot be written waits for the
    next try.
    """

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.notices: list[str] = []
        """What the player has yet to be told."""
        self.newer: int | None = None
        """The file's format, while it is a later release's and may not be overwritten."""
        self._may_replace_newer = False
        self.failure = ""
        """Why the last read or write failed, if it did."""
        self._pending: dict[object, Change] = {}
        self._stored = fields.check({}, SCHEMA, [])
        self.problems: list[str] = []
        """What is wrong with the file's content, until a sound one replaces it."""
        self._unread = False
        try:
            self._stored = self._read()
        except OSError as error:
            self._unread = True
            self._fail("read", error)
        self.data = fields.check(self._stored, SCHEMA, [])
        self.game = self._resume()
        """The game in progress at the start."""

    @property
    def dirty(self) -> bool:
        return bool(self._pending or self.problems)

    @property
    def damage(self) -> str:
        causes = list(dict.fromkeys(self.problems))[:5]
        return f"{MAIN_FILE} is damaged: {'; '.join(causes)}." if causes else ""

    def change(self, change: Change) -> None:
        change(self.data)
        self._pending[object()] = change

    def put(self, *path: str, value: object) -> None:
        """Set one value. Only the last of several settings waits to be written."""

        def change(data: Json) -> None:
            (data[path[0]] if len(path) > 1 else data)[path[-1]] = value

        change(self.data)
        self._pending[path] = change

    def allow_replacing_newer(self) -> None:
        self._may_replace_newer, self.newer = True, None

    def flush(self) -> bool:
        """Write what is pending. Each new cause of failure leaves one notice."""
        if self.newer:
            return False
        if not self.dirty:
            return True
        try:
            with locked(self.folder.path):
                if not self._merge():
                    return False
        except OSError as error:
            self._fail("written", error)
            return False
        self._pending.clear()
        self.failure, self.problems, self._unread = "", [], False
        return True

    def _merge(self) -> bool:
        data = self._read()
        if self.newer:
            return False
        found, notice = self.folder.find(MAIN_FILE), ""
        if found and data["format"] > fields.FORMAT:
            kept = _keep_copy(found, self.folder.path, f"format{data['format']}")
            notice = f"The newer {found.name} is kept as {kept}."
        elif found and self.problems:
            kept = _keep_copy(found, self.folder.path, "damaged")
            notice = f"{self.damage}\n\nWhat could be read is in use. The file is kept as {kept}."
        elif found and self._unread:  # Its game was not resumed, and is about to be replaced.
            kept = _keep_copy(found, self.folder.path, "unread")
            notice = f"{found.name} can be read again. Open {kept} for the game that it held."
        for change in self._pending.values():
            change(data)
        data["format"] = fields.FORMAT
        write_json(self.folder.target(MAIN_FILE), data)
        self._stored, self.data = data, fields.check(data, SCHEMA, [])
        self.notices += [notice] if notice else []
        return True

    def _read(self) -> Json:
        """The file as it is now. Where it is damaged or gone, what was last seen stands in."""
        path = self.folder.find(MAIN_FILE)
        stored, text = {}, ""
        try:
            if path:
                text = read_text(path)
                stored = parse_json(text)
        except Damaged as error:
            self.problems.append(str(error))
            stored = salvage_json(text)
        if not self._may_replace_newer:
            self.newer = fields.newer_format(stored)
        return fields.check(stored, SCHEMA, self.problems, self._stored)

    def _resume(self) -> Game | None:
        try:
            if self.data["game"]:
                return from_record(self.data["game"], self.problems, self.problems)
        except TowersError as error:
            self.problems.append(f"the game in progress is lost, as {error}")
        return None

    def _fail(self, verb: str, error: OSError) -> None:
        known = self.failure.endswith(f"{cause(error)}.")
        self.failure = f"{self.folder.path / MAIN_FILE} cannot be {verb}: {cause(error)}."
        if not known:
            comfort = "You can play on. Your scores and your game are stored once that works again."
            self.notices.append(f"{self.damage}\n\n{self.failure}\n\n{comfort}".strip())


def _keep_copy(path: Path, folder: Path, reason: str) -> Path:
    """Copy under a free name, or find the copy that an earlier try made."""
    import filecmp
    import shutil

    for number in count(1):
        copy = folder / f"{MAIN_FILE}.{reason}-{number}"
        if not copy.exists() or filecmp.cmp(path, copy, shallow=False):
            break
    if not copy.exists():
        try:
            shutil.copyfile(path, copy)
        except OSError:
            copy.unlink(missing_ok=True)
            raise
    return copy
