"""One game: its history, and the facts that decide how it is scored."""

import os
import zlib

from towers.rules.board import Board
from towers.rules.deals import deal
from towers.rules.history import History

MOST_MOVES = 50_000
"""The most moves in a game, so that it and the game before it always fit one file."""


class Game(History):
    """A numbered deal or a typed board, with its moves."""

    def __init__(self, start: int | Board) -> None:
        super().__init__(deal(start) if isinstance(start, int) else start)
        self.number = start if isinstance(start, int) else None
        self.id = os.urandom(6).hex()
        """A random name that every save keeps, so that the game is counted only once."""
        self.day = ""
        """The date, such as 2026-12-25, if it was played as that day's deal."""
        self.counts = self.number is not None
        """Whether it can still change the scores. Not for a typed board, nor once won or
        `shown`."""
        self.shown = False
        """Whether it is a demonstration, or the Coach has shown the win."""
        self.own_moves = False
        """Whether the player made a move since the game was dealt or loaded."""
        self.coached = False
        self.seconds = 0.0
        self.take_backs = 0
        self.saved_at: int | None = None
        """The checksum of the moves on the table at the last save or load."""
        self.saved_line: int | None = None
        """The checksum of all moves at that time, with those that were taken back."""

    def note_saved(self) -> None:
        self.saved_at, self.saved_line = self._checksum(self.played), self._checksum(None)

    @property
    def unsaved(self) -> bool:
        """Whether the position on the table is the player's own work, and is not saved."""
        return self._in_play() and self.saved_at != self._checksum(self.played)

    @property
    def restore_list_unsaved(self) -> bool:
        return self._in_play() and self.can_restore and self.saved_line != self._checksum(None)

    def _in_play(self) -> bool:
        return self.own_moves and not self.board.won

    def _checksum(self, moves: int | None) -> int:
        return zlib.crc32("".join(self.moves[:moves]).encode())
