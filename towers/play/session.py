"""A front end's only access to the running game: it gives commands, and gets events and state."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from towers.errors import TowersError
from towers.language import tr, trn
from towers.play.commands import COMMANDS, Parts
from towers.play.dealer import AWAITED_DEAL
from towers.play.events import Notice, WorkWaiting
from towers.play.modes import Action, Bar
from towers.play.remark import Remark, clock_time, say
from towers.play.tabletop import Tabletop
from towers.rules.board import Board, Move
from towers.rules.cards import Card
from towers.rules.dead_end import is_dead_end
from towers.rules.deals import random_deal_number
from towers.rules.game import Game
from towers.rules.history import History
from towers.storage.records import Options, Profile
from towers.storage.store import Store

if TYPE_CHECKING:
    from towers.play.learn.teacher import ListedLesson, Progress
    from towers.play.saves import ListedSlot
    from towers.play.wins import Win
    from towers.storage.ledger import Ledger

Opening = tuple[str, object] | None
"""A command that the command line asks for, with its argument."""

PATIENCE = 0.2
"""Seconds after which a waiting player wants to hear something."""
POLL = 0.01
"""Seconds between two looks at the workers."""


class Session:
    """A front end listens to `events`, calls `begin`, and then gives commands to `run`.

    It calls `tick` when `next_tick` says so, or `settle` after each command if it may wait.
    """

    def __init__(self, store: Store) -> None:
        self.resumed = store.resumed is not None
        self._table = Tabletop(store, store.resumed or Game(random_deal_number()))
        self._parts = Parts(self._table)
        self.events, self.folder = self._table.events, store.folder

    def begin(self, opening: Opening = None) -> None:
        """Go on with the game in progress or deal a first one, unless `opening` brings another."""
        table, store = self._table, self._table.autosave.store
        if opening:
            self.run(*opening)
        elif not self.resumed:
            table.deal(self.game)
            if not (store.problems or self.profile.won or self.profile.lost):
                table.playing.offers_lessons = True
                table.update_bar()
        if store.problems:
            table.autosave.keep(self.game)
        if store.dirty:
            table.autosave.write_soon()
        table.autosave.report()
        if self.resumed and not opening:
            self._parts.look_at_table()
        self._parts.dealer.prepare()

    # Commands

    def can(self, id: str) -> bool:
        """Whether the action or the command of this id can be run just now."""
        action = self._action(id)
        return action.enabled if action else self._refusal(id) is None

    def run(self, id: str, /, *arguments: object, **named: object) -> Any:
        """Run an action of the bar, or a command. Raises TowersError if that cannot be done."""
        if (action := self._action(id)) and action.run:
            if not action.enabled:
                raise TowersError(tr("The line ends here."))
            return action.run(*arguments)
        if (refusal := self._refusal(id)) is not None:
            raise TowersError(refusal)
        return COMMANDS[id].run(self._parts, *arguments, **named)

    def _action(self, id: str) -> Action | None:
        actions = self.bar.actions if self.bar else ()
        return next((action for action in actions if action.id == id and action.run), None)

    def _refusal(self, id: str) -> str | None:
        command = COMMANDS.get(id)
        if command is None or command.needs not in self._table.mode.allows:
            return tr("That cannot be done here. Go back to your game first.")
        if command.when and not command.when.holds(self._table):
            return command.when.refusal and tr(command.when.refusal)
        return None

    # What there is to see

    @property
    def options(self) -> Options:
        return self._table.options

    @property
    def profile(self) -> Profile:
        return self._table.autosave.profile

    @property
    def game(self) -> Game:
        """The game in progress, even while another mode hides it."""
        return self._table.game

    @property
    def history(self) -> History:
        """The position on the table, with its moves."""
        return self._table.history

    @property
    def board(self) -> Board:
        return self._table.board

    @property
    def title(self) -> str:
        return self._table.mode.title

    @property
    def bar(self) -> Bar | None:
        return self._table.bar

    @property
    def move_verdicts(self) -> dict[Move, bool]:
        """Whether each move keeps the win. It is empty unless the mode shows that."""
        return self._table.move_verdicts

    @property
    def remark(self) -> Remark | None:
        """The one thing that is said of the cards just now."""
        table = self._table
        if table.jobs.running(AWAITED_DEAL):
            return say("Looking for a deal…")
        if remark := table.aside or table.advice:
            return remark
        if not is_dead_end(self.board):
            return None
        if any(self.board.moves()):
            return say("This is a dead end: the moves that are left only lead in circles.")
        return say("No moves are left. Take back a move, reset the game, or start a new one.")

    @property
    def verdict(self) -> bool | None:
        """Whether the game can be won. None while that is not known, or is not asked for."""
        return self._parts.coach.verdict if self.options.verdict else None

    @property
    def status(self) -> str:
        """The moves and the time, as far as the player wants to see them."""
        table, par = self._table, self._table.playing.par_to_reach
        wanted = par or self.options.moves_and_time
        if table.mode is not table.playing or not wanted or self.win:  # A win's summary has both.
            return ""
        moves = trn("{count} move", "{count} moves", self.game.count)
        if par:
            moves = trn(
                "{count} move, par {par}", "{count} moves, par {par}", self.game.count, par=par
            )
        return f"{moves}   {clock_time(table.seconds)}" if self.options.moves_and_time else moves

    @property
    def status_changes_in(self) -> float | None:
        """The seconds until the clock in `status` ticks, or None while it stands or is hidden."""
        table = self._table
        return 1 - table.seconds % 1 if self.options.moves_and_time and table.clock_runs else None

    @property
    def win(self) -> Win | None:
        return self._parts.wins.showing if self.board.won else None

    @property
    def ledger(self) -> Ledger | None:
        """The past games, once `open_past` has read them."""
        return self._parts.past.ledger

    @property
    def judging(self) -> bool:
        """Whether the solver is still adding to `ledger`."""
        return self._parts.past.judging

    @property
    def lessons(self) -> list[ListedLesson]:
        """Raises TowersError if the file of lessons is damaged."""
        return self._parts.teacher.lessons

    @property
    def progress(self) -> Progress:
        """The player's levels and weak point. The command `judge_games` brings that up to date."""
        return self._parts.teacher.progress

    def slot(self, number: int | None) -> ListedSlot:
        """Read a save slot. With None, take the first empty one, or slot 1 if none is empty."""
        return self._parts.saves.slot(number)

    def movable(self, card: Card) -> tuple[Card, ...]:
        """The cards that move when the player picks up `card`: itself, its run, or none."""
        return self._table.movable(card)

    # Waiting and leaving

    def next_tick(self) -> float | None:
        """The seconds until `tick` has something to do, or None while it has nothing."""
        due = self._table.autosave.due
        if self._table.jobs.busy:
            return POLL
        return None if due is None else max(0, due - time.monotonic())

    def tick(self) -> None:
        autosave = self._table.autosave
        try:
            self._table.jobs.poll()
        except TowersError as error:
            self.events.send(Notice(str(error)))
        except MemoryError:
            self.events.send(Notice(tr("There is not enough memory to work that out.")))
        finally:
            if autosave.due is not None and autosave.due <= time.monotonic():
                autosave.write()
            self.events.send(WorkWaiting())

    def give_way(self) -> None:
        """Call this before drawing a frame, so that the solver does not slow it."""
        self._table.jobs.give_way()

    def settle(self, meanwhile: Callable[[], None] | None = None) -> None:
        """Wait for every answer, and write.

        With `meanwhile`, somebody is waiting: once PATIENCE is used up, it is called to show what
        is known so far, and optional work is left to go on by itself.
        """
        jobs, deadline = self._table.jobs, time.monotonic() + PATIENCE
        while jobs.busy:
            if meanwhile and time.monotonic() > deadline:
                if not jobs.owes_an_answer:
                    break
                meanwhile()
            time.sleep(0.001)
            self.tick()
        self._table.autosave.write()

    def store(self, patience: float = 0.5) -> str | None:
        """Write everything, before an exit. Returns None, or the reason why that failed.

        The reason is empty if the player chose to leave a newer release's file alone.
        """
        autosave = self._table.autosave
        self._table.count_time()
        # Store the time played, unless this Towers left the game alone: another may be playing it.
        if autosave.has_kept:
            autosave.keep(self.game)
        if autosave.write(patience):
            return None
        return "" if autosave.store.newer else autosave.store.failure

    def close(self) -> None:
        self._table.jobs.cancel_all()
