"""What lies under the cards: the green felt, the empty places, and two towers that open menus.

The felt has a fine grain, and darkens from the top middle to the corners. One picture of the whole
window would be slow and large, so there is one narrow strip that darkens downwards. Copies of it
stand side by side, and each is shifted up by more the farther it is from the middle.
"""

import os
import tkinter as tk
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from towers.language import tr, translatable
from towers.paths import PACKAGE
from towers.rules.board import SOURCES, STACK
from towers.ui import theme
from towers.ui.table import paint
from towers.ui.table.canvas_items import AWAY, Batch, Layer
from towers.ui.table.layout import TOWER_COLUMNS, Layout, Point, Rect
from towers.ui.table.paint import INSIDE, Band, rgb

TOWER_SIZES = (32, 40, 48, 58, 70, 84, 100, 122, 140, 162, 190, 225, 270, 330)
# The letter after "&" is underlined, and with Alt it opens the tower's menu.
TOWER_CAPTIONS = {"coach": translatable("&Coach"), "more": translatable("&More")}

STRIPS = 40
BRIGHTEST, DARKEST = 1.17, 0.66  # Factors for the felt's colour, at a strip's top and bottom.
MOST_SHIFT = 0.62  # How far up the outermost strips are shifted, in heights of the window.
_SPARE_ROWS = 64  # Added to a strip, since in a very low window a tower reaches past the bottom.
_LEVELS = 200  # Steps of brightness down a strip.
_GRAIN = 24  # The grain adds up to twice this many steps. The sum must fit in a byte.
_SPECKS = bytes(value * (_GRAIN // 2 + 1) // 256 for value in range(256))


class _Tower(NamedTuple):
    square: Rect
    picture: int
    caption: int


def tower_keys() -> dict[str, str]:
    """The tower that each letter opens with Alt, such as {"c": "coach"}, as translated."""
    captions = TOWER_CAPTIONS.items()
    return {tr(caption).partition("&")[2][:1].lower(): name for name, caption in captions}


def tower_sheet(size: int, lit: bool) -> Path:
    """The picture with both towers side by side, each in a square of this size."""
    return PACKAGE / "data" / "table" / (f"{size}-lit.png" if lit else f"{size}.png")


def tower_square(layout: Layout, name: str, text_scale: float) -> tuple[Rect, float]:
    """Where a tower's picture lies, and the size of the caption under it."""
    cell = layout.cell(0, TOWER_COLUMNS[name])
    text = min(max(12, cell.width * 0.15) * text_scale, cell.width * 0.27)
    room = min(cell.width * 1.1, cell.height - text * 1.3)
    size = max((size for size in TOWER_SIZES if size <= room), default=TOWER_SIZES[0])
    top = cell.y + round((cell.height - size - text * 1.3) / 2)
    return Rect(cell.centre[0] - size // 2, max(0, top), size, size), text


class Felt:
    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._layer = Layer(canvas, "felt")
        self._batch = Batch(canvas)
        self._places: list[tuple[int, Point]] = []
        self._lit: str | None = None
        self._hidden: Collection[str] = ()
        self._size, self._strip = (1, 1), ""
        self._towers: dict[str, _Tower] = {}
        self._tower_images: dict[bool, list[str]] = {}

    def draw(self, layout: Layout, suit_pictures: Sequence[str]) -> None:
        layer = self._layer
        layer.clear()
        self._size, self._tower_images = layout[:2], {}
        self._strip = layer.load(strip(*self._size), "ppm")
        for corner in strip_corners(*self._size):
            layer.put(self._strip, corner)
        hollow = layer.image(_hollow(layout))
        bases = [*(layout.base(STACK, suit) for suit in range(4)), *map(layout.base, SOURCES)]
        pictures = [*suit_pictures, *[hollow] * len(SOURCES)]
        self._places = [
            (layer.put(picture, AWAY), base[:2])
            for picture, base in zip(pictures, bases, strict=True)
        ]
        self._batch = Batch(self._canvas)
        self._place_towers(layout)
        self._canvas.tag_lower(layer.tag)
        self._show_towers()

    def frame(self, grounds: Sequence[Rect | None]) -> list[str]:
        """The Tcl commands that show only the uncovered places, to spare Tk drawing the rest."""
        for (item, corner), ground in zip(self._places, grounds, strict=True):
            self._batch.move(item, AWAY if ground and ground[:2] == corner else corner)
        return self._batch.take()

    def light_tower(self, lit: str | None) -> None:
        if lit != self._lit:
            self._lit = lit
            self._canvas.configure(cursor="hand2" if lit else "")
            self._show_towers()

    def hide_towers(self, names: Collection[str]) -> None:
        """Leave bare felt in place of these towers, except while they are lit."""
        if names != self._hidden:
            self._hidden = names
            self._show_towers()

    def name_towers(self) -> None:
        for name, tower in self._towers.items():
            label = tr(TOWER_CAPTIONS[name])
            text, underline = label.replace("&", ""), label.find("&")
            self._canvas.itemconfigure(tower.caption, text=text, underline=underline)

    def _place_towers(self, layout: Layout) -> None:
        canvas, layer = self._canvas, self._layer
        for name in TOWER_COLUMNS:
            square, text = tower_square(layout, name, theme.text_scale(canvas))
            middle, foot = square.centre[0], square.corners[3]
            font = theme.felt_font(canvas, text, bold=True)
            picture = layer.put("", square[:2])
            caption = canvas.create_text(middle, foot, anchor="n", font=font, tags=layer.tag)
            self._towers[name] = _Tower(square, picture, caption)
        self.name_towers()

    def _show_towers(self) -> None:
        for number, (name, tower) in enumerate(self._towers.items()):
            lit = name == self._lit
            if lit not in self._tower_images:
                self._tower_images[lit] = self._paint_towers(tower.square.width, lit)
            state = "hidden" if name in self._hidden and not lit else "normal"
            image, ink = self._tower_images[lit][number], theme.GOLD if lit else theme.CHALK
            self._canvas.itemconfigure(tower.picture, image=image, state=state)
            self._canvas.itemconfigure(tower.caption, fill=ink, state=state)

    def _paint_towers(self, size: int, lit: bool) -> list[str]:
        """Paint each tower on a copy of the felt behind it, as Tk draws opaque images faster."""
        sheet = self._layer.load(tower_sheet(size, lit).read_bytes())
        images = [self._piece_of_felt(tower.square) for tower in self._towers.values()]
        for number, image in enumerate(images):
            part = Rect(number * size, 0, size, size)
            self._canvas.tk.call(image, "copy", sheet, "-from", *part.corners)
        return images

    def _piece_of_felt(self, piece: Rect) -> str:
        image, across = self._layer.blank(), strip_width(self._size[0])
        for x, y in strip_corners(*self._size):
            left, right = max(x, piece.x), min(x + across, piece.x + piece.width)
            if left < right:
                part = Rect(left - x, piece.y - y, right - left, piece.height)
                self._canvas.tk.call(
                    image, "copy", self._strip, "-from", *part.corners, "-to", left - piece.x, 0
                )
        return image


def _hollow(layout: Layout) -> paint.Rows:
    """The picture of an empty place: a shallow, card-shaped dent in the felt."""
    rim = max(1, layout.card_width // 80)
    bands = (
        Band(INSIDE, 1, theme.FELT),  # The corners blend into this border, which is cut off below.
        Band(INSIDE, 0, theme.RIM),
        Band(INSIDE, -rim, theme.DARK),
        Band(INSIDE, -rim * 3, theme.HOLLOW, blur=rim * 5),
    )
    rows = paint.box(layout.card_width, layout.card_height, layout.radius, bands)
    return paint.masked([row[4:-4] for row in rows[1:-1]])


def strip(width: int, height: int) -> bytes:
    """One strip of felt for a window of this size, as a PPM file."""
    across, down = strip_width(width), round(height * (1 + MOST_SHIFT)) + 1
    rows = [bytes([_LEVELS * y // down]) * across for y in range(down)]
    levels = b"".join(rows + rows[-1:] * _SPARE_ROWS)
    count = len(levels)
    # The grain is random noise, which is added again one pixel to the right and one below to soften
    # it. Each picture is read as one long integer, so that one sum adds all its pixels.
    specks = int.from_bytes(os.urandom(count).translate(_SPECKS), "big")
    total = int.from_bytes(levels, "big") + 2 * specks + (specks >> 8) + (specks >> 8 * across)
    shades, pixels = total.to_bytes(count, "big"), bytearray(count * 3)
    for channel, table in enumerate(_tables()):
        pixels[channel::3] = shades.translate(table)
    return b"P6 %d %d 255\n" % (across, down + _SPARE_ROWS) + pixels


def strip_corners(width: int, height: int) -> list[Point]:
    """Where the copies of the strip go."""
    across = strip_width(width)
    return [(x, -round(height * _shift(x + across / 2, width))) for x in range(0, width, across)]


@lru_cache(maxsize=1024)
def colour_at(x: int, y: int, width: int, height: int, light: float = 1) -> str:
    """The felt's mean colour at x, y in a window of this size, multiplied by `light`."""
    light *= _light(min(1, (y / height + _shift(x, width)) / (1 + MOST_SHIFT)))
    return "#" + bytes(round(part * light) for part in rgb(theme.FELT)).hex()


def strip_width(width: int) -> int:
    return width // STRIPS + 1


def _shift(x: float, width: int) -> float:
    return MOST_SHIFT * min(1, (2 * x / width - 1) ** 2)


def _light(depth: float) -> float:
    return BRIGHTEST + (DARKEST - BRIGHTEST) * depth


@cache
def _tables() -> list[bytes]:
    """For each of red, green and blue, its value at every step of brightness."""
    lights = [_light((level - _GRAIN) / _LEVELS) for level in range(256)]
    return [bytes(round(part * light) for light in lights) for part in rgb(theme.FELT)]
