"""The courts' hair and beards, in the coordinates of the head."""

from .cast import Look
from .heads import draw_mouth
from .paths import along, mirrored
from .pen import Pen
from .style import GOLD, INK, PAPER, mix

# Each beard is its outline, the strands in it, and one side of its moustache.
_CHEEKS = "M-37 6 Q-34 26 -20 28 L8 28 Q30 26 32 0 Q32 -16 26 -32 L40 -32 Q43 -16 40 0 "
_BEARDS = {
    "C": (
        _CHEEKS + "C46 30 42 56 34 76 Q26 84 17 79 Q8 89 -4 82 Q-15 89 -23 79 Q-32 82 -37 72 "
        "C-43 52 -43 28 -37 6",
        "M-31 44 Q-33 58 -29 70 M-17 54 Q-19 66 -15 76 M-4 56 L-4 72 M10 54 Q12 66 8 76 "
        "M24 44 Q26 58 22 70 M34 26 Q36 40 33 54",
        "M0 24 C10 20 22 26 28 46 C18 42 10 34 0 32 Z",
    ),
    "D": (
        _CHEEKS + "C42 28 34 48 20 60 C10 70 2 82 -10 92 C-14 78 -24 66 -30 54 "
        "C-38 42 -41 24 -37 6",
        "M-25 44 Q-20 58 -15 66 M-7 54 L-8 76 M10 48 Q6 62 1 68 M28 32 Q24 46 16 54",
        "M0 24 C10 20 16 30 25 27 Q31 25 31 18 C40 34 18 42 0 31 Z",
    ),
    "H": (
        _CHEEKS + "Q49 14 44 28 Q50 44 38 54 Q38 72 22 73 Q16 88 2 84 Q-6 93 -15 84 "
        "Q-30 84 -31 69 Q-44 62 -39 47 Q-48 36 -41 24 Q-43 12 -37 6",
        "M-31 44 Q-33 54 -25 58 M-20 60 Q-21 70 -13 73 M-5 56 Q-9 64 -3 70 M12 56 Q15 66 7 73 "
        "M27 44 Q30 54 22 60 M36 24 Q39 34 33 39",
        "M0 24 C10 18 18 28 32 27 C28 42 10 41 0 31 Z",
    ),
    "S": (
        _CHEEKS + "C46 36 32 66 12 96 Q0 88 -6 76 Q-10 88 -21 96 C-36 66 -44 36 -37 6",
        "M-30 44 Q-27 62 -21 78 M-15 52 Q-15 64 -14 72 M4 52 Q4 66 7 78 M19 48 Q18 62 15 72 "
        "M33 28 Q32 44 26 58",
        "M0 24 C12 20 24 30 24 56 C16 46 12 34 0 32 Z",
    ),
}

# The hair behind the head is a half outline and its strands.
_MANE = (
    "M0 -42 L39 -38 C52 -18 48 6 54 22 C66 36 60 58 42 58 L0 58",
    "M43 -16 C46 4 44 16 49 28 C56 38 52 50 44 48",
)
_BOB = (
    "M0 -44 L38 -38 C50 -18 48 4 52 18 C60 32 50 46 36 42 L0 36",
    "M42 -14 C45 2 42 12 46 22 Q50 34 40 35",
)
_TRESSES = (
    "M0 -54 C30 -54 48 -36 49 -8 C50 10 60 20 58 36 C56 50 68 58 64 74 C60 88 44 88 36 82 L0 70",
    "M42 -2 C42 14 52 24 50 38 C48 52 60 62 54 76 M36 30 C42 42 38 52 43 62 Q48 72 43 78",
)
_SLEEK = (
    "M0 -54 C30 -54 48 -36 49 -8 C50 24 54 52 66 80 Q46 90 30 80 L0 70",
    "M42 4 C42 30 46 56 54 78 M34 38 Q36 60 42 78",
)
_PINNED = ("M0 -54 C30 -54 48 -36 48 -8 C48 10 42 22 30 26 L0 26", "")
_QUEENS_HAIR = {"C": _PINNED, "D": _PINNED, "H": _TRESSES, "S": _SLEEK}

_PARTING = (
    "M-6 -34 C-12 -22 -26 -18 -34 -12 Q-37 -4 -37 8 C-50 -14 -42 -46 -14 -50 L16 -50 "
    "C46 -44 52 -10 36 20 C35 6 33 -6 28 -15 C14 -18 0 -22 -6 -34"
)
_FRINGE = (
    "M-38 -36 Q-44 -22 -38 -10 Q-32 -16 -28 -24 Q-22 -18 -12 -20 L-12 -25 Q0 -18 12 -21 "
    "L11 -25 Q20 -19 28 -18 Q31 -2 35 14 Q46 -8 40 -36 Z"
)


def draw_back_hair(pen: Pen, rank: str, suit: str, look: Look) -> None:
    half, strands = {"K": _MANE, "Q": _QUEENS_HAIR[suit], "J": _BOB}[rank]
    with pen.patterned(mirrored(half), look.hair) as hair:
        hair.fill("M-30 0 L30 0 30 90 -30 90 Z", mix(look.hair, INK, 0.4))
        for side in hair.both_sides():
            _draw_strands(side, strands, look)


def draw_front_hair(pen: Pen, rank: str, suit: str, look: Look) -> None:
    if rank == "K":
        _draw_beard(pen, suit, look)
    elif rank == "J":
        pen.shape(_FRINGE, look.hair)
    else:
        pen.shape(_PARTING, look.hair)
        _draw_strands(pen, "M6 -34 Q18 -26 33 -22 Q40 -12 39 -2 M-18 -33 Q-28 -26 -37 -21", look)
        # The head is turned, so what hangs beside it is centred a little toward the nose.
        for side in pen.at(-2.5, 0).both_sides():
            if suit == "C":
                _draw_plait(side, look)
            elif suit == "D":
                _draw_caul(side, look)


def _draw_strands(pen: Pen, strands: str, look: Look) -> None:
    is_dark = sum(look.hair) < 260
    pen.line(strands, mix(look.hair, PAPER, 0.3) if is_dark else mix(look.hair, INK, 0.4), 1.8)


def _draw_beard(pen: Pen, suit: str, look: Look) -> None:
    outline, strands, moustache = _BEARDS[suit]
    pen.shape(outline, look.hair)
    _draw_strands(pen, strands, look)
    pen.shape("M-20 30 C-20 51 8 51 8 30 Z", look.skin, 1.4)
    draw_mouth(pen.at(-7, 38, 0.85), "K", look)
    for side in pen.at(-7, 0).both_sides():
        side.shape(moustache, look.hair, 1.9)


def _draw_plait(pen: Pen, look: Look) -> None:
    pen.shape("M44 88 Q36 98 44 108 Q56 100 50 88 Z", look.hair, 1.8)
    for x, y, heading in along("M47 92 C48 60 40 40 42 2", 15):
        for side in pen.at(x, y, turn=heading + 90).both_sides():
            side.shape("M-1 10 C12 6 13 -6 8 -12 C0 -8 -3 0 -1 10", look.hair, 1.7)
    pen.bead(47, 94, 5, GOLD)


def _draw_caul(pen: Pen, look: Look) -> None:
    """A coil of hair in a golden net, with an earring under it."""
    pen.shape("M39 24 L44 35 39 46 34 35 Z", GOLD, 1.6)
    with pen.patterned("M40 -20 C66 -22 68 28 40 26 C31 18 31 -10 40 -20", look.hair) as net:
        for y in range(-44, 30, 13):
            net.line(f"M30 {y} L64 {y + 34} M64 {y} L30 {y + 34}", GOLD, 1.7)
