"""Digs: several moves of whole runs that the searches take as one, so there are fewer to try.

To *lift* a run is to move it off its place: it *lands* on its next higher card, or is *parked* in
the depots. A lift is *quiet* if it parks a run or lands a single card, and lets no other card move
by itself. It can be put off until another lift needs it (docs/solver.md has the argument). So a
*dig* is any number of quiet lifts, and then the lift that they were made for.

A run's *head* is its highest card, and a *crown* is the head of a King's run at the bottom of a
spot. position.py explains these and the sets `heads`, `tops` and `held`.
"""

from towers.rules.board import Board
from towers.solver.position import (
    CARDS,
    CROWNS,
    KINGS,
    LOWER,
    Position,
    each,
    fitting,
    has_empty_spot,
    no_longer_than,
    run_of,
)
from towers.solver.steps import StepFinder

Dig = tuple[tuple[int, ...], int, Position]
"""The heads that are lifted, in order; the *pinned* cards; and the position after it.

Pinned are the cards that cannot be anywhere but in the depots when the last head leaves its place.
"""

_ROYAL = KINGS | CROWNS


class DigFinder(StepFinder):
    """Finds the digs of any position that can follow from `board`, with `depots` to use."""

    def __init__(self, board: Board, depots: int) -> None:
        super().__init__(board, depots)
        self._spot: dict[int, int] = {}
        """For each head, all heads that its spot starts with, except a crown."""
        self._in_the_way: dict[int, int] = {}
        """For each head, the heads that lie over it, except any that could land on one of those."""
        for heads in self.spots:
            spot = above = sum(heads)
            for head in heads:
                above ^= head
                self._spot[head] = spot & CARDS
                self._in_the_way[head] = above & ~(above << 1)

    def digs(self, position: Position, any_win: bool) -> list[Dig]:
        """The digs worth trying.

        If there is a win, one of them starts a shortest win, or with `any_win` just some win.
        """
        heads, tops, held = position
        up_to = no_longer_than(heads)
        stuck = heads & ~up_to[self.depots + 1]  # Runs too long to move, even with empty depots.
        if stuck & self.blockers:  # One covers a lower card of its suit, so the game is lost.
            return []
        room = self.depots - held.bit_count()
        fits = fitting(heads, tops)
        movable = tops & up_to[room + 1]  # A run that lands needs no depot for its head.
        liftable = movable & (fits | up_to[room]) & CARDS
        found: list[Dig] = []

        if kings := (movable | held) & KINGS:  # The Kings that could take an empty spot.
            if not has_empty_spot(tops):
                if movable & CROWNS:
                    found = [self._king_leaves(position, crown) for crown in each(movable & CROWNS)]
            # Try only Kings: other lifts have more room after one leaves a depot.
            elif held & KINGS:
                found = [self._king_claims_spot(position, king) for king in each(held & KINGS)]
                liftable = kings & tops
            else:
                liftable |= kings
        # Landing on a run that can never move anyway loses no win, so nothing else is tried.
        if any_win and stuck & tops and (harmless := liftable & fitting(heads, stuck & tops)):
            head = harmless & -harmless
            followers = run_of(heads, head) ^ head
            return [((head,), held | followers, self.lift(heads, tops, held, head))]

        while liftable:
            head = liftable & -liftable
            liftable ^= head
            self._dig(found, (), heads, tops, held, room, fits, head, 0)
        return found

    def _dig(
        self,
        found: list[Dig],
        lifts: tuple[int, ...],
        heads: int,
        tops: int,
        held: int,
        room: int,
        fits: int,
        head: int,
        goal: int,
    ) -> None:
        """Lift run after run from `head` down, and add to `found` the first lift that is not quiet.

        Each quiet lift makes a place for another head, or two. That head is then the `goal` of a
        dig in its own spot, which counts only if all lifts above the goal are quiet.

        `lifts` are those made so far, `room` is the number of depots left, and `fits` holds the
        heads that have a place. Most of the solver's time is spent here, so it is one loop.
        """
        lower = heads & LOWER[head]
        next_head = lower & -lower
        while True:
            run = next_head - head
            length = run.bit_count()
            # The run lands. The cards on its head go by way of the depots.
            if lands := head & fits:
                if length > room + 1:
                    return
                pinned = held | run ^ head
                quiet = length == 1 and head != goal
            elif head & KINGS and has_empty_spot(tops):  # A King's run lands on an empty spot.
                if length > room + 1:
                    return
                pinned = held | run ^ head
                quiet = False
                heads |= head >> 1
                tops |= head >> 1
            else:  # The whole run is parked.
                if length > room:
                    return
                room -= length
                pinned = held = held | run
                quiet = True
                fits &= ~next_head

            lifts += (head,)
            uncovered = self.under[head]
            lower = uncovered and (heads ^ head) & LOWER[uncovered]
            if not lower:  # The spot is empty, or its new top goes to its suit stack.
                if not goal or head == goal:
                    found.append((lifts, pinned, self.lift(heads, tops, held, head)))
                return

            heads ^= head
            tops ^= head | uncovered
            next_to_uncovered = lower & -lower
            coming_down = held & (next_to_uncovered - uncovered)
            if (
                not quiet
                or coming_down
                or (uncovered & _ROYAL and _kings_could_swap(heads, tops, room, uncovered))
            ):
                if not goal or head == goal:
                    found.append((lifts, pinned, (heads, tops, held ^ coming_down)))
                return

            fits |= next_to_uncovered
            # A dig may go on in the spot of a head that this lift has made a place for.
            if not goal:
                for other in (next_to_uncovered, next_head) if lands else (next_to_uncovered,):
                    to_park = self._in_the_way[other] & heads
                    if not to_park or (to_park & ~fits).bit_count() <= room:
                        top = tops & self._spot[other]
                        if top and top != uncovered:  # That head lies in another spot.
                            self._dig(found, lifts, heads, tops, held, room, fits, top, other)
            if uncovered & CROWNS:  # A King leaves its spot only in a dig of its own.
                return
            head, next_head = uncovered, next_to_uncovered

    def _king_leaves(self, position: Position, crown: int) -> Dig:
        after = self.park(position, crown)
        return (crown,), after[2], after

    def _king_claims_spot(self, position: Position, king: int) -> Dig:
        return (), position[2], self.crown(position, king)


def _kings_could_swap(heads: int, tops: int, room: int, uncovered: int) -> bool:
    """Whether uncovering a King or a crown may let one King give its spot to another."""
    crowns = uncovered & CROWNS or tops & CROWNS
    return bool(crowns and not has_empty_spot(tops) and crowns & no_longer_than(heads)[room + 1])
