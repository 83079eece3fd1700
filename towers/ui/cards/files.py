"""Read the files of a deck, and measure each picture before any of it is decoded."""

import stat
import struct
from functools import cache
from pathlib import Path

from towers.storage.files import cause
from towers.ui.cards.decks import DAMAGED, MOST_PIXELS, Picture, Unusable


@cache
def has_pillow() -> bool:
    try:
        import towers.ui.cards.with_pillow  # noqa: F401
    except ImportError:
        return False
    return True


def read_file(path: Path, most_bytes: int = 4 * MOST_PIXELS) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Opening a named pipe would wait for ever.
            raise Unusable(path, "it is not an ordinary file")
        if status.st_size > most_bytes:
            raise Unusable(path, f"it is larger than {most_bytes / 1e6:.0f} MB")
        return path.read_bytes()
    except OSError as error:
        raise Unusable(path, cause(error)) from None


def read_picture(path: Path, most_pixels: int = MOST_PIXELS) -> Picture:
    data, tk_format = read_file(path, 4 * most_pixels), ""
    if data.startswith(b"\x89PNG"):
        if data.rfind(b"IEND") < 24:
            raise Unusable(path, DAMAGED)
        tk_format, (width, height) = "png", struct.unpack_from(">II", data, 16)
    elif data.startswith(b"GIF8"):
        if data.rfind(b"\0;", -1024) < 10:
            raise Unusable(path, DAMAGED)
        tk_format, (width, height) = "gif", struct.unpack_from("<HH", data, 6)
    elif has_pillow():
        from towers.ui.cards.with_pillow import measure

        width, height = measure(path, data)
    else:
        raise Unusable(
            path, "it is no PNG or GIF picture, and other kinds need Pillow (pip install Pillow)"
        )
    if width * height > most_pixels:
        raise Unusable(path, f"it has {width} by {height} pixels, more than {most_pixels:,} in all")
    return Picture(path, data, width, height, tk_format)


def read_whole_picture(path: Path, most_pixels: int = MOST_PIXELS) -> Picture:
    """With Pillow, damage inside the picture is found at once too, and not when it is drawn."""
    picture = read_picture(path, most_pixels)
    if has_pillow():
        from towers.ui.cards.with_pillow import decode

        decode(picture)
    return picture
