"""A picture's pixels in plain bytes, so that Towers can look at a deck with or without Pillow."""

import tkinter as tk
from collections import Counter
from typing import NamedTuple

from towers.ui import theme
from towers.ui.cards import files, without_pillow
from towers.ui.cards.sheets import Cutout, Picture

Colour = tuple[int, ...]
CLEAR = tuple(bytes.fromhex(theme.FELT[1:]))
"""The colour that a transparent pixel has in a Bitmap."""
NOISE = 24  # How far a level of red, green or blue may stray in one colour, as it does in a JPEG.


class Bitmap(NamedTuple):
    width: int
    height: int
    planes: tuple[bytes, ...]
    """The levels of red, of green and of blue, each row by row."""

    def colour(self, x: int, y: int) -> Colour:
        return tuple(plane[y * self.width + x] for plane in self.planes)

    def commonest_colour(self) -> Colour:
        return Counter(zip(*self.planes, strict=True)).most_common(1)[0][0]

    def unlike(self, colour: Colour, tolerance: int = NOISE) -> bytes:
        """A byte for each pixel: 1 where it differs from `colour`, and 0 elsewhere."""
        differs = 0  # For speed all the pixels are one long integer.
        for plane, level in zip(self.planes, colour, strict=True):
            table = bytes(1 if abs(other - level) > tolerance else 0 for other in range(256))
            differs |= int.from_bytes(plane.translate(table), "little")
        return differs.to_bytes(self.width * self.height, "little")

    def part(self, cutout: Cutout, most: int = 200) -> "Bitmap":
        """The pixels of a cutout. Some are skipped, so that it is no more than `most` wide."""
        step, width = cutout.width // most + 1, cutout.width
        rows = range(cutout.top, cutout.top + cutout.height, step)
        starts = [y * self.width + cutout.left for y in rows]
        planes = (b"".join(plane[at : at + width : step] for at in starts) for plane in self.planes)
        return Bitmap(len(range(0, width, step)), len(rows), tuple(planes))


def read_bitmap(widget: tk.Misc | None, picture: Picture) -> Bitmap:
    if reader := files.pillow():
        planes = reader(picture).planes(theme.FELT)
    else:
        planes = without_pillow.planes(widget, picture, theme.FELT)
    return Bitmap(picture.width, picture.height, planes)


def alike(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) <= NOISE for a, b in zip(one, other, strict=True))
