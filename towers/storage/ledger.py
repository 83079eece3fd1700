"""Read TOWERS.GMS into the list of past games and all that is known of them, in one pass.

It takes only the few keys that a list shows, and not through `codec`, so that 100,000 games are
read within a second. A game's moves are checked when it is opened.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

import towers
from towers.errors import CancelCheck, TowersError, stop_if
from towers.rules.board import Board
from towers.rules.deals import LAST_DEAL, deal, parse_deal_number
from towers.rules.game import Game
from towers.storage.files import Json, cause
from towers.storage.folder import PAST_FILE, DataFolder
from towers.storage.past_games import Fact, Result, Score, read_lines
from towers.storage.records import Format1Result, Profile
from towers.storage.saved_games import parse_saved_game
from towers.storage.store import Change

_RESULTS = {result.value: result for result in Result}
_WON, _LOST, _TAKEN_BACK = Result.WON, Result.LOST, Score.LOSS_TAKEN_BACK.value


@dataclass(slots=True)
class PastGame:
    number: int
    """From 1, in the order in which the games first left the table."""
    date: str
    deal: int | None
    result: Result
    moves: int
    """As players count them."""
    seconds: int
    coached: bool
    id: str
    day: str
    line: int
    """Where in the file it is, from 0."""
    replay: bool = False
    """For a win, whether its deal was won or coached in an earlier game."""
    loss_stands: bool = False
    """Whether it is one of the losses in the scores."""

    @property
    def won(self) -> bool:
        return self.result is _WON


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
    """What TOWERS.GMS says. Methods that take the profile add the games of format 1 to it."""

    games: list[PastGame] = field(default_factory=list)
    outcomes: dict[str, PastGame] = field(default_factory=dict)
    """The wins and losses that stand in the scores, oldest first. A win's key is its game's id."""
    best: dict[int, int] = field(default_factory=dict)
    """The fewest moves that won each deal, since Reset scores."""
    best_before: dict[int, int | None] = field(default_factory=dict)
    """What `best` was before each deal's latest win."""
    winnable: dict[int, bool] = field(default_factory=dict)
    par: dict[int, int] = field(default_factory=dict)
    practised: dict[str, list[bool]] = field(default_factory=dict)
    """For each position, whether each try solved it."""
    damaged: list[int] = field(default_factory=list)
    """The lines that could not be read, from 1."""

    def scored_games(self, profile: Profile) -> list[ScoredGame]:
        """Oldest first. A win of a deal that the player already knew is left out."""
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
        """Newest first. Boards are dealt only when asked for, which a worker thread may do."""
        lost = dict.fromkeys(g.deal for g in reversed(self.games) if g.result is Result.LOST)
        numbers = [number for number in lost if number and number not in self.winnable]
        forfeits = (Forfeit(deal(number), number) for number in numbers)
        return chain(forfeits, _format_1_forfeits(dict(profile.earlier.unjudged)))

    def judge(self, forfeit: Forfeit, winnable: bool) -> Change:
        """Note the verdict here, and return the change that stores it."""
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
        with suppress(TowersError):  # A damaged one stays without a verdict.
            board = deal(parse_deal_number(text)) if text.isdecimal() else towers.read_board(text)
            yield Forfeit(board, key)


def read_ledger(folder: DataFolder, cancelled: CancelCheck = None) -> Ledger:
    reader, parse = _Reader(), json.JSONDecoder().raw_decode
    for number, text in enumerate(_lines(folder)):
        stop_if(cancelled)
        try:
            stored, end = parse(text)
            if text[end:].strip():  # Two lines have run together.
                raise ValueError
            if "moves" in stored:
                reader.take_game(stored, number)
            else:
                reader.take_other(stored)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
            if text.strip():
                reader.ledger.damaged.append(number + 1)
    ledger = reader.ledger
    for game in ledger.games:
        game.loss_stands = game.result is _LOST and _loss_key(game.id) in ledger.outcomes
    return ledger


def open_past_game(folder: DataFolder, past: PastGame) -> Game:
    return _open(past, next(islice(_lines(folder), past.line, None), ""))


