"""The four suit signs, and where they stand on the cards from Two to Ten."""

from .paths import Points, mirrored
from .pen import Pen
from .style import Colour

# Each is 100 high around the origin. The club's deep notches keep it apart from the spade.
SHAPES = {
    "C": mirrored(
        "M0 -50 C13 -50 22 -41 22 -29 C22 -20 17 -14 10 -6 C16 -10 21 -12 28 -12 "
        "C41 -12 50 -2 50 11 C50 24 41 34 28 34 C17 34 9 28 4 17 C4 33 9 43 19 50 L0 50"
    ),
    "D": mirrored("M0 -52 Q21 -23 45 0 Q21 23 0 52"),
    "H": mirrored("M0 -27 C3 -40 12 -48 25 -48 C39 -48 49 -38 49 -22 C49 6 14 25 0 51"),
    "S": mirrored(
        "M0 -52 C13 -29 45 -14 45 11 C45 25 36 33 25 33 C16 33 8 29 4 21 C5 35 9 44 18 50 L0 50"
    ),
}

_CORNERS: Points = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_SIX: Points = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT: Points = [*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3)]

# The outer columns and rows are at -1 and 1.
PATTERNS: dict[str, Points] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "T": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


def draw_pip(pen: Pen, suit: str, x: float, y: float, height: float, colour: Colour) -> None:
    pen.at(x, y, height / 100).fill(SHAPES[suit], colour)
