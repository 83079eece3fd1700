"""Save game and Load game: the list of the ten slots."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from towers.errors import TowersError
from towers.play.controller import Controller
from towers.storage.fields import one_line
from towers.storage.saved_games import SLOTS, SavedGame, Slot, read_slot
from towers.ui import theme
from towers.ui.dialogs.base import Dialog, line_entry
from towers.ui.dialogs.message import Message

_STATES = {
    "empty": "(empty)",
    "damaged": "(damaged)",
    "unreadable": "(cannot be read)",
    "newer": "(from a newer Towers)",
}


class _SlotDialog(Dialog):
    def __init__(self, parent: tk.Misc, title: str, controller: Controller) -> None:
        super().__init__(parent, title)
        self._controller = controller
        self.slots: dict[int, Slot] = {}
        widths = {"slot": 2, "comment": 21, "deal": 8, "date": 9}
        self.list = ttk.Treeview(
            self.body, columns=list(widths), show="", height=len(SLOTS), selectmode="browse"
        )
        for column, ems in widths.items():
            self.list.column(column, width=ems * self.unit, anchor="w" if ems > 2 else "center")
        self.list.tag_configure("no game", foreground=theme.MUTED)
        self.list.pack()
        for number in SLOTS:
            self.list.insert("", "end", iid=number)
            self._read(number)
        self.whole_comment = self._add_reading_room(widths["comment"])
        self.list.bind("<<TreeviewSelect>>", lambda event: self._show_whole_comment())
        self.list.bind("<Key>", self._jump)
        self.add_button("OK", self.accept, default=True)
        self.add_button("Cancel", self.close)

    @property
    def selected(self) -> int:
        return int(self.list.focus())

    def select(self, number: int) -> None:
        self.list.selection_set(number)
        self.list.focus(number)

    def accept(self) -> None:
        raise NotImplementedError

    def _read(self, number: int) -> Slot:
        profile = self._controller.profile
        slot = self.slots[number] = read_slot(profile.folder, number)
        if slot.saved:
            game = slot.saved.game
            start = f"Deal {game.number}" if game.number else "Typed board"
            row = (slot.saved.comment or "(no comment)", start, slot.saved.date)
        else:
            # TOWERS.DAT remembers what a slot held, so the player knows which game is hurt.
            held = profile.data["comments"].get(str(number), "") * (slot.state != "empty")
            row = (f"{_STATES[slot.state]} {one_line(held)}".strip(), "", "")
        # Cell by cell: Treeview's own quoting of a row garbles backslashes and braces.
        for column, value in enumerate((str(number), *row)):
            self.list.set(number, column, value)
        self.list.item(number, tags=() if slot.saved else ("no game",))
        return slot

    def _add_reading_room(self, column_ems: int) -> ttk.Label:
        """Lines under the list for the selected comment, if any is too long for its column."""
        comments = [self.list.set(number, "comment") for number in SLOTS]
        widest = max(self.tk.call("font", "measure", "TkDefaultFont", text) for text in comments)
        room = ttk.Frame(self.body)
        label = self.paragraph("", room, ems=38)
        if widest > (column_ems - 1) * self.unit:
            room.configure(height=(widest // (34 * self.unit) + 1) * self.unit + 4)
            room.pack_propagate(False)
            room.pack(fill="x", pady=(self.unit // 2, 0))
        return label

    def _show_whole_comment(self) -> None:
        saved = self.slots[self.selected].saved
        self.whole_comment.configure(text=saved.comment if saved else "")

    def _jump(self, event: "tk.Event[ttk.Treeview]") -> None:
        keys = {str(number % 10): number for number in SLOTS} | {"Home": 1, "End": SLOTS[-1]}
        if number := keys.get(event.char or event.keysym):
            self.select(number)


class LoadDialog(_SlotDialog):
    def __init__(
        self, parent: tk.Misc, controller: Controller, load: Callable[[SavedGame], None]
    ) -> None:
        super().__init__(parent, "Load game", controller)
        self._load = load
        self.select(1)
        self.list.bind("<Double-ButtonPress-1>", self._double_click)
        self.show(self.list)

    def _double_click(self, event: "tk.Event[ttk.Treeview]") -> str:
        if self.list.identify_row(event.y):
            self.accept()
        return "break"

    def accept(self) -> None:
        slot = self._read(self.selected)
        if saved := slot.saved:
            self.close_and(lambda: self._load(saved))
        else:
            Message(self, slot.error or f"Slot {slot.number} is empty.")


class SaveDialog(_SlotDialog):
    def __init__(self, parent: tk.Misc, controller: Controller) -> None:
        super().__init__(parent, "Save game", controller)
        row = ttk.Frame(self.body)
        row.pack(fill="x", pady=(self.unit, 0))
        ttk.Label(row, text="Comment").pack(side="left", padx=(0, self.unit // 2))
        self.comment = line_entry(row)
        self.comment.pack(fill="x")
        self.select(next((slot.number for slot in self.slots.values() if slot.state == "empty"), 1))
        self.show(self.list)

    def accept(self) -> None:
        slot = self._read(self.selected)
        if slot.state == "empty":
            self._save(slot)
            return
        held = slot.error
        if slot.saved:
            comment = slot.saved.comment
            held = f"Slot {slot.number} holds " + (f"“{comment}”." if comment else "a game.")
        offer = ("Replace", lambda: self._save(slot))
        Message(self, f"{held}\n\nReplace it with the game on the table?", offer, "Cancel", True)

    def _save(self, slot: Slot) -> None:
        try:
            self._controller.save(slot, self.comment.get())
        except TowersError as error:
            self._read(slot.number)
            Message(self, str(error))
        else:
            # In this order: a window manager may answer a brief return to the table too late,
            # and so take the focus from the message.
            Message(self.master, f"The game is saved in slot {slot.number}.")
            self.destroy()
