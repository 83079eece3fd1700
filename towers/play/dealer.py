"""Deal the cards that the player wants: by number, or of the kind that the options ask for."""

from collections.abc import Iterable

import towers
from towers.errors import CancelCheck
from towers.play.events import AdviceChanged, Motion, TableChanged
from towers.play.jobs import compute
from towers.play.tabletop import Tabletop
from towers.rules.board import Board
from towers.rules.deals import deal, random_deal_number
from towers.rules.game import Game
from towers.storage.records import DealKind

AWAITED_DEAL = "awaited deal"
"""The name of a job that finds a deal for a waiting player. A change of game cancels it."""
_NEXT_DEAL = "next deal"
_DEPOTS_NEEDED = {DealKind.EASY: 2, DealKind.MEDIUM: 3, DealKind.HARD: 4}


class Dealer:
    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._ready: int | None = None
        """A deal of the wanted kind, found ahead of time."""
        table.events.on(TableChanged, self._table_changed)

    def prepare(self) -> None:
        """Start looking for the next deal, so that New game has one at once."""
        self._ready = None
        self._table.jobs.start(_NEXT_DEAL, self._find_ahead(), optional=True)
        if self._table.jobs.running(AWAITED_DEAL):
            self.new_game()

    def new_game(self) -> None:
        self._table.jobs.start(AWAITED_DEAL, self._deal_when_found())
        self._table.events.send(AdviceChanged())

    def choose(self, number: int, day: str = "") -> None:
        """Deal `number`, or carry on with it if it is in progress and its win was not shown."""
        table, game = self._table, self._table.game
        if game.number != number or game.board.won or game.shown:
            self.deal(number, day)
            return
        if day and not game.day:
            game.day = day
            table.autosave.keep(game)
        table.leave(to=table.playing)

    def deal(self, start: int | Board, day: str = "") -> None:
        game = Game(start)
        game.day = day
        self._table.deal(game)

    async def _find_ahead(self) -> None:
        self._ready = await self._find()

    async def _deal_when_found(self) -> None:
        self.deal(self._ready or await self._find())
        self.prepare()

    async def _find(self) -> int:
        kind = self._table.options.new_games
        if kind is DealKind.ANY:
            return random_deal_number()
        return await compute(first_of, kind, iter(random_deal_number, 0))

    def _table_changed(self, event: TableChanged) -> None:
        if event.motion in (Motion.DEAL, Motion.LOAD, Motion.SWITCH):
            self._table.jobs.cancel(AWAITED_DEAL)


def kind_of(board: Board, cancelled: CancelCheck = None) -> DealKind | None:
    """Easy, medium or hard, by the depots that it needs. None if it cannot be won."""
    for kind, depots in _DEPOTS_NEEDED.items():
        if towers.is_winnable(board, depots, cancelled):
            return kind
    return None


def first_of(kind: DealKind, numbers: Iterable[int], cancelled: CancelCheck = None) -> int:
    def fits(number: int) -> bool:
        if kind is DealKind.WINNABLE:
            return towers.is_winnable(deal(number), cancelled=cancelled)
        return kind_of(deal(number), cancelled) is kind

    return next(filter(fits, numbers))
