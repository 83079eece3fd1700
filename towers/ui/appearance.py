"""The deck and the text size that the options ask for."""

import tkinter as tk
from collections.abc import Callable

from towers.errors import TowersError
from towers.language import tr
from towers.play.events import OptionsChanged
from towers.play.session import Session
from towers.storage.records import Options
from towers.ui import theme
from towers.ui.cards import open_deck
from towers.ui.events import DeckChanged

FOUR_COLOUR = "four-colour"


class Appearance:
    def __init__(
        self, root: tk.Tk, session: Session, cards: str | None, tell: Callable[[str], None]
    ) -> None:
        """`cards` is the path of a deck to use, if any, until the player chooses another."""
        self._root, self._session, self._tell = root, session, tell
        theme.apply(root)
        theme.set_text_size(root, session.options.text_size)
        self._choice: tuple[str, str] | None = self._deck_options()
        self._open(cards or self._choice[0])
        session.events.on(OptionsChanged, lambda event: self._follow_options())

    def choose_deck(self, name: str, suit_order: str) -> None:
        self._choice = None  # Even the same choice again ends --cards, and reads the files anew.
        if name == FOUR_COLOUR:  # `deck` is left alone, so switching this off brings it back.
            self._session.run("set_options", four_colour=True)
        else:
            self._session.run("set_options", four_colour=False, deck=name, suit_order=suit_order)

    def change_text(self, steps: int) -> None:
        """Make the text larger or smaller by `steps`. With 0, go back to the normal size."""
        self.set_text(self._session.options.text_size + steps if steps else 0)

    def set_text(self, step: int) -> None:
        self._session.run("set_options", text_size=theme.set_text_size(self._root, step))

    def _deck_options(self) -> tuple[str, str]:
        options = self._session.options
        return FOUR_COLOUR if options.four_colour else options.deck, options.suit_order

    def _follow_options(self) -> None:
        if self._deck_options() != self._choice:
            self._choice = self._deck_options()
            self._open(self._choice[0])
            self._session.events.send(DeckChanged())

    def _open(self, name: str) -> None:
        try:
            self.deck = open_deck(name, self._session.options.suit_order)
        except TowersError as error:
            self.deck = open_deck(Options.deck)
            self._tell(f"{error}\n\n" + tr("The game goes on with the classic deck."))
        self.deck.report_to(self._tell)
