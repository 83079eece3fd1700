"""Read the files of a deck, and measure each picture before any of it is decoded."""

import struct
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from towers.language import tr
from towers.storage.files import cause, open_plain
from towers.ui.cards.sheets import MOST_PIXELS, Picture, Unusable, needs_export, too_many_pixels

if TYPE_CHECKING:
    from towers.ui.cards.with_pillow import PillowImage

SVG = (".svg", ".svgz")


@cache
def pillow() -> "type[PillowImage] | None":
    """The class that decodes with Pillow, or None without it. Imported late, as that is slow."""
    try:
        from towers.ui.cards.with_pillow import PillowImage
    except ImportError:
        return None
    return PillowImage


def read_file(path: Path, most_bytes: int = 4 * MOST_PIXELS) -> bytes:
    try:
        if path.stat().st_size > most_bytes:
            raise Unusable(path, tr("it is larger than {size} MB", size=round(most_bytes / 1e6)))
        with open_plain(path) as stream:
            return stream.read()
    except OSError as error:
        raise Unusable(path, cause(error)) from None


def read_picture(path: Path, most_pixels: int = MOST_PIXELS) -> Picture:
    """Read a picture file, and take its size from the header without decoding any pixel."""
    data, tk_format = read_file(path, 4 * most_pixels), ""
    if data.startswith(b"\x89PNG"):
        if data.rfind(b"IEND") < 24:  # A whole PNG file ends with this chunk.
            raise Unusable(path)
        tk_format, (width, height) = "png", struct.unpack_from(">II", data, 16)
    elif data.startswith(b"GIF8"):
        if data.rfind(b"\0;", -1024) < 10:  # A whole GIF file ends with these bytes.
            raise Unusable(path)
        tk_format, (width, height) = "gif", struct.unpack_from("<HH", data, 6)
    elif path.suffix.lower() in SVG:
        raise needs_export(path)
    elif reader := pillow():
        width, height = reader.measure(path, data)
    else:
        raise Unusable(
            path,
            tr("it is no PNG or GIF picture, and other kinds need Pillow (pip install Pillow)"),
        )
    if width * height > most_pixels:
        raise too_many_pixels(path, most_pixels)
    return Picture(path, data, width, height, tk_format)


def read_checked_picture(path: Path, most_pixels: int = MOST_PIXELS) -> Picture:
    """Like `read_picture`. With Pillow it also decodes the pixels, to find any damage at once."""
    picture = read_picture(path, most_pixels)
    if reader := pillow():
        reader(picture)
    return picture
