"""The goal of a task that is set just before a losing move, the *trap*.

Winning the whole game would take too long, so the goal is the first card that a short win plays to
its suit stack and that the trap *strands*: after the trap, no line of play gets that card there.
"""

from typing import NamedTuple

from towers.errors import BadArgument, CancelCheck
from towers.rules.board import STACK, Board, Move
from towers.rules.cards import Card
from towers.solver.par import short_line
from towers.solver.reasons import Reachable
from towers.solver.verdict import is_winnable


class Goal(NamedTuple):
    card: Card | None
    """The card to get to its suit stack. None if the trap strands no one card: then, the win."""
    line: list[Move]
    """A way there that keeps the win. It lists every move, and ends with that of `card`."""


def goal_for(before: Board, trap: Move, cancelled: CancelCheck = None) -> Goal:
    """Raises BadArgument unless `before` can be won, and `trap` loses it."""
    after = before.play(trap)
    win = short_line(before, cancelled=cancelled)
    if win is None or is_winnable(after, cancelled=cancelled):
        raise BadArgument(f"{trap} is not a move that loses the game")
    stranded = Reachable(after, cancelled).stuck
    board = before
    for count, move in enumerate(win, start=1):
        card = board.top(move[0])
        if move[1] == STACK and card in stranded:
            return Goal(card, win[:count])
        board = board.play(move)
    return Goal(None, win)
