"""The ledger: TOWERS.GMS read into a list of past games, and all that is known of their deals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

import towers
from towers.errors import CancelCheck, TowersError, stop_if
from towers.language import tr
from towers.rules.board import Board
from towers.rules.deals import deal, parse_deal_number
from towers.rules.game import Game
from towers.storage.files import cannot_read
from towers.storage.folder import PAST_FILE, DataFolder
from towers.storage.past_file import read_lines
from towers.storage.past_games import (
    Entry,
    Fact,
    GameEntry,
    Practised,
    Result,
    Rows,
    Score,
    parse_entry,
)
from towers.storage.records import Format1Result, Profile
from towers.storage.saved_games import parse_saved_game
from towers.storage.store import Change


@dataclass(slots=True)
class PastGame:
    """One row of the list of past games. `open_past_game` reads the game itself."""

    number: int
    """The row's number, from 1, in the order in which the games first appear in the file."""
    date: str
    deal: int | None
    result: Result
    moves: int
    """How many moves were played, not counting those to the suit stacks."""
    seconds: int
    coached: bool
    id: str
    day: str
    """The date whose daily deal this was, or empty."""
    line: int
    """The game's index among what `read_lines` yields."""
    replay: bool = False
    """For a win: whether the player had won the deal, or had advice on it, in an earlier game."""
    loss_stands: bool = False
    """Whether the game counts as a loss now: it was neither taken up again nor reset."""

    @property
    def won(self) -> bool:
        return self.result is Result.WON


class ScoredGame(NamedTuple):
    """A win or a loss, as far as the statistics need to know it."""

    won: bool
    coached: bool = False
    winnable: bool | None = None
    """Whether its deal can be won. None until the solver has judged it."""
    over_par: int | None = None
    """How many moves longer than the shortest win it was, if that is known."""


_FORMAT_1_GAMES = {
    Format1Result.WON_ALONE: ScoredGame(won=True),
    Format1Result.WON_COACHED: ScoredGame(won=True, coached=True),
    Format1Result.LOST_WINNABLE: ScoredGame(won=False, winnable=True),
    Format1Result.LOST_UNWINNABLE: ScoredGame(won=False, winnable=False),
    Format1Result.LOST_UNJUDGED: ScoredGame(won=False),
}


class Forfeit(NamedTuple):
    """A game that was given up. Solve its `board`, and pass the verdict to `Ledger.judge`."""

    board: Board
    key: int | str
    """Where the verdict belongs: a deal number, or a key of `Format1Statistics.unjudged`."""


@dataclass
class Ledger:
    """What TOWERS.GMS says. Methods that take a `profile` add the results it kept from Towers 1."""

    games: list[PastGame] = field(default_factory=list)
    outcomes: dict[str, PastGame] = field(default_factory=dict)
    """The wins and losses that count now, oldest first: wins by game id, losses by `_loss_key`."""
    best: dict[int, int] = field(default_factory=dict)
    """The player's shortest win of each deal, in moves, since the scores were last reset."""
    best_before: dict[int, int | None] = field(default_factory=dict)
    """What `best` was before each deal's latest win."""
    winnable: dict[int, bool] = field(default_factory=dict)
    par: dict[int, int] = field(default_factory=dict)
    """The fewest moves that can win each deal, where the solver has proven that."""
    practised: dict[str, list[bool]] = field(default_factory=dict)
    """For each position that the player has practised, by checksum: whether each try solved it."""
    damaged: list[int] = field(default_factory=list)
    """The numbers of the lines that could not be read, from 1."""

    def scored_games(self, profile: Profile) -> list[ScoredGame]:
        """The wins and losses, oldest first, except wins of deals won or coached before."""
        scored = [_FORMAT_1_GAMES[r] for r in profile.earlier.results if r in _FORMAT_1_GAMES]
        for game in self.outcomes.values():
            if not (game.won and game.replay):
                winnable, par = self.winnable.get(game.deal or 0), self.par.get(game.deal or 0)
                over_par = game.moves - par if game.won and par is not None else None
                scored.append(ScoredGame(game.won, game.coached, winnable, over_par))
        return scored

    def fewest_moves(self, profile: Profile, without_deal: int | None = None) -> int | None:
        """The length of the player's shortest win."""
        counts = [moves for number, moves in self.best.items() if number != without_deal]
        if profile.earlier.fewest_moves is not None:
            counts.append(profile.earlier.fewest_moves)
        return min(counts, default=None)

    def unjudged_forfeits(self, profile: Profile) -> Iterator[Forfeit]:
        """The forfeits without a verdict, newest first. A worker thread may iterate over them."""
        lost = dict.fromkeys(g.deal for g in reversed(self.games) if g.result is Result.LOST)
        numbers = [number for number in lost if number and number not in self.winnable]
        forfeits = (Forfeit(deal(number), number) for number in numbers)
        return chain(forfeits, _format_1_forfeits(dict(profile.earlier.unjudged)))

    def judge(self, forfeit: Forfeit, winnable: bool) -> Change:
        """Note whether a forfeit could be won, and return the change that stores the verdict."""
        key = forfeit.key
        if isinstance(key, int):
            fact = Fact(key, winnable)
            self.learn(fact)
            return lambda profile: [fact]

        def change(profile: Profile) -> None:
            result = Format1Result.LOST_WINNABLE if winnable else Format1Result.LOST_UNWINNABLE
            if key in profile.earlier.unjudged:
                profile.earlier.set_result(key, result)

        return change

    def learn(self, fact: Fact) -> None:
        if fact.winnable is not None:
            self.winnable[fact.about] = fact.winnable
        if fact.par is not None:
            self.par[fact.about] = fact.par


