"""What the courts hold. The origin is the fist, and there is room for 200 above and 27 beside."""

from .cast import Livery, Look
from .paths import along, mirrored, oval
from .pen import Pen
from .pips import SHAPES
from .style import CREAM, CRIMSON, GOLD, INK, LEAF, OLD_GOLD, PAPER, SKY, SLATE, STEEL, mix

_WOOD = (150, 96, 52)


def draw_regalia(pen: Pen, rank: str, suit: str, livery: Livery, look: Look) -> None:
    if rank == "Q":
        _draw_stem(pen)
    held = {
        "KC": _draw_sceptre,
        "KD": _draw_axe,
        "KH": _draw_sword,
        "KS": _draw_trident,
        "QC": _draw_daisy,
        "QD": _draw_tulip,
        "QH": _draw_rose,
        "QS": _draw_iris,
        "JC": _draw_arrow,
        "JD": _draw_key,
        "JH": _draw_pennant,
        "JS": _draw_halberd,
    }
    held[rank + suit](pen)
    _draw_fist(pen.at(0, 0, 0.86 if rank == "Q" else 1), livery, look)


def _draw_fist(pen: Pen, livery: Livery, look: Look) -> None:
    pen.shape("M4 12 L22 -2 Q44 16 50 60 L14 60 Q14 30 4 12", livery.cloth)
    pen.shape("M-4 -12 C10 -18 22 -8 22 6 L10 18 -4 14 Z", look.skin, 1.9)
    pen.band("M9 21 Q21 16 25 4", PAPER, 6)
    for y in (12, 5, -2):
        pen.line(f"M-9 {y} L4 {y - 1}", INK, 10)
        pen.line(f"M-9 {y} L7 {y - 1}", look.skin, 6.6)
    pen.line("M-7 -9 L4 -11", INK, 10.4)
    pen.line("M-7 -9 L4 -11 9 -8", look.skin, 7)


def _draw_sword(pen: Pen) -> None:
    with pen.patterned(mirrored("M0 -198 L10 -174 9 -24 0 -24"), STEEL) as blade:
        blade.fill("M0 -200 L12 -200 12 0 0 0 Z", SLATE)
    pen.band("M0 -20 L0 22", _WOOD, 7)
    pen.band("M-20 -28 Q0 -19 20 -28", GOLD, 7)
    pen.bead(0, -24, 5, CRIMSON)
    pen.bead(0, 24, 7, GOLD)


def _draw_sceptre(pen: Pen) -> None:
    pen.band("M0 -140 L0 50", GOLD, 7)
    for y in (-40, -84, -124):
        pen.shape(oval(0, y, 8, 5), GOLD, 1.8)
    pen.at(0, -174, 0.36).shape(SHAPES["C"], GOLD, 6)
    with pen.patterned(oval(0, -143, 16), LEAF) as orb:
        orb.band("M-18 -144 Q0 -137 18 -144", GOLD, 4)


def _draw_axe(pen: Pen) -> None:
    pen.band("M0 -176 L0 50", GOLD, 6)
    pen.shape(mirrored("M0 -198 L7 -182 0 -170"), STEEL)
    for side in pen.both_sides():
        side.shape("M3 -158 Q12 -160 17 -174 Q32 -148 17 -122 Q12 -136 3 -138 Z", STEEL)
        side.line("M18 -163 Q24 -148 18 -133", SLATE)
    pen.bead(0, -148, 6, CRIMSON)


def _draw_trident(pen: Pen) -> None:
    pen.band("M0 -130 L0 50", SLATE, 6)
    pen.shape(
        mirrored(
            "M0 -200 L8 -178 3.5 -180 3.5 -142 Q15 -144 15 -156 L15 -168 10 -167 21 -190 "
            "22 -156 Q22 -136 4 -133 L4 -122 0 -122"
        ),
        GOLD,
    )
    pen.bead(0, -121, 6.5, GOLD)


def _draw_stem(pen: Pen) -> None:
    pen.band("M0 28 C-2 -30 8 -80 2 -130", LEAF, 3)
    for x, y, turn in ((2, -36, 30), (4, -70, -24), (5, -84, 34)):
        pen.at(x, y, turn=turn).shape("M0 0 Q-13 -16 0 -34 Q13 -16 0 0", LEAF, 1.8)


def _draw_rose(pen: Pen) -> None:
    bloom = pen.at(1, -140)
    for scale, start, colour in ((1, 0, CRIMSON), (0.62, 36, mix(CRIMSON, PAPER, 0.45))):
        for turn in range(start, 360, 72):
            petal = mirrored("M0 -23 C10 -29 21 -18 0 0")
            bloom.at(0, 0, scale, turn).shape(petal, colour, 1.8 / scale)
    bloom.bead(0, 0, 5, GOLD)


def _draw_daisy(pen: Pen) -> None:
    bloom = pen.at(1, -140)
    for turn in range(0, 360, 36):
        bloom.at(0, 0, turn=turn).shape(oval(0, -15, 5.5, 10), PAPER, 1.7)
    bloom.bead(0, 0, 9, GOLD)


def _draw_tulip(pen: Pen) -> None:
    bloom = pen.at(2, -124)
    bloom.shape(mirrored("M0 -50 Q22 -28 0 0"), OLD_GOLD)
    for side in bloom.both_sides():
        side.shape("M0 0 C24 2 22 -26 19 -44 C4 -36 -8 -16 0 0", GOLD)


def _draw_iris(pen: Pen) -> None:
    bloom = pen.at(2, -132)
    for side in bloom.both_sides():
        side.shape("M0 4 C4 -26 30 -22 22 6 C18 -4 8 -6 0 4", SKY, 1.8)
    bloom.shape(mirrored("M0 -46 C18 -28 8 -12 0 4"), SKY, 1.8)
    bloom.band("M-6 3 L6 3", GOLD, 4)


def _draw_arrow(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape("M0 -66 L13 -54 13 -22 0 -32 Z", CRIMSON, 1.8)
    pen.band("M0 -160 L0 26", _WOOD, 4)
    pen.shape(mirrored("M0 -190 Q9 -170 14 -148 L0 -156"), STEEL)


def _draw_key(pen: Pen) -> None:
    pen.shape("M0 -158 L22 -158 22 -149 14 -149 14 -142 22 -142 22 -132 0 -132 Z", GOLD)
    pen.band("M0 -164 L0 -20", GOLD, 7)
    pen.band("M-7 -112 L7 -112 M-7 -64 L7 -64", GOLD, 4)
    pen.band("M0 -56 L17 -34 0 -8 -17 -34 Z", GOLD, 6)


def _draw_pennant(pen: Pen) -> None:
    flag = "M0 -164 Q12 -168 25 -160 C20 -134 28 -116 23 -82 L13 -100 0 -88 Z"
    with pen.patterned(flag, CRIMSON) as cloth:
        cloth.line("M0 -140 Q14 -144 30 -134", CREAM, 10)
    pen.band("M0 -170 L0 50", _WOOD, 5)
    pen.shape(mirrored("M0 -198 Q12 -178 0 -168"), GOLD)


def _draw_halberd(pen: Pen) -> None:
    pen.band("M0 -160 L0 50", _WOOD, 5)
    pen.shape("M0 -146 Q12 -146 20 -160 Q32 -134 20 -108 Q12 -124 0 -124 L-16 -130 Z", STEEL)
    pen.shape(mirrored("M0 -200 L7 -168 3 -156 4 -116 0 -116"), STEEL)
    for x, y, _ in along("M0 -114 L0 -98", 8):
        pen.shape(oval(x, y, 7, 4), GOLD, 1.6)
