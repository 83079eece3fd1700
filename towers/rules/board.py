"""A position, and the rules for moving one card."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from towers.errors import BadArgument, TowersError, excerpt
from towers.rules.cards import (
    DECK,
    KING,
    RANKS,
    SUITS,
    Card,
    card_name,
    card_words,
    make_card,
    next_higher,
    rank_of,
    suit_of,
)

Place = str
"""One character of SPOTS or DEPOTS, or STACK."""
Move = str
"""The place that a card leaves and the place that it goes to, such as "3a"."""

SPOTS = "1234567890"
DEPOTS = "abcd"
STACK = "h"
SOURCES = SPOTS + DEPOTS
TARGETS = STACK + SPOTS + DEPOTS
"""The places that a card can go to, in the order in which a click tries them."""
_EACH_SOURCE, _EACH_TARGET = tuple(SOURCES), tuple(TARGETS)


class IllegalMove(TowersError):
    """A move that the rules do not allow."""


class Board(NamedTuple):
    """An immutable position."""

    spots: tuple[tuple[Card, ...], ...]
    """Ten spots, each with its bottom card first."""
    depots: tuple[Card | None, ...]
    stacks: tuple[int, ...] = (0, 0, 0, 0)
    """The top rank of each suit stack, in the order of SUITS."""

    def __str__(self) -> str:
        """The board in Freecell Solver's format, which `show` prints."""
        stacks = (f"{suit}-{('0' + RANKS)[self.stacks[SUITS.index(suit)]]}" for suit in "HCDS")
        depots = ("-" if card is None else card_name(card) for card in self.depots)
        lines = [["Foundations:", *stacks], ["Freecells:", *depots]]
        lines += [[":", *map(card_name, spot)] for spot in self.spots]
        return "".join(" ".join(line) + "\n" for line in lines)

    @property
    def won(self) -> bool:
        return sum(self.stacks) == 52

    def pile(self, place: Place) -> tuple[Card, ...]:
        """The cards of a spot or a depot, bottom first."""
        if place in SPOTS:
            return self.spots[SPOTS.index(place)]
        card = self.depots[DEPOTS.index(place)]
        return () if card is None else (card,)

    def top(self, place: Place) -> Card | None:
        pile = self.pile(place)
        return pile[-1] if pile else None

    def stacked(self, suit: int) -> list[Card]:
        """The cards of one suit stack, Ace first."""
        return [make_card(rank, suit) for rank in range(1, self.stacks[suit] + 1)]

    def place_of(self, card: Card) -> Place:
        return next((place for place in SOURCES if card in self.pile(place)), STACK)

    def takes(self, place: Place, card: Card) -> bool:
        if place == STACK:
            return self.stacks[suit_of(card)] == rank_of(card) - 1
        top = self.top(place)
        if top is None:
            return place in DEPOTS or rank_of(card) == KING
        return place in SPOTS and top == next_higher(card)

    def allows(self, move: Move) -> bool:
        """Whether `move`, which may be anything, is a legal move, such as "1a" or ("1", "a")."""
        if not isinstance(move, (str, Sequence)) or len(move) != 2:
            return False
        if move[0] not in _EACH_SOURCE or move[1] not in _EACH_TARGET:
            return False
        card = self.top(move[0])
        return card is not None and self.takes(move[1], card)

    def play(self, move: Move) -> Board:
        if not self.allows(move):
            raise IllegalMove(f"{excerpt(move)} is not a legal move")
        source, target = move[0], move[1]
        card = self.pile(source)[-1]
        spots, depots, stacks = list(self.spots), list(self.depots), list(self.stacks)
        if source in SPOTS:
            spots[SPOTS.index(source)] = self.pile(source)[:-1]
        else:
            depots[DEPOTS.index(source)] = None
        if target == STACK:
            stacks[suit_of(card)] += 1
        elif target in SPOTS:
            spots[SPOTS.index(target)] += (card,)
        else:
            depots[DEPOTS.index(target)] = card
        return Board(tuple(spots), tuple(depots), tuple(stacks))

    def moves(self) -> Iterator[Move]:
        """Every legal move."""
        for source in SOURCES:
            card = self.top(source)
            if card is not None:
                yield from (source + target for target in TARGETS if self.takes(target, card))


def require_whole_deck(board: Board) -> None:
    """Raise BadArgument unless `board` is a Board with each of the 52 cards once."""
    if not isinstance(board, Board):
        raise BadArgument(f"{excerpt(board)} is not a board")
    try:
        hash(board)  # Lists in place of tuples would make it mutable.
        cards = [card for place in SOURCES for card in board.pile(place)]
        cards += [card for suit in range(4) for card in board.stacked(suit)]
        sound = tuple(map(len, board)) == (10, 4, 4) and min(board.stacks) >= 0
        sound = sound and sorted(cards) == list(DECK) and {*map(type, cards)} == {int}
    except (TypeError, IndexError):
        sound = False
    if not sound:
        raise BadArgument("the board is not one whole deck in 10 spots, 4 depots and 4 suit stacks")


def place_words(place: Place) -> str:
    if place == STACK:
        return "its suit stack"
    return f"depot {place}" if place in DEPOTS else f"spot {SPOTS.index(place) + 1}"


def move_words(board: Board, move: Move) -> str:
    """A legal move spelled out, such as "8 of diamonds from spot 3 to depot a"."""
    card = board.pile(move[0])[-1]
    return f"{card_words(card)} from {place_words(move[0])} to {place_words(move[1])}"