def _format_1_forfeits(starts: dict[str, str]) -> Iterator[Forfeit]:
    for key, text in reversed(starts.items()):
        with suppress(TowersError):  # A damaged deal or board stays without a verdict.
            board = deal(parse_deal_number(text)) if text.isdecimal() else towers.read_board(text)
            yield Forfeit(board, key)


def read_ledger(folder: DataFolder, cancelled: CancelCheck = None) -> Ledger:
    builder = _LedgerBuilder()
    ledger = builder.ledger
    for index, (line, text) in enumerate(_lines(folder)):
        stop_if(cancelled)
        if entry := parse_entry(text):
            builder.add(entry, index)
        elif text and line not in ledger.damaged[-1:]:
            ledger.damaged.append(line)
    ledger.games = [game for _, game in sorted(builder.listed.items())]
    for game in ledger.games:
        game.loss_stands = game.result is Result.LOST and _loss_key(game.id) in ledger.outcomes
    return ledger


def open_past_game(folder: DataFolder, past: PastGame) -> Game:
    _, text = next(islice(_lines(folder), past.line, None), (0, ""))
    return _open(past, text)


def open_past_games(
    folder: DataFolder, games: Sequence[PastGame]
) -> Iterator[tuple[PastGame, Game]]:
    """Open many games in one pass over the file. Damaged ones are passed over."""
    wanted = {past.line for past in games}
    texts = {index: text for index, (_, text) in enumerate(_lines(folder)) if index in wanted}
    for past in games:
        with suppress(TowersError):
            yield past, _open(past, texts.get(past.line, ""))


def _open(past: PastGame, text: str) -> Game:
    try:
        game = parse_saved_game(text, PAST_FILE).game
        if game.id != past.id:
            raise TowersError(tr("it has been deleted"))
    except TowersError as error:
        message = tr(
            "Game {number} of TOWERS.GMS cannot be opened: {cause}.",
            number=past.number,
            cause=error,
        )
        raise TowersError(message) from None
    return game


def _lines(folder: DataFolder) -> Iterator[tuple[int, str]]:
    path = folder.find(PAST_FILE)
    try:
        yield from read_lines(path) if path else ()
    except OSError as error:
        raise TowersError(cannot_read(path or PAST_FILE, error)) from None


class _LedgerBuilder:
    """Builds a Ledger from the file's entries."""

    def __init__(self) -> None:
        self.ledger = Ledger()
        self.listed: dict[int, PastGame] = {}
        """The game that each row shows, by the row's number."""
        self._rows = Rows()
        self._known_in: dict[int, str] = {}
        """For each deal, the id of the game in which it was first won or the Coach first helped."""

    def add(self, entry: Entry, line: int) -> None:
        ledger = self.ledger
        if isinstance(entry, GameEntry):
            number, is_shown = self._rows.place(entry)
            game = _past_game(entry, number, line)
            if is_shown:
                self.listed[number] = game
            self._score(game, entry.score)
        elif isinstance(entry, Fact):
            ledger.learn(entry)
            if entry.coached_in is not None:
                self._known_in.setdefault(entry.about, entry.coached_in)
        elif isinstance(entry, Practised):
            ledger.practised.setdefault(entry.practised, []).append(entry.solved)
        else:  # The scores were reset.
            ledger.outcomes.clear()
            ledger.best.clear()

    def _score(self, game: PastGame, score: Score) -> None:
        ledger, number = self.ledger, game.deal
        if number and (game.won or game.coached):
            game.replay = self._known_in.setdefault(number, game.id) != game.id
        if score is Score.LOSS_TAKEN_BACK:
            ledger.outcomes.pop(_loss_key(game.id), None)
        elif score is not Score.NONE:
            ledger.outcomes[game.id if game.won else _loss_key(game.id)] = game
        if number and game.won and game.id in ledger.outcomes:
            before = ledger.best_before[number] = ledger.best.get(number)
            if before is None or game.moves < before:
                ledger.best[number] = game.moves


def _past_game(entry: GameEntry, number: int, line: int) -> PastGame:
    outcome = entry.result, entry.length, entry.seconds, entry.coached
    return PastGame(number, entry.date, entry.deal, *outcome, entry.id, entry.day, line)


def _loss_key(game_id: str) -> str:
    """The key of a game's loss in `Ledger.outcomes`. Its id is the key of a later win."""
    return f"{game_id} lost"
