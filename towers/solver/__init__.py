"""An exact solver: whether a board can be won, how, and which moves lose. See docs/solver.md."""

from towers.errors import Cancelled
from towers.solver.judge import judge_game, judge_moves
from towers.solver.par import ParNotProven, short_line, shortest
from towers.solver.verdict import is_winnable, solve

__all__ = [
    "Cancelled",
    "ParNotProven",
    "is_winnable",
    "judge_game",
    "judge_moves",
    "short_line",
    "shortest",
    "solve",
]
