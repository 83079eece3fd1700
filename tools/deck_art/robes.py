"""The courts' clothes. The origin is the base of the neck, and the sash hides the lower edge."""

from .cast import Livery, Look
from .paths import Figure, along, mirrored, oval
from .pen import Pen
from .pips import draw_pip
from .style import CREAM, GOLD, INK, OLD_GOLD, PAPER, SLATE, STEEL, Colour, mix


def draw_kings_robe(pen: Pen, suit: str, livery: Livery) -> None:
    robe = mirrored("M0 -10 L40 -8 C90 0 114 20 120 70 L124 130 0 130")
    with pen.patterned(robe, livery.cloth) as cloth:
        _draw_brocade(cloth, suit, GOLD)
    with pen.patterned("M-44 0 L44 0 34 130 -34 130 Z", livery.accent) as tunic:
        _draw_lattice(tunic, mix(livery.accent, PAPER, 0.3))
    for x, y, _ in along("M-40 22 C-30 74 30 74 40 22", 9.3):
        pen.bead(x, y, 5, GOLD)
    for side in pen.both_sides():
        side.band("M73 4 C71 40 55 70 53 130", GOLD, 6)
        fur = "M30 -12 Q52 -10 68 -1 C66 36 50 70 48 130 L26 130 C24 80 40 40 30 -12"
        side.shape(fur, PAPER)
        for x, y in ((54, 10), (48, 33), (43, 57), (39, 81), (37, 105)):
            side.at(x, y).fill("M0 -6 C6 3 4 7 0 7 C-4 7 -6 3 0 -6", INK)
    pen.bead(0, 66, 14, GOLD)
    draw_pip(pen, suit, 0, 66, 17, livery.cloth)


def draw_standing_collar(pen: Pen, suit: str, livery: Livery) -> None:
    """What a Queen wears behind her head: a fan of lace, or a veil."""
    if suit in "DS":
        rim = "M0 -40 L40 -56 Q62 -62 77 -46 C84 -16 74 10 56 28 L0 28"
        with pen.patterned(mirrored(rim), PAPER) as lace:
            for side in lace.both_sides():
                for x, y, _ in along("M56 -60 C90 -50 90 -10 60 20", 17):
                    side.line([(14, 24), (x, y)], SLATE, 1.4)
                side.band(rim, GOLD if suit == "D" else livery.accent, 9)
    else:
        veil = mirrored("M0 -102 C36 -102 54 -84 58 -52 C62 -24 72 0 84 30 L0 30")
        pen.shape(veil, PAPER if suit == "C" else mix(livery.accent, PAPER, 0.6))


def draw_queens_gown(pen: Pen, suit: str, livery: Livery, look: Look) -> None:
    for side in pen.both_sides():
        with side.patterned("M56 50 L104 54 Q116 90 116 130 L50 130 Z", livery.cloth) as sleeve:
            _draw_brocade(sleeve, suit, GOLD)
        with side.patterned("M50 20 C82 2 116 32 108 66 Q84 82 54 70 Z", livery.cloth) as puff:
            puff.band("M62 16 Q78 40 70 76 M76 14 Q102 36 91 74", CREAM, 5)
        side.band("M56 72 Q84 82 107 67", GOLD, 5)
    bodice = mirrored("M0 14 L24 14 56 22 C64 60 58 96 52 130 L0 130")
    pen.shape(bodice, livery.cloth)
    with pen.patterned("M-36 40 L36 40 16 130 -16 130 Z", livery.accent) as stomacher:
        _draw_lattice(stomacher, GOLD)
    pen.band("M-37 48 L-18 130 M37 48 L18 130", GOLD, 4)
    pen.fill(mirrored("M0 9 L19 9 Q26 16 48 19 C44 48 20 54 0 56"), look.skin)
    pen.line("M-19 9 Q-26 16 -48 19 M19 9 Q26 16 48 19")
    pen.band("M-49 20 C-44 66 44 66 49 20", GOLD, 6)
    for x, y, _ in along("M-22 12 C-16 34 16 34 23 12", 7.6):
        pen.shape(oval(x, y, 3.6), PAPER, 1.2)
    draw_pip(pen, suit, 0, 40, 16, livery.cloth)


def draw_jacks_doublet(pen: Pen, suit: str, livery: Livery) -> None:
    for side in pen.both_sides():
        sleeve = "M50 16 C92 16 112 44 116 130 L50 130 Z"
        with side.patterned(sleeve, livery.accent) as cloth:
            cloth.band("M70 40 Q78 80 76 130 M86 34 Q100 80 98 130", GOLD, 6)
    chest = mirrored("M0 4 L26 4 62 16 C68 60 62 96 58 130 L0 130")
    with pen.patterned(chest, livery.cloth) as cloth:
        if suit == "S":
            for side in cloth.both_sides():
                side.band("M0 66 L70 34 M0 94 L70 62 M0 122 L70 90", STEEL, 7)
        else:
            _draw_brocade(cloth, suit, GOLD)
            with cloth.patterned("M0 0 L80 0 80 130 0 130 Z", CREAM) as half:
                _draw_brocade(half, suit, livery.cloth)
    pen.band("M0 20 L0 130", GOLD, 10)
    for y in range(42, 130, 15):
        pen.dot(0, y, 2.8, INK)
    for side in pen.both_sides():
        if suit == "S":
            for drop in (24, 12, 0):
                plate = "M54 12 C80 6 100 20 104 42 Q76 30 56 38 Z"
                side.at(drop / 4, drop).shape(plate, STEEL)
        else:
            side.shape("M54 12 C76 10 96 20 104 40 Q80 32 62 46 Z", livery.cloth)
            side.band("M102 40 Q80 32 63 46", GOLD, 4)


def draw_jacks_collar(pen: Pen, suit: str) -> None:
    if suit == "D":
        for x, y, heading in along("M-40 0 Q0 30 46 -2", 11.6):
            pen.at(x, y, turn=heading).shape(oval(0, 0, 7, 12), PAPER, 1.8)
    elif suit == "S":
        pen.shape("M-22 2 Q2 14 26 0 L42 14 Q2 48 -38 14 Z", STEEL)
        pen.line("M-30 9 Q2 31 34 8", SLATE)
    else:
        points = (
            "L50 12 40 20 42 34 26 28 18 42 0 20" if suit == "C" else "L50 14 Q44 34 24 40 L0 18"
        )
        for side in pen.at(2, 0).both_sides():
            side.shape(f"M0 18 Q14 12 22 -2 {points} Z", GOLD if suit == "C" else PAPER)


def draw_sash(pen: Pen, course: Figure, livery: Livery) -> None:
    pen.band(course, GOLD, 24)
    pen.line(course, OLD_GOLD, 16)
    pen.line(course, livery.accent, 14)


def _draw_brocade(pen: Pen, suit: str, colour: Colour) -> None:
    for row, y in enumerate(range(12, 130, 19)):
        for x in range(-130 + row % 2 * 13, 131, 26):
            draw_pip(pen, suit, x, y, 13, colour)


def _draw_lattice(pen: Pen, colour: Colour) -> None:
    for y in range(-88, 130, 20):
        pen.line(f"M-44 {y} L44 {y + 88} M44 {y} L-44 {y + 88}", colour, 1.8)
