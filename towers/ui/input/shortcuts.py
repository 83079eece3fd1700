"""Hand each key to whatever it is for: a dialog, a command, a menu, a panel or the cards."""

import tkinter as tk
from collections.abc import Callable, Sequence

from towers.play.events import Events
from towers.rules.board import TARGETS
from towers.ui import keyboard, platform
from towers.ui.commands.controls import Controls
from towers.ui.commands.rows import BY_KEY
from towers.ui.dialogs.queue import DialogQueue
from towers.ui.events import Interrupted
from towers.ui.input.keys import Keys
from towers.ui.panels.panel import Panel
from towers.ui.table.felt import tower_keys


class Shortcuts:
    def __init__(
        self,
        events: Events,
        controls: Controls,
        dialogs: DialogQueue,
        keys: Keys,
        panels: Sequence[Panel],
        open_tower: Callable[[str], None],
    ) -> None:
        self._events, self._controls, self._dialogs = events, controls, dialogs
        self._keys, self._panels, self._open_tower = keys, panels, open_tower

    def pressed(self, event: "tk.Event[tk.Misc]", dragging: bool) -> str | None:
        if self._dialogs.showing:
            self._dialogs.bring_forward()
            return "break"
        key, held = keyboard.shortcut(event), keyboard.modifier(event)
        if key.endswith(("_L", "_R")) and dragging:
            return None  # Shift or Ctrl alone is no command, and leaves a drag as it is.
        # Ending a celebration brings up the win's panel. The key that ends it must not press a
        # button there too, so the panels are asked first.
        offered = {k: act for panel in self._panels for k, act in panel.shortcuts.items()}
        if dragging or self._keys.picked:
            offered = {}
        # A card's label comes before an underlined letter, so no translation can take a card's key.
        if not held and not (len(key) == 1 and key in TARGETS):
            key = keyboard.mnemonic(event, offered) or keyboard.place(event, TARGETS) or key
        command = BY_KEY.get(key) or BY_KEY.get(key.replace("shift+", ""))
        self._events.send(Interrupted(by_key=True))
        if held == "alt" and self._open_menu(event):
            return "break"
        if command:
            self._controls.run(command)
        elif key in offered:
            self._dialogs.attempt(offered[key])
        else:
            self._dialogs.attempt(lambda: self._keys.press(key))
        return "break" if key == "Tab" else None

    def _open_menu(self, event: "tk.Event[tk.Misc]") -> bool:
        """Open the menu of a tower or of the bar by its letter. False leaves the key to Tk."""
        bar, towers = self._controls.menus.menu_bar, tower_keys()
        letter = keyboard.mnemonic(event, {*towers, *keyboard.underlined(bar, str(bar))})
        if letter in towers:
            self._open_tower(towers[letter])
        elif letter and not (letter.isascii() and letter == event.char.lower()):
            platform.open_from_bar(bar.master, letter)
        else:
            return False
        return True
