"""The Help window: contents, index, search and the page. It does not block the game."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from towers.language import tr, trc
from towers.storage.help_book import Book
from towers.ui import keyboard, placement, platform, theme
from towers.ui.cards.decks import Deck
from towers.ui.dialogs.help_page import Page
from towers.ui.table.layout import Rect, pull_inside

TEXT_KEYS = {"ctrl+plus": 1, "ctrl+minus": -1, "ctrl+0": 0}
TWO_COLUMNS = 44
"""From this window width, in line heights, the lists stand beside the page, not above it."""
LISTS_ABOVE = 0.45
"""The part of the window's height that the lists take when they stand above the page."""


class HelpWindow(tk.Toplevel):
    def __init__(self, root: tk.Tk, deck: Deck, change_text: Callable[[int], None]) -> None:
        """Build the window. `change_text` takes 1 for larger text, -1 for smaller, 0 for normal."""
        self.book = book = Book()
        super().__init__(root, class_="Towers")
        self.withdraw()
        self.title(tr("Towers Help"))
        unit = theme.em(self)
        self._side = side = ttk.Frame(self, padding=unit // 2)
        search = ttk.Frame(side)
        search.pack(fill="x", pady=(0, unit // 2))
        ttk.Label(search, text=tr("Search")).pack(side="left", padx=(0, unit // 3))
        self.query = ttk.Entry(search, width=1)
        self.query.pack(fill="x")
        self.query.configure(validate="key", validatecommand=(self.register(self._search), "%P"))
        self.tabs = ttk.Notebook(side)
        self.tabs.pack(fill="both", expand=True)
        self.tabs.enable_traversal()
        self.contents = self._add_list(tr("Contents"))
        self.index = self._add_list(tr("Index"))
        self.found = self._add_list(trc("tab of search results", "Found"))
        self._lists = self.contents, self.index, self.found
        self._fill(self.contents, {topic.title: name for name, topic in book.topics.items()})
        self._fill(self.index, book.index)
        self.page = Page(self, deck, self.open_topic)
        self._side.pack()
        self.page.pack(fill="both", expand=True)
        self.topic = ""
        self.open_topic(next(iter(book.topics)))
        self.bind("<Escape>", lambda event: self.destroy())
        self.query.bind("<Down>", lambda event: self.found.focus_set())
        self.query.bind("<Return>", lambda event: self.page.text.focus_set())
        self._change_text = change_text
        self.bind("<Key>", self._key)
        self.bind("<Configure>", self._configured)
        self.bind(theme.TEXT_SIZE_CHANGED, self._text_resized)
        self._pushed: tuple[str, str] | None = None
        """If the main window was moved aside for Help: its geometry after and before the move."""
        self._place_beside(root, unit)

    def set_deck(self, deck: Deck) -> None:
        self.page.redraw(deck)

    def destroy(self) -> None:
        """Put the main window back if Help moved it aside, unless the player has moved it too."""
        table = self.master.winfo_toplevel()
        if self._pushed and table.geometry() == self._pushed[0]:
            table.geometry(self._pushed[1])
        super().destroy()

    def raise_up(self) -> None:
        self.deiconify()
        self.lift()
        self._lists[self.tabs.index("current")].focus_force()  # type: ignore[no-untyped-call]

    def open_topic(self, name: str, marked: str = "") -> None:
        if name in self.book.topics:
            self.topic = name
            self.page.show(self.book.topics[name], marked.split())
            contents = self.contents
            row = contents.tag_has(name)[0]
            contents.selection_set(row)
            contents.focus(row)
            contents.see(row)

    def _add_list(self, title: str) -> ttk.Treeview:
        frame = ttk.Frame(self.tabs)
        self.tabs.add(frame, text=title)
        tree = ttk.Treeview(frame, columns=["label"], show="", selectmode="browse", height=5)
        bar = ttk.Scrollbar(frame, command=tree.yview)
        tree.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        tree.pack(fill="both", expand=True)
        tree.bind("<<TreeviewSelect>>", lambda event: self._chosen(tree))
        return tree

    def _fill(self, tree: ttk.Treeview, topics: dict[str, str]) -> None:
        tree.delete(*tree.get_children())
        for label, topic in topics.items():
            tree.set(tree.insert("", "end", tags=(topic,)), "label", label)

    def _chosen(self, tree: ttk.Treeview) -> None:
        for row in tree.selection():
            topic = tree.item(row, "tags")[0]
            if tree is not self.contents:
                self.open_topic(topic, self.query.get() if tree is self.found else "")
            elif topic != self.topic:
                self.open_topic(topic)

    def _search(self, query: str) -> bool:
        found = {self.book.topics[name].title: name for name in self.book.search(query)}
        self._fill(self.found, found or {tr("Nothing found"): "-"})
        tree = self.found if query.strip() else self.contents
        self.tabs.select(tree.master)  # type: ignore[no-untyped-call]
        if found:
            first = tree.get_children()[0]
            tree.selection_set(first)
            tree.focus(first)
        return True

    def _key(self, event: "tk.Event[tk.Misc]") -> None:
        if (steps := TEXT_KEYS.get(keyboard.shortcut(event))) is not None:
            self._change_text(steps)

    def _configured(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self:
            self._arrange(event.width, event.height)

    def _text_resized(self, event: "tk.Event[tk.Misc]") -> None:
        self._arrange(self.winfo_width(), self.winfo_height())
        self.page.redraw()

    def _arrange(self, width: int, height: int) -> None:
        unit = theme.em(self)
        # The search field and the tabs take about five lines.
        rows = max(3, int((height * LISTS_ABOVE / unit - 5) / theme.ROW_HEIGHT))
        for tree in self._lists:
            tree.column("label", width=unit * 11)
            tree.configure(height=rows)  # Tk ignores the new width until the list is configured.
        beside = width >= min(unit * TWO_COLUMNS, height * 5 // 4)  # A low window has no choice.
        self._side.pack(side="left" if beside else "top", fill="both")

    def _place_beside(self, root: tk.Tk, unit: int) -> None:
        table = placement.place_of(root)
        area = platform.work_area(root, table)
        movable = not (platform.is_maximised(root) or placement.is_full_screen(root))
        table_x, x, width = placement.share_screen(table, area, unit, movable)
        if table_x != table.x:
            self._pushed = placement.geometry(table._replace(x=table_x)), root.geometry()
            root.geometry(self._pushed[0])
        # A narrow window needs the height for both its lists and its page.
        lines = 38 if width >= unit * TWO_COLUMNS else 64
        height = max(unit * lines, table.height + unit * 3 // 2)
        border = max(unit // 4, root.winfo_rootx() - table.x)  # That of Windows is the wider.
        inside_frame = area._replace(width=area.width - border, height=area.height - 3 * unit)
        rect = pull_inside(Rect(x, table.y, width, height), inside_frame)
        self._arrange(rect.width, rect.height)
        self.minsize(min(unit * placement.HELP_LEAST, rect.width), min(unit * 20, rect.height))
        self.geometry(placement.geometry(rect))
