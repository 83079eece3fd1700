"""Decks on disk, and their pictures at any size."""

from towers.rules.cards import SUITS
from towers.ui.cards.decks import BUILT_IN, Deck


def open_deck(name: str, suit_order: str = SUITS) -> Deck:
    """Open a built-in deck by its name, or the player's own by its path.

    `suit_order` gives the suits of a sheet's rows, from the top. Other decks ignore it.
    """
    if name in BUILT_IN:
        return Deck(name)
    from towers.ui.cards.custom import open_custom_deck  # Most starts never need it.

    return open_custom_deck(name, suit_order)
