"""Practise my mistakes: the position before one of the player's own losing moves, once more."""

import random
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from towers.errors import CancelCheck
from towers.language import tr
from towers.play.coach.losses import explain_loss
from towers.play.coach.steps import Step
from towers.play.events import Notice, TableChanged
from towers.play.jobs import compute
from towers.play.modes import Action, Bar, Mode
from towers.play.remark import Remark, say, say_n
from towers.play.tabletop import ABOUT_POSITION, Tabletop
from towers.rules.board import Board, Move
from towers.rules.game import Game
from towers.rules.history import History, Mover
from towers.rules.shortcuts import automatic_move
from towers.solver import is_winnable, judge_moves
from towers.solver.mistakes import find_losing_move
from towers.storage.folder import DataFolder
from towers.storage.ledger import Ledger, PastGame, open_past_games, read_ledger
from towers.storage.past_games import Practised

RECENT_GAMES = 300
RETURNS = 0.25
"""Each first-try solution in a row multiplies a position's chance of coming back by this."""


class _Mistake(NamedTuple):
    past: PastGame
    game: Game
    board: Board
    move: Move


def start(table: Tabletop) -> None:
    table.autosave.write()
    table.jobs.start(ABOUT_POSITION, _find_task(table))


async def _find_task(table: Tabletop) -> None:
    if mistake := await compute(_choose, table.folder, table.history.boards[0]):
        table.enter(Practising(table, mistake))
    else:
        text = tr(
            "There is nothing to practise yet. Once a move of yours has lost a game, and that "
            "game has left the table, its position comes up here."
        )
        table.events.send(Notice(text))


class Practising(Mode):
    def __init__(self, table: Tabletop, mistake: _Mistake) -> None:
        self._table, self._mistake = table, mistake
        self.history, self.helps = History(mistake.board), mistake.game
        self.solved: bool | None = None
        """True once solved, False after a losing move, and None while the task is open."""
        self._recorded = False

    @property
    def title(self) -> str:
        return tr("Practice")

    @property
    def bar(self) -> Bar:
        table, past = self._table, self._mistake.past
        label = tr("&Next") if self.solved else tr("&Skip")
        actions = [
            Action("next", partial(start, table), label, ("n",), ("next",)),
            Action("close", table.leave, tr("Back to my game"), ("Escape",), ("done",)),
        ]
        if self.solved is False:
            actions.insert(0, Action("again", partial(table.go_to, 0), tr("T&ry again")))
        return Bar(tr("Practice, from your game of {date}", date=past.date[:10]), actions)

    def changed(self, event: TableChanged) -> None:
        self._table.jobs.enqueue(ABOUT_POSITION, self._judge())

    async def _judge(self) -> None:
        start, board = self._mistake.board, self.history.board
        self.solved = None
        if not self.history.played:
            remark = say(
                "You lost the game from here. Dig out a card for its suit stack, and keep the win."
            )
        elif not await compute(is_winnable, board):
            loss = await compute(explain_loss, board)
            self.solved, remark = False, loss.then(say("Take back, and try another way."))
        elif left := await compute(still_to_do, start, board, self._mistake.move):
            remark = say("You can still win.").then(left)
        else:
            self.solved, remark = True, say("Solved: that is progress, and you can still win.")
        if self.solved is not None and not self._recorded:
            self._recorded = True
            alone = self.solved and Mover.COACH not in self.history.movers
            self._table.autosave.add(Practised(_key(start), alone))
        self._table.advise(remark)


def still_to_do(
    start: Board, board: Board, mistake: Move, cancelled: CancelCheck = None
) -> Remark | None:
    """Say what the player must still do to solve the task, or return None if it is solved.

    `board` is winnable and comes from `start`. It is solved once a buried card is on its suit
    stack, no more depots are full than at `start`, and `mistake` is no longer a losing move.
    """
    if board.won:
        return None
    without_digging = start
    while move := automatic_move(without_digging):
        without_digging = without_digging.play(move)
    if sum(board.stacks) <= sum(without_digging.stacks):
        return say("Now dig out a card for its suit stack.")
    if board.depots.count(None) < (empty := start.depots.count(None)):
        return say_n(
            "Now get back to {count} empty depot.", "Now get back to {count} empty depots.", empty
        )
    danger = Step(start, mistake).choice
    losing = (move for move, keeps_win in judge_moves(board, cancelled).items() if not keeps_win)
    if any(Step(board, move).choice == danger for move in losing):
        return say("The move that lost your game would still lose, so play on until it is past.")
    return None


def _key(board: Board) -> str:
    return f"{zlib.crc32(str(board).encode()):08x}"


def _choose(folder: DataFolder, last: Board, cancelled: CancelCheck) -> _Mistake | None:
    """Pick a mistake to practise, if there is one. `last` comes again only if no other exists."""
    ledger, passed_over = read_ledger(folder, cancelled), []
    for mistake in _mistakes(folder, ledger, cancelled):
        tries = ledger.practised.get(_key(mistake.board), [])
        solved_in_a_row = len(list(takewhile(bool, reversed(tries))))
        chance = 0 if mistake.board == last else RETURNS**solved_in_a_row
        if random.random() < chance:
            return mistake
        passed_over.append((chance, mistake))
    return max(passed_over, key=lambda each: each[0])[1] if passed_over else None


def _mistakes(folder: DataFolder, ledger: Ledger, cancelled: CancelCheck) -> Iterator[_Mistake]:
    """The losing moves of recent games in a random order, each position once."""
    recent, seen = ledger.games[-RECENT_GAMES:], set()
    random.shuffle(recent)
    for past, game in open_past_games(folder, recent):
        lines = [game.line, *game.abandoned]
        for line in random.sample(lines, len(lines)):
            index = find_losing_move(game.boards[0], line.moves, cancelled)
            if index is not None:
                game.follow(line)
                if game.boards[index] not in seen:
                    seen.add(game.boards[index])
                    yield _Mistake(past, game, game.boards[index], line.moves[index])
