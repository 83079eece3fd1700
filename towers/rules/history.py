"""A game's moves: a list of positions, an index into it, and the lines that were given up."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from towers.rules.board import STACK, Board, Move

MOST_ABANDONED = 20
LONGEST_ABANDONED = 2_000
"""The most moves of an abandoned line that is kept, so that a game always fits its file."""


class Mover(Enum):
    PLAYER = "p"
    AUTOMATIC = "a"
    COACH = "c"


class Line(NamedTuple):
    """Moves from the deal on, and who made each."""

    moves: tuple[Move, ...]
    movers: tuple[Mover, ...]

    def starts_with(self, other: "Line") -> bool:
        return self.moves[: len(other.moves)] == other.moves


def count_moves(moves: Iterable[Move]) -> int:
    """Count the moves, except those to the suit stacks, which every win has alike."""
    return sum(move[1] != STACK for move in moves)


class History:
    """A game's moves. The first `played` are made. The rest, the *Restore list*, can be redone."""

    def __init__(self, start: Board) -> None:
        self.boards = [start]
        self.moves: list[Move] = []
        self.movers: list[Mover] = []
        self.played = 0
        self.abandoned: list[Line] = []
        """The last lines that were taken back and replaced by another move, oldest first."""

    @property
    def board(self) -> Board:
        return self.boards[self.played]

    @property
    def line(self) -> Line:
        """Every move, the Restore list included."""
        return Line(tuple(self.moves), tuple(self.movers))

    @property
    def played_line(self) -> Line:
        return Line(tuple(self.moves[: self.played]), tuple(self.movers[: self.played]))

    @property
    def count(self) -> int:
        """How many moves are on the table, without those to the suit stacks."""
        return self.played - sum(self.board.stacks) + sum(self.boards[0].stacks)

    @property
    def can_take_back(self) -> bool:
        return self.played > 0

    @property
    def can_restore(self) -> bool:
        return self.played < len(self.moves)

    def copy(self, played: int) -> "History":
        """A history of its own with the first `played` moves, all of them on the table."""
        copy = History(self.boards[0])
        copy.boards, copy.played = self.boards[: played + 1], played
        copy.moves, copy.movers = self.moves[:played], self.movers[:played]
        return copy

    def play(self, move: Move, mover: Mover = Mover.PLAYER) -> None:
        """Make a move. The Restore list survives only if this is its next move."""
        if not self.can_restore or self.moves[self.played] != move:
            board = self.board.play(move)
            self._drop_restore_list()
            self.moves.append(move)
            self.movers.append(mover)
            self.boards.append(board)
        self.movers[self.played] = mover
        self.played += 1

    def go_to(self, played: int) -> None:
        """Take back or restore moves, as far as there are any."""
        self.played = max(0, min(played, len(self.moves)))

    def follow(self, line: Line) -> None:
        """Play `line` from the deal on."""
        self.played = 0
        for move, mover in zip(*line, strict=True):
            self.play(move, mover)

    def offer(self, moves: Iterable[Move]) -> None:
        """Make the Coach's `moves` the Restore list."""
        here = self.played
        self._drop_restore_list()
        for move in moves:
            self.play(move, Mover.COACH)
        self.played = here

    def _drop_restore_list(self) -> None:
        here = self.played
        dropped = zip(self.moves[here:], self.movers[here:], strict=True)
        could_lose = any(mover is Mover.PLAYER and move[1] != STACK for move, mover in dropped)
        if could_lose and len(self.moves) <= LONGEST_ABANDONED:
            line = self.line
            others = [other for other in self.abandoned if not line.starts_with(other)]
            self.abandoned = [*others, line][-MOST_ABANDONED:]
        del self.moves[here:], self.movers[here:], self.boards[here + 1 :]
