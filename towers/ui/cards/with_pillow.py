"""Decode and scale pictures with Pillow. Nothing here needs ImageTk."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from towers.ui.cards.decks import DAMAGED, MOST_PIXELS, Cell, Picture, Pixels, Unusable


@contextmanager
def _opened(path: Path, data: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of odd metadata, and of sizes that we refuse anyway.
            image = Image.open(BytesIO(data))
            if image.format == "EPS":  # Pillow would have Ghostscript run it as a program.
                raise UnidentifiedImageError
            yield image
    except UnidentifiedImageError:
        raise Unusable(path, "it is not a picture of a kind that Towers can read") from None
    except Image.DecompressionBombError:
        raise Unusable(path, f"it has more than {MOST_PIXELS:,} pixels") from None
    except Exception:  # Each of Pillow's decoders fails in its own way.
        raise Unusable(path, DAMAGED) from None


def measure(path: Path, data: bytes) -> tuple[int, int]:
    with _opened(path, data) as image:
        return image.size


def decode(picture: Picture) -> Image.Image:
    with _opened(picture.path, picture.data) as image:
        if image.size != (picture.width, picture.height):  # A GIF's frame can outgrow its header.
            raise ValueError
        image.load()
        if image.mode.startswith("I"):  # 16-bit grey, which `convert` alone would clip to white.
            return image.convert("I").point(lambda level: level / 256).convert("L")
        return image


def scale(image: Image.Image, cell: Cell, width: int, height: int, rows: int) -> Pixels:
    """The top `rows` of the cell, as it looks at `width` by `height`."""
    needed = rows * cell.height / height
    # The filter reaches a little below the last row, and must not reach into the next cell.
    bottom = cell.top + min(cell.height, int(needed * 1.2) + 3)
    part = image.crop((cell.left, cell.top, cell.left + cell.width, bottom))
    box, kind = (0, 0, cell.width, needed), Image.Resampling.BICUBIC
    if width < cell.width:
        kind = Image.Resampling.HAMMING  # As sharp when it shrinks, and twice as quick.
    if cell.picture.masked or not (part.mode.endswith("A") or "transparency" in part.info):
        part.info.pop("transparency", None)
        part = part.convert("RGB").resize((width, rows), kind, box, reducing_gap=1.2)
        return Pixels(part.tobytes(), b"")
    part = part.convert("RGBA").resize((width, rows), kind, box)
    return Pixels(part.tobytes("raw", "RGB"), part.tobytes("raw", "A"))


def as_bmp(picture: Picture, background: str) -> bytes:
    """A 24-bit bitmap, which has no transparency."""
    image, stream = decode(picture).convert("RGBA"), BytesIO()
    flat = Image.new("RGB", image.size, background)
    flat.paste(image, mask=image)
    flat.save(stream, "BMP")
    return stream.getvalue()
