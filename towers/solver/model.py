"""The game as the search plays it: each step lifts a whole run off its place.

After each step, every card that can goes to its suit stack, or from a depot onto its next higher
card. docs/solver.md shows that no win is lost by this, nor by the steps that are left out.
`bits & -bits` is the lowest bit of a set, which within a suit is its highest card.
"""

from collections.abc import Container

from towers.rules.board import Board
from towers.solver.bits import CARDS, CROWNS, KINGS, LOWER, SUIT, Position, heads_of, run_of

Step = tuple[int, Position]
"""The head that moves, and the position after it."""

_EACH_CROWN = tuple(bit for bit in SUIT if bit & CROWNS)


class Model:
    """What stays the same throughout one search: the limit, and which run lies on which."""

    def __init__(self, board: Board, depots: int) -> None:
        if not 0 <= depots <= 4:
            raise ValueError(f"depots must be from 0 to 4, not {depots}")
        self.depots = depots
        self.under = dict.fromkeys(_EACH_CROWN, 0)
        """For each head, the head that it covers, or 0 at the bottom of a spot."""
        self.blockers = 0
        """The heads that lie over a lower card of their own suit, and so have to be lifted."""
        for spot in board.spots:
            below = covered = 0
            for head in heads_of(spot):
                self.under[head] = below
                if covered & LOWER[head]:
                    self.blockers |= head
                below = head
                covered |= head

    def trouble(self, position: Position) -> int:
        """A guess at the work that is left. It orders the search, and decides nothing."""
        heads, tops, held = position
        blockers = heads & self.blockers
        long_blockers = blockers ^ (blockers & (heads >> 1 | heads >> 2))
        spots_without_king = tops & CARDS
        return (
            (heads & CARDS).bit_count()
            + blockers.bit_count()
            + 2 * spots_without_king.bit_count()
            + 3 * (long_blockers | held).bit_count()
        )

    def steps(self, position: Position, seen: Container[int]) -> list[Step]:
        """The steps worth trying. Most that lead to heads in `seen` are left out, for speed."""
        heads, tops, held = position
        free = self.depots - held.bit_count()
        # Of the heads, up_to[n] has those whose run is at most n cards long.
        single = heads >> 1
        up_to_2 = single | single >> 1
        up_to_4 = up_to_2 | up_to_2 >> 2
        up_to = 0, single, up_to_2, up_to_2 | up_to_2 >> 1, up_to_4, up_to_4 | up_to_4 >> 1
        stuck = heads ^ (heads & up_to[5])
        if stuck & self.blockers:
            return []

        steps = []
        movable = tops & up_to[free + 1]
        if kings := (movable | held) & KINGS:
            if tops.bit_count() < 10:
                steps = self._kings_arrive(position, kings)
                if held & KINGS:  # Any other step can wait, and then has more room.
                    return steps
                movable ^= kings
            elif movable & CROWNS:
                steps = self._kings_leave(position, movable)
        movable &= CARDS

        # The carry from each top runs through its followers, and stops at the head that fits there.
        followers = (heads | CARDS) ^ heads
        fits = followers + (tops << 1)
        landing = movable & fits
        parking = (movable ^ landing) & up_to[free]
        if harmless := landing and landing & (followers + ((stuck & tops) << 1)):
            head = harmless & -harmless
            return [(head, self._lift(heads, tops, held, head))]

        while landing:
            head = landing & -landing
            landing ^= head
            if heads ^ head not in seen:
                steps.append((head, self._lift(heads, tops, held, head)))
        while parking:
            head = parking & -parking
            parking ^= head
            others = heads ^ head
            if others in seen:
                continue
            lower = heads & LOWER[head]
            parked = held | (lower & -lower) - head
            uncovered = self.under[head] & CARDS
            if uncovered and not head & up_to[free - 1] and (lower := others & LOWER[uncovered]):
                # Only a card that moves or takes a card at once is worth the last depot.
                next_head = lower & -lower
                can_move = (uncovered & (fits | KINGS) | next_head & tops) & single
                if not can_move and not parked & (next_head - uncovered):
                    continue
            steps.append((head, self._lift(heads, tops, parked, head)))
        return steps

    def _kings_arrive(self, position: Position, kings: int) -> list[Step]:
        """Each King that can take an empty spot, from another spot or from the depots."""
        heads, tops, held = position
        steps = []
        for crown in _EACH_CROWN:
            king = crown << 1
            if king & held:
                steps.append((crown, (heads | crown, tops | crown, held & ~run_of(heads, crown))))
            elif king & kings:
                steps.append((king, self._lift(heads | crown, tops | crown, held, king)))
        return steps

    def _kings_leave(self, position: Position, movable: int) -> list[Step]:
        """Each King that can go to the depots, to give its spot to another."""
        heads, tops, held = position
        return [
            (crown, self._lift(heads, tops, held | run_of(heads, crown), crown))
            for crown in _EACH_CROWN
            if crown & movable
        ]

    def _lift(self, heads: int, tops: int, held: int, leaving: int) -> Position:
        """Take away the head `leaving`, and after it each run that can go to its suit stack."""
        while leaving:
            head = leaving & -leaving
            uncovered = self.under[head]
            leaving ^= head
            heads ^= head
            tops ^= head | uncovered
            if not heads & LOWER[head]:  # Its suit stack rises up to the next head.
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
