"""The summary of a win: its moves against par (the fewest possible), time, difficulty, records."""

from dataclasses import dataclass, field

from towers.language import tr, translatable, trn
from towers.play import scores
from towers.play.dealer import kind_of
from towers.play.events import WinChanged
from towers.play.jobs import compute
from towers.play.modes.playing import game_title
from towers.play.remark import clock_time, say
from towers.play.statistics import summarise
from towers.play.tabletop import Tabletop
from towers.rules.game import Game
from towers.rules.history import count_moves
from towers.solver import ParNotProven, shortest
from towers.storage.ledger import Ledger, read_ledger
from towers.storage.past_games import Fact
from towers.storage.records import DealKind, Profile

_DIFFICULTY = {
    DealKind.EASY: translatable("An easy deal: two depots are enough."),
    DealKind.MEDIUM: translatable("A medium deal: it needs three depots."),
    DealKind.HARD: translatable("A hard deal: it needs all four depots."),
}


@dataclass
class Win:
    """A win's summary. What the solver and the past games supply is filled in later."""

    game: Game
    moves: int
    seconds: float
    kind: DealKind | None = None
    par: int | None = None
    coached: bool = False
    par_unproven: bool = False
    best: int | None = None
    """The fewest moves in which the player has won this deal, this win included."""
    records: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        time = clock_time(self.seconds)
        return trn(
            "Won in {count} move and {time}.",
            "Won in {count} moves and {time}.",
            self.moves,
            time=time,
        )

    @property
    def against_par(self) -> str:
        if self.par is None:
            return tr("Par could not be proven.") if self.par_unproven else tr("Working out par…")
        if self.moves == self.par:
            return tr("That is par: no win is shorter.")
        return tr("Par is {par}, so you are {over} over.", par=self.par, over=self.moves - self.par)

    @property
    def details(self) -> list[str]:
        lines = [tr(_DIFFICULTY[self.kind])] if self.kind else []
        if self.game.number is None:
            lines = [tr("A typed board does not count in the scores.")]
        if self.best is not None and self.best < self.moves:
            lines.append(
                trn(
                    "Your best on this deal is {count} move.",
                    "Your best on this deal is {count} moves.",
                    self.best,
                )
            )
        return [*lines, self._coach_sentence]

    @property
    def result(self) -> str:
        """The text that Copy result shares. It gives away no move."""
        sentences = [f"Towers - {game_title(self.game)}.", self.headline]
        if self.par is not None:
            sentences.append(trn("Par is {count} move.", "Par is {count} moves.", self.par))
        if self.kind:
            sentences.append(tr(_DIFFICULTY[self.kind]))
        return " ".join([*sentences, self._coach_sentence])

    @property
    def _coach_sentence(self) -> str:
        return tr("Played with the Coach.") if self.coached else tr("Played without the Coach.")


class Wins:
    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._win: Win | None = None
        self._dismissed = False

    @property
    def showing(self) -> Win | None:
        """The summary to show: that of the won position on the table, unless it was dismissed."""
        win, history = self._win, self._table.history
        if win and win.game is history and history.board.won and not self._dismissed:
            return win
        return None

    def position_won(self, just_moved: bool) -> None:
        """Call this whenever the game's won position comes onto the table."""
        table, game = self._table, self._table.game
        self._dismissed = False
        if just_moved or not (self._win and self._win.game is game):
            coached = scores.was_coached(table.autosave.profile, game)
            self._win = Win(game, game.count, game.seconds, coached=coached)
            table.jobs.start("records", self._look_up_records(self._win, just_moved))
            table.jobs.start("par", self._prove_par(self._win, just_moved))
        table.events.send(WinChanged())

    def dismiss(self) -> None:
        self._dismissed = True
        self._table.events.send(WinChanged())

    def try_for_par(self) -> None:
        """Restart the won game to try for par. That risks no loss, and can set a new best."""
        table, win = self._table, self.showing
        if win and win.par is not None:
            table.playing.par_to_reach = win.par
            table.reset()
            win.game.seconds = 0
            table.play([])
            table.tell(say("Par is {par}, and you took {moves}.", par=win.par, moves=win.moves))

    async def _look_up_records(self, win: Win, is_new: bool) -> None:
        ledger = await compute(read_ledger, self._table.folder)
        win.kind = await compute(kind_of, win.game.boards[0])
        win.best = ledger.best.get(win.game.number or 0)
        if is_new:
            win.records = _records(win, self._table.autosave.profile, ledger)
        self._table.events.send(WinChanged())

    async def _prove_par(self, win: Win, is_new: bool) -> None:
        """Find par and store it. This goes on after the summary closes, for the statistics."""
        try:
            line = await compute(shortest, win.game.boards[0])
            win.par = count_moves(line or [])
        except ParNotProven:
            win.par_unproven = True
        if win.par is not None and win.game.number and is_new:
            self._table.autosave.add(Fact(win.game.number, True, win.par))
        self._table.events.send(WinChanged())


def _records(win: Win, profile: Profile, ledger: Ledger) -> list[str]:
    number, outcome = win.game.number, ledger.outcomes.get(win.game.id)
    if number is None or outcome is None:
        return []
    records, before = [], ledger.best_before.get(number)
    fewest = [moves for moves in (ledger.fewest_moves(profile, number), before) if moves]
    if before is not None and win.moves < before:
        records.append(tr("A new best on this deal: you had {moves}.", moves=before))
    if fewest and win.moves < min(fewest):
        records.append(tr("Your fewest moves in any win."))
    figures = summarise(profile, ledger)
    just_counted = before is None and not outcome.replay
    if just_counted and figures.streak == figures.best_streak > 1:
        records.append(
            trn(
                "{count} win in a row: you have never had more.",
                "{count} wins in a row: you have never had more.",
                figures.streak,
            )
        )
    return records
