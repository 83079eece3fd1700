"""The solver's two questions: can this board be won, and how?"""

from collections.abc import Callable

from towers.rules.board import Board, Move
from towers.solver.cancel import Checkpoint, checkpoint_for
from towers.solver.line import single_moves
from towers.solver.model import Model, Step, position_of
from towers.solver.openings import Opening, openings
from towers.solver.search import find_path


def solve(
    board: Board, depots: int = 4, cancelled: Callable[[], bool] | None = None
) -> list[Move] | None:
    """A winning line of single moves, or None if there is none.

    No card enters a depot unless at most `depots` cards are there afterwards. The line plays each
    card to its suit stack as soon as Automatic moves would, and never repeats a position.
    """
    checkpoint = checkpoint_for(cancelled)
    found = _search(board, depots, checkpoint)
    if found is None:
        return None
    opening, path = found
    checkpoint()
    line = [*opening.moves, *single_moves(opening.board, path, depots)]
    checkpoint()
    return _replayed(board, line)


def is_winnable(board: Board, depots: int = 4, cancelled: Callable[[], bool] | None = None) -> bool:
    """Whether `solve` would find a line."""
    return _search(board, depots, checkpoint_for(cancelled)) is not None


def _search(board: Board, depots: int, checkpoint: Checkpoint) -> tuple[Opening, list[Step]] | None:
    if not 0 <= depots <= 4:
        raise ValueError(f"depots must be from 0 to 4, not {depots}")
    checkpoint()
    model = Model(board, depots)
    seen: dict[int, Step | None] = {}
    for opening in openings(board, depots, checkpoint):
        path = find_path(model, position_of(opening.board), seen, checkpoint)
        if path is not None:
            return opening, path
    return None


def _replayed(board: Board, line: list[Move]) -> list[Move]:
    """`line` without loops. The rules check every move, so a fault cannot pass for a win."""
    moves: list[Move] = []
    reached = {board: 0}
    for move in line:
        board = board.play(move)
        moves.append(move)
        first_visit = reached.setdefault(board, len(moves))
        while len(moves) > first_visit:
            moves.pop()
            if len(moves) > first_visit:
                reached.popitem()
    if not board.won:
        raise AssertionError("the solver's line does not win")
    return moves
