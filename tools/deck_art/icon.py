"""The program's icon: a tower before a card, on felt."""

from pathlib import Path

from PIL import Image

from .paths import box
from .pen import Pen
from .pips import draw_pip
from .scenery import DOOR, TOWER, WINDOW
from .style import DARK_FELT, FELT, GOLD, INK, OLD_GOLD, PAPER, RED, mix

_SIDE = 256


def write_icons(folder: Path) -> None:
    icon = _draw_icon()
    icon.save(folder / "icon.png", optimize=True)
    for name, side in (("icon-medium.png", 96), ("icon-small.png", 48)):
        icon.resize((side, side), Image.Resampling.HAMMING).save(folder / name, optimize=True)


def _draw_icon() -> Image.Image:
    pen = Pen.blank(FELT, _SIDE, _SIDE)
    card = pen.at(168, 124, turn=10)
    card.line(box(-58, -82, 58, 82, 12), DARK_FELT, 9)
    card.fill(box(-58, -82, 58, 82, 12), PAPER)
    draw_pip(card, "H", 8, 0, 78, RED)

    tower = pen.at(80, 224, 1.9)
    tower.line(TOWER, INK, 9)
    tower.line(TOWER, GOLD, 2)
    tower.fill(TOWER, GOLD)
    tower.fill("M-21 -79 L21 -79 16 -72 -16 -72 Z", mix(GOLD, OLD_GOLD, 0.8))
    for opening in (WINDOW, DOOR):
        tower.shape(opening, INK, 2.5)

    cover = Pen.blank((0, 0, 0), _SIDE, _SIDE)
    cover.fill(box(4, 4, _SIDE - 4, _SIDE - 4, 46), (255, 255, 255))
    icon = pen.picture()
    icon.putalpha(cover.picture().convert("L"))
    return icon
