"""The card back: a tower that shines over the sea by night."""

from PIL import Image

from .paths import along, box, mirrored
from .pen import Pen
from .scenery import DOOR, TOWER, WINDOW, wave
from .style import CREAM, CRIMSON, GOLD, HEIGHT, INK, NAVY, PAPER, SEA, SKY, SLATE, WIDTH, mix

_STAR = mirrored("M0 -1 Q0.15 -0.15 1 0 Q0.15 0.15 0 1")
_STARS = [(62, 70, 9), (112, 112, 5), (292, 128, 6), (128, 56, 5), (58, 262, 6), (300, 272, 7)]


def draw_back() -> Image.Image:
    pen = Pen.blank(PAPER)
    pen.fill(box(17, 17, WIDTH - 17, HEIGHT - 17, 11), NAVY)
    frame = box(36, 36, WIDTH - 36, HEIGHT - 36, 6)
    with pen.inside(frame) as view:
        _draw_sky(view)
        _draw_sea(view, range(2))
        _draw_tower(view.at(WIDTH / 2, 344, 2.2))
        view.fill("M92 384 L112 346 134 335 160 343 196 338 226 333 250 350 270 384 Z", INK)
        _draw_sea(view, range(2, 6))
    pen.line(frame, GOLD, 3)
    for x, y, _ in along(box(26, 26, WIDTH - 26, HEIGHT - 26, 8), 16.02):
        pen.dot(x, y, 2.4, GOLD)
    return pen.picture()


def _draw_sky(pen: Pen) -> None:
    for ring, radius in enumerate((190, 145, 100), 1):
        pen.dot(WIDTH / 2, 212, radius, mix(NAVY, SEA, ring * 0.2))
    for side in pen.at(WIDTH / 2, 222).both_sides():
        side.fill("M0 0 L150 -62 150 16 Z", mix(SEA, CREAM, 0.35))
        side.fill("M0 0 L150 -42 150 -4 Z", mix(SEA, CREAM, 0.7))
    for x, y, size in _STARS:
        pen.at(x, y, size).fill(_STAR, CREAM)
    pen.fill("M276 54 C244 56 246 102 278 100 Q288 99 294 90 C270 96 258 68 276 54", CREAM)


def _draw_tower(pen: Pen) -> None:
    pen.line("M0 -92 L0 -128", CREAM, 1.3)
    pen.fill("M1 -128 Q8 -129 12 -125 Q16 -122 23 -123 Q16 -117 10 -118 Q5 -119 1 -116 Z", CRIMSON)
    pen.fill(TOWER, CREAM)
    with pen.inside(TOWER) as wall:
        wall.fill("M8 -100 L30 -100 30 0 11 0 Z", mix(CREAM, SLATE, 0.4))
        for row, y in enumerate(range(-72, 0, 9)):
            wall.line([(-30, y), (30, y)], SLATE, 0.7)
            for x in range(-24 + row % 2 * 6, 25, 12):
                wall.line([(x, y), (x, y + 9)], SLATE, 0.7)
        wall.line("M-30 -80 L30 -80", SLATE, 1.2)
    pen.shape(WINDOW, GOLD, 1.2)
    pen.shape(DOOR, CRIMSON, 1.2)


def _draw_sea(pen: Pen, rows: range) -> None:
    for row in rows:
        crests = wave(row % 2 * -24 - 12, WIDTH, 316 + row * 22, 48, 12)
        pen.fill([*crests, (WIDTH, HEIGHT), (0, HEIGHT)], mix(SEA, NAVY, row / 6))
        pen.line(crests, SKY, 3)
