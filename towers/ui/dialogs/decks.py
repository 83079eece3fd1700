"""Choose a deck: the built-in decks and the player's own side by side, each with a preview."""

import tkinter as tk
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import Any

from towers.errors import TowersError
from towers.language import tr, translatable
from towers.play.remark import Face
from towers.rules.cards import KING, SUITS, make_card
from towers.storage.records import SheetLayout
from towers.ui import platform, theme
from towers.ui.cards import open_deck
from towers.ui.cards.custom import EXTENSIONS, save_bitmaps
from towers.ui.cards.decks import BUILT_IN, Deck
from towers.ui.cards.files import SVG
from towers.ui.cards.grid import COLUMNS, ROWS
from towers.ui.cards.images import PILE_STEP, DeckImages, draw_pile
from towers.ui.cards.order import RANK_ORDERS, SUIT_ORDERS, ranks_in_short
from towers.ui.dialogs.base import Dialog, Message, text_width

OWN = "own"
_SUIT_WORDS = {
    "C": translatable("clubs"),
    "D": translatable("diamonds"),
    "H": translatable("hearts"),
    "S": translatable("spades"),
}
# A preview shows each suit, and both ends of a row, so that any wrong layout of a sheet shows.
_SAMPLE = [make_card(rank, suit) for suit, rank in enumerate((1, 7, 12, KING))]


