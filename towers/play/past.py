"""The past games for whoever looks at them: read, completed by the solver, and opened again."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from towers.play.events import Events, Motion, PastChanged
from towers.play.jobs import Job, Jobs, Stop
from towers.play.keeper import Keeper
from towers.play.statistics import CHARTED
from towers.play.tabletop import Tabletop
from towers.rules.deals import deal
from towers.rules.history import count_moves
from towers.solver import ParNotProven, is_winnable, shortest
from towers.storage.folder import DataFolder
from towers.storage.ledger import Forfeit, Ledger, PastGame, open_past_game, read_ledger
from towers.storage.past_games import Fact, Result

BATCH_SECONDS = 0.5

_Finding = Fact | tuple[Forfeit, bool]
"""A fact about a deal, or a forfeit and whether it could be won."""


class Past:
    """Between `open` and `close`, each step of the work sends PastChanged."""

    def __init__(self, table: Tabletop, keeper: Keeper, jobs: Jobs, events: Events) -> None:
        self._table, self._keeper, self._jobs, self._events = table, keeper, jobs, events
        self.ledger: Ledger | None = None

    @property
    def judging(self) -> bool:
        """Whether verdicts or pars are still to come."""
        return self._jobs.running(Job.PAST)

    def open(self, judge: bool = True) -> None:
        def done(ledger: Ledger) -> None:
            self.ledger = ledger
            if judge:
                self._judge(self._find(ledger, ledger.unjudged_forfeits(self._keeper.profile)))
            self._events.send(PastChanged())

        self._keeper.write()
        self.ledger = None
        self._jobs.submit(Job.PAST, partial(read_ledger, self._keeper.store.folder), done)

    def close(self) -> None:
        self._jobs.cancel(Job.PAST)
        self.ledger = None

    def carry_on(self, past: PastGame) -> None:
        carry_on(self._table, self._keeper.store.folder, past)

    def _judge(self, wanted: Iterator[Callable[[Stop], _Finding]]) -> None:
        def work(stop: Stop) -> list[_Finding]:
            deadline, found = time.monotonic() + BATCH_SECONDS, []
            while time.monotonic() < deadline and (find := next(wanted, None)):
                found.append(find(stop))
            return found

        def done(found: list[_Finding]) -> None:
            for finding in found:
                self._learn(finding)
            if found:
                self._judge(wanted)
            self._events.send(PastChanged())

        self._jobs.submit(Job.PAST, work, done)

    def _learn(self, finding: _Finding) -> None:
        if self.ledger and isinstance(finding, Fact):
            self._keeper.add(finding)
            self.ledger.learn(finding)
        elif self.ledger and not isinstance(finding, Fact):
            self._keeper.change(self.ledger.judge(*finding))

    @staticmethod
    def _find(ledger: Ledger, forfeits: Iterator[Forfeit]) -> Iterator[Callable[[Stop], _Finding]]:
        """What is not known yet, the newest games first."""
        wins = (past.deal for past in reversed(ledger.games) if past.result is Result.WON)
        recent = dict.fromkeys(number for number in islice(wins, CHARTED) if number)
        yield from (partial(_verdict, forfeit) for forfeit in islice(forfeits, CHARTED))
        yield from (partial(prove_par, number) for number in recent if number not in ledger.par)
        yield from (partial(_verdict, forfeit) for forfeit in forfeits)


def carry_on(table: Tabletop, folder: DataFolder, past: PastGame) -> None:
    """Put a past game on the table. Its loss is taken back for as long as the player stays."""
    game = open_past_game(folder, past)
    if game.id == table.game.id and table.game.line.starts_with(game.line):
        table.lay_study(None)
    elif past.loss_stands:
        table.return_to(game, loss_stands=True)
    else:
        table.load(game, Motion.SWITCH)


def prove_par(number: int, stop: Stop) -> Fact:
    with suppress(ParNotProven):
        line = shortest(deal(number), cancelled=stop)
        return Fact(number, line is not None, count_moves(line) if line else None)
    return Fact(number, winnable=True)


def _verdict(forfeit: Forfeit, stop: Stop) -> tuple[Forfeit, bool]:
    return forfeit, is_winnable(forfeit.board, cancelled=stop)
