"""A sheet is a picture file with cards in a grid. Each card is a cutout of it."""

from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.language import local_number, tr

MOST_PIXELS = 50_000_000
LEAST_CARD_SIDE = 12
MOST_RATIO = 4  # The most that a card's longer side may be, divided by its shorter one.


class Unusable(TowersError):
    """A file of a deck cannot be used. If no cause is given, the file is damaged."""

    def __init__(self, path: Path, cause: str = "") -> None:
        cause = cause or tr("it is damaged or cut short")
        super().__init__(
            tr("{path} cannot be used for the cards: {cause}.", path=path, cause=cause)
        )


def needs_export(path: Path) -> Unusable:
    """The refusal of an SVG file, or of a folder of them."""
    files, width = ("*.svg", 300) if path.is_dir() else (f'"{path.name}"', 3900)
    advice = tr(
        "Towers cannot read SVG. Export it as PNG with the free program Inkscape, "
        "or run {command} in its folder, and open the result",
        command=f"inkscape --export-type=png -w {width} {files}",
    )
    return Unusable(path, advice)


def too_many_pixels(path: Path, most: int) -> Unusable:
    return Unusable(path, tr("it has more than {number} pixels", number=local_number(most)))


class Picture(NamedTuple):
    path: Path
    data: bytes
    width: int
    height: int
    tk_format: str
    """Either "png" or "gif", or empty if only Pillow can read the file."""
    original: bool = False
    """Whether it is an unedited file of a built-in deck, which is opaque but for the corners."""
    needs_paper: bool = False
    """Whether its cards are only ink, and must be laid on white."""


class Cutout(NamedTuple):
    picture: Picture
    left: int
    top: int
    width: int
    height: int


class Pixels(NamedTuple):
    rgb: bytes
    alpha: bytes
    """Each pixel's opacity. Empty if the picture is opaque or `Picture.original`."""


def cut(picture: Picture, columns: int = 1, rows: int = 1) -> list[Cutout]:
    """Divide a picture into cutouts, row by row. Pixels that are left over are skipped."""
    width, height = picture.width // columns, picture.height // rows
    shorter, longer = sorted((width, height))
    if shorter < LEAST_CARD_SIDE or longer > shorter * MOST_RATIO:
        size, grid = f"{picture.width}x{picture.height}", f"{columns}x{rows}"
        cause = tr("its {size} pixels do not make {grid} cards", size=size, grid=grid)
        raise Unusable(picture.path, cause)
    return [
        Cutout(picture, x * picture.width // columns, y * picture.height // rows, width, height)
        for y in range(rows)
        for x in range(columns)
    ]
