"""Helpers for a Tk canvas: groups of items that are cleared together, and batches of changes."""

import tkinter as tk
from collections.abc import Sequence

from towers.ui.table import paint
from towers.ui.table.layout import Point

# Items are moved off the canvas to hide them. With `state=hidden` Tk would prepare the image anew.
AWAY = (-9999, -9999)
AIR = "air"
"""The tag of an unseen item. Cards that fly or are dragged lie above it, and all else below."""


class Layer:
    """The canvas items with one tag, and the images that they show.

    Images are held by name, as the garbage collector could free a PhotoImage on another thread.
    """

    def __init__(self, canvas: tk.Canvas, tag: str) -> None:
        self.canvas, self.tag = canvas, tag
        self._images: list[str] = []
        self._painted: dict[tuple[bytes, ...], str] = {}

    def blank(self) -> str:
        self._images.append(str(self.canvas.tk.call("image", "create", "photo")))
        return self._images[-1]

    def load(self, data: bytes, kind: str = "png") -> str:
        image = self.blank()
        self.canvas.tk.call(image, "put", data, "-format", kind)
        return image

    def image(self, rows: paint.Rows) -> str:
        """The name of a Tk image with these pixels. Equal pictures share one image."""
        if (key := tuple(rows)) not in self._painted:
            self._painted[key] = self.load(paint.png(rows))
        return self._painted[key]

    def put(self, image: str, at: Point) -> int:
        return self.canvas.create_image(at, image=image, anchor="nw", tags=self.tag)

    def centre(self, rows: paint.Rows, x: float, y: float) -> int:
        """Show a picture with its centre at x, y."""
        return self.put(self.image(rows), (round(x - len(rows[0]) / 8), round(y - len(rows) / 2)))

    def clear(self) -> None:
        self.canvas.delete(self.tag)
        self.canvas.tk.call("image", "delete", *self._images)
        self._images, self._painted = [], {}


class Batch:
    """Collects Tcl commands that change canvas items, to be sent to Tk in one call.

    Each call may have to wait for the solver's thread. Commands that change nothing are left out,
    since Tk would repaint their items all the same.
    """

    def __init__(self, canvas: tk.Canvas) -> None:
        self._name = str(canvas)
        self._places: dict[int, Sequence[int]] = {}
        self._options: dict[tuple[int, str], str] = {}
        self._commands: list[str] = []

    def move(self, item: int, to: Sequence[int]) -> None:
        if self._places.get(item, AWAY) != to:
            self._places[item] = to
            self._commands.append(f"{self._name} coords {item} {' '.join(map(str, to))}")

    def set(self, item: int, option: str, value: str) -> None:
        if self._options.get((item, option), "") != value:
            self._options[item, option] = value
            self._commands.append(f"{self._name} itemconfigure {item} -{option} {{{value}}}")

    def put_under(self, item: int, other: int) -> None:
        self._commands.append(f"{self._name} lower {item} {other}")

    def take(self) -> list[str]:
        commands, self._commands = self._commands, []
        return commands
