"""TOWERS.DAT and the additions to TOWERS.GMS, shared safely between running copies."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import count
from pathlib import Path

from towers.errors import TowersError
from towers.language import tr
from towers.rules.game import Game
from towers.storage import codec, past_games
from towers.storage.files import Damaged, cause, json_bytes, parse_json, read_text, replace_file
from towers.storage.folder import LOCK_FILE, MAIN_FILE, PAST_FILE, DataFolder, FolderLocked, locked
from towers.storage.game_record import from_record
from towers.storage.migrations import first_past_games, format_of, migrate_profile
from towers.storage.past_games import Entry
from towers.storage.records import FORMAT, Profile

GOOD_COPY = "TOWERS.DAT.GOOD"
BRIEFLY = 0.02
"""How long a write waits for the lock, in seconds, unless its caller can wait longer."""
LOCKED_TOO_LONG = 3.0

Change = Callable[[Profile], Sequence[Entry] | None]
"""Changes the profile, and returns what that adds to the past games."""


class Store:
    """Changes show in `profile` at once, and `flush` repeats them on the file as it then is.

    So two copies add to each other's scores, and a change that cannot be written waits for the
    next try.
    """

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.notices: list[str] = []
        """What the player has yet to be told."""
        self.format = FORMAT
        """The file's, as last read."""
        self.may_replace_newer = False
        self.failure = ""
        """Why the last read or write failed, if it did."""
        self.locked_since: float | None = None
        self.problems: list[str] = []
        """What is wrong with the file's content, until a sound one replaces it."""
        self._pending: dict[object, Change] = {}
        self._appended: set[bytes] = set()
        """Lines of pending changes that are written already."""
        self._writing = MAIN_FILE
        """The file that an error would be about."""
        self._stored: Profile | None = None
        try:
            self._stored = self._read()
        except OSError as error:
            self._fail(f"{folder.path / MAIN_FILE} cannot be read: {cause(error)}.")
        self.profile = deepcopy(self._stored or Profile())
        self.resumed = self._game_in_progress()
        """The game in progress at the start."""

    @property
    def newer(self) -> bool:
        """Whether the file is a later release's, and may not be overwritten."""
        return self.format > FORMAT and not self.may_replace_newer

    @property
    def newer_question(self) -> str:
        """What to ask the player before setting `may_replace_newer`."""
        return tr(
            "TOWERS.DAT comes from a newer Towers (format {number}). Replace it? A copy is kept."
            "\n\nIf you leave it, your scores and your game are not stored.",
            number=self.format,
        )

    @property
    def dirty(self) -> bool:
        """Whether `flush` has something to write: a change, a repair, or today's format."""
        return bool(self._pending or self.problems) or self.format < FORMAT

    @property
    def damage(self) -> str:
        causes = list(dict.fromkeys(self.problems))[:5]
        return f"{MAIN_FILE} is damaged: {'; '.join(causes)}." if causes else ""

    def _game_in_progress(self) -> Game | None:
        """One that breaks the rules comes from the last good copy, if that holds the same game."""
        record, game = self.profile.game, None
        faults: list[str] = []
        try:
            game = from_record(record, faults) if record else None
        except TowersError as error:
            faults.append(f"the game in progress cannot be read, as {error}")
        self.problems += faults
        if record and faults and (spare := self._last_good().game) and spare.id == record.id:
            with suppress(TowersError):
                return from_record(spare, [])
        return game

    def change(self, change: Change, name: object = None) -> None:
        """Of several changes with one `name`, only the last waits to be written."""
        change(self.profile)
        self._pending.pop(name, None)
        self._pending[name or object()] = change

    def flush(self, patience: float = BRIEFLY) -> bool:
        """Write what is pending. Each new cause of failure leaves one notice."""
        if self.newer or not self.dirty:
            return not self.newer
        self._writing = LOCK_FILE
        try:
            with locked(self.folder.path, patience):
                self.locked_since = None
                written = self._merge()
        except FolderLocked as error:
            now = time.monotonic()
            self.locked_since = self.locked_since or now
            if patience > BRIEFLY or now - self.locked_since > LOCKED_TOO_LONG:
                self._fail(f"Nothing can be stored, since {error}.")
            return False
        except OSError as error:
            self._fail(f"{self.folder.path / self._writing} cannot be written: {cause(error)}.")
            return False
        if written:
            self._pending.clear()
            self._appended.clear()
            self.failure, self.problems = "", []
        return written

    def delete_past_games(self) -> None:
        try:
            with locked(self.folder.path, 0.5):
                past_games.delete(self.folder)
        except OSError as error:
            raise TowersError(f"{PAST_FILE} cannot be emptied: {cause(error)}.") from None

    def _merge(self) -> bool:
        self._writing = MAIN_FILE
        profile = self._read()
        if self.newer:
            return False
        notice = self._set_aside()
        entries = first_past_games(profile, self.format)
        entries += [entry for change in self._pending.values() for entry in change(profile) or ()]
        data = json_bytes({"format": FORMAT} | codec.encode(profile))
        # The past games come first: a kill in between then repeats a game, and loses none.
        lines = [line for line in map(past_games.entry_line, entries) if line not in self._appended]
        if lines:
            self._writing = PAST_FILE
            past_games.append(self.folder, lines)
            self._appended.update(lines)
            self._writing = MAIN_FILE
        replace_file(self.folder.target(MAIN_FILE), [data])
        with suppress(OSError):  # The changes are stored, and must not be repeated.
            replace_file(self.folder.target(GOOD_COPY), [data])
        self._stored, self.profile, self.format = profile, deepcopy(profile), FORMAT
        self.notices += [notice] if notice else []
        return True

    def _set_aside(self) -> str:
        """Keep a copy of a file that cannot be written back whole, and say so."""
        found = self.folder.find(MAIN_FILE)
        if found and self.format > FORMAT:
            kept = _keep_copy(found, self.folder.path, f"format{self.format}")
            return f"The newer {found.name} is kept as {kept}."
        if found and self.problems:
            kept = _keep_copy(found, self.folder.path, "damaged")
            if self.folder.find(GOOD_COPY):
                remedy = "The last good values are in use."
            else:
                remedy = "There is no earlier copy, so what cannot be read starts afresh."
            return f"{self.damage}\n\n{remedy} The file is kept as {kept}."
        return ""

    def _read(self) -> Profile:
        """The file as it is now. The last good copy stands in for what is damaged."""
        path = self.folder.find(MAIN_FILE)
        self.format = FORMAT
        if path is None:
            return deepcopy(self._stored or Profile())
        try:
            stored = parse_json(read_text(path))
        except Damaged as error:
            self.problems.append(str(error))
            return self._last_good()
        self.format, stored = format_of(stored), migrate_profile(stored)
        problems: list[codec.Problem] = []
        profile = codec.decode(Profile, stored, problems)
        self.problems += [problem.text for problem in problems]
        return codec.decode(Profile, stored, [], self._last_good()) if problems else profile

    def _last_good(self) -> Profile:
        with suppress(OSError, Damaged):
            if path := self.folder.find(GOOD_COPY):
                return codec.decode(Profile, migrate_profile(parse_json(read_text(path))), [])
        return deepcopy(self._stored or Profile())

    def _fail(self, failure: str) -> None:
        if failure.rpartition(":")[2] != self.failure.rpartition(":")[2]:
            comfort = "You can play on. Your scores and your game are stored once that works again."
            self.notices.append(f"{self.damage}\n\n{failure}\n\n{comfort}".strip())
        self.failure = failure


def _keep_copy(path: Path, folder: Path, reason: str) -> Path:
    """Copy under a free name, or find the copy that an earlier try made."""
    data = path.read_bytes()
    copies = (folder / f"{MAIN_FILE}.{reason}-{number}" for number in count(1))
    copy = next(c for c in copies if not c.exists() or (c.is_file() and c.read_bytes() == data))
    if not copy.exists():
        try:
            copy.write_bytes(data)
        except OSError:
            copy.unlink(missing_ok=True)
            raise
    return copy
