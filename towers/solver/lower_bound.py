"""A lower bound on the moves that a win still takes, besides those to the suit stacks.

It is Paul and Helmert's. A *blocker*, a run over a lower card of its own suit, has to move. Two
other runs are *rivals* in a *deadlock* if each covers a lower card of the other's suit: neither can
go up first, so one has to move. Sets of cards are bits (see position.py), and a run is known by its
*head*, its highest card.
"""

from towers.solver.position import BIT_COUNT, CARDS, LOWER, each, with_followers
from towers.solver.steps import StepFinder


class LowerBound:
    """Computes the bound as `moves_for(*obstacles(heads), held)`, so `obstacles` can be cached."""

    def __init__(self, model: StepFinder) -> None:
        self._blockers = model.blockers
        covered = {
            head: sum(spot[:depth])
            for spot in model.spots
            for depth, head in enumerate(spot)
            if not head & model.blockers
        }
        self._rivals = {
            head: sum(
                other
                for other in covered
                if covered[head] & LOWER[other] and covered[other] & LOWER[head]
            )
            for head in covered
        }
        """For each head that is no blocker, the others with which it is in a deadlock."""
        self._with_rivals = sum(head for head, rivals in self._rivals.items() if rivals)
        self._still_locked: dict[int, int] = {}
        self._known_to_unlock = {0: 0}

    def obstacles(self, heads: int) -> tuple[int, int]:
        """The blockers' cards, and the cards in deadlocks with their heads packed above them."""
        suspects = heads & self._with_rivals
        locked = self._still_locked.get(suspects)
        if locked is None:
            locked = sum(head for head in each(suspects) if self._rivals[head] & suspects)
            self._still_locked[suspects] = locked
        followers = CARDS & ~heads
        deadlocked = with_followers(locked, followers) | locked << BIT_COUNT
        return with_followers(heads & self._blockers, followers), deadlocked

    def moves_for(self, blocking: int, deadlocked: int, held: int) -> int:
        """The bound. The cards in `held` are in the depots already, and cost no further move."""
        in_spots = ~held
        return (blocking & in_spots).bit_count() + self._to_unlock(deadlocked & in_spots)

    def _to_unlock(self, deadlocked: int) -> int:
        """The fewest cards to move so that no two runs are left in a deadlock."""
        moves = self._known_to_unlock.get(deadlocked)
        if moves is None:  # Either one run moves, or all its rivals do.
            heads = deadlocked >> BIT_COUNT
            followers = deadlocked & CARDS ^ heads
            head = heads & -heads
            rivals = heads & self._rivals[head]
            own = with_followers(head, followers)
            rest = deadlocked ^ own ^ head << BIT_COUNT
            if rivals:
                theirs = with_followers(rivals, followers)
                moves = min(
                    own.bit_count() + self._to_unlock(rest),
                    theirs.bit_count() + self._to_unlock(rest ^ theirs ^ rivals << BIT_COUNT),
                )
            else:
                moves = self._to_unlock(rest)
            self._known_to_unlock[deadlocked] = moves
        return moves
