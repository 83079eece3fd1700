"""A list with headings that holds any number of items, since Tk is given only those that show."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk
from typing import Generic, Literal, NamedTuple, TypeVar

from towers.ui import platform, theme
from towers.ui.dialogs.base import text_width

T = TypeVar("T")


class Column(NamedTuple):
    title: str
    samples: Sequence[str]
    """The column is made wide enough for its title and for each of these texts."""
    anchor: Literal["center", "e"] = "center"


class LongList(ttk.Frame, Generic[T]):
    """The list. It sends <<Selected>> when a row is selected, and <<Chosen>> on a double click."""

    def __init__(
        self,
        parent: tk.Misc,
        columns: Mapping[str, Column],
        rows: int,
        cells: Callable[[T], Sequence[object]],
        sort: Callable[[str], None],
    ) -> None:
        """`cells` gives an item's row. A click on a heading calls `sort` with the column's key."""
        super().__init__(parent)
        self.columns, self._rows, self._cells = columns, rows, cells
        self.items: Sequence[T] = ()
        self._top = self._at = 0
        self.tree = tree = ttk.Treeview(self, columns=list(columns), show="headings", height=rows)
        tree.configure(selectmode="none")
        unit = theme.em(self)
        bold = theme.text_font(self, style="bold")
        widths = {
            name: max(text_width(self, column.title, font=bold), text_width(self, *column.samples))
            for name, column in columns.items()
        }
        spare = self.winfo_screenwidth() - 4 * unit - sum(widths.values())
        # Tk itself takes 8 pixels of a cell. Any more make room for the heading's sorting arrow.
        padding = max(8, min(unit * 3 // 2, spare // len(columns)))
        for name, column in columns.items():
            tree.heading(name, text=column.title, command=partial(sort, name))
            tree.column(name, width=widths[name] + padding, anchor=column.anchor)
        self._bar = ttk.Scrollbar(self, command=self._scroll)
        self._bar.pack(side="right", fill="y")
        tree.pack()
        far = 10**9
        steps = {"Up": -1, "Down": 1, "Prior": -rows, "Next": rows, "Home": -far, "End": far}
        for key, step in steps.items():
            tree.bind(f"<{key}>", partial(self._step, step))
        tree.bind("<ButtonPress>", self._pressed)
        tree.bind("<Double-ButtonPress-1>", partial(self._pressed, twice=True))
        platform.bind_wheel(tree, lambda steps: self._show(self._top + 3 * steps))

    @property
    def selected(self) -> T | None:
        return self.items[self._at] if self.items else None

    def fill(self, items: Sequence[T], keep_place: bool = False) -> None:
        was, self.items = self.selected, items
        at = items.index(was) if keep_place and was in items else 0
        self._top = max(0, self._top + at - self._at) if keep_place else 0
        self.select(at)

    def show_order(self, column: str, descending: bool) -> None:
        up, down = "▴▾" if platform.can_draw_symbols(self) else "^v"
        arrow = down if descending else up
        for name, (title, _, _) in self.columns.items():
            self.tree.heading(name, text=f"{title} {arrow}" if name == column else title)

    def select(self, index: int) -> None:
        self._at = max(0, min(index, len(self.items) - 1))
        self._show(max(min(self._top, self._at), self._at - self._rows + 1))
        self.event_generate("<<Selected>>")

    def redraw(self) -> None:
        self._show(self._top)

    def _show(self, top: int) -> None:
        tree, total = self.tree, len(self.items)
        self._top = top = max(0, min(top, total - self._rows))
        tree.delete(*tree.get_children())
        for index in range(top, min(total, top + self._rows)):
            tree.insert("", "end", iid=index)
            for name, cell in zip(self.columns, self._cells(self.items[index]), strict=True):
                tree.set(index, name, cell)
        if tree.exists(self._at):
            tree.selection_set(self._at)
        self._bar.set(top / max(1, total), (top + self._rows) / max(1, total))

    def _scroll(self, how: str, amount: str, unit: str = "") -> None:
        if how == "moveto":
            self._show(round(float(amount) * len(self.items)))
        else:
            self._show(self._top + round(float(amount)) * (self._rows if unit == "pages" else 1))

    def _step(self, step: int, event: "tk.Event[tk.Misc]") -> str:
        self.select(self._at + step)
        return "break"

    def _pressed(self, event: "tk.Event[tk.Misc]", twice: bool = False) -> None:
        if not platform.is_wheel(event) and self.tree.identify_region(event.x, event.y) == "cell":
            self.select(int(self.tree.identify_row(event.y)))
            if twice:
                self.event_generate("<<Chosen>>", when="tail")
