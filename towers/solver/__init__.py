"""An exact solver: verdicts, winning lines, par and the worth of each move. See docs/solver.md."""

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
