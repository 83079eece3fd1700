"""A move as a player thinks of it: which card, and what kind of thing is done with it."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from towers.play.remark import Face, Label
from towers.rules.board import DEPOTS, STACK, Board, Move, Place
from towers.rules.cards import KING, Card, next_higher, rank_of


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
    def fields(self) -> dict[str, Any]:
        """For a sentence about it: `card`, and `onto` or else the `place` that it goes to."""
        if self.onto is not None:
            return {"card": Face(self.card), "onto": Face(self.onto)}
        if self.act in (Act.PLAY_UP, Act.PARK):
            return {"card": Face(self.card)}
        return {"card": Face(self.card), "place": Label(self.target)}


def steps_of(board: Board, moves: Iterable[Move]) -> list[Step]:
    """Raises IllegalMove if `moves` cannot be played from `board`."""
    steps = []
    for move in moves:
        steps.append(Step(board, move))
        board = board.play(move)
    return steps


def cards_on(board: Board, card: Card) -> tuple[Card, ...]:
    """What lies on a card, bottom first. That is nothing, unless the card is in a spot."""
    return next((spot[spot.index(card) + 1 :] for spot in board.spots if card in spot), ())