def open_past_games(
    folder: DataFolder, games: Sequence[PastGame]
) -> Iterator[tuple[PastGame, Game]]:
    """Those that are sound, after one pass over the file."""
    wanted = {past.line for past in games}
    texts = {number: text for number, text in enumerate(_lines(folder)) if number in wanted}
    for past in games:
        with suppress(TowersError):
            yield past, _open(past, texts.get(past.line, ""))


def _open(past: PastGame, text: str) -> Game:
    try:
        game = parse_saved_game(text, PAST_FILE).game
        if game.id != past.id:
            raise TowersError("it has been deleted")
    except TowersError as error:
        raise TowersError(f"Game {past.number} of {PAST_FILE} cannot be opened: {error}.") from None
    return game


def _lines(folder: DataFolder) -> Iterator[str]:
    path = folder.find(PAST_FILE)
    try:
        yield from read_lines(path) if path else ()
    except OSError as error:
        raise TowersError(f"{path} cannot be read: {cause(error)}.") from None


class _Reader:
    def __init__(self) -> None:
        self.ledger = Ledger()
        self._moves: list[str] = []
        """Those of each row of the list."""
        self._first_row: dict[str, int] = {}
        self._more_rows: dict[str, list[int]] = {}
        """By game id."""
        self._known_in: dict[int, str] = {}
        """For each deal, the game in which it was first won or coached."""

    def take_game(self, stored: Json, line: int) -> None:
        ledger, get = self.ledger, stored.get
        moves, played, game_id, deal = stored["moves"], stored["played"], stored["id"], get("deal")
        date, day, seconds = stored["date"], get("day", ""), get("seconds", 0)
        if not (
            type(moves) is type(game_id) is type(date) is type(day) is str
            and type(played) is type(seconds) is int
            and (deal is None or (type(deal) is int and 0 < deal <= LAST_DEAL))
        ):
            raise ValueError
        row, result = len(ledger.games), _RESULTS[stored["result"]]
        count = played - moves.count("h", 0, 3 * played)
        coached = get("coached") is True
        game = PastGame(row + 1, date, deal, result, count, seconds, coached, game_id, day, line)
        if self._first_row.setdefault(game_id, row) == row or self._needs_a_row(game, stored):
            ledger.games.append(game)
            self._moves.append(moves)
        won, score = result is _WON, get("score")
        if deal and (won or coached):
            game.replay = self._known_in.setdefault(deal, game_id) != game_id
        if score == _TAKEN_BACK:
            ledger.outcomes.pop(_loss_key(game_id), None)
        elif score:
            ledger.outcomes[game_id if won else _loss_key(game_id)] = game
        if deal and won and game_id in ledger.outcomes:
            before = ledger.best_before[deal] = ledger.best.get(deal)
            if before is None or count < before:
                ledger.best[deal] = count

    def take_other(self, stored: Json) -> None:
        ledger = self.ledger
        if "about" in stored:
            deal = int(stored["about"])
            if "winnable" in stored:
                ledger.winnable[deal] = bool(stored["winnable"])
            if "par" in stored:
                ledger.par[deal] = int(stored["par"])
            if "coached_in" in stored:
                self._known_in.setdefault(deal, stored["coached_in"])
        elif "practised" in stored:
            ledger.practised.setdefault(stored["practised"], []).append(
                stored.get("solved") is True
            )
        elif "reset" in stored:
            ledger.outcomes.clear()
            ledger.best.clear()
        else:
            raise KeyError

    def _needs_a_row(self, game: PastGame, stored: Json) -> bool:
        """A game that comes again keeps its row, unless that would hide moves of the player's."""
        games, moves = self.ledger.games, stored["moves"]
        lines = moves, *map(str, stored.get("abandoned", ()))
        for row in (self._first_row[game.id], *self._more_rows.get(game.id, ())):
            old, earlier = games[row], self._moves[row]
            if old.result is _WON:
                replaces, fits = game.result is _WON and game.moves < old.moves, True
            else:
                replaces = any(text.startswith(earlier) for text in lines)
                fits = replaces or earlier.startswith(moves)
            if fits:
                game.number = old.number
                if replaces:
                    games[row], self._moves[row] = game, moves
                return False
        self._more_rows.setdefault(game.id, []).append(len(games))
        return True


def _loss_key(game_id: str) -> str:
    return f"{game_id} lost"
