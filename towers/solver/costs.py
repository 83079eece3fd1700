"""What each move of a won game cost, measured against *par*: the fewest moves that win.

A move's *cost* is 1 + the par after it - the par before it, and 0 for a move to a suit stack. So
the costs of a game add up to its moves over par.
"""

from collections.abc import Sequence
from itertools import accumulate

from towers.errors import CancelCheck
from towers.rules.board import DEPOTS, STACK, Board, Move
from towers.solver import par


class Costs:
    """The costs of the `moves` that win `start`. They are worked out from the last move back.

    One search serves them all: a move's cost is by how much the game gets shorter if the best play
    starts before that move, and not after it.
    """

    def __init__(self, start: Board, moves: Sequence[Move]) -> None:
        self.costs: list[int | None] = [0 if move[1] == STACK else None for move in moves]
        """One for each move, or None while it is unknown."""
        self._boards = list(accumulate(moves, Board.play, initial=start))
        self._open = [index for index, cost in enumerate(self.costs) if cost is None]
        self._total = len(self._open)
        """The length of the game with the best play after the last move whose cost is unknown."""
        self._search: par.ParSearch | None = None

    def work(self, cancelled: CancelCheck = None) -> bool:
        """Work out one more cost, and return whether any are left. Raises ParNotProven."""
        if not self._open:
            return False
        search = self._search or par.ParSearch(self._boards[0], len(DEPOTS), 1, par.MOST_ENTRIES)
        self._search, index = None, self._open[-1]
        try:
            total = search.shorten(self._boards[index], len(self._open) - 1, self._total, cancelled)
            self.costs[index], self._total = self._total - total, total
            self._open.pop()
            # What the search has stored is kept only while that leaves room for a hard position.
            if self._open and search.room > 0.8 * par.MOST_ENTRIES:
                self._search = search
        finally:
            if self._search is None:
                search.forget()
        return bool(self._open)
