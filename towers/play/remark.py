"""One thing that the game says, with the cards and places that the table marks for it."""

import re
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from towers.language import ENGLISH, current_language, tr, trn
from towers.rules.board import SPOTS, Move, Place
from towers.rules.cards import DECK, RANKS, Card, card_words, rank_of, suit_of


class MoveKind(Enum):
    """What the Coach thinks of a move. `towers review --json` prints these values."""

    HINT = "hint"
    WINNABLE = "winnable"
    FOUND = "found"
    """The move keeps the game winnable, in a position where most moves would lose it."""
    LOSING = "losing"
    LOST = "lost"
    """The game was lost before this move."""


class Remark(NamedTuple):
    """One or two sentences that are true of one board."""

    text: str
    cards: tuple[Card, ...] = ()
    """The cards that it speaks of, to be marked."""
    places: tuple[Place, ...] = ()
    """The places that it names, which show their labels."""
    stuck: Card | None = None
    """In a remark about a loss, a card that can never reach its suit stack."""
    move: Move | None = None
    """The move that it is about."""
    kind: MoveKind = MoveKind.HINT
    """What the Coach thinks of `move`."""

    def then(self, other: "Remark") -> "Remark":
        """This remark, followed by the sentences of another and with its marks too."""
        return (self if self.move else other)._replace(
            text=f"{self.text} {other.text}",
            cards=tuple(dict.fromkeys(self.cards + other.cards)),
            places=tuple(dict.fromkeys(self.places + other.places)),
            stuck=other.stuck if self.stuck is None else self.stuck,
        )


class Face(NamedTuple):
    """A card as the field of a sentence. It reads as on the card itself, such as 10♥."""

    card: Card

    def __str__(self) -> str:
        return RANKS[rank_of(self.card) - 1].replace("T", "10") + "♣♦♥♠"[suit_of(self.card)]


class Label(NamedTuple):
    """A spot or a depot as the field of a sentence. It reads 1 to 10, or a to d."""

    place: Place

    def __str__(self) -> str:
        return str(SPOTS.index(self.place) + 1) if self.place in SPOTS else self.place


def say(message: str, /, also: Iterable[Card] = (), **fields: object) -> Remark:
    """Translate a sentence, and mark each field that is a Face or a Label.

    `also` marks cards that the sentence speaks of without a name, such as those of "this run".
    """
    return _marked(tr(message, **fields), also, fields.values())


def say_n(
    one: str, many: str, count: int, /, also: Iterable[Card] = (), **fields: object
) -> Remark:
    """Like `say`, for a sentence whose words depend on a number. Its field is `{count}`."""
    return _marked(trn(one, many, count, **fields), also, fields.values())


def _marked(text: str, also: Iterable[Card], fields: Iterable[object]) -> Remark:
    cards = [field.card for field in fields if isinstance(field, Face)]
    places = [field.place for field in fields if isinstance(field, Label)]
    return Remark(text, tuple(dict.fromkeys([*cards, *also])), tuple(dict.fromkeys(places)))


def spoken(text: str) -> str:
    """`text` with its cards in words, for screen readers and for fonts without suits.

    Only English is spelled out. In other languages the words would have to be declined.
    """
    if current_language() != ENGLISH:
        return text
    cards = {str(Face(card)): card for card in DECK}
    return re.sub("|".join(cards), lambda face: card_words(cards[face[0]]), text)


def clock_time(seconds: float) -> str:
    """Format a duration, as in 4:07 or 1:04:07."""
    minutes, rest = divmod(int(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
