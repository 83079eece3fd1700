"""A position as three sets of cards, each held in the bits of an integer.

A *run* is cards of one suit that lie on one another in falling order, and its *head* is its highest
card. Each suit has 14 bits, from low to high: a *crown*, then the King down to the Ace. So a run is
its head's bit and those above it, up to the next head. The crown is an imagined card under a King
at the bottom of a spot, and counts as the head of that run.

`bits & -bits` is the lowest bit of a set, which within a suit is its highest card. An addition
follows all runs at once, since its carry ripples through each row of ones.
"""

from collections.abc import Iterator

from towers.rules.board import SPOTS, Board
from towers.rules.cards import DECK, KING, Card, rank_of, suit_of

Position = tuple[int, int, int]
"""`heads`: the heads in the spots. `tops`: those of uncovered runs. `held`: the depots' cards.

Within one search the heads alone tell positions apart. With no head left, the game is won.
"""

BIT = tuple(1 << (14 * suit_of(card) + 14 - rank_of(card)) for card in DECK)
BIT_COUNT = 56
_SPOT_COUNT = len(SPOTS)
CARDS = sum(BIT)
KINGS = sum(BIT[card] for card in DECK if rank_of(card) == KING)
CROWNS = KINGS >> 1
EACH_CROWN = tuple(1 << 14 * suit for suit in range(4))
CARD = {BIT[card]: card for card in DECK} | {BIT[king] >> 1: king for king in DECK[48:]}
"""For each bit, its card. A crown stands for its King."""

SUITS = tuple(0x3FFF * crown for crown in EACH_CROWN)
SUIT = {1 << index: 0x3FFF << (index - index % 14) for index in range(BIT_COUNT)}
"""For each bit, all bits of its suit."""
LOWER = {bit: suit & -(bit << 1) for bit, suit in SUIT.items()}
"""For each bit, the lower cards of its suit."""


def each(bits: int) -> Iterator[int]:
    """The members of a set, each suit's from its highest card down."""
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit


def heads_of(spot: tuple[Card, ...]) -> list[int]:
    """The heads of a spot's runs, bottom first."""
    heads, below = [], 0
    for card in spot:
        if BIT[card] != below << 1:
            heads.append(BIT[card])
        below = BIT[card]
    if heads and heads[0] & KINGS:
        heads[0] >>= 1
    return heads


def run_of(heads: int, head: int) -> int:
    """The cards from `head` down to the next head of its suit, which must exist."""
    lower = heads & LOWER[head]
    return ((lower & -lower) - head) & CARDS


def with_followers(heads: int, followers: int) -> int:
    """`heads`, with those of `followers` that continue them without a gap."""
    # The carry from each head clears the cards that follow it.
    return heads | followers & ~(followers + (heads << 1))


def held_on(board: Board) -> int:
    """The cards in the depots. Unlike in a Position, those that continue a run are included."""
    return sum(BIT[card] for card in board.depots if card is not None)


def position_of(board: Board) -> Position:
    """The position of a board on which no card can go to a suit stack."""
    spots = [heads_of(spot) for spot in board.spots if spot]
    heads = sum(map(sum, spots))
    tops = sum(spot[-1] for spot in spots)
    # A depot's card that continues an uncovered run counts as lying on it. The carry clears those.
    return heads, tops, held_on(board) & ((CARDS & ~heads) + (tops << 1))


def no_longer_than(heads: int) -> tuple[int, ...]:
    """For n from 0 to 5, a set that holds a head if its run has at most n cards.

    A run is short if the next head follows soon. A crown counts as a card here. The last run of a
    suit is in no set, since it never moves: once it is on top, it goes to its suit stack.
    """
    one = heads >> 1
    two = one | one >> 1
    four = two | two >> 2
    return 0, one, two, two | two >> 1, four, four | four >> 1


def fitting(heads: int, tops: int) -> int:
    """A set that holds a head if its next higher card ends the run of one of `tops`."""
    # The carry from each top runs through the cards that follow it, and stops at the next head.
    return ((heads | CARDS) ^ heads) + (tops << 1)


def has_empty_spot(tops: int) -> bool:
    return tops.bit_count() < _SPOT_COUNT
