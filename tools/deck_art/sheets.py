"""The four master sheets in cards/."""

from pathlib import Path

from PIL import Image

from .back import draw_back
from .edge import with_edge
from .faces import draw_face
from .palette import to_palette
from .pen import Pen
from .pips import draw_pip
from .png import write_png
from .style import (
    DARK_FELT,
    FELT,
    FOUR_COLOURS,
    HEIGHT,
    OUTLINE,
    RANKS,
    SUITS,
    TWO_COLOURS,
    WIDTH,
    Colour,
    mix,
)

# The columns and rows of each sheet.
GRIDS = {
    "faces.png": (13, 4),
    "faces-four-colour.png": (13, 2),
    "suits.png": (4, 1),
    "back.png": (1, 1),
}


def write_masters(folder: Path) -> None:
    cells = {
        "faces.png": _faces(TWO_COLOURS),
        "faces-four-colour.png": _faces(FOUR_COLOURS),
        "suits.png": [_empty_suit_stack(suit) for suit in SUITS],
        "back.png": [with_edge(draw_back(), OUTLINE)],
    }
    folder.mkdir(exist_ok=True)
    for name, (columns, _) in GRIDS.items():
        # Few colours keep the file small, and RGBA lets an image editor add any other.
        write_png(to_palette(join(cells[name], columns)), folder / name)


def join(cells: list[Image.Image], columns: int) -> Image.Image:
    width, height = cells[0].size
    sheet = Image.new("RGBA", (width * columns, height * (len(cells) // columns)))
    for index, cell in enumerate(cells):
        sheet.paste(cell, (index % columns * width, index // columns * height))
    return sheet


def split(sheet: Image.Image, columns: int, rows: int) -> list[Image.Image]:
    width, height = sheet.width // columns, sheet.height // rows
    return [
        sheet.crop((x, y, x + width, y + height))
        for y in range(0, sheet.height, height)
        for x in range(0, sheet.width, width)
    ]


def _faces(colours: dict[str, Colour]) -> list[Image.Image]:
    return [
        with_edge(draw_face(rank, suit, colour), OUTLINE)
        for suit, colour in colours.items()
        for rank in RANKS
    ]


def _empty_suit_stack(suit: str) -> Image.Image:
    pen = Pen.blank(mix(FELT, DARK_FELT, 0.5))
    light = mix(FELT, (190, 232, 204), 0.5)
    draw_pip(pen, suit, WIDTH / 2, HEIGHT / 2, 210, light)
    return with_edge(pen.picture(), light)
