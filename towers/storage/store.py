"""Read and write the profile in TOWERS.DAT, safely even while several copies of Towers run."""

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
from towers.storage.files import (
    Damaged,
    cannot_read,
    cannot_write,
    cause,
    damage_message,
    json_bytes,
    parse_json,
    read_text,
    replace_file,
)
from towers.storage.folder import LOCK_FILE, MAIN_FILE, PAST_FILE, DataFolder, FolderLocked, locked
from towers.storage.game_record import from_record
from towers.storage.migrations import first_past_games, format_of, migrate_profile
from towers.storage.past_games import Entry
from towers.storage.records import FORMAT, Profile

GOOD_COPY = "TOWERS.DAT.GOOD"
"""A second copy of what was last written, to fall back on if TOWERS.DAT is damaged."""
BRIEFLY = 0.02
"""How long a write waits for the lock, in seconds, unless its caller can wait longer."""
LOCKED_TOO_LONG = 3.0
"""After this many seconds of finding the folder locked, the player is told."""

Change = Callable[[Profile], Sequence[Entry] | None]
"""A function that changes the profile, and returns any entries to add to the past games."""


class Store:
    """The profile, and the changes to it that are not written yet.

    A change shows in `profile` at once. `flush` reads the file afresh and repeats the change on
    that. So two running copies of Towers add to each other's scores, and a change that cannot be
    written waits for the next try.
    """

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.notices: list[str] = []
        """Messages for the player. Whoever shows one removes it."""
        self.format = FORMAT
        """The format number of TOWERS.DAT when it was last read."""
        self.may_replace_newer = False
        self.failure = ""
        """Why the last read or write failed, if it did."""
        self._failure_cause = ""
        self.locked_since: float | None = None
        """Since when, by `time.monotonic`, every write has found the folder locked."""
        self.problems: list[str] = []
        """What is wrong with the file's content, until a sound one replaces it."""
        self._pending: dict[object, Change] = {}
        self._appended: set[bytes] = set()
        """Lines that reached TOWERS.GMS in a write that then failed. A retry skips them."""
        self._writing = MAIN_FILE
        """The file that is being written, to be named if that fails."""
        self._stored: Profile | None = None
        """The profile as last read or written, without the pending changes."""
        try:
            self._stored = self._read()
        except OSError as error:
            self._fail(cannot_read(folder.path / MAIN_FILE, error), error)
        self.profile = deepcopy(self._stored or Profile())
        self.resumed = self._game_in_progress()
        """The game that was in progress when the player last left Towers."""

    @property
    def newer(self) -> bool:
        """Whether a later release wrote the file, and the player has not agreed to replace it."""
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
        """The first few `problems`, as sentences for the player."""
        faults = list(dict.fromkeys(self.problems))[:5]
        return "\n".join(damage_message(MAIN_FILE, fault) for fault in faults)

    def _game_in_progress(self) -> Game | None:
        """Rebuild the stored game. If it is damaged, take the same game from GOOD_COPY."""
        record, game = self.profile.game, None
        faults: list[str] = []
        try:
            game = from_record(record, faults) if record else None
        except TowersError as error:
            faults.append(str(error))
        self.problems += faults
        if record and faults and (spare := self._last_good().game) and spare.id == record.id:
            with suppress(TowersError):
                return from_record(spare, [])
        return game

    def change(self, change: Change, name: object = None) -> None:
        """Apply a change, and keep it for `flush`. It replaces a pending change of that `name`."""
        change(self.profile)
        self._pending.pop(name, None)
        self._pending[name or object()] = change

    def flush(self, patience: float = BRIEFLY) -> bool:
        """Write what is pending, and say whether that worked. A new failure leaves a notice."""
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
                self._fail(cannot_write(MAIN_FILE, error), error)
            return False
        except OSError as error:
            self._fail(cannot_write(self.folder.path / self._writing, error), error)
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
            raise TowersError(cannot_write(PAST_FILE, error)) from None

    def _merge(self) -> bool:
        """Repeat the pending changes on the file as it is now. The caller holds the lock."""
        self._writing = MAIN_FILE
        profile = self._read()
        if self.newer:
            return False
        notice = self._set_aside()
        entries = first_past_games(profile, self.format)
        entries += [entry for change in self._pending.values() for entry in change(profile) or ()]
        data = json_bytes({"format": FORMAT} | codec.encode(profile))
        # The past games are written first: a crash in between then repeats a game, and loses none.
        lines = [line for line in map(past_games.entry_line, entries) if line not in self._appended]
        if lines:
            self._writing = PAST_FILE
            past_games.append(self.folder, lines)
            self._appended.update(lines)
            self._writing = MAIN_FILE
        replace_file(self.folder.target(MAIN_FILE), [data])
        with suppress(OSError):  # A failure here must not get the stored changes repeated.
            replace_file(self.folder.target(GOOD_COPY), [data])
        self._stored, self.profile, self.format = profile, deepcopy(profile), FORMAT
        self.notices += [notice] if notice else []
        return True

    def _set_aside(self) -> str:
        """Copy a newer or damaged TOWERS.DAT before it is overwritten. Returns what to say."""
        found = self.folder.find(MAIN_FILE)
        if not found or not (self.format > FORMAT or self.problems):
            return ""
        reason = f"format{self.format}" if self.format > FORMAT else "damaged"
        copy = _keep_copy(found, self.folder.path, reason)
        kept = tr("The former TOWERS.DAT is kept as {file}.", file=copy)
        if self.format > FORMAT:
            return kept
        if self.folder.find(GOOD_COPY):
            remedy = tr("The last good values are in use.")
        else:
            remedy = tr("There is no earlier copy, so what cannot be read starts afresh.")
        return f"{self.damage}\n\n{remedy} {kept}"

    def _read(self) -> Profile:
        """The profile as the file has it now. GOOD_COPY stands in for whatever is damaged."""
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
        bad: list[codec.BadValue] = []
        profile = codec.decode(Profile, stored, bad)
        self.problems += [value.text for value in bad]
        return codec.decode(Profile, stored, [], self._last_good()) if bad else profile

    def _last_good(self) -> Profile:
        with suppress(OSError, Damaged):
            if path := self.folder.find(GOOD_COPY):
                return codec.decode(Profile, migrate_profile(parse_json(read_text(path))), [])
        return deepcopy(self._stored or Profile())

    def _fail(self, failure: str, error: OSError) -> None:
        """Note a failure. The player hears of each cause once, and not at every retry."""
        if not self.failure or cause(error) != self._failure_cause:
            comfort = tr(
                "You can play on. Your scores and your game are stored once that works again."
            )
            self.notices.append(f"{self.damage}\n\n{failure}\n\n{comfort}".strip())
        self.failure, self._failure_cause = failure, cause(error)


def _keep_copy(path: Path, folder: Path, reason: str) -> Path:
    """Copy the file to a free name in `folder`, unless an earlier try has made that copy."""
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
