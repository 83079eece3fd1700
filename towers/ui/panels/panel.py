"""A dark plate on the felt, with text and buttons. It leaves the keyboard with the table."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from towers.ui import platform, theme

Attempt = Callable[[Callable[[], object]], None]
"""Does what the player asked for, or shows why it cannot be done."""


class Panel:
    """A panel is rebuilt whenever what it says changes, and has no widgets while it is hidden."""

    def __init__(self, canvas: tk.Canvas, attempt: Attempt) -> None:
        self.canvas, self._attempt = canvas, attempt
        self.frame: tk.Frame | None = None
        self.shortcuts: dict[str, Callable[[], object]] = {}
        """The keys that it answers to just now."""
        self.buttons: dict[str, tk.Label] = {}
        """The buttons that show, by id."""
        self._content: object = None
        canvas.winfo_toplevel().bind(theme.TEXT_SIZE_CHANGED, lambda event: self.update(), add=True)

    def update(self) -> None:
        raise NotImplementedError

    def hide(self) -> None:
        if self.frame:
            self.frame.destroy()
        self.frame, self._content, self.shortcuts, self.buttons = None, None, {}, {}

    def renew(self, *content: object) -> tk.Frame | None:
        """An empty frame to fill, or None if the panel shows this content already."""
        unit = theme.em(self.canvas)
        if (unit, content) == self._content:
            return None
        self.hide()
        self._content = unit, content
        self.frame = tk.Frame(self.canvas, background=theme.NIGHT, padx=unit // 2, pady=unit // 3)
        return self.frame

    def text(
        self,
        parent: tk.Misc,
        text: str,
        scale: float = 1,
        bold: bool = False,
        ink: str = theme.CHALK,
    ) -> tk.Label:
        font = theme.text_font(parent, scale, "bold" if bold else "normal")
        text = platform.plain(parent, text)
        return tk.Label(parent, text=text, font=font, foreground=ink, background=theme.NIGHT)

    def button(
        self, parent: tk.Misc, id: str, label: str, action: Callable[[], object]
    ) -> tk.Label:
        """Make a button that runs `action`. The letter after an ampersand is its shortcut.

        It is a tk.Label, since macOS gives a real button no colour.
        """
        unit, text = theme.em(parent), label.replace("&", "")
        button = self.buttons[id] = self.text(parent, text, ink=theme.NIGHT)
        button.configure(background=theme.STONE, padx=unit * 2 // 3, pady=unit // 4, cursor="hand2")
        if "&" in label:
            button.configure(underline=label.index("&"))
            self.shortcuts[text[label.index("&")].lower()] = action
        button.bind("<Enter>", lambda event: button.configure(background=theme.PAPER))
        button.bind("<Leave>", lambda event: button.configure(background=theme.STONE))
        button.bind("<ButtonRelease>", partial(self._released, action))
        return button

    def _released(self, action: Callable[[], object], event: "tk.Event[tk.Label]") -> None:
        button = event.widget
        inside = 0 <= event.x < button.winfo_width() and 0 <= event.y < button.winfo_height()
        if inside and not platform.is_wheel(event):
            self._attempt(action)
