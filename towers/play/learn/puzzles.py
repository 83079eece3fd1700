"""Which puzzle the player gets next, and what a try does to their level."""

import random
import zlib
from collections.abc import Sequence

from towers.solver.mistakes import Mistake
from towers.storage.records import Learning, Profile
from towers.storage.teaching import LEVELS, Puzzle

POINTS_A_LEVEL = 3
"""A solution at the first try adds one point in its theme."""
POINTS_FOR_A_MISS = 2
COMES_BACK_AFTER = 5
"""A missed puzzle returns after this many others."""


def level_in(learning: Learning, theme: Mistake) -> int:
    return min(LEVELS[-1], 1 + learning.points.get(theme.value, 0) // POINTS_A_LEVEL)


def choose_puzzle(puzzles: Sequence[Puzzle], learning: Learning, theme: Mistake | None) -> Puzzle:
    """A missed puzzle whose time has come, or else a new one at the player's level.

    Without a `theme`, the new one is of the theme in which the player has the fewest points.
    """
    missed, solved = learning.missed, set(learning.solved.split())
    due = {key for key in missed if learning.tried - missed[key] >= COMES_BACK_AFTER}
    wanted = theme or min(Mistake, key=lambda kind: learning.points.get(kind.value, 0))
    level = level_in(learning, wanted)

    def unsuitability(puzzle: Puzzle) -> tuple[float, ...]:
        key, other_theme = _key(puzzle), puzzle.theme != wanted.value
        comes_back = key in due and not (theme and other_theme)
        is_known = key in solved or key in missed
        return not comes_back, other_theme, is_known, abs(puzzle.level - level), random.random()

    return min(puzzles, key=unsuitability)


def record_try(profile: Profile, puzzle: Puzzle, solved: bool) -> None:
    learning, key = profile.learning, _key(puzzle)
    points = learning.points.get(puzzle.theme, 0) + (1 if solved else -POINTS_FOR_A_MISS)
    learning.points[puzzle.theme] = max(0, min(points, len(LEVELS) * POINTS_A_LEVEL - 1))
    learning.tried += 1
    if not solved:
        learning.missed[key] = learning.tried
        return
    learning.missed.pop(key, None)
    if key not in learning.solved.split():
        learning.solved = f"{learning.solved} {key}".strip()


def _key(puzzle: Puzzle) -> str:
    """A checksum of the position, which stays the same when the file is made anew."""
    return f"{zlib.crc32(f'{puzzle.deal} {puzzle.moves}'.encode()):08x}"
