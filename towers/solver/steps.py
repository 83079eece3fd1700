"""The game as the searches play it: each step *lifts* a whole run off its place.

The run *lands* on its next higher card, or is *parked* in the depots. Then every card that can goes
to its suit stack, or from a depot onto its next higher card, which never loses a win (see
docs/solver.md). A run's *head* is its highest card, and a *crown* is the head of a King's run at
the bottom of a spot. position.py explains these and the sets `heads`, `tops` and `held`.
"""

from towers.rules.board import Board
from towers.solver.position import (
    CARDS,
    CROWNS,
    EACH_CROWN,
    KINGS,
    LOWER,
    SUIT,
    Position,
    each,
    fitting,
    has_empty_spot,
    heads_of,
    no_longer_than,
    run_of,
)

RunStep = tuple[int, Position]
"""The head that moves, and the position after it."""


class StepFinder:
    """Finds the steps of any position that can follow from `board`, with `depots` to use."""

    def __init__(self, board: Board, depots: int) -> None:
        self.depots = depots
        self.spots = [heads_of(spot) for spot in board.spots]
        """The heads that each spot starts with, bottom first."""
        self.under = dict.fromkeys(EACH_CROWN, 0)
        """For each head, the head that it covers, or 0 at the bottom of a spot."""
        self.blockers = 0
        """The heads that lie over a lower card of their own suit, and so have to be lifted."""
        for spot in self.spots:
            below = covered = 0
            for head in spot:
                self.under[head] = below
                if covered & LOWER[head]:
                    self.blockers |= head
                below = head
                covered |= head

    def steps(self, position: Position) -> list[RunStep]:
        """Every step from `position`, whether or not the game can still be won."""
        heads, tops, held = position
        free = self.depots - held.bit_count()
        up_to = no_longer_than(heads)
        # A run that lands needs a depot for each card but its head.
        movable = tops & up_to[free + 1]
        steps = self.king_steps(position, movable)
        movable &= CARDS ^ KINGS if has_empty_spot(tops) else CARDS
        landing = movable & fitting(heads, tops)
        parking = (movable ^ landing) & up_to[free]
        steps += [(head, self.lift(heads, tops, held, head)) for head in each(landing)]
        steps += [(head, self.park(position, head)) for head in each(parking)]
        return steps

    def king_steps(self, position: Position, movable: int) -> list[RunStep]:
        """Each way for a King to take an empty spot, or else to leave its spot to another."""
        heads, tops, held = position
        kings = (movable | held) & KINGS  # The Kings that could take an empty spot.
        if not kings:
            return []
        if not has_empty_spot(tops):
            return [(crown, self.park(position, crown)) for crown in each(movable & CROWNS)]
        return [(king >> 1, self.crown(position, king)) for king in each(kings & held)] + [
            (king, self.lift(heads | king >> 1, tops | king >> 1, held, king))
            for king in each(kings & tops)
        ]

    def crown(self, position: Position, king: int) -> Position:
        """Give an empty spot to a King in the depots, and to the cards there that follow it."""
        heads, tops, held = position
        crown = king >> 1
        return heads | crown, tops | crown, held & ~run_of(heads, crown)

    def park(self, position: Position, head: int) -> Position:
        """Put the run of `head` into the depots."""
        heads, tops, held = position
        return self.lift(heads, tops, held | run_of(heads, head), head)

    def lift(self, heads: int, tops: int, held: int, leaving: int) -> Position:
        """Take away the head `leaving`, and after it each run that can go to its suit stack."""
        while leaving:
            head = leaving & -leaving
            uncovered = self.under[head]
            leaving ^= head
            heads ^= head
            tops ^= head | uncovered
            # The suit's lowest head has left, so its suit stack rises to the next.
            if not heads & LOWER[head]:
                if higher := heads & SUIT[head]:
                    next_head = 1 << (higher.bit_length() - 1)
                    held &= ~LOWER[next_head]
                    leaving |= next_head & tops
                else:
                    held &= ~SUIT[head]
            if uncovered:
                if lower := heads & LOWER[uncovered]:
                    held &= ~((lower & -lower) - uncovered)
                else:
                    leaving |= uncovered
        return heads, tops, held
