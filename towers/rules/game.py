"""One game: its history, and the facts that decide how it is scored."""

import os
import zlib

from towers.rules.board import Board
from towers.rules.deals import deal
from towers.rules.history import History


class Game(History):
    """A numbered deal or a typed board, with its moves."""

    def __init__(self, start: int | Board) -> None:
        super().__init__(deal(start) if isinstance(start, int) else start)
        self.number = start if isinstance(start, int) else None
        self.id = os.urandom(6).hex()
        """Follows the game through every save, so that it is counted once."""
        self.counts = not self.board.won
        """False once it is won, for a demonstration, and after Show me the win."""
        self.own_moves = False
        """Whether the player made a move since the game was dealt or loaded."""
        self.coached = False
        self.saved_at: int | None = None
        """The fingerprint at the last save or load."""
        self.unknown: dict[str, object] = {}
        """Keys of its file that this release does not know, and writes back."""

    @property
    def fingerprint(self) -> int:
        return zlib.crc32("".join(self.moves[: self.played]).encode())

    @property
    def unsaved(self) -> bool:
        """Whether leaving it would throw away the player's own work."""
        return self.own_moves and not self.board.won and self.saved_at != self.fingerprint
