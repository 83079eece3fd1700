"""Tall crowns for Kings, pearled diadems for Queens and feathered hats for Jacks.

They are in the coordinates of the head, and stay right of x = -58 to leave the index alone.
"""

from .cast import Livery
from .paths import along, mirrored
from .pen import Pen
from .pips import draw_pip
from .style import CREAM, CRIMSON, GOLD, INK, OLD_GOLD, PAPER, SLATE, STEEL, Colour, mix

# Each is half of the gold, and the tips on that half that carry a ball.
_CROWNS = {
    "C": (
        "M0 -80 C6 -72 14 -72 12 -62 Q20 -50 27 -62 Q28 -72 48 -74 L40 -34 0 -34",
        [(0, -82), (48, -76)],
    ),
    "D": ("M0 -84 L14 -56 27 -78 33 -54 51 -72 40 -34 0 -34", [(0, -84), (27, -79), (50, -73)]),
    "H": ("M0 -76 Q6 -54 22 -52 Q38 -52 49 -68 L40 -34 0 -34", [(0, -84), (49, -70)]),
    "S": ("M0 -92 L13 -68 9 -58 19 -52 27 -80 33 -52 52 -80 40 -34 0 -34", []),
}
_DIADEMS = {
    "C": ("M0 -72 Q14 -66 13 -54 Q22 -66 34 -60 L29 -38 Q14 -44 0 -44", [(0, -75), (35, -63)]),
    "D": (
        "M0 -76 Q24 -72 37 -48 L30 -36 Q14 -44 0 -44",
        [(0, -79), (14, -75), (26, -67), (35, -57)],
    ),
    "H": (
        "M0 -74 Q4 -58 11 -57 Q17 -58 20 -69 Q22 -54 27 -53 L37 -59 30 -38 Q14 -44 0 -44",
        [(0, -77), (20, -72), (38, -62)],
    ),
    "S": ("M0 -80 Q5 -60 16 -55 Q28 -56 35 -67 L30 -38 Q14 -44 0 -44", [(0, -80), (35, -68)]),
}


def draw_hat(pen: Pen, rank: str, suit: str, livery: Livery) -> None:
    if rank == "K":
        _draw_crown(pen, suit, livery)
    elif rank == "Q":
        _draw_diadem(pen, suit, livery)
    else:
        hats = {"C": _draw_hunting_cap, "D": _draw_toque, "H": _draw_beret, "S": _draw_helmet}
        hats[suit](pen, livery)


def _draw_crown(pen: Pen, suit: str, livery: Livery) -> None:
    half, balls = _CROWNS[suit]
    if suit in "CH":
        pen.shape(mirrored("M0 -78 C26 -82 46 -72 38 -40 L0 -40"), livery.cloth)
    with pen.patterned(mirrored(half), GOLD) as gold:
        gold.fill("M29 -96 L60 -96 60 -30 26 -30 Z", mix(GOLD, OLD_GOLD, 0.45))
    for side in pen.both_sides():
        for ball in balls:
            side.bead(*ball, 5.5, GOLD)
    draw_pip(pen, suit, 0, -54, 17, livery.cloth)
    pen.band("M-38 -31 Q0 -39 38 -31", GOLD, 12)
    for index, (x, y, _) in enumerate(along("M-40 -31 Q0 -39 40 -31", 16.1)):
        pen.dot(x, y, 3.8, livery.accent if index % 2 else CRIMSON)


def _draw_diadem(pen: Pen, suit: str, livery: Livery) -> None:
    half, pearls = _DIADEMS[suit]
    pen.shape(mirrored(half), STEEL if suit == "S" else GOLD)
    for side in pen.both_sides():
        for x, y in pearls:
            side.bead(x, y, 5, PAPER)
    pen.band("M-30 -38 Q0 -49 30 -38", livery.cloth, 4.5)
    draw_pip(pen, suit, 0, -57, 13, livery.cloth)


def _draw_feather(pen: Pen, colour: Colour) -> None:
    """A plume 80 long that rises from the origin and curls to the right."""
    plume = "M0 0 C-12 -28 2 -58 34 -58 C52 -58 62 -46 58 -30 C52 -38 44 -38 38 -34 Q20 -14 0 0"
    shaft = "M0 0 C4 -28 22 -52 50 -44"
    with pen.patterned(plume, colour) as vane:
        for x, y, heading in along(shaft, 11):
            vane.at(x, y, turn=heading).line("M12 -14 L0 0 12 14", mix(colour, INK, 0.28), 1.4)
        vane.line(shaft, mix(colour, INK, 0.6), 1.6)


def _draw_beret(pen: Pen, livery: Livery) -> None:
    crown = "M-38 -30 C-62 -36 -58 -62 -28 -70 C4 -80 50 -70 56 -48 Q58 -34 40 -30 Z"
    with pen.patterned(crown, livery.cloth) as cloth:
        cloth.line("M-30 -36 Q-44 -52 -26 -64 M-10 -38 Q-18 -56 -6 -69", livery.sheen, 4)
    _draw_feather(pen.at(17, -38, 0.92), PAPER)
    pen.band("M-37 -29 Q0 -41 39 -30", livery.accent, 9)
    pen.bead(18, -36, 7, GOLD)


def _draw_hunting_cap(pen: Pen, livery: Livery) -> None:
    pen.shape("M-40 -32 C-28 -56 -8 -76 14 -80 C32 -74 42 -54 44 -28 Z", livery.cloth)
    _draw_feather(pen.at(18, -40, 0.88, turn=4), CRIMSON)
    pen.shape(
        "M-56 -26 C-20 -38 16 -40 48 -56 Q52 -36 44 -20 C14 -32 -20 -28 -56 -26", livery.sheen
    )


def _draw_toque(pen: Pen, livery: Livery) -> None:
    _draw_feather(pen.at(24, -42, 0.82, turn=4), CREAM)
    crown = "M-36 -32 C-50 -56 -44 -72 -28 -74 Q0 -80 24 -74 C42 -70 46 -54 38 -32 Z"
    with pen.patterned(crown, livery.cloth) as cloth:
        for x in (-26, -2, 22):
            cloth.fill(f"M{x} -36 Q{x * 1.3 - 10} -58 {x} -76 Q{x * 1.3 + 10} -58 {x} -36", CREAM)
    pen.band("M-44 -28 Q0 -40 45 -29", livery.accent, 10)


def _draw_helmet(pen: Pen, livery: Livery) -> None:
    _draw_feather(pen.at(8, -60, 0.85, turn=26), livery.accent)
    with pen.patterned("M-40 -30 C-40 -58 -22 -72 0 -76 C24 -72 42 -58 42 -30 Z", STEEL) as dome:
        dome.fill("M0 -78 Q26 -60 22 -28 L50 -28 50 -78 Z", SLATE)
        dome.line("M-29 -44 Q-26 -56 -17 -62", PAPER, 4)
        dome.band("M0 -76 Q-8 -58 -7 -30", livery.cloth, 5)
    pen.shape("M-54 -22 Q-46 -34 -38 -38 Q0 -46 40 -38 Q50 -32 58 -18 Q0 -36 -54 -22", STEEL)
    for x, y, _ in along("M-42 -31 Q0 -41 44 -30", 14.4):
        pen.dot(x, y, 1.9, livery.cloth)
