"""A dark plate on the felt, with text and buttons. It leaves the keyboard with the table."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from towers.ui import platform, theme
from towers.ui.table.layout import widest_card

Attempt = Callable[[Callable[[], object]], None]
"""Does what the player asked for, or shows why it cannot be done."""
LINE_IN_CARDS = 0.16
"""Beside large cards, a line of a panel's text is this many card widths high."""
LEAST_LINES_ACROSS = 50
"""A panel grows only while the felt stays this many of its lines wide, so that its buttons fit."""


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

    @property
    def unit(self) -> int:
        """The height of a line of the panel's text. Give every distance in it."""
        return round(theme.em(self.canvas) * self._growth)

    def font(self, scale: float = 1, bold: bool = False) -> str:
        style = "bold" if bold else "normal"
        return theme.text_font(self.canvas, round(scale * self._growth, 2), style)

    @property
    def _growth(self) -> float:
        """How many times larger the panel is than a dialog, in steps of an eighth.

        It follows the cards that the felt has room for. Those that show may shrink for a bar.
        """
        width, height = self.canvas.winfo_width(), self.canvas.winfo_height()
        line = widest_card(width, height) * LINE_IN_CARDS * theme.text_scale(self.canvas)
        return max(1, int(8 * min(line, width / LEAST_LINES_ACROSS) / theme.em(self.canvas)) / 8)

    def hide(self) -> None:
        if self.frame:
            self.frame.destroy()
        self.frame, self._content, self.shortcuts, self.buttons = None, None, {}, {}

    def renew(self, *content: object) -> tk.Frame | None:
        """An empty frame to fill, or None if the panel shows this content already."""
        unit = self.unit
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
        font, text = self.font(scale, bold), platform.plain(parent, text)
        return tk.Label(parent, text=text, font=font, foreground=ink, background=theme.NIGHT)

    def button(
        self, parent: tk.Misc, id: str, label: str, action: Callable[[], object]
    ) -> tk.Label:
        """Make a button that runs `action`. The letter after an ampersand is its shortcut.

        It is a tk.Label, since macOS gives a real button no colour.
        """
        unit, text = self.unit, label.replace("&", "")
        button = self.buttons[id] = self.text(parent, text, ink=theme.NIGHT)
        button.configure(background=theme.STONE, padx=unit * 2 // 3, pady=unit // 4, cursor="hand2")
        if "&" in label:
            button.configure(underline=label.index("&"))
            self.shortcuts[text[label.index("&")].lower()] = action
        button.bind("<Enter>", lambda event: button.configure(background=theme.PAPER))
        button.bind("<Leave>", lambda event: button.configure(background=theme.STONE))
        button.bind("<ButtonRelease>", partial(self._released, action))
        return button

    def wrap(self, parent: tk.Misc, parts: Sequence[tk.Widget], room: int) -> list[tk.Frame]:
        """Pack these children of `parent` into rows no wider than `room`, filled from the end.

        Returns the rows from the top down, for the caller to pack.
        """
        rows: list[tk.Frame] = []
        gap, left = self.unit // 6, 0
        for part in reversed(parts):
            width = part.winfo_reqwidth() + 2 * gap
            if not rows or width > left:
                rows.insert(0, tk.Frame(parent, background=theme.NIGHT))
                rows[0].lower()  # A newer widget would hide the parts.
                left = room
            part.pack(in_=rows[0], side="right", padx=gap, pady=gap)
            left -= width
        return rows

    def _released(self, action: Callable[[], object], event: "tk.Event[tk.Label]") -> None:
        button = event.widget
        inside = 0 <= event.x < button.winfo_width() and 0 <= event.y < button.winfo_height()
        if inside and not platform.is_wheel(event):
            self._attempt(action)
