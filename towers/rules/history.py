"""A game's moves: a list of positions and an index into it."""

from collections.abc import Iterable

from towers.rules.board import Board, Move


class History:
    """The first `played` moves are on the table, and the rest is the Restore list."""

    def __init__(self, start: Board) -> None:
        self.boards = [start]
        self.moves: list[Move] = []
        self.played = 0

    @property
    def board(self) -> Board:
        return self.boards[self.played]

    @property
    def can_take_back(self) -> bool:
        return self.played > 0

    @property
    def can_restore(self) -> bool:
        return self.played < len(self.moves)

    def play(self, move: Move) -> None:
        """Make a move. The Restore list survives only if this is its next move."""
        if not self.can_restore or self.moves[self.played] != move:
            board = self.board.play(move)
            self.moves[self.played :] = [move]
            self.boards[self.played + 1 :] = [board]
        self.played += 1

    def go_to(self, played: int) -> None:
        """Take back or restore moves, as far as there are any."""
        self.played = max(0, min(played, len(self.moves)))

    def offer(self, line: Iterable[Move]) -> None:
        """Make `line` the Restore list."""
        here = self.played
        for move in line:
            self.play(move)
        del self.moves[self.played :], self.boards[self.played + 1 :]
        self.played = here
