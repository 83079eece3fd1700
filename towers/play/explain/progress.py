"""When a task of Practise my mistakes is done."""

from collections.abc import Callable

from towers.play.explain.remark import count
from towers.play.explain.steps import Step
from towers.rules.board import Board, Move
from towers.solver import judge_moves
from towers.solver.single_moves import played_up


def still_to_do(
    start: Board, board: Board, mistake: Move, cancelled: Callable[[], bool] | None = None
) -> str | None:
    """What a winnable `board`, reached from `start`, lacks to be past the danger. None if nothing.

    A card that had to be dug for is on its suit stack, no more depots are full than at the start,
    and `mistake`, the move that lost from `start`, no longer waits to be made.
    """
    if board.won:
        return None
    if sum(board.stacks) <= sum(played_up(start).board.stacks):
        return "Now dig out a card for its suit stack."
    if board.depots.count(None) < (empty := start.depots.count(None)):
        return f"Now get back to {count(empty, 'empty depot')}."
    danger = Step(start, mistake).choice
    losing = (move for move, keeps_win in judge_moves(board, cancelled).items() if not keeps_win)
    if any(Step(board, move).choice == danger for move in losing):
        return "The move that lost your game would still lose, so play on until it is past."
    return None
