"""Towers: Seahaven Towers solitaire with an exact solver. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from towers.errors import TowersError
from towers.rules.board import Board, Move
from towers.rules.deals import deal

if TYPE_CHECKING:
    from towers.notation.reader import read_board
    from towers.solver import Cancelled, ParNotProven, is_winnable, shortest, solve

__version__ = "2.1.0"

__all__ = [
    "Board",
    "Cancelled",
    "Move",
    "ParNotProven",
    "TowersError",
    "deal",
    "is_winnable",
    "read_board",
    "shortest",
    "solve",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The reader and the solver are imported at their first use, and not at every start."""
        if name not in __all__:
            raise AttributeError(f"module 'towers' has no attribute {name!r}")
        home = "towers.notation.reader" if name == "read_board" else "towers.solver"
        return getattr(import_module(home), name)
