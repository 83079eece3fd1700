"""Which move lost a game, and what kind of mistake it was."""

from collections.abc import Sequence
from enum import Enum

from towers.errors import CancelCheck
from towers.rules.board import SPOTS, Board, Move
from towers.rules.cards import KING, rank_of
from towers.solver.judge import Judge
from towers.solver.reasons import Reachable


class Mistake(Enum):
    """The kinds in the order in which they are taught: the rule that wins the most games first.

    docs/learning.md has the figures. The values are stored and printed, so they never change.
    """

    PARKED_TOO_SOON = "parked_too_soon"
    """The move parks a card that can come down again, but its depot is needed first."""
    RUN_TOO_LONG = "run_too_long"
    """It builds on a run that still has to move."""
    NO_WAY_DOWN = "no_way_down"
    """It parks a card that can never leave the depots again."""
    WRONG_KING = "wrong_king"
    """It gives an empty spot to a King."""


def find_losing_move(
    start: Board, moves: Sequence[Move], cancelled: CancelCheck = None
) -> int | None:
    """The index of the move that loses, or None if none does or the start is lost already."""
    return Judge(start, cancelled).losing_move(moves)


def kind_of_mistake(before: Board, move: Move, cancelled: CancelCheck = None) -> Mistake:
    """The kind of a losing move. Parking a card that fits on a spot counts as putting it there."""
    after, card = before.play(move), before.pile(move[0])[-1]
    if any(before.takes(spot, card) for spot in SPOTS):
        return Mistake.WRONG_KING if rank_of(card) == KING else Mistake.RUN_TOO_LONG
    if card in Reachable(after, cancelled).parked:
        return Mistake.NO_WAY_DOWN
    return Mistake.PARKED_TOO_SOON
