"""The summary of a win: moves against par, time, difficulty and records."""

from contextlib import suppress
from dataclasses import dataclass, field

from towers.play.advice import note
from towers.play.clock import time_words
from towers.play.dealer import kind_of
from towers.play.events import Events, Motion, TableChanged, WinChanged
from towers.play.explain.remark import count
from towers.play.jobs import Job, Jobs, Stop
from towers.play.keeper import Keeper
from towers.play.statistics import summarise
from towers.play.tabletop import Tabletop
from towers.rules.game import Game
from towers.rules.history import count_moves
from towers.solver import ParNotProven, shortest
from towers.storage.ledger import Ledger, read_ledger
from towers.storage.past_games import Fact
from towers.storage.records import DealKind, Profile

_DIFFICULTY = {
    DealKind.EASY: "An easy deal: two depots are enough.",
    DealKind.MEDIUM: "A medium deal: it needs three depots.",
    DealKind.HARD: "A hard deal: it needs all four depots.",
}


@dataclass
class Win:
    """What the solver and the past games add comes later, and is None until then."""

    game: Game
    moves: int
    seconds: float
    kind: DealKind | None = None
    par: int | None = None
    par_unproven: bool = False
    best: int | None = None
    """The fewest moves in which the player has won this deal, this win included."""
    records: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        return f"Won in {count(self.moves, 'move')} and {time_words(self.seconds)}."

    @property
    def against_par(self) -> str:
        if self.par is None:
            return "Par could not be proven." if self.par_unproven else "Working out par…"
        if self.moves == self.par:
            return "That is par: no win is shorter."
        return f"Par is {self.par}, so you are {self.moves - self.par} over."

    @property
    def details(self) -> list[str]:
        lines = [_DIFFICULTY[self.kind]] if self.kind else []
        if self.game.number is None:
            lines = ["A typed board does not count in the scores."]
        if self.best is not None and self.best < self.moves:
            lines.append(f"Your best on this deal is {count(self.best, 'move')}.")
        return lines

    @property
    def result(self) -> str:
        """To share. It gives away no move."""
        game = self.game
        name = f"Towers, deal {game.number}" if game.number else "Towers, a typed board"
        facts = [count(self.moves, "move") + (f" (par {self.par})" if self.par is not None else "")]
        facts += [time_words(self.seconds), *([self.kind.value] if self.kind else [])]
        facts.append("with the Coach" if game.coached else "without the Coach")
        return f"{name}{f' of {game.day}' if game.day else ''}: won in {', '.join(facts)}."


class Wins:
    def __init__(self, table: Tabletop, keeper: Keeper, jobs: Jobs, events: Events) -> None:
        self._table, self._keeper, self._jobs, self._events = table, keeper, jobs, events
        self._win: Win | None = None
        self.goal: tuple[Game, int] | None = None
        """A game that is played for par, and that par."""
        events.on(TableChanged, self._table_changed)

    @property
    def latest(self) -> Win | None:
        """Stays until it is dismissed or the game changes. A study only hides it."""
        return self._win if self._table.study is None else None

    def dismiss(self) -> None:
        if self._win:
            self._win = None
            self._jobs.cancel(Job.RECORDS)
            self._events.send(WinChanged())

    def try_for_par(self) -> None:
        """The same game from its deal again. That risks no loss, and can set the deal's best."""
        win = self.latest
        if win and win.par is not None:
            self.goal = win.game, win.par
            self._table.reset()
            win.game.seconds = 0
            self._table.play([])
            self._table.advise(note(f"Par is {count(win.par, 'move')}. You took {win.moves}."))

    def _table_changed(self, event: TableChanged) -> None:
        table, game = self._table, self._table.game
        if self._win and self._win.game is game and game.board.won:
            self._events.send(WinChanged())
            return
        self.dismiss()
        if event.cause is Motion.MOVE and table.study is None and game.board.won and not game.shown:
            self._win = win = Win(game, game.count, game.seconds)
            self._look_up_records(win)
            self._prove_par(win)
            self._events.send(WinChanged())

    def _look_up_records(self, win: Win) -> None:
        start, profile, folder = win.game.boards[0], self._keeper.profile, self._keeper.store.folder

        def work(stop: Stop) -> tuple[DealKind | None, int | None, list[str]]:
            ledger = read_ledger(folder, stop)
            best = ledger.best.get(win.game.number or 0)
            return kind_of(start, stop), best, _records(win, profile, ledger)

        def done(found: tuple[DealKind | None, int | None, list[str]]) -> None:
            win.kind, win.best, win.records = found
            self._events.send(WinChanged())

        self._jobs.submit(Job.RECORDS, work, done)

    def _prove_par(self, win: Win) -> None:
        """It goes on after the summary has gone, since the statistics want it too."""
        start = win.game.boards[0]

        def work(stop: Stop) -> int | None:
            with suppress(ParNotProven):
                return count_moves(shortest(start, cancelled=stop) or [])
            return None

        def done(par: int | None) -> None:
            win.par, win.par_unproven = par, par is None
            if par is not None and win.game.number:
                self._keeper.add(Fact(win.game.number, True, par))
            self._events.send(WinChanged())

        self._jobs.submit(Job.PAR, work, done)


def _records(win: Win, profile: Profile, ledger: Ledger) -> list[str]:
    number, outcome = win.game.number, ledger.outcomes.get(win.game.id)
    if number is None or outcome is None:
        return []
    records, before = [], ledger.best_before.get(number)
    fewest = [moves for moves in (ledger.fewest_moves(profile, number), before) if moves]
    if before is not None and win.moves < before:
        records.append(f"A new best on this deal: you had {before}.")
    if fewest and win.moves < min(fewest):
        records.append("Your fewest moves in any win.")
    figures = summarise(profile, ledger)
    just_counted = before is None and not outcome.replay
    if just_counted and figures.streak == figures.best_streak > 1:
        records.append(f"{figures.streak} wins in a row: you have never had more.")
    return records
