"""Read and write the profile in TOWERS.DAT, safely even while several copies of Towers run."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from towers.errors import TowersError
from towers.language import tr
from towers.rules.game import Game
from towers.storage import codec, past_file
from towers.storage.files import (
    cannot_read,
    cannot_write,
    cause,
    damage_message,
    json_bytes,
    not_fully_read,
)
from towers.storage.folder import (
    GOOD_COPY,
    LOCK_FILE,
    MAIN_FILE,
    PAST_FILE,
    DataFolder,
    FolderLocked,
    locked,
)
from towers.storage.game_record import from_record
from towers.storage.past_games import Entry, entry_line, previous_game_entry
from towers.storage.profile_file import ProfileFile, doubt_about_backup, read_backup, read_profile
from towers.storage.records import FORMAT, Profile
from towers.storage.replacing import replace_file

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
        self.format = FORMAT
        """The format number of TOWERS.DAT when it was last read."""
        self.may_replace_newer = False
        self.failure = ""
        """Why the last read or write failed, if it did."""
        self._failure_cause = self._past_failure_cause = ""
        self.locked_since: float | None = None
        """Since when, by `time.monotonic`, every write has found the folder or file locked."""
        self.problems: list[str] = []
        """What is wrong with the file's content, until a sound one replaces it."""
        self._pending: dict[object, Change] = {}
        self._appended: set[str] = set()
        """Lines that reached TOWERS.GMS in a write that then failed. A retry skips them."""
        self._writing = MAIN_FILE
        """The file that is being written, to be named if that fails."""
        self._stored: Profile | None = None
        """The profile as last read or written, without the pending changes."""
        self._file, self._backup = ProfileFile(), ProfileFile()
        """TOWERS.DAT and GOOD_COPY as last read."""
        self._missing = False
        """Whether TOWERS.DAT is gone, and GOOD_COPY stands in for it."""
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
        repair = self.problems or self._missing or self.format < FORMAT
        return bool(self._pending or self.profile.waiting or repair)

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
        spare = self._backup.profile and self._backup.profile.game
        if record and faults and spare and spare.id == record.id:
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
                written = self._merge()
        except FolderLocked as error:
            if self._waited_long_enough(patience):
                self._fail(cannot_write(MAIN_FILE, error), error)
            return False
        except OSError as error:
            # Windows refuses a file that a virus scanner holds just as it does a read-only one.
            held = sys.platform == "win32" and isinstance(error, PermissionError)
            passing = held and self._writing == MAIN_FILE and not self.failure
            if not passing or self._waited_long_enough(patience):
                self.locked_since = None
                self._fail(cannot_write(self.folder.path / self._writing, error), error)
            return False
        self.locked_since = None
        if written:
            self._pending.clear()
            self._appended.clear()
            self.failure, self.problems = "", []
        return written

    def _waited_long_enough(self, patience: float) -> bool:
        """Note that a write was locked out, and say whether it is time to tell the player."""
        now = time.monotonic()
        self.locked_since = self.locked_since or now
        return patience > BRIEFLY or now - self.locked_since > LOCKED_TOO_LONG

    def delete_past_games(self) -> None:
        """Empty TOWERS.GMS, and forget the past games that TOWERS.DAT holds."""

        def forget(profile: Profile) -> None:
            profile.previous, profile.waiting = None, []

        try:
            with locked(self.folder.path, 0.5):
                past_file.delete(self.folder)
        except OSError as error:
            raise TowersError(cannot_write(PAST_FILE, error)) from None
        self.change(forget)
        self.flush(0.5)

    def _merge(self) -> bool:
        """Repeat the pending changes on the file as it is now. The caller holds the lock."""
        self._writing = MAIN_FILE
        profile = self._read()
        if self.newer:
            return False
        backup_doubt = doubt_about_backup(self._backup, self._file)
        profile.supersedes = None if backup_doubt else self._backup.checksum
        before = replace(profile)
        entries = [entry for change in self._pending.values() for entry in change(profile) or ()]
        # TOWERS.GMS may lack the previous game: it can be damaged, and format 1 had no such file.
        at_risk = self.format == 1 or profile.previous not in (before.previous, None)
        # The past games are written first: a crash in between then repeats a game, and loses none.
        self._add_past_games(profile, entries, before if at_risk else None)
        data = json_bytes({"format": FORMAT} | codec.encode(profile))
        label = f"format{self.format}" if self.format > FORMAT else "damaged"
        replace_file(self.folder, MAIN_FILE, data, doubt=self._doubt(), label=label)
        if self._missing:
            self.folder.notices.append(tr("TOWERS.DAT was missing. Its backup is in use."))
            self._missing = False
        with suppress(OSError):  # A failure here must not get the stored changes repeated.
            replace_file(self.folder, GOOD_COPY, data, doubt=backup_doubt, label="kept")
        self._stored, self.profile, self.format = profile, deepcopy(profile), FORMAT
        return True

    def _add_past_games(
        self, profile: Profile, entries: list[Entry], before: Profile | None
    ) -> None:
        """Add the entries, and the previous game of `before` unless TOWERS.GMS has it.

        What cannot be added waits in the profile, so that the scores are written all the same.
        """
        lines = [*profile.waiting, *map(entry_line, entries)]
        if before and before.previous and not past_file.holds(self.folder, before.previous, lines):
            lines[:0] = map(entry_line, previous_game_entry(before))
        lines = profile.waiting = [line for line in lines if line not in self._appended]
        if not lines:
            return
        try:
            past_file.append(self.folder, lines)
        except OSError as error:
            if cause(error) != self._past_failure_cause:
                failure = cannot_write(self.folder.path / PAST_FILE, error)
                comfort = tr("Your past games wait in TOWERS.DAT until that works again.")
                self.folder.notices.append(f"{failure}\n\n{comfort}")
            self._past_failure_cause = cause(error)
        else:
            self._appended.update(lines)
            profile.waiting, self._past_failure_cause = [], ""

    def _doubt(self) -> str:
        """Why TOWERS.DAT must be kept before it is replaced, if it must."""
        if self.format > FORMAT or not self.problems:
            return "" if self._file.fully_read else not_fully_read(MAIN_FILE)
        if self._backup.profile:
            remedy = tr("The last good values are in use.")
        else:
            remedy = tr("There is no earlier copy, so what cannot be read starts afresh.")
        return f"{self.damage}\n\n{remedy}"

    def _read(self) -> Profile:
        """The profile as the file has it now. GOOD_COPY stands in for what is damaged or gone."""
        self._backup = read_backup(self.folder)
        spare = self._backup.profile or deepcopy(self._stored)
        self._file = read_profile(self.folder, MAIN_FILE, spare)
        self.format = self._file.format
        self._missing = bool(self._backup.profile) and not self.folder.find(MAIN_FILE)
        self.problems += self._file.problems
        return self._file.profile or spare or Profile()

    def _fail(self, failure: str, error: OSError) -> None:
        """Note a failure. The player hears of each cause once, and not at every retry."""
        if not self.failure or cause(error) != self._failure_cause:
            comfort = tr(
                "You can play on. Your scores and your game are stored once that works again."
            )
            self.folder.notices.append(f"{self.damage}\n\n{failure}\n\n{comfort}".strip())
        self.failure, self._failure_cause = failure, cause(error)
