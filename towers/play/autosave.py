"""Decide when to write to disk, and pass on what the data folder has to say."""

import time
from collections.abc import Callable
from functools import partial

from towers.language import tr
from towers.play import scores
from towers.play.events import Events, Notice, Question, ScoresChanged, WorkWaiting
from towers.rules.game import Game
from towers.storage.game_record import to_record
from towers.storage.past_games import Entry
from towers.storage.records import DATE, GameRecord, Profile
from towers.storage.store import BRIEFLY, Change, Store

STORE_AFTER = 0.4  # Seconds. Killing the program may lose one second of play at most.


def now() -> str:
    return time.strftime(DATE)


class Autosave:
    def __init__(self, store: Store, events: Events) -> None:
        self.store, self._events = store, events
        self.due: float | None = None
        """When the next write should happen, by `time.monotonic`."""
        self.has_kept = False
        """Whether this running Towers has changed the game in progress."""
        self._unwritten: Game | None = None
        self._mine: GameRecord | None = None
        """The game in progress, from when it is handed to the store until it is written."""
        self._known = store.profile.game
        """The game in progress as this running Towers last read or wrote it."""
        self._asked_about_newer = False

    @property
    def profile(self) -> Profile:
        return self.store.profile

    def change(self, change: Change, name: object = None) -> None:
        self.store.change(change, name)
        self.write_soon()

    def put(self, part: Callable[[Profile], object], name: str, value: object) -> None:
        """Set one field of the profile, and keep what another running Towers did to the rest."""
        self.change(lambda profile: setattr(part(profile), name, value), name)

    def add(self, *entries: Entry) -> None:
        self.change(lambda profile: entries)

    def keep(self, game: Game) -> None:
        """Make `game` the one to resume. Its record is built only at the write, to save time."""
        self._unwritten, self.has_kept = game, True
        self.write_soon()

    def write_soon(self) -> None:
        if self.due is None:
            self.due = time.monotonic() + STORE_AFTER
            self._events.send(WorkWaiting())

    def write(self, patience: float = BRIEFLY) -> bool:
        """Write all changes, and return whether that worked.

        A write that fails is tried again at the next change, or soon if the file was locked.
        """
        store, self.due = self.store, None
        if self._unwritten:
            self._mine, self._unwritten = to_record(self._unwritten), None
            put = partial(scores.put_in_progress, mine=self._mine, known=self._known, date=now())
            store.change(put, "game")
        written = store.flush(patience)
        if written and self._mine:
            self._known, self._mine = self._mine, None
        if store.locked_since is not None:
            self.write_soon()
        self._events.send(ScoresChanged())
        self.report()
        return written

    def report(self) -> None:
        store = self.store
        while store.folder.notices:
            self._events.send(Notice(store.folder.notices.pop(0)))
        if store.newer and not self._asked_about_newer:
            self._asked_about_newer = True
            text = store.newer_question
            self._events.send(Question(text, tr("Replace"), self._replace_newer, tr("Leave it")))

    def _replace_newer(self) -> None:
        self.store.may_replace_newer = True
        self.write()
