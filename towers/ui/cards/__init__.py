"""Decks on disk, and their pictures at any size."""

import tkinter as tk
from collections.abc import Mapping

from towers.storage.records import SheetLayout
from towers.ui.cards.decks import BUILT_IN, Deck


def open_deck(
    name: str,
    widget: tk.Misc | None = None,
    layouts: Mapping[str, SheetLayout] | None = None,
    suit_order: str = "",
) -> Deck:
    """Open a built-in deck by its name, or the player's own by its path.

    Without Pillow, the Tk of `widget` decodes the player's pictures. A sheet whose checksum is not
    in `layouts` has its layout guessed, but for a `suit_order` that is given for one of 13 by 4.
    """
    if name in BUILT_IN:
        return Deck(name)
    from towers.ui.cards.custom import open_custom_deck  # Most starts never need it.

    return open_custom_deck(name, widget, layouts or {}, suit_order)
