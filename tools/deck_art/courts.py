"""The court figures."""

from .paths import box
from .pen import Pen
from .pips import draw_pip
from .style import CREAM, Colour


def draw_court(pen: Pen, rank: str, suit: str, colour: Colour) -> None:
    pen.shape(box(30, 100, 330, 380, 12), CREAM)
    for end in pen.both_ends():
        draw_pip(end, suit, 180, 175, 100, colour)
