"""What each move of a won game cost, measured against *par*: the fewest moves that win.

A move's *cost* is 1 + the par after it - the par before it, and 0 for a move to a suit stack. So
the costs of a game add up to its moves over par.
"""

from collections.abc import Sequence
from itertools import accumulate

from towers.errors import CancelCheck
from towers.rules.board import STACK, Board, Move
from towers.rules.history import count_moves
from towers.solver.par import shortest


class Costs:
    """The costs of the `moves` that win `start`. They are worked out from the last move back."""

    def __init__(self, start: Board, moves: Sequence[Move]) -> None:
        self.costs: list[int | None] = [0 if move[1] == STACK else None for move in moves]
        """One for each move, or None while it is unknown."""
        self._boards = list(accumulate(moves, Board.play, initial=start))
        self._open = [index for index, cost in enumerate(self.costs) if cost is None]
        self._par = 0

    def work(self, cancelled: CancelCheck = None) -> bool:
        """Work out one more cost, and return whether any are left. Raises ParNotProven."""
        if self._open:
            index = self._open[-1]
            par = count_moves(shortest(self._boards[index], cancelled=cancelled) or ())
            self.costs[index], self._par = 1 + self._par - par, par
            self._open.pop()
        return bool(self._open)
