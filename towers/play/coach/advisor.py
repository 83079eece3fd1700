"""The Coach's answers about the position on the table: the verdict, hints and the way back."""

import time
from collections.abc import Sequence
from contextlib import suppress

from towers.errors import CancelCheck, Cancelled
from towers.language import tr
from towers.play.coach.hints import explain_hint
from towers.play.coach.losses import explain_losing_move, explain_loss, from_the_start
from towers.play.coach.review import review_game, review_lines
from towers.play.events import AdviceChanged, Question, Report, TableChanged
from towers.play.jobs import compute
from towers.play.remark import MoveKind, say, say_n
from towers.play.tabletop import ABOUT_POSITION, Tabletop
from towers.rules.board import Board, Move
from towers.rules.history import Mover, count_moves
from towers.solver import ParNotProven, is_winnable, short_line, shortest
from towers.solver.mistakes import find_losing_move

WAIT_FOR_PAR = 0.4
"""Seconds that a hint waits for the shortest win, before it uses one that is quicker to find."""

_SHORTEN = "shorten"


class Coach:
    """Answers the player's questions in turn, and drops them if the position changes first."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        # Hints follow one line to its end. A fresh line for each position could circle.
        self._line: dict[Board, Move] = {}
        self._line_is_final = False
        self._judged: tuple[Board, bool] | None = None
        table.events.on(TableChanged, self._table_changed)

    @property
    def verdict(self) -> bool | None:
        """Whether the position on the table can be won, or None while that is not known."""
        board = self._table.board
        if board.won or board in self._line:
            return True
        return self._judged[1] if self._judged and self._judged[0] == board else None

    async def watch(self) -> None:
        """Work out whether the game can be won, for the option "Tell me if I can still win"."""
        table = self._table
        winnable = await self._is_winnable()
        table.note_coaching(table.mode.helps)
        table.events.send(AdviceChanged())
        if not (winnable or table.advice) and table.mode is table.playing:
            await self._explain_loss(offer=False)

    async def hint(self) -> None:
        """Mark the next move, or play it if it is marked."""
        table = self._table
        if marked := self._marked_move():
            table.play([marked], Mover.COACH)
        elif line := await self._winning_line():
            table.advise(explain_hint(table.board, line))
            if not (self._line_is_final or table.jobs.running(_SHORTEN)):
                table.jobs.start(_SHORTEN, self._shorten(table.board, line[0]))

    async def show_win(self) -> None:
        table = self._table
        if table.game.shown or not await self._is_winnable():
            await self._show_win()
            return
        if not table.game.counts:
            text = tr("Show the win? This game can then set no record.")
        elif table.playing.loss_is_taken_back:
            text = tr(
                "Show the win? You can then no longer win this game, and its loss will stand."
            )
        else:
            text = tr("Show the win? This game will then count as neither won nor lost.")
        table.note_coaching(table.game)  # The question itself gives away that there is a win.

        def accept() -> None:
            table.jobs.enqueue(ABOUT_POSITION, self._show_win())

        table.events.send(Question(text, tr("Show the win"), accept, about=table.board))

    async def go_back(self) -> None:
        """Take back to the last position that could be won."""
        table, history = self._table, self._table.history
        if await self._is_winnable():
            table.advise(say("You can still win from here."))
            return
        moves = history.moves[: history.played]
        index = await compute(find_losing_move, history.boards[0], moves)
        if index is None:
            await self._explain_loss(offer=False)
            return
        losing = await compute(explain_losing_move, history.boards[index], moves[index])
        table.go_to(index)
        back = count_moves(moves[index:])
        said = say_n("This is {count} move back.", "This is {count} moves back.", back)
        table.advise(said.then(losing.remark)._replace(better=losing.instead.move))

    async def tell_par(self) -> None:
        line = await compute(shortest, self._table.history.boards[0])
        if line is None:
            self._table.advise(say("This deal cannot be won, so it has no par."))
        else:
            par = count_moves(line)
            self._table.advise(say_n("Par is {count} move.", "Par is {count} moves.", par))

    async def report(self) -> None:
        """Send the whole review of the moves on the table, as text."""
        table = self._table
        review = await compute(review_game, table.history)
        table.note_coaching(table.mode.helps)
        table.events.send(Report(review_lines(review)))

    async def _show_win(self) -> None:
        if line := await self._winning_line():
            self._table.offer_win(line)
            remark = say_n(
                "A win in {count} move is ready. Restore move steps through it.",
                "A win in {count} moves is ready. Restore move steps through it.",
                count_moves(line),
            )
            self._table.advise(remark)

    async def _is_winnable(self) -> bool:
        if self.verdict is None:
            board = self._table.board
            self._judged = board, await compute(is_winnable, board)
        return bool(self.verdict)

    async def _winning_line(self) -> list[Move]:
        """The winning moves that hints follow. If the game is lost, say why and return no moves."""
        board = self._table.board
        if not await self._is_winnable():
            await self._explain_loss(offer=True)
            return []
        if not (board.won or board in self._line):
            line, self._line_is_final = await compute(_first_line, board)
            self._line = _by_board(board, line)
        moves = []
        while not board.won:
            moves.append(self._line[board])
            board = board.play(moves[-1])
        return moves

    async def _explain_loss(self, offer: bool) -> None:
        table = self._table
        remark = await compute(explain_loss, table.board)
        was_winnable = await compute(is_winnable, table.history.boards[0])
        table.advise(remark if was_winnable else from_the_start(remark))

        def accept() -> None:
            table.jobs.enqueue(ABOUT_POSITION, self.go_back())

        if offer and was_winnable:
            text, yes = tr("Go back to where you could still win?"), tr("Back to where I could win")
            table.events.send(Question(text, yes, accept, tr("Play on"), False, table.board))

    def _marked_move(self) -> Move | None:
        advice = self._table.advice
        return advice.move if advice and advice.kind is MoveKind.HINT else None

    async def _shorten(self, board: Board, hinted: Move) -> None:
        """Find the shortest line after the move that was hinted, and follow it from there."""
        after = board.play(hinted)
        try:
            moves = await compute(shortest, after)
        except ParNotProven:
            self._line_is_final = True
            return
        here, line = self._table.board, {board: hinted} | _by_board(after, moves or [])
        if here in line and self._marked_move() in (None, line[here]):
            self._line, self._line_is_final = line, True

    def _table_changed(self, event: TableChanged) -> None:
        if self._table.board not in self._line:
            self._table.jobs.cancel(_SHORTEN)


def _first_line(board: Board, cancelled: CancelCheck) -> tuple[list[Move], bool]:
    """A line that wins a winnable board, and whether it is a shortest one."""
    deadline = time.monotonic() + WAIT_FOR_PAR

    def too_late() -> bool:
        return bool(cancelled and cancelled()) or time.monotonic() > deadline

    with suppress(Cancelled, ParNotProven):
        return shortest(board, cancelled=too_late) or [], True
    return short_line(board, cancelled=cancelled) or [], False


def _by_board(board: Board, moves: Sequence[Move]) -> dict[Board, Move]:
    line = {}
    for move in moves:
        line[board] = move
        board = board.play(move)
    return line
