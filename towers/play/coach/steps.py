"""A move as a player thinks of it: which card, and what kind of thing is done with it."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from towers.play.remark import Face, Remark
from towers.rules.board import DEPOTS, SOURCES, STACK, Board, Move, Place, place_words
from towers.rules.cards import DECK, KING, Card, next_higher, rank_of


class Act(Enum):
    PLAY_UP = auto()
    """To its suit stack."""
    PARK = auto()
    """From a spot to a depot."""
    BUILD = auto()
    """From a spot onto its next higher card."""
    SEAT_KING = auto()
    """From a spot to an empty spot."""
    BRING_DOWN = auto()
    """From a depot onto its next higher card."""
    BRING_KING_DOWN = auto()
    """From a depot to an empty spot."""
    HOP = auto()
    """From one depot to another."""


class Wording(NamedTuple):
    """One act in the three forms that sentences need."""

    do: str
    doing: str
    did: str


_WORDINGS = {
    Act.PLAY_UP: Wording(
        "play the {card} to its suit stack",
        "playing the {card} to its suit stack",
        "played the {card} to its suit stack",
    ),
    Act.PARK: Wording("park the {card}", "parking the {card}", "parked the {card}"),
    Act.BUILD: Wording(
        "put the {card} on the {onto}",
        "putting the {card} on the {onto}",
        "put the {card} on the {onto}",
    ),
    Act.SEAT_KING: Wording(
        "move the {card} to {place}", "moving the {card} to {place}", "moved the {card} to {place}"
    ),
    Act.BRING_DOWN: Wording(
        "bring the {card} down on the {onto}",
        "bringing the {card} down on the {onto}",
        "brought the {card} down on the {onto}",
    ),
    Act.BRING_KING_DOWN: Wording(
        "bring the {card} down to {place}",
        "bringing the {card} down to {place}",
        "brought the {card} down to {place}",
    ),
}
_WORDINGS[Act.HOP] = _WORDINGS[Act.SEAT_KING]


class Step(NamedTuple):
    """A legal move, with the board that it is made on."""

    board: Board
    move: Move

    @property
    def source(self) -> Place:
        return self.move[0]

    @property
    def target(self) -> Place:
        return self.move[1]

    @property
    def card(self) -> Card:
        return self.board.pile(self.source)[-1]

    @property
    def onto(self) -> Card | None:
        """The card of a spot that it lands on."""
        return None if self.target == STACK else self.board.top(self.target)

    @property
    def uncovers(self) -> tuple[Card, ...]:
        """What it leaves in its spot, bottom first."""
        return self.board.pile(self.source)[:-1]

    @property
    def act(self) -> Act:
        from_depot = self.source in DEPOTS
        if self.target == STACK:
            return Act.PLAY_UP
        if self.target in DEPOTS:
            return Act.HOP if from_depot else Act.PARK
        if self.onto is None:
            return Act.BRING_KING_DOWN if from_depot else Act.SEAT_KING
        return Act.BRING_DOWN if from_depot else Act.BUILD

    @property
    def commits(self) -> bool:
        """Whether it lifts a card off a place that it cannot return to. No other move can lose."""
        if self.source in DEPOTS or self.target == STACK:
            return False
        if not self.uncovers:
            return rank_of(self.card) != KING
        return self.uncovers[-1] != next_higher(self.card)

    @property
    def choice(self) -> tuple[Card, Act]:
        """The same for moves that differ only in which empty place they take."""
        return self.card, self.act

    @property
    def words(self) -> Wording:
        names = {
            "card": symbol(self.card),
            "onto": "" if self.onto is None else symbol(self.onto),
            "place": place_words(self.target),
        }
        return Wording(*(form.format_map(names) for form in _WORDINGS[self.act]))


def steps_of(board: Board, moves: Iterable[Move]) -> list[Step]:
    """Raises IllegalMove if `moves` cannot be played from `board`."""
    steps = []
    for move in moves:
        steps.append(Step(board, move))
        board = board.play(move)
    return steps


def symbol(card: Card) -> str:
    return str(Face(card))


def compose(*sentences: str, also: Iterable[Card] = (), stuck: Card | None = None) -> Remark:
    """The remark of these English sentences, with the cards and places that they name."""
    text = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences if sentence)
    cards = sorted((c for c in DECK if symbol(c) in text), key=lambda c: text.index(symbol(c)))
    places = [place for place in SOURCES if re.search(rf"\b{place_words(place)}\b", text)]
    return Remark(text, tuple(dict.fromkeys([*cards, *also])), tuple(places), stuck)


def the(*cards: Card) -> str:
    """Such as "the 6♣", "the 6♣ and 9♦" or "the 6♣, 9♦ and K♠"."""
    *first, last = map(symbol, cards)
    return f"the {', '.join(first)} and {last}" if first else f"the {last}"


def count(number: int, thing: str) -> str:
    """Such as "1 empty depot" or "3 empty depots"."""
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
