"""The deck, the text size and the language that the options ask for."""

import tkinter as tk
from collections.abc import Callable

from towers.errors import TowersError
from towers.language import tr
from towers.play.events import OptionsChanged
from towers.play.remark import Remark
from towers.play.session import Session
from towers.rules.cards import SUITS
from towers.storage.records import Options
from towers.ui import theme
from towers.ui.cards import open_deck
from towers.ui.cards.decks import Deck
from towers.ui.events import DeckChanged, LanguageChanged, PictureChanged
from towers.ui.languages import speak

FOUR_COLOUR = "four-colour"


class Appearance:
    def __init__(
        self, root: tk.Tk, session: Session, cards: str | None, tell: Callable[[str], None]
    ) -> None:
        """`cards` is the path of a deck to use, if any, until the player chooses another."""
        self._root, self._session, self._tell = root, session, tell
        theme.apply(root)
        theme.set_text_size(root, session.options.text_size)
        self._choice: str | None = self._deck_in_options()
        self._open(cards or self._choice)
        session.events.on(OptionsChanged, lambda event: self._follow_options())

    def open_deck(self, name: str) -> Deck:
        """Open a deck with what the options hold about it."""
        options = self._session.options
        # Settings from before `sheets` have one order, which also served the sheet of --cards.
        applies = name == options.deck or (not options.sheets and options.suit_order != SUITS)
        return open_deck(name, self._root, options.sheets, options.suit_order if applies else "")

    def choose_deck(self, deck: Deck) -> None:
        self._choice = None  # Even the same choice again ends --cards, and reads the files anew.
        if deck.name == FOUR_COLOUR:  # The releases stored this deck as a switch of its own.
            self._session.run("set_options", four_colour=True)
        else:
            values = {"four_colour": False, "deck": deck.name, **self._with_layout(deck)}
            if deck.layout:
                values["suit_order"] = deck.layout.suits
            self._session.run("set_options", **values)

    def accept_guess(self) -> None:
        """Store the layout that was guessed for the deck in use."""
        self.guess = ""
        self._session.run("set_options", **self._with_layout(self.deck))

    def choose_language(self, code: str) -> None:
        """With an empty `code`, follow the system."""
        session = self._session
        session.run("set_options", language=code)
        why_english = speak(self._root, code)
        theme.set_text_size(self._root, session.options.text_size)
        session.events.send(LanguageChanged())
        self._root.event_generate(theme.TEXT_SIZE_CHANGED)  # The labels have other lengths now.
        session.run("update_bar")
        session.events.send(PictureChanged())
        if why_english:
            session.run("tell", Remark(why_english))

    def change_text(self, steps: int) -> None:
        """Make the text larger or smaller by `steps`. With 0, go back to the normal size."""
        self.set_text(self._session.options.text_size + steps if steps else 0)

    def set_text(self, step: int) -> None:
        self._session.run("set_options", text_size=theme.set_text_size(self._root, step))

    def _with_layout(self, deck: Deck) -> dict[str, object]:
        sheets = self._session.options.sheets
        return {"sheets": sheets | {deck.checksum: deck.layout}} if deck.layout else {}

    def _deck_in_options(self) -> str:
        options = self._session.options
        return FOUR_COLOUR if options.four_colour else options.deck

    def _follow_options(self) -> None:
        if self._deck_in_options() != self._choice:
            self._choice = self._deck_in_options()
            self._open(self._choice)
            self._session.events.send(DeckChanged())

    def _open(self, name: str) -> None:
        try:
            self.deck = self.open_deck(name)
        except TowersError as error:
            self.deck = open_deck(Options.deck)
            self._tell(f"{error}\n\n" + tr("The game goes on with the classic deck."))
        self.deck.report_to(self._tell)
        # A folder has no layout to store. If it is the stored deck, the dialog has told its guess.
        is_told = not self.deck.layout and name == self._session.options.deck
        self.guess = "" if is_told else self.deck.guess
        """What Towers had to guess about the deck, until the player accepts it."""
