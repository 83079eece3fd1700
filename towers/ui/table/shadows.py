"""The shadows of the cards, and the light on the place where a dragged card would land.

To draw a half-clear picture Tk has to fetch what lies beneath it from the screen, which is slow. So
only that light and the shadow of a lifted card are half clear. The shadow of a resting pile is a
few opaque shapes, in darker shades of the felt around it.
"""

import math
import tkinter as tk
from collections.abc import Sequence
from itertools import chain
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
    """One of the nested shapes that make a pile's soft shadow. It is three polygons."""

    left: list[Point]
    """The curve at the top of the left side, in pixels from the pile's top left corner."""
    right: list[Point]
    foot: list[Point]
    """The curves under the pile, from right to left, in pixels from its bottom left corner."""
    light: float


class Shadows:
    """The shadows for one layout. Resting cards lie between the canvas items `under` and `over`."""

    def __init__(self, canvas: tk.Canvas, layout: Layout, under: int, over: int) -> None:
        self._layout, self._batch = layout, Batch(canvas)
        self._layer = layer = Layer(canvas, "shadows")
        spread = max(3, round(layout.card_width / 20))
        steps = min(spread, max(5, spread // 2))
        self._shades = [_shade(layout, spread, (step + 1) / steps) for step in range(steps)]

        def part() -> int:  # Tk 9 gives a polygon an outline unless it is told not to.
            return canvas.create_polygon(AWAY * 2, outline="", tags=layer.tag)

        self._parts = [[(part(), part(), part()) for _ in range(steps)] for _ in range(PILES)]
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
        x, y, _, bottom = rect.corners
        size, step = self._layout[:2], self._layout.card_height // 3 + 1
        # The felt's colour is sampled at rounded heights, so most moves need no new colour.
        beside, below = (round(height / step) * step for height in (rect.centre[1], bottom))
        for (left_side, right_side, foot), shade in zip(parts, self._shades, strict=True):
            end = bottom + shade.foot[0][1]
            for item, curve in ((left_side, shade.left), (right_side, shade.right)):
                down = (x + curve[-1][0], end, x + curve[0][0], end)
                batch.move(item, [*_shifted(curve, x, y), *down])
            batch.move(foot, _shifted(shade.foot, x, bottom))
            for item, height in ((left_side, beside), (right_side, beside), (foot, below)):
                batch.set(item, "fill", felt.colour_at(rect.centre[0], height, *size, shade.light))


def _shade(layout: Layout, spread: int, inwards: float) -> _Shade:
    """One shape of a pile's shadow: wide and faint at `inwards` near 0, and darkest at 1."""
    out = max(1, round(spread * (1.2 - inwards)))
    across, down = layout.radius + out, layout.shape.corner_height(layout.card_width) + out
    left, right = across - out * 2 // 3, layout.card_width + out - across
    top, bottom = down + spread * inwards * 0.5, out * 3 // 2 - down
    pieces = max(4, round(across / 6))

    def curve(x: float, y: float, start: int, end: int) -> list[Point]:
        """A quarter of an ellipse around x and y. Its angles are in degrees, clockwise."""
        angles = (math.radians(start + (end - start) * n / pieces) for n in range(pieces + 1))
        return [(round(x + across * math.cos(a)), round(y + down * math.sin(a))) for a in angles]

    foot = curve(right, bottom, 0, 90) + curve(left, bottom, 90, 180)
    light = 1 - _PILE_DARKNESS * inwards**1.7
    return _Shade(curve(left, top, 270, 180), curve(right, top, 270, 360), foot, light)


def _shifted(points: list[Point], x: int, y: int) -> list[int]:
    return [number for across, down in points for number in (x + across, y + down)]
