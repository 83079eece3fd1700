"""Open the deck that the options or the command line ask for."""

from typing import NamedTuple

from towers.errors import TowersError
from towers.storage.records import Options
from towers.ui.cards import open_deck
from towers.ui.cards.decks import Deck

FOUR_COLOUR = "four-colour"


class ChosenDeck(NamedTuple):
    deck: Deck
    trouble: str = ""
    """Why it is ours, and not the one that was asked for."""


def chosen_deck(options: Options, cards: str | None = None) -> ChosenDeck:
    try:
        name = cards or (FOUR_COLOUR if options.four_colour else options.deck)
        return ChosenDeck(open_deck(name, options.suit_order))
    except TowersError as error:
        trouble = f"{error}\n\nThe game goes on with the classic deck."
        return ChosenDeck(open_deck(Options.deck), trouble)
