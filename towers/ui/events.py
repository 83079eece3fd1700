"""What the parts of the window tell each other, on the Session's channel."""

from typing import NamedTuple


class Interrupted(NamedTuple):
    """The player has pressed something, which ends whatever the window was doing by itself."""

    by_key: bool = False


class HandChanged(NamedTuple):
    """Another card is picked or pointed at."""


class PictureChanged(NamedTuple):
    """The layout differs, or the cards have begun to move, to celebrate or to rest."""


class LanguageChanged(NamedTuple):
    """The player has chosen another language, so every label is out of date."""


class DeckChanged(NamedTuple):
    """`Appearance.deck` has changed."""
