"""The Coach's answers about the position on the table: the verdict, hints and the way back.

No first answer waits for a reason or for par, the fewest moves that win. Those fill in later.
"""

from collections.abc import Sequence
from contextlib import suppress

from towers.language import tr
from towers.play.coach.hints import explain_hint
from towers.play.coach.lines import tell_win
from towers.play.coach.losses import (
    explain_losing_move,
    explain_loss,
    from_the_start,
    name_losing_move,
)
from towers.play.coach.review import opening_line, review_lines, whole_review
from towers.play.events import AdviceChanged, Question, Report, TableChanged
from towers.play.jobs import compute
from towers.play.modes import Action
from towers.play.modes.line import Stepper, mistake_actions, par_line_action, why_lost_action
from towers.play.remark import say, say_n
from towers.play.tabletop import ABOUT_POSITION, Tabletop
from towers.rules.board import Board, Move
from towers.rules.history import Mover, count_moves
from towers.solver import ParNotProven, is_winnable, short_line, shortest
from towers.solver.mistakes import find_losing_move

_SHORTEN = "shorten"


class Coach:
    """Each question is a job. They are answered in turn, while their position is on the table."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        # Hints follow one line to its end. A fresh line for each position could circle.
        self._line: dict[Board, Move] = {}
        self._line_is_final = False
        self._judged: tuple[Board, bool] | None = None
        self._hinted: Move | None = None
        """The move of the hint that shows. Asking again plays it."""
        self._shown_win: Stepper | None = None
        table.events.on(TableChanged, self._table_changed)

    @property
    def verdict(self) -> bool | None:
        """Whether the position on the table can be won, or None while that is not known."""
        board = self._table.board
        if board.won or board in self._line:
            return True
        return self._judged[1] if self._judged and self._judged[0] == board else None

    async def watch(self) -> None:
        """Work out the verdict for the switch Tell me if I can still win."""
        table = self._table
        winnable = await self._is_winnable()
        table.note_coaching(table.mode.helps)
        table.events.send(AdviceChanged())
        if not (winnable or table.advice) and table.mode is table.playing:
            await self._explain_loss(offer=False)

    async def hint(self) -> None:
        """Mark the next move, or play it if it is marked."""
        table = self._table
        table.mode.was_helped = True
        if self._hinted and table.advice and table.advice.move == self._hinted:
            table.play([self._hinted], Mover.COACH)
        elif line := await self._winning_line():
            self._hinted = line[0]
            table.advise(explain_hint(table.board, line))
            if not (self._line_is_final or table.jobs.running(_SHORTEN)):
                table.jobs.start(_SHORTEN, self._shorten(table.board, line[0]), optional=True)

    async def why(self) -> None:
        """Show the best try of a lost board."""
        if await self._is_winnable():
            self._table.advise(say("You can still win from here."))
        elif show := why_lost_action(self._table).run:
            show()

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
            table.jobs.start(ABOUT_POSITION, self._show_win())

        table.events.send(Question(text, tr("Show the win"), accept, about=table.board))

    def tell_shown_win(self) -> None:
        """Tell the next plan of a demonstration, or of the win that Show me the win has given."""
        game = self._table.game
        first = len(game.moves)
        while first and game.movers[first - 1] is Mover.COACH:
            first -= 1
        first = first if first < len(game.moves) and first <= game.played else 0
        start, moves, known = game.boards[first], game.moves[first:], self._shown_win
        if not (known and (known.told.start, list(known.told.moves)) == (start, moves)):
            known = self._shown_win = Stepper(self._table, tell_win(start, moves), first)
        known.advise()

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
        table.go_to(index)
        count = count_moves(moves[index:])
        back = say_n("This is {count} move back.", "This is {count} moves back.", count)
        table.advise(back.then(name_losing_move(table.board, moves[index])))
        losing = await compute(explain_losing_move, table.board, moves[index])
        table.advise(back.then(losing.remark), *mistake_actions(table, losing, index))

    async def tell_par(self) -> None:
        line = await compute(shortest, self._table.history.boards[0])
        if line is None:
            self._table.advise(say("This deal cannot be won, so it has no par."))
        else:
            par = count_moves(line)
            self._table.advise(say_n("Par is {count} move.", "Par is {count} moves.", par))

    async def watch_par(self, par: int) -> None:
        """While the player tries for par, say so when no win can reach it any more."""
        table = self._table
        with suppress(ParNotProven):
            line = await compute(shortest, table.board)
            if line is None or table.game.count + count_moves(line) > par:
                table.tell(say("Par is out of reach from here. Take back to keep trying."))

    async def report(self) -> None:
        """Send the whole review of the cards that show, as text."""
        table, history = self._table, self._table.history
        table.note_coaching(table.mode.helps)
        table.events.send(Report([await compute(opening_line, history)]))
        review = await compute(whole_review, history)
        table.events.send(Report(review_lines(review)[1:]))
        actions: list[Action] = []
        if review.losing and review.losing_move:
            actions = mistake_actions(table, review.losing, review.losing_move - 1)
        elif review.dearest:
            actions = [par_line_action(table, review.dearest[0].index)]
        table.advise(None, *actions)

    async def _show_win(self) -> None:
        if line := await self._winning_line():
            self._table.offer_win(line)

    async def _is_winnable(self) -> bool:
        if self.verdict is None:
            board = self._table.board
            self._judged = board, await compute(is_winnable, board)
        return bool(self.verdict)

    async def _winning_line(self) -> list[Move]:
        """The line that hints follow. Where there is none, the player is told why."""
        board = self._table.board
        if not await self._is_winnable():
            await self._explain_loss(offer=True)
            return []
        if not (board.won or board in self._line):
            line = await compute(short_line, board)
            self._line, self._line_is_final = _by_board(board, line or []), False
        moves = []
        while not board.won:
            moves.append(self._line[board])
            board = board.play(moves[-1])
        return moves

    async def _explain_loss(self, offer: bool) -> None:
        table, why = self._table, why_lost_action(self._table)
        table.advise(say("This game can no longer be won."), why)
        was_winnable = await compute(is_winnable, table.history.boards[0])

        def accept() -> None:
            table.jobs.start(ABOUT_POSITION, self.go_back())

        if offer and was_winnable:
            text, yes = tr("Go back to where you could still win?"), tr("Back to where I could win")
            table.events.send(Question(text, yes, accept, tr("Play on"), False, table.board))
        remark = await compute(explain_loss, table.board)
        table.advise(remark if was_winnable else from_the_start(remark), why)

    async def _shorten(self, board: Board, hinted: Move) -> None:
        """Find the shortest line after the move that was hinted, and follow it from there."""
        after = board.play(hinted)
        try:
            moves = await compute(shortest, after)
        except ParNotProven:
            self._line_is_final = True
            return
        here, line = self._table.board, {board: hinted} | _by_board(after, moves or [])
        if here in line and self._hinted in (None, line[here]):
            self._line, self._line_is_final = line, True

    def _table_changed(self, event: TableChanged) -> None:
        self._hinted = None
        if self._table.board not in self._line:
            self._table.jobs.cancel(_SHORTEN)


def _by_board(board: Board, moves: Sequence[Move]) -> dict[Board, Move]:
    line = {}
    for move in moves:
        line[board] = move
        board = board.play(move)
    return line