class LayoutFields(ttk.Frame):
    """The controls that say which card lies where on a sheet."""

    def __init__(self, parent: tk.Misc, changed: Callable[[SheetLayout], None]) -> None:
        super().__init__(parent)
        self._changed, self._layout = changed, SheetLayout()
        self.boxes: dict[str, ttk.Combobox] = {}
        """The list for each field of SheetLayout."""
        self._values: dict[str, list[Any]] = {}
        suits = {order: ", ".join(tr(_SUIT_WORDS[suit]) for suit in order) for order in SUIT_ORDERS}
        ranks = {order: ranks_in_short(order) for order in RANK_ORDERS}
        columns, rows = ({n: str(n) for n in counts} for counts in (COLUMNS, ROWS))
        trim = {True: tr("Cut off"), False: tr("Keep")}
        lefts = {n - KING + 1: str(n - KING + 1) for n in COLUMNS}
        tops = {n - len(SUITS) + 1: str(n - len(SUITS) + 1) for n in ROWS}
        self._add(0, 0, tr("Suits:"), {"suits": suits})
        self._add(1, 0, tr("Ranks:"), {"ranks": ranks})
        self._add(2, 0, tr("Margins:"), {"trim": trim})
        self._add(1, 2, tr("Columns, rows:"), {"columns": columns, "rows": rows})
        self._add(2, 2, tr("First column, row:"), {"first_column": lefts, "first_row": tops})
        self.show(None)

    def show(self, layout: SheetLayout | None) -> None:
        """Show this layout. None, for a deck that is no sheet, disables the controls."""
        self._layout = layout or SheetLayout()
        for name, box in self.boxes.items():
            box.current(self._values[name].index(getattr(self._layout, name)))
            box.state(["!disabled" if layout else "disabled"])

    def _add(
        self, row: int, column: int, label: str, lists: Mapping[str, Mapping[Any, str]]
    ) -> None:
        """Add a label, and a box for each field in `lists`, which has a text for each value."""
        gap, cell = theme.em(self) // 2, ttk.Frame(self)
        ttk.Label(self, text=label).grid(
            row=row, column=column, sticky="w", padx=(column * gap, gap)
        )
        cell.grid(row=row, column=column + 1, columnspan=1 if row else 3, sticky="w", pady=gap // 3)
        for name, texts in lists.items():
            digits = text_width(self, *texts.values()) // text_width(self, "0") + 2
            box = ttk.Combobox(cell, values=[*texts.values()], state="readonly", width=digits)
            box.pack(side="left", padx=(0, gap))
            box.bind("<<ComboboxSelected>>", partial(self._selected, name))
            self.boxes[name], self._values[name] = box, [*texts]

    def _selected(self, name: str, event: "tk.Event[ttk.Combobox]") -> None:
        box = self.boxes[name]
        self._changed(replace(self._layout, **{name: self._values[name][box.current()]}))
        box.selection_clear()
        box.focus_set()


class DeckDialog(Dialog):
    def __init__(
        self,
        parent: tk.Misc,
        name: str,
        open_stored: Callable[[str], Deck],
        choose: Callable[[Deck], None],
    ) -> None:
        """`open_stored` opens a deck with the layout that is stored for it, if any."""
        self._images: dict[str, DeckImages] = {}
        super().__init__(parent, tr("Choose a deck"))
        self._open_stored, self._choose = open_stored, choose
        self._own: Deck | None = None
        # The radio buttons share a Tcl variable: a tk.Variable could be freed on a worker thread.
        self._variable = f"::deck{self}"
        self.previews: dict[str, tk.Canvas] = {}
        self.choices: dict[str, ttk.Radiobutton] = {}
        # With large text on a small screen the previews shrink, so that the buttons stay in view.
        spare = self.winfo_screenheight() - 22 * self.unit
        self._tile_height = max(5 * self.unit, min(9 * self.unit, spare))
        tiles = ttk.Frame(self.body)
        tiles.pack()
        for key, title in {**BUILT_IN, OWN: translatable("Your own")}.items():
            self._add_tile(tiles, key, tr(title))
        self._add_own_controls()
        self.add_button(tr("Save bitmaps…"), self._save, left=True)
        self.add_button(tr("OK"), self.accept, default=True)
        self.add_button(tr("Cancel"), self.close)

        for key in BUILT_IN:
            self._preview_pile(key, open_deck(key))
        self._blank_own_preview()
        self.select(name if name in BUILT_IN else "classic")
        if name not in BUILT_IN:
            self.take_own(name)
        self.show(self.choices[self.selected])

    @property
    def selected(self) -> str:
        return str(self.tk.call("set", self._variable))

    def select(self, key: str) -> None:
        if key != OWN or self._own:
            self.tk.call("set", self._variable, key)
            self.choices[key].focus_set()

    def accept(self) -> None:
        deck = self._own if self._own and self.selected == OWN else open_deck(self.selected)
        self.close_and(partial(self._choose, deck))

    def take_own(self, name: str, layouts: Mapping[str, SheetLayout] | None = None) -> None:
        """Preview and select the deck at this path, or say why it cannot be used."""
        try:
            deck = open_deck(name, self, layouts) if layouts else self._open_stored(name)
        except TowersError as error:
            self._complain(str(error))
            return
        self._own = deck
        self._preview_named(deck)
        self.choices[OWN].state(["!disabled"])
        self.fields.show(deck.layout)
        note = [tr("Your own deck is {title}.", title=deck.title), deck.guess]
        if deck.layout:
            note.append(tr("If a card is not what its name says, mend that below."))
        self.note.configure(text=platform.plain(self, " ".join(filter(None, note))))
        self.select(OWN)
        deck.report_to(self._complain)

    def destroy(self) -> None:
        super().destroy()
        self.tk.call("unset", "-nocomplain", self._variable)
        while self._images:
            self._images.popitem()[1].close()

    def _tile(self, key: str) -> tuple[int, int]:
        """The size of a preview. The player's own deck gets room for its cards side by side."""
        return round(self.unit * (15 if key == OWN else 5.2)), self._tile_height

    def _add_tile(self, tiles: ttk.Frame, key: str, title: str) -> None:
        column, (width, height) = len(self.previews), self._tile(key)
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

    def _add_own_controls(self) -> None:
        gap = self.unit // 2
        box = ttk.Frame(self.body)
        box.pack(fill="x", pady=(self.unit, 0))
        box.columnconfigure(2, weight=1)
        self.note = ttk.Label(box, wraplength=self.unit * 31)
        self.note.configure(
            text=tr("Your own deck can be one sheet, a folder of 52 pictures, or a PySolFC set.")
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
        self.fields = LayoutFields(box, self._lay_out)
        self.fields.grid(row=2, column=0, columnspan=3, sticky="w")

    def _new_images(self, key: str, deck: Deck, widest: float) -> DeckImages:
        """Clear a preview, and give it new images."""
        self.previews[key].delete("all")
        if key in self._images:
            self._images[key].close()
        self._images[key] = DeckImages(self, deck, deck.fit(int(widest), quickly=True))
        return self._images[key]

    def _preview_pile(self, key: str, deck: Deck) -> None:
        width, height = self._tile(key)
        pile_in_widths = deck.shape.ratio * (1 + PILE_STEP * (len(_SAMPLE) - 1))
        widest = min(width - self.unit, (height - self.unit) / pile_in_widths)
        images = self._new_images(key, deck, widest)
        top = round(height - images.width * pile_in_widths) // 2
        draw_pile(self.previews[key], images, _SAMPLE, (width - images.width) // 2, top)
        images.forget_pictures()

    def _preview_named(self, deck: Deck) -> None:
        """Show whole cards, each over the name that Towers takes it for."""
        canvas, (width, height) = self.previews[OWN], self._tile(OWN)
        step, caption = width / len(_SAMPLE), self.unit * 3 // 2
        widest = min(step - self.unit / 4, (height - caption - self.unit / 4) / deck.shape.ratio)
        images, font = self._new_images(OWN, deck, widest), theme.text_font(self, 1.2, "bold")
        y = (height + images.height - caption) // 2 + 2
        for number, card in enumerate(_SAMPLE):
            x = step * (number + 0.5)
            canvas.create_image(x, y, image=images.card(card), anchor="s")
            canvas.create_text(x, y, text=str(Face(card)), anchor="n", fill=theme.CHALK, font=font)
        images.forget_pictures()

    def _blank_own_preview(self) -> None:
        width, height = self._tile(OWN)
        self.previews[OWN].create_text(width / 2, height / 2, text=tr("None yet"), fill=theme.CHALK)
        self.choices[OWN].state(["disabled"])

    def _step(self, column: int, event: "tk.Event[ttk.Radiobutton]") -> None:
        if 0 <= column < len(self.choices):
            self.select(list(self.choices)[column])

    def _double_click(self, key: str) -> None:
        if self.selected == key:
            self.accept()

    def _lay_out(self, layout: SheetLayout) -> None:
        if self._own:
            self.take_own(self._own.name, {self._own.checksum: layout})

    def _ask_for_sheet(self) -> None:
        if name := platform.choose_file(
            self, tr("Open a sheet"), {tr("Pictures"): " ".join(EXTENSIONS + SVG)}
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
                self,
                text,
                (tr("Use as my own deck"), partial(self.take_own, str(folder))),
                safe=True,
            )

    def _complain(self, message: str) -> None:
        if self.modal:
            Message(self, message)
        else:  # The dialog is still opening. The game has already reported this deck's error.
            self.note.configure(text=message)
