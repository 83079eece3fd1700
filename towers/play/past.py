"""Read the past games, have the solver fill in what is unknown of them, and reopen them."""

import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count, islice

from towers.errors import CancelCheck
from towers.play.dealer import AWAITED_DEAL, Dealer, first_of
from towers.play.events import AdviceChanged, Motion, PastChanged
from towers.play.jobs import compute
from towers.play.statistics import CHARTED
from towers.play.tabletop import Tabletop
from towers.rules.deals import deal
from towers.rules.history import count_moves
from towers.solver import ParNotProven, is_winnable, shortest
from towers.storage.ledger import Forfeit, Ledger, PastGame, open_past_game, read_ledger
from towers.storage.past_games import Fact, Result
from towers.storage.records import DealKind

NEWS_EVERY = 0.5
"""Seconds between two PastChanged events while the solver works, as a long list redraws slowly."""


class Past:
    def __init__(self, table: Tabletop, dealer: Dealer) -> None:
        self._table, self._dealer = table, dealer
        self.ledger: Ledger | None = None
        self.judging = False
        """Whether the solver is still judging games given up, or finding shortest wins."""
        self._next_news = 0.0

    def open(self, judge: bool = True) -> None:
        """Read the past games. Until `close`, each step of the work sends PastChanged."""
        self._table.autosave.write()
        self.ledger, self.judging = None, judge
        self._table.jobs.start(self, self._read())

    def close(self) -> None:
        self._table.jobs.cancel(self)
        self.ledger = None

    def carry_on(self, past: PastGame) -> None:
        carry_on(self._table, past)

    def play_again(self, past: PastGame) -> None:
        """Start a new game with the cards of a past one."""
        start = past.deal or open_past_game(self._table.folder, past).boards[0]
        self._dealer.deal(start, past.day)

    def play_day(self, day: str = "") -> None:
        """Play the deal of today, or of a date such as 2026-12-25. An unwon try at it resumes."""
        self._table.autosave.write()
        self._table.jobs.start(AWAITED_DEAL, self._find_day(day or time.strftime("%Y-%m-%d")))
        self._table.events.send(AdviceChanged())

    async def _find_day(self, day: str) -> None:
        table = self._table
        number = await compute(first_of, DealKind.WINNABLE, count(int(day.replace("-", "")) * 100))
        ledger = await compute(read_ledger, table.folder)
        tries = (past for past in ledger.games if past.deal == number)
        last = max(tries, key=lambda past: past.line, default=None)
        if last and last.result in (Result.LOST, Result.UNFINISHED) and table.game.number != number:
            carry_on(table, last)
        self._dealer.choose(number, day)

    async def _read(self) -> None:
        ledger = self.ledger = await compute(read_ledger, self._table.folder)
        if self.judging:
            self._send_news(at_once=True)
            # The charts show only the latest games, so the solver works on those first.
            forfeits = ledger.unjudged_forfeits(self._table.autosave.profile)
            await self._judge(ledger, islice(forfeits, CHARTED))
            await self._prove_pars(ledger)
            await self._judge(ledger, forfeits)
        self.judging = False
        self._send_news(at_once=True)

    async def _judge(self, ledger: Ledger, forfeits: Iterable[Forfeit]) -> None:
        for forfeit in forfeits:
            winnable = await compute(is_winnable, forfeit.board)
            self._table.autosave.change(ledger.judge(forfeit, winnable))
            self._send_news()

    async def _prove_pars(self, ledger: Ledger) -> None:
        wins = (past.deal for past in reversed(ledger.games) if past.won)
        for number in list(islice(wins, CHARTED)):
            if number and number not in ledger.par:
                fact = await compute(_prove_par, number)
                self._table.autosave.add(fact)
                ledger.learn(fact)
                self._send_news()

    def _send_news(self, at_once: bool = False) -> None:
        if at_once or time.monotonic() > self._next_news:
            self._table.events.send(PastChanged())
            self._next_news = time.monotonic() + NEWS_EVERY


def carry_on(table: Tabletop, past: PastGame) -> None:
    """Put a past game on the table. If it counted as lost, that is undone while it is played."""
    game = open_past_game(table.folder, past)
    if game.id == table.game.id and table.game.line.starts_with(game.line):
        table.leave(to=table.playing)
    elif past.loss_stands:
        table.return_to(game, loss_stands=True)
    else:
        table.load(game, Motion.SWITCH)


def _prove_par(number: int, cancelled: CancelCheck) -> Fact:
    with suppress(ParNotProven):
        line = shortest(deal(number), cancelled=cancelled)
        return Fact(number, line is not None, count_moves(line) if line else None)
    return Fact(number, winnable=True)
