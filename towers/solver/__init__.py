"""An exact solver: a board in, a winning line or None out. docs/solver.md explains it."""

from towers.solver.cancel import Cancelled
from towers.solver.verdict import is_winnable, solve

__all__ = ["Cancelled", "is_winnable", "solve"]
