"""Save game and Load game: the list of the ten slots."""

import tkinter as tk
from tkinter import ttk

from towers.errors import TowersError
from towers.language import tr
from towers.play.saves import ListedSlot
from towers.play.session import Session
from towers.rules.deals import LAST_DEAL
from towers.storage.saved_games import SLOTS, Slot
from towers.ui import keyboard, platform, theme
from towers.ui.dialogs.base import Dialog, Message, line_entry, text_width


def _deal_words(number: int | None) -> str:
    return tr("Deal {number}", number=number) if number else tr("Typed board")


class _SlotDialog(Dialog):
    def __init__(self, parent: tk.Misc, title: str, session: Session) -> None:
        super().__init__(parent, title)
        self._session = session
        self.slots: dict[int, Slot] = {}
        deal = text_width(self, _deal_words(LAST_DEAL), _deal_words(None)) // self.unit + 1
        room = self.winfo_screenwidth() // self.unit - deal - 15
        # The widths are in line heights. On a small screen the comments give way.
        widths = {"slot": 2, "comment": max(8, min(21, room)), "deal": deal, "date": 9}
        self.list = ttk.Treeview(
            self.body, columns=list(widths), show="", height=len(SLOTS), selectmode="browse"
        )
        for column, ems in widths.items():
            self.list.column(column, width=ems * self.unit, anchor="w" if ems > 2 else "center")
        self.list.tag_configure("no game", foreground=platform.secondary_text(theme.MUTED))
        self.list.pack()
        for number in SLOTS:
            self.list.insert("", "end", iid=number)
            self._read(number)
        self.whole_comment = self._add_whole_comment(widths["comment"], sum(widths.values()))
        self.list.bind("<<TreeviewSelect>>", lambda event: self._show_whole_comment())
        self.list.bind("<Key>", self._jump)
        self.add_button(tr("OK"), self.accept, default=True)
        self.add_button(tr("Cancel"), self.close)

    @property
    def selected(self) -> int:
        return int(self.list.focus())

    def select(self, number: int) -> None:
        self.list.selection_set(number)
        self.list.focus(number)

    def accept(self) -> None:
        raise NotImplementedError

    def _read(self, number: int) -> ListedSlot:
        listed = self._session.slot(number)
        slot = self.slots[number] = listed.slot
        row = (listed.label, "", "")
        if slot.saved:
            row = (row[0], _deal_words(slot.saved.game.number), slot.saved.date)
        # Each cell is set alone, as Treeview garbles backslashes and braces in a whole row.
        for column, value in enumerate((str(number), *row)):
            self.list.set(number, column, value)
        self.list.item(number, tags=() if slot.saved else ("no game",))
        return listed

    def _add_whole_comment(self, column_ems: int, list_ems: int) -> ttk.Label:
        """A label for the selected comment. It shows only if some comment overflows its column."""
        comments = [self.list.set(number, "comment") for number in SLOTS]
        widest = text_width(self, *comments)
        room = ttk.Frame(self.body)
        label = self.paragraph("", room, ems=list_ems - 2)
        if widest > (column_ems - 1) * self.unit:
            room.configure(height=(widest // ((list_ems - 6) * self.unit) + 1) * self.unit + 4)
            room.pack_propagate(False)
            room.pack(fill="x", pady=(self.unit // 2, 0))
        return label

    def _show_whole_comment(self) -> None:
        saved = self.slots[self.selected].saved
        self.whole_comment.configure(text=saved.comment if saved else "")

    def _jump(self, event: "tk.Event[tk.Misc]") -> None:
        keys = {str(number % 10): number for number in SLOTS} | {"Home": 1, "End": SLOTS[-1]}
        if number := keys.get(keyboard.shortcut(event)):
            self.select(number)


class LoadDialog(_SlotDialog):
    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, tr("Load game"), session)
        self.select(1)
        self.list.bind("<Double-ButtonPress-1>", self._double_click)
        self.show(self.list)

    def _double_click(self, event: "tk.Event[ttk.Treeview]") -> str:
        if self.list.identify_row(event.y):
            self.accept()
        return "break"

    def accept(self) -> None:
        try:
            saved = self._read(self.selected).saved_game()
        except TowersError as error:
            Message(self, str(error))
        else:
            self.close_and(lambda: self._session.run("load", saved))


class SaveDialog(_SlotDialog):
    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, tr("Save game"), session)
        row = ttk.Frame(self.body)
        row.pack(fill="x", pady=(self.unit, 0))
        ttk.Label(row, text=tr("Comment")).pack(side="left", padx=(0, self.unit // 2))
        self.comment = line_entry(row)
        self.comment.pack(fill="x")
        self.select(session.slot(None).slot.number)
        self.show(self.list)

    def accept(self) -> None:
        listed = self._read(self.selected)
        slot = listed.slot
        if question := listed.question_before_saving:
            Message(
                self, question, (tr("Replace"), lambda: self._save(slot)), tr("Cancel"), safe=True
            )
        else:
            self._save(slot)

    def _save(self, slot: Slot) -> None:
        try:
            done = self._session.run("save", slot, self.comment.get())
        except TowersError as error:
            self._read(slot.number)
            Message(self, str(error))
        else:
            # The message opens before this dialog goes. If the main window got the focus in
            # between, a slow window manager could leave it there, and not on the message.
            Message(self.master, done)
            self.destroy()
