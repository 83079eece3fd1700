"""The shadows of the cards, and the light on the place where a dragged card would land.

To draw a half-clear picture Tk has to fetch what lies beneath it from the screen, which is slow. So
only that light and the shadow of a lifted card are half clear. The shadow of a resting pile is a
few opaque shapes, in darker shades of the felt around it.
"""

import math
import tkinter as tk
from collections.abc import Sequence
from itertools import chain, cycle
from typing import NamedTuple

from towers.ui import theme
from towers.ui.table import felt, paint
from towers.ui.table.animation import Arrangement
from towers.ui.table.canvas_items import AIR, AWAY, Batch, Layer
from towers.ui.table.layout import Layout, Point, Rect
from towers.ui.table.paint import INSIDE, Band

PILES = 18  # Four suit stacks, four depots and ten spots.
_BLACK = "#000000"
_PILE_DARKNESS = 0.5


class _Shade(NamedTuple):
    """One of the nested shapes that make a pile's soft shadow, in pixels from the pile's edges."""

    left: int
    right: int
    start: int
    """How far below the pile's top the shadow begins."""
    foot: list[int]
    """The polygon under the pile, as x, y, x, y... from the pile's bottom left corner."""
    light: float


class Shadows:
    """The shadows for one layout. Resting cards lie between the canvas items `under` and `over`."""

    def __init__(self, canvas: tk.Canvas, layout: Layout, under: int, over: int) -> None:
        self._layout, self._batch = layout, Batch(canvas)
        self._layer = layer = Layer(canvas, "shadows")
        spread = max(3, round(layout.card_width / 20))
        steps = min(spread, max(5, spread // 2))
        self._shades = [_shade(layout, spread, (step + 1) / steps) for step in range(steps)]

        def side() -> int:
            return canvas.create_rectangle(AWAY * 2, outline="", tags=layer.tag)

        def foot() -> int:  # Tk 9 gives a polygon an outline unless it is told not to.
            return canvas.create_polygon(AWAY * 2, outline="", tags=layer.tag)

        self._parts = [[(side(), side(), foot()) for _ in range(steps)] for _ in range(PILES)]
        canvas.tag_lower(layer.tag, under)
        self._piles: list[Rect | None] = [None] * PILES

        self._landing = layer.put("", AWAY)
        self._lifted = layer.put("", AWAY)
        canvas.tag_raise(self._landing, over)
        canvas.tag_raise(self._lifted, AIR)
        self._images: dict[tuple[int, tuple[Band, ...]], str] = {}

    def close(self) -> None:
        self._layer.clear()

    def frame(self, arrangement: Arrangement, landing: Rect | None) -> list[str]:
        """The canvas commands for one frame."""
        # Piles cast no shadow in a deal: all grow at once, and Tk would repaint the whole table.
        grounds = [None] * PILES if arrangement.dealing else arrangement.grounds
        for number, rect in enumerate(grounds):
            if rect != self._piles[number]:
                self._piles[number] = rect
                self._shade_pile(self._parts[number], rect)
        width = self._layout.card_width
        cast = (Band(INSIDE, width * 0.01, _BLACK, 0.42, width * 0.2),)
        self._follow(self._lifted, arrangement.lifted, cast, (width // 18, width // 10))
        line = max(2, width // 36)
        glow = (
            Band(0, line * 2, theme.GLOW, 0.8, line * 6),
            Band(INSIDE, 0, theme.GOLD, 0.2),
            Band(0, line, "#ffffff"),
        )
        self._follow(self._landing, landing, glow, (0, 0))
        return self._batch.take()

    def _follow(self, item: int, rect: Rect | None, bands: tuple[Band, ...], shift: Point) -> None:
        if rect is None:
            self._batch.move(item, AWAY)
            return
        if (rect.height, bands) not in self._images:
            rows = paint.box(rect.width, rect.height, self._layout.radius, bands)
            self._images[rect.height, bands] = self._layer.image(rows)
        reach = paint.reach(bands)
        self._batch.set(item, "image", self._images[rect.height, bands])
        self._batch.move(item, (rect.x + shift[0] - reach, rect.y + shift[1] - reach))

    def _shade_pile(self, parts: Sequence[tuple[int, int, int]], rect: Rect | None) -> None:
        """Draw a pile's shadow, only at its sides and foot. A whole one is five times slower."""
        batch = self._batch
        if rect is None:
            for item in chain(*parts):
                batch.move(item, AWAY * 2)
            return
        x, y, right, bottom = rect.corners
        size, step = self._layout[:2], self._layout.card_height // 3 + 1
        # The felt's colour is sampled at rounded heights, so most moves need no new colour.
        beside, below = (round(height / step) * step for height in (rect.centre[1], bottom))
        for (left_side, right_side, foot), shade in zip(parts, self._shades, strict=True):
            top, end = y + shade.start, bottom + shade.foot[1]
            batch.move(left_side, (x - shade.left, top, x + 2, end))
            batch.move(right_side, (right - 2, top, right + shade.right, end))
            batch.move(foot, [a + b for a, b in zip(shade.foot, cycle((x, bottom)))])
            for item, height in ((left_side, beside), (right_side, beside), (foot, below)):
                batch.set(item, "fill", felt.colour_at(rect.centre[0], height, *size, shade.light))


def _shade(layout: Layout, spread: int, inwards: float) -> _Shade:
    """One shape of a pile's shadow: wide and faint at `inwards` near 0, and darkest at 1."""
    out = max(1, round(spread * (1.2 - inwards)))
    left, down, radius = out * 2 // 3, out * 3 // 2, layout.radius + out
    foot = []
    for centre, first in ((layout.card_width + out - radius, 0), (radius - left, 4)):
        for angle in (math.pi * eighth / 8 for eighth in range(first, first + 5)):
            x, y = centre + radius * math.cos(angle), down + radius * (math.sin(angle) - 1)
            foot += [round(x), round(y)]
    start = round(layout.radius * 0.6 + spread * inwards * 1.5)
    return _Shade(left, out, start, foot, 1 - _PILE_DARKNESS * inwards**1.7)
