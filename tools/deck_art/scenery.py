"""The tower and the sea, as the back, the Ace of Spades and the icon share them."""

import math

from .paths import Points, mirrored
from .pen import Pen
from .style import Colour

# 100 high, standing on the origin.
TOWER = mirrored("M0 -100 L5.5 -100 5.5 -91 12 -91 12 -100 23 -100 23 -80 16 -72 21 0 0 0")
WINDOW = mirrored("M0 -64 C3.5 -64 5 -61 5 -58 L5 -47 0 -47")
DOOR = mirrored("M0 -28 C5 -28 8 -24 8 -19 L8 0 0 0")


def draw_tower_sign(pen: Pen, wall: Colour, opening: Colour) -> None:
    pen.fill(TOWER, wall)
    pen.fill(WINDOW, opening)
    pen.fill(DOOR, opening)
    pen.line("M-20 -76 L20 -76", opening, 2)


def wave(left: float, right: float, y: float, length: float, depth: float) -> Points:
    """A line of pointed crests at height `y`, starting with one at `left`."""
    steps = range(math.ceil((right - left) / length) * 16 + 1)
    return [(left + length * i / 16, y + depth * abs(math.sin(math.pi * i / 16))) for i in steps]
