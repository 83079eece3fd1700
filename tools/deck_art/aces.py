"""The Aces: one large pip each, and a tower over the sea inside the spade."""

from .paths import along, mirrored, oval
from .pen import Pen
from .pips import SHAPES, draw_pip
from .scenery import draw_tower_sign, wave
from .style import GOLD, HEIGHT, OLD_GOLD, PAPER, WIDTH, Colour

_SPADE_FIELD = mirrored("M0 -43 C13 -25 41 -11 41 11 C41 22 34 29 25 29 C14 29 8 22 0 12")


def draw_ace(pen: Pen, suit: str, colour: Colour) -> None:
    middle = pen.at(WIDTH / 2, HEIGHT / 2)
    if suit == "S":
        _draw_great_spade(middle, colour)
    else:
        draw_pip(middle, suit, 0, 0, 176, colour)


def _draw_great_spade(pen: Pen, colour: Colour) -> None:
    for side in pen.both_sides():
        _draw_laurel(side)
    spade = pen.at(0, -4, 2.6)
    spade.fill(SHAPES["S"], colour)
    with spade.inside(_SPADE_FIELD) as field:
        for side in field.both_sides():
            side.fill("M0 -17 L44 -22 44 -6 Z", GOLD)
        draw_tower_sign(field.at(0, 10, 0.42), PAPER, colour)
        field.fill([*wave(-45, 45, 9, 10, 2.6), (45, 40), (-45, 40)], colour)
        for row in range(4):
            field.line(wave(-45 - row * 5, 45, 9 + row * 5.5, 10, 2.6), PAPER, 1.2)
    spade.line(_SPADE_FIELD, GOLD, 1.3)


def _draw_laurel(pen: Pen) -> None:
    stem = "M54 122 C110 120 146 76 142 4"
    pen.line(stem, OLD_GOLD, 2.5)
    for x, y, heading in along(stem, 22):
        for lean in (-34, 34):
            pen.at(x, y, turn=heading + lean).fill("M0 0 Q11 -9 25 0 Q11 9 0 0", OLD_GOLD)
    pen.fill(oval(142, -8, 4.5, 13), OLD_GOLD)
