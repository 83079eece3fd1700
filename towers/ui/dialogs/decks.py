"""Choose a deck: the built-in decks and the player's own side by side, each with a preview."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import permutations
from pathlib import Path
from tkinter import ttk

from towers.errors import TowersError
from towers.language import tr, translatable
from towers.rules.cards import KING, SUITS, make_card
from towers.ui import platform, theme
from towers.ui.cards import open_deck
from towers.ui.cards.custom import EXTENSIONS, save_bitmaps
from towers.ui.cards.decks import BUILT_IN, Deck
from towers.ui.cards.images import PILE_STEP, DeckImages, draw_pile
from towers.ui.dialogs.base import Dialog, Message, text_width

OWN = "own"
ORDERS = ["".join(order) for order in permutations(SUITS)]
_SUIT_WORDS = {
    "C": translatable("clubs"),
    "D": translatable("diamonds"),
    "H": translatable("hearts"),
    "S": translatable("spades"),
}
# A preview shows one card of each suit, so the player sees if a sheet's rows are in another order.
_SAMPLE = [make_card(rank, suit) for suit, rank in enumerate((7, KING, 10, 12))]


class DeckDialog(Dialog):
    def __init__(
        self, parent: tk.Misc, name: str, suit_order: str, choose: Callable[[str, str], None]
    ) -> None:
        self._images: dict[str, DeckImages] = {}
        super().__init__(parent, tr("Choose a deck"))
        self._choose = choose
        self._own: Deck | None = None
        # The radio buttons share a Tcl variable: a tk.Variable could be freed on a worker thread.
        self._variable = f"::deck{self}"
        self.previews: dict[str, tk.Canvas] = {}
        self.choices: dict[str, ttk.Radiobutton] = {}
        # With large text on a small screen the previews shrink, so that the buttons stay in view.
        spare = self.winfo_screenheight() - 19 * self.unit
        self._tile = self.unit * 15 // 2, max(4 * self.unit, min(11 * self.unit, spare))
        tiles = ttk.Frame(self.body)
        tiles.pack()
        for key, title in {**BUILT_IN, OWN: translatable("Your own")}.items():
            self._add_tile(tiles, key, tr(title))
        self._add_own_controls(suit_order)
        self.add_button(tr("Save bitmaps…"), self._save, left=True)
        self.add_button(tr("OK"), self.accept, default=True)
        self.add_button(tr("Cancel"), self.close)

        for key in BUILT_IN:
            self._preview(key, open_deck(key))
        self._blank_own_preview()
        self.select(name if name in BUILT_IN else "classic")
        if name not in BUILT_IN:
            self.take_own(name)
        self.show(self.choices[self.selected])

    @property
    def selected(self) -> str:
        return str(self.tk.call("set", self._variable))

    @property
    def suit_order(self) -> str:
        return ORDERS[self.order.current()]

    def select(self, key: str) -> None:
        if key != OWN or self._own:
            self.tk.call("set", self._variable, key)
            self.choices[key].focus_set()

    def accept(self) -> None:
        name = self._own.name if self._own and self.selected == OWN else self.selected
        self.close_and(partial(self._choose, name, self.suit_order))

    def take_own(self, name: str) -> None:
        """Preview and select the deck at this path, or say why it cannot be used."""
        try:
            deck = open_deck(name, self.suit_order)
        except TowersError as error:
            self._complain(str(error))
            return
        self._own = deck
        self._preview(OWN, deck)
        self.choices[OWN].state(["!disabled"])
        self.order.state(["!disabled" if deck.has_rows else "disabled"])
        note = [tr("Your own deck is {title}.", title=deck.title)]
        if deck.has_rows:
            note.append(tr("From the top, it should show a club, a diamond, a heart and a spade."))
        self.note.configure(text=" ".join(note))
        self.select(OWN)
        deck.report_to(self._complain)

    def destroy(self) -> None:
        super().destroy()
        self.tk.call("unset", "-nocomplain", self._variable)
        while self._images:
            self._images.popitem()[1].close()

    def _add_tile(self, tiles: ttk.Frame, key: str, title: str) -> None:
        column, (width, height) = len(self.previews), self._tile
        preview = self.previews[key] = tk.Canvas(
            tiles, width=width, height=height, background=theme.FELT, highlightthickness=0
        )
        preview.grid(row=0, column=column, padx=(self.unit // 2 if column else 0, 0))
        preview.bind("<Button-1>", lambda event: self.select(key))
        preview.bind("<Double-Button-1>", lambda event: self._double_click(key))
        choice = self.choices[key] = ttk.Radiobutton(tiles, text=title, value=key)
        choice["variable"] = self._variable
        choice.grid(row=1, column=column, pady=(self.unit // 3, 0))
        for arrow, step in (("<Left>", -1), ("<Right>", 1)):
            choice.bind(arrow, partial(self._step, column + step))

    def _add_own_controls(self, suit_order: str) -> None:
        gap = self.unit // 2
        box = ttk.Frame(self.body)
        box.pack(fill="x", pady=(self.unit, 0))
        box.columnconfigure(2, weight=1)
        self.note = ttk.Label(box, wraplength=self.unit * 31)
        self.note.configure(
            text=tr("Your own deck can be a sheet of 13 by 4 cards, or a PySolFC set.")
        )
        self.note.grid(row=0, column=0, columnspan=3, sticky="w")
        openers = (
            (tr("Open a sheet…"), self._ask_for_sheet),
            (tr("Open a folder…"), self._ask_for_folder),
        )
        for column, (label, ask) in enumerate(openers):
            button = ttk.Button(box, command=ask)
            self.set_label(button, label)
            button.grid(row=1, column=column, sticky="ew", padx=(0, gap), pady=gap)
        ttk.Label(box, text=tr("The sheet's rows:")).grid(
            row=2, column=0, sticky="w", padx=(0, gap)
        )
        words = [", ".join(tr(_SUIT_WORDS[suit]) for suit in order) for order in ORDERS]
        digits = (
            text_width(self, words[0]) // text_width(self, "0") + 2
        )  # A Combobox is sized in 0s.
        self.order = ttk.Combobox(box, values=words, state="readonly", width=digits)
        self.order.current(ORDERS.index(suit_order) if suit_order in ORDERS else 0)
        self.order.state(["disabled"])
        self.order.grid(row=2, column=1, columnspan=2, sticky="w")
        self.order.bind("<<ComboboxSelected>>", lambda event: self._reorder())

    def _preview(self, key: str, deck: Deck) -> None:
        canvas, shape = self.previews[key], deck.shape
        width, height = self._tile
        pile_in_widths = shape.ratio * (1 + PILE_STEP * (len(_SAMPLE) - 1))
        widest = min(width - self.unit, (height - self.unit) / pile_in_widths)
        images = DeckImages(self, deck, deck.fit(int(widest), quickly=True))
        canvas.delete("all")
        if key in self._images:
            self._images[key].close()
        self._images[key] = images
        top = round(height - images.width * pile_in_widths) // 2
        draw_pile(canvas, images, _SAMPLE, (width - images.width) // 2, top)
        images.forget_pictures()

    def _blank_own_preview(self) -> None:
        width, height = self._tile
        self.previews[OWN].create_text(width / 2, height / 2, text=tr("None yet"), fill=theme.CHALK)
        self.choices[OWN].state(["disabled"])

    def _step(self, column: int, event: "tk.Event[ttk.Radiobutton]") -> None:
        if 0 <= column < len(self.choices):
            self.select(list(self.choices)[column])

    def _double_click(self, key: str) -> None:
        if self.selected == key:
            self.accept()

    def _reorder(self) -> None:
        self.order.selection_clear()
        if self._own:
            self.take_own(self._own.name)
        self.order.focus_set()

    def _ask_for_sheet(self) -> None:
        if name := platform.choose_file(
            self, tr("Open a sheet"), {tr("Pictures"): " ".join(EXTENSIONS)}
        ):
            self.take_own(name)

    def _ask_for_folder(self) -> None:
        if name := platform.choose_folder(self, tr("Open a deck's folder")):
            self.take_own(name)

    def _save(self) -> None:
        if not (chosen := platform.choose_folder(self, tr("Save the classic deck in a folder"))):
            return
        try:
            folder = save_bitmaps(Path(chosen))
        except TowersError as error:
            Message(self, str(error))
        else:
            text = tr(
                "The faces, the suits and the back are saved in {folder}, ready to edit.",
                folder=folder,
            )
            Message(
                self, text, (tr("Use as my own deck"), partial(self._use_saved, folder)), safe=True
            )

    def _use_saved(self, folder: Path) -> None:
        self.order.current(ORDERS.index(SUITS))
        self.take_own(str(folder))

    def _complain(self, message: str) -> None:
        if self.modal:
            Message(self, message)
        else:  # The dialog is still opening. The game has already reported this deck's error.
            self.note.configure(text=message)
