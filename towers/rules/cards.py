"""A card is a number from 0 to 51, in the order AC AD AH AS 2C ... KS."""

Card = int

DECK = range(52)
RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13

_RANK_WORDS = ("Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King")
_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")


def make_card(rank: int, suit: int) -> Card:
    return (rank - 1) * 4 + suit


def rank_of(card: Card) -> int:
    """1 for an Ace, up to 13 for a King."""
    return card // 4 + 1


def suit_of(card: Card) -> int:
    """An index into SUITS."""
    return card % 4


def next_higher(card: Card) -> Card | None:
    return card + 4 if card < 48 else None


def next_lower(card: Card) -> Card | None:
    return card - 4 if card >= 4 else None


def card_name(card: Card) -> str:
    """The card's rank and suit as two characters, such as TH."""
    return RANKS[card // 4] + SUITS[card % 4]


CARD_NAMED = {card_name(card): card for card in DECK}


def card_words(card: Card) -> str:
    """The card spelled out, such as "10 of hearts"."""
    return f"{_RANK_WORDS[card // 4]} of {_SUIT_WORDS[card % 4]}"
