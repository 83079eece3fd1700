"""Deal the cards that the player wants: by number, by kind or by date."""

import time
from collections.abc import Iterable
from itertools import count

from towers.play.events import AdviceChanged, Events, Motion, TableChanged
from towers.play.jobs import Job, Jobs, Stop
from towers.play.keeper import Keeper
from towers.play.past import carry_on
from towers.play.tabletop import Tabletop
from towers.rules.board import Board
from towers.rules.deals import deal, random_deal_number
from towers.rules.game import Game
from towers.solver import is_winnable
from towers.storage.ledger import Ledger, PastGame, open_past_game, read_ledger
from towers.storage.past_games import Result
from towers.storage.records import DealKind

_DEPOTS_NEEDED = {DealKind.EASY: 2, DealKind.MEDIUM: 3, DealKind.HARD: 4}


class Dealer:
    def __init__(self, table: Tabletop, keeper: Keeper, jobs: Jobs, events: Events) -> None:
        self._table, self._keeper, self._jobs, self._events = table, keeper, jobs, events
        self._ready: int | None = None
        self._owes_a_deal = False
        events.on(TableChanged, self._table_changed)

    @property
    def searching(self) -> bool:
        """Whether the player is waiting for cards."""
        return self._owes_a_deal or self._jobs.running(Job.DAYS_DEAL)

    def prepare(self) -> None:
        """Start looking for the next deal, so that New game has one at once."""
        kind = self._table.options.new_games
        self._ready = None
        self._jobs.cancel(Job.NEXT_DEAL)
        if kind is not DealKind.ANY:
            numbers = iter(random_deal_number, 0)
            self._jobs.submit(
                Job.NEXT_DEAL, lambda stop: first_of(kind, numbers, stop), self._found
            )
        elif self._owes_a_deal:
            self.new_game()

    def new_game(self) -> None:
        if self._table.options.new_games is not DealKind.ANY and self._ready is None:
            self._owes_a_deal = True
            self._events.send(AdviceChanged())
        else:
            self._table.deal(Game(self._ready or random_deal_number()))
        if not self._jobs.running(Job.NEXT_DEAL):
            self.prepare()

    def choose(self, number: int, day: str = "") -> None:
        """Choosing the deal that is on the table carries on with it."""
        game = self._table.game
        if game.number == number and not (game.board.won or game.shown):
            if day and not game.day:
                game.day = day
                self._keeper.keep(game)
            self._table.lay_study(None)
        else:
            self._deal(number, day)

    def play_again(self, past: PastGame) -> None:
        """A new game with the cards of a past one."""
        start = past.deal or open_past_game(self._keeper.store.folder, past).boards[0]
        self._deal(start, past.day)

    def _deal(self, start: int | Board, day: str) -> None:
        game = Game(start)
        game.day = day
        self._table.deal(game)

    def deal_for(self, day: str = "") -> None:
        """The deal of today, or of a date such as 2026-12-25. It resumes if it was begun."""
        folder, day = self._keeper.store.folder, day or time.strftime("%Y-%m-%d")

        def work(stop: Stop) -> tuple[int, Ledger]:
            numbers = count(int(day.replace("-", "")) * 100)
            return first_of(DealKind.WINNABLE, numbers, stop), read_ledger(folder, stop)

        def done(found: tuple[int, Ledger]) -> None:
            number, ledger = found
            tries = (past for past in ledger.games if past.deal == number)
            last = max(tries, key=lambda past: past.line, default=None)
            begun = last and last.result in (Result.LOST, Result.UNFINISHED)
            if last and begun and self._table.game.number != number:
                carry_on(self._table, folder, last)
            self.choose(number, day)

        self._keeper.write()
        self._jobs.submit(Job.DAYS_DEAL, work, done)
        self._events.send(AdviceChanged())

    def _found(self, number: int) -> None:
        self._ready = number
        if self._owes_a_deal:
            self.new_game()

    def _table_changed(self, event: TableChanged) -> None:
        if event.cause not in (Motion.MOVE, Motion.STEP):
            self._owes_a_deal = False
            self._jobs.cancel(Job.DAYS_DEAL)


def kind_of(board: Board, stop: Stop | None = None) -> DealKind | None:
    """Easy, medium or hard, by the depots that it needs. None if it cannot be won."""
    enough = (kind for kind, depots in _DEPOTS_NEEDED.items() if is_winnable(board, depots, stop))
    return next(enough, None)


def first_of(kind: DealKind, numbers: Iterable[int], stop: Stop | None = None) -> int:
    def fits(number: int) -> bool:
        if kind is DealKind.WINNABLE:
            return is_winnable(deal(number), cancelled=stop)
        return kind_of(deal(number), stop) is kind

    return next(filter(fits, numbers))
