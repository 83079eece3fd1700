"""What a win costs in moves if cards stay in the depots until their room is needed.

A *drop* brings a card from a depot down onto its next higher card. It costs a move, which is wasted
if the card could have waited for its suit stack. So every card of a run that is moved counts as
entering a depot, and only the cards that are too many are dropped, in every way that they can be.

A *dig* (digs.py) is a series of such moves of runs. Its *pinned* cards must be in the depots at its
end. A *head*, the highest card of a run, is *soft* if it could have gone straight to a spot. Its
drop is free, since the final line sends it there. Once it is pinned, it is no longer soft.
"""

from functools import lru_cache

from towers.solver.digs import Dig
from towers.solver.position import CARDS, LOWER, SUIT, SUITS

DropPlan = list[tuple[Dig, int]]
"""Digs, each with the cards that come down to make room for it."""

_DropChoice = tuple[int, int, int, tuple[int, ...]]
"""The moves that drops have cost, the cards in the depots, the soft ones, and those drops."""

_FROM_KING_TO = (0, *(SUIT[bit] & ~LOWER[bit] & CARDS for bit in SUIT))
"""Each card with the higher ones of its suit, indexed by the `bit_length()` of its bit."""


@lru_cache(maxsize=4096)
def ways_to_drop(loose: int, count: int) -> tuple[int, ...]:
    """Each set of `count` cards of `loose` that can come down: none before its next higher card."""
    if count <= 0:
        return (0,)
    if loose.bit_count() <= count:
        return (loose,) if loose.bit_count() == count else ()
    highest = loose & -loose
    with_it = [highest | rest for rest in ways_to_drop(loose ^ highest, count - 1)]
    # If the highest stays, so must the cards that would lie on it. The carry clears them.
    return (*with_it, *ways_to_drop(loose & (loose + highest), count))


def still_waiting(heads: int) -> int:
    """The cards that cannot go from a depot to their suit stack, as a lower one is still a head."""
    clubs, diamonds, hearts, spades = SUITS
    return (
        _FROM_KING_TO[(heads & clubs).bit_length()]
        | _FROM_KING_TO[(heads & diamonds).bit_length()]
        | _FROM_KING_TO[(heads & hearts).bit_length()]
        | _FROM_KING_TO[(heads & spades).bit_length()]
    )


def with_drops(path: list[Dig], held: int, depots: int, tries: int | None) -> DropPlan:
    """Choose the drops that make room for each dig of `path`. The depots start with `held`.

    After each dig only the cheapest `tries` choices are kept. None keeps all, and so finds the
    best.
    """
    ways: list[_DropChoice] = [(0, held, 0, ())]
    for (lifts, pinned, after), again in zip(path, _pinned_later(path), strict=True):
        lifted, staying = sum(lifts) & CARDS, still_waiting(after[0])
        onward = []
        for moves, held, soft, drops in ways:
            entering = held | pinned | lifted
            soft_now = (soft | lifted) & ~pinned
            for dropped in ways_to_drop(entering ^ pinned, entering.bit_count() - depots):
                kept = (entering ^ dropped) & staying
                cost = (dropped & ~soft_now).bit_count() + (dropped & again).bit_count()
                onward.append((moves + cost, kept, kept & soft_now, (*drops, dropped)))
        cheapest: dict[tuple[int, int], _DropChoice] = {}
        for way in sorted(onward)[:tries]:
            cheapest.setdefault(way[1:3], way)
        ways = list(cheapest.values())
    return list(zip(path, ways[0][3], strict=True))


def _pinned_later(path: list[Dig]) -> list[int]:
    """For each dig, the cards that would have to go back into a depot if they came down."""
    cards, backwards = 0, []
    for _, pinned, _ in reversed(path):
        backwards.append(cards)
        cards |= pinned
    return backwards[::-1]
