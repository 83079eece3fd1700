"""The Coach: what the solver knows about the position on the table, and what it advises."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from towers.play.background import Background, Cancelled
from towers.play.controller import Controller, Update
from towers.rules.board import Board, Move

_SOLVE, _LOOK_BACK = "solve the table", "look back"


class Advice(NamedTuple):
    kind: Literal["hint", "losing move", "still winnable", "lost", "never winnable", "win ready"]
    move: Move = ""


class Coach:
    """Questions are answered later, and only while their position is still on the table."""

    def __init__(self, controller: Controller, background: Background) -> None:
        self._controller = controller
        self._background = background
        self.advice: Advice | None = None
        self.on_advice: Callable[[Advice], None] = lambda advice: None
        # Hints follow one line to its end. A fresh line for each position could circle.
        self._line: dict[Board, Move] = {}
        self._lost: Board | None = None
        self._waiting: list[Callable[[], None]] = []
        controller.listeners.append(self._table_changed)

    @property
    def verdict(self) -> bool | None:
        """Whether the position on the table can be won, or None while that is not known."""
        board = self._controller.board
        if board.won or board in self._line:
            return True
        return False if board == self._lost else None

    def watch(self) -> None:
        """Work out the verdict, if the player has switched that on."""
        if self._controller.options["verdict"]:
            self._when_known(self._controller.note_coaching)

    def hint(self) -> None:
        """Mark the next move, or play it if it is marked."""

        def answer() -> None:
            if self.advice and self.advice.kind == "hint":
                self._controller.play([self.advice.move])
            else:
                self._advise(Advice("hint", self._line[self._controller.board]))

        self._if_winnable(answer)

    def show_win(self) -> None:
        def answer() -> None:
            board, line = self._controller.board, []
            while not board.won:
                line.append(self._line[board])
                board = board.play(line[-1])
            self._controller.offer_win(line)
            self._advise(Advice("win ready"))

        self._if_winnable(answer)

    def go_back(self) -> None:
        """Take back to the last position that could be won."""

        def take_back(played: int) -> None:
            self._controller.go_to(played)
            self._advise(Advice("losing move", self._controller.game.moves[played]))

        def answer() -> None:
            if self.verdict:
                self._advise(Advice("still winnable"))
            else:
                self._look_back(take_back)

        self._when_known(answer)

    def _if_winnable(self, then: Callable[[], None]) -> None:
        def answer() -> None:
            if not self.verdict:
                self._look_back(lambda played: self._advise(Advice("lost")))
            elif not self._controller.board.won:
                then()

        self._when_known(answer)

    def _advise(self, advice: Advice) -> None:
        self.advice = advice
        self._controller.note_coaching()
        self.on_advice(advice)

    def _table_changed(self, update: Update) -> None:
        self.advice = None
        self._waiting = []
        self._background.cancel(_SOLVE)
        self._background.cancel(_LOOK_BACK)
        self.watch()

    def _when_known(self, then: Callable[[], None]) -> None:
        board = self._controller.board

        def work(cancelled: Cancelled) -> dict[Board, Move] | None:
            return _winning_line(board, cancelled)

        def done(line: dict[Board, Move] | None) -> None:
            if line is None:
                self._lost = board
            else:
                self._line = line
            waiting, self._waiting = self._waiting, []
            for question in waiting:
                self._when_known(question)

        if self.verdict is not None:
            then()
            return
        self._waiting.append(then)
        if not self._background.running(_SOLVE):
            self._background.submit(_SOLVE, work, done)

    def _look_back(self, then: Callable[[int], None]) -> None:
        game = self._controller.game
        boards = game.boards[: game.played]

        def done(winnable: int) -> None:
            if winnable:
                then(winnable - 1)
            else:
                self._advise(Advice("never winnable"))

        self._background.submit(_LOOK_BACK, lambda stop: _count_winnable(boards, stop), done)


# The solver is imported on the worker, so that the window neither starts nor waits for it.


def _winning_line(board: Board, cancelled: Cancelled) -> dict[Board, Move] | None:
    from towers.solver import solve

    moves = solve(board, cancelled=cancelled)
    if moves is None:
        return None
    line = {}
    for move in moves:
        line[board] = move
        board = board.play(move)
    return line


def _count_winnable(boards: list[Board], cancelled: Cancelled) -> int:
    """A lost game stays lost, so the winnable positions of a history all come first."""
    from bisect import bisect_left

    from towers.solver import is_winnable

    return bisect_left(boards, True, key=lambda board: not is_winnable(board, cancelled=cancelled))
