"""Judge every legal move of a position, or of a whole game, as keeping the win or losing it.

Only a *lift* can lose it: a move of a run's *head*, its highest card, off the place where it lies.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

from towers.errors import BadArgument, CancelCheck, excerpt, stop_if
from towers.rules.board import DEPOTS, SPOTS, STACK, Board, Move
from towers.rules.cards import Card
from towers.solver.digs import DigFinder
from towers.solver.position import CARD, CROWNS, Position, heads_of, position_of
from towers.solver.single_moves import played_up
from towers.solver.verdict import WinSearch, check_arguments


def judge_moves(board: Board, cancelled: CancelCheck = None) -> dict[Move, bool]:
    """Each legal move, with whether the game can be won after it."""
    return judge_game([board], cancelled)[0]


def judge_game(boards: Iterable[Board], cancelled: CancelCheck = None) -> list[dict[Move, bool]]:
    """`judge_moves` of each board. Those that follow from one another share their searches."""
    if not isinstance(boards, Iterable):
        raise BadArgument(f"{excerpt(boards)} is not a list of boards")
    judge = None
    judgements = []
    for board in boards:
        check_arguments(board, cancelled=cancelled)
        stop_if(cancelled)
        if judge is None or not judge.knows(board):
            judge = Judge(board, cancelled)
        judgements.append(judge.judge(board))
    return judgements


class Judge:
    """One memory of won and lost positions, for a board and all that can follow from it."""

    def __init__(self, board: Board, cancelled: CancelCheck) -> None:
        self._start = board
        self._search = WinSearch(DigFinder(board, len(DEPOTS)), cancelled)
        self._beginnings = {spot[: end + 1] for spot in board.spots for end in range(len(spot))}
        self._verdicts: dict[tuple[int, Card, bool], bool] = {}
        """Whether a lift keeps the win, by the position's heads, the card, and whether it goes to a
        depot."""

    def knows(self, board: Board) -> bool:
        """Whether this memory holds for `board`: each run lies on what it lay on at the start."""
        return all(
            spot[: depth + 1] in self._beginnings
            for spot in board.spots
            if (depth := _depth_of_top_head(spot)) is not None
        )

    def is_winnable(self, board: Board) -> bool:
        return self._is_won(_settled(board))

    def losing_move(self, moves: Sequence[Move]) -> int | None:
        """The index of the one of `moves` that turns a game that can be won into a lost one."""
        boards = list(accumulate(moves, Board.play, initial=self._start))
        # A lost game stays lost, so the positions that can be won all come first.
        winnable = bisect_left(boards, True, key=lambda board: not self.is_winnable(board))
        return winnable - 1 if 0 < winnable < len(boards) else None

    def judge(self, board: Board) -> dict[Move, bool]:
        position = _settled(board)
        winnable = self._is_won(position)
        return {
            move: winnable and (_is_safe(board, move) or self._lift_wins(board, position, move))
            for move in board.moves()
        }

    def _lift_wins(self, board: Board, position: Position, move: Move) -> bool:
        lift = position[0], board.pile(move[0])[-1], move[1] in DEPOTS
        if lift not in self._verdicts:
            self._verdicts[lift] = self._is_won(_settled(board.play(move)))
        return self._verdicts[lift]

    def _is_won(self, position: Position) -> bool:
        return self._search.path_from(position) is not None


def _settled(board: Board) -> Position:
    return position_of(played_up(board).board)


def _is_safe(board: Board, move: Move) -> bool:
    """Whether `move` goes to a suit stack or can be undone. Only lifting a head is neither."""
    if move[1] == STACK or move[0] not in SPOTS:
        return True
    spot = board.pile(move[0])
    return _depth_of_top_head(spot) != len(spot) - 1


def _depth_of_top_head(spot: tuple[Card, ...]) -> int | None:
    """How many cards lie under the top run, or None if the spot holds no more than a King's run."""
    heads = heads_of(spot)
    return spot.index(CARD[heads[-1]]) if heads and not heads[-1] & CROWNS else None
