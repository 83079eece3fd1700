"""Build the menus and the bottom bar from the command rows."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk
from typing import Any

from towers.language import tr, trc
from towers.storage.records import Options, Profile
from towers.ui import keyboard, platform, theme
from towers.ui.commands.rows import BUTTONS, MENU_BAR, TOWERS, Item, Option, Row, Submenu
from towers.ui.dialogs.base import text_width

SCORES_IN_EMS = 13
"""What the bottom bar takes besides its buttons' labels. Labels that lack room get two lines."""


class Menus:
    def __init__(
        self, root: tk.Tk, on_choice: Callable[[Row | Option], None], on_opening: Callable[[], None]
    ) -> None:
        self._root, self._on_choice, self._on_opening = root, on_choice, on_opening
        self.entries: dict[str, tuple[tk.Menu, int]] = {}
        """The menu and the index of each item that is built, by its id."""
        self.buttons: dict[str, ttk.Button] = {}
        self.scores: dict[str, ttk.Label] = {}
        self._options: dict[str, Option] = {}
        self._popups: dict[str, tk.Menu] = {}
        self._disabled: set[str] = set()
        self._labelled: list[tuple[tk.Menu, int, str]] = []
        """The menu, the index and the English label of every item and submenu."""
        self._score_names: dict[str, ttk.Label] = {}
        self.bar = self._build_bar()
        self.menu_bar = tk.Menu(root, tearoff=False, relief="flat", borderwidth=0)
        for submenu in MENU_BAR:
            self._add(self.menu_bar, submenu)
        self.show_labels()
        root.configure(menu=self.menu_bar)

    def popup(self, tower: str) -> tk.Menu:
        """The menu that a tower on the table opens. It is built when it is first asked for."""
        if tower not in self._popups:
            self._popups[tower] = self._build_menu(self._root, TOWERS[tower])
            self.show_labels()
        return self._popups[tower]

    def enable(self, id: str, enabled: bool) -> None:
        if id in self.entries and enabled == (id in self._disabled):
            self._disabled ^= {id}
            menu, index = self.entries[id]
            state = "normal" if enabled else "disabled"
            menu.entryconfigure(index, state=state)
            if id in self.buttons:
                self.buttons[id].configure(state=state)

    def show_labels(self) -> None:
        """Label everything in the player's language."""
        for menu, index, english in self._labelled:
            label = platform.plain(menu, tr(english))
            menu.entryconfigure(index, label=label.replace("&", ""), underline=label.find("&"))
        texts = {command.id: tr(command.label).replace("&", "") for command in BUTTONS}
        room = self._root.winfo_screenwidth() - SCORES_IN_EMS * theme.em(self._root)
        too_long = text_width(self._root, "".join(texts.values())) > room
        for id, text in texts.items():
            self.buttons[id].configure(text=text.replace(" ", "\n", 1) if too_long else text)
        self._score_names["won"].configure(text=trc("score", "Won"))
        self._score_names["lost"].configure(text=trc("score", "Lost"))

    def show_options(self, options: Options) -> None:
        for field, option in self._options.items():
            value = getattr(options, field)
            self._root.setvar(_variable(option), value.value if option.value else str(int(value)))

    def show_scores(self, profile: Profile) -> None:
        self.scores["won"].configure(text=str(profile.won))
        self.scores["lost"].configure(text=str(profile.lost))

    def _chooser(self, row: Row | Option) -> Callable[[], None]:
        return lambda: self._on_choice(row)

    def _build_menu(self, parent: tk.Misc, items: list[Item], name: str = "") -> tk.Menu:
        menu = tk.Menu(parent, name=name, tearoff=False, postcommand=self._on_opening)
        for item in items:
            self._add(menu, item)
        theme.add_menu_signs(menu)
        return menu

    def _add(self, menu: tk.Menu, item: Item) -> None:
        if item is None:
            menu.add_separator()
            return
        if isinstance(item, Submenu):
            inner = self._build_menu(menu, item.items, platform.menu_name(item.id.capitalize()))
            menu.add_cascade(menu=inner)
        elif isinstance(item, Row):
            key = keyboard.accelerator(item.keys[0].removeprefix("ctrl+")) if item.keys else ""
            menu.add_command(command=self._chooser(item), accelerator=key)
        else:
            self._options[item.field] = item
            looks: dict[str, Any] = {"variable": _variable(item), "command": self._chooser(item)}
            if item.value:
                menu.add_radiobutton(value=item.value.value, **looks)
            else:
                menu.add_checkbutton(**looks)
        index = menu.index("end") or 0
        self._labelled.append((menu, index, item.label))
        if not isinstance(item, Submenu):
            self.entries[item.id] = menu, index

    def _build_bar(self) -> ttk.Frame:
        """Build the bottom bar: Won, four buttons and Lost. The buttons narrow with the window."""
        unit = theme.em(self._root)
        bar = ttk.Frame(self._root, padding=(unit // 2, unit // 3))
        for name, column in (("won", 0), ("lost", 8)):
            self._score_names[name] = ttk.Label(bar)
            self._score_names[name].grid(row=0, column=column, padx=(0, unit // 4))
            self.scores[name] = ttk.Label(
                bar, width=-3, anchor="center", padding=unit // 4, style="Score.TLabel"
            )
            self.scores[name].grid(row=0, column=column + 1)
        bar.columnconfigure((2, 7), weight=6, minsize=unit // 4)
        for column, command in enumerate(BUTTONS, 3):
            button = ttk.Button(bar, width=0, style="Bar.TButton", command=self._chooser(command))
            button.configure(takefocus=0)
            button.grid(row=0, column=column, sticky="ew", padx=unit // 6)
            bar.columnconfigure(column, weight=1)
            self.buttons[command.id] = button
        return bar


def _variable(option: Option) -> str:
    """The name of an option's Tcl variable. A tk.Variable might be freed on the wrong thread."""
    return f"::towers_option_{option.field}"
