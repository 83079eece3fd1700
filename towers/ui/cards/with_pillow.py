"""Decode and scale pictures with Pillow. ImageTk is avoided, as some systems lack it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from towers.language import tr
from towers.ui.cards.sheets import MOST_PIXELS, Cutout, Picture, Pixels, Unusable, too_many_pixels


@contextmanager
def _opened(path: Path, data: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd metadata, which is harmless, and of sizes that are refused anyway.
            warnings.simplefilter("ignore")
            image = Image.open(BytesIO(data))
            if image.format == "EPS":  # Pillow would have Ghostscript run it as a program.
                raise UnidentifiedImageError
            yield image
    except UnidentifiedImageError:
        raise Unusable(path, tr("it is not a picture of a kind that Towers can read")) from None
    except Image.DecompressionBombError:
        raise too_many_pixels(path, MOST_PIXELS) from None
    except Exception:  # Each of Pillow's decoders fails in its own way.
        raise Unusable(path) from None


class PillowImage:
    def __init__(self, picture: Picture) -> None:
        """Decode the picture, or raise Unusable."""
        with _opened(picture.path, picture.data) as image:
            if image.size != (
                picture.width,
                picture.height,
            ):  # A GIF can outgrow its header's size.
                raise ValueError
            image.load()
            self._image = image
            if image.mode.startswith("I"):  # 16-bit grey, which `convert` alone clips to white.
                self._image = image.convert("I").point(lambda level: level / 256).convert("L")

    @staticmethod
    def measure(path: Path, data: bytes) -> tuple[int, int]:
        with _opened(path, data) as image:
            return image.size

    def scale(self, cutout: Cutout, width: int, height: int, rows: int) -> Pixels:
        """Scale one card to `width` by `height`, and return only its top `rows` of pixels."""
        needed = rows * cutout.height / height
        # The scaling filter reads a little below the last row, but must not read the next card.
        bottom = cutout.top + min(cutout.height, int(needed * 1.2) + 3)
        part = self._image.crop((cutout.left, cutout.top, cutout.left + cutout.width, bottom))
        box, kind = (0, 0, cutout.width, needed), Image.Resampling.BICUBIC
        if width < cutout.width:
            kind = Image.Resampling.HAMMING  # It shrinks as sharply as BICUBIC, and twice as fast.
        if cutout.picture.needs_paper:
            part = _laid_on("white", part)
        if cutout.picture.original or not (part.mode.endswith("A") or "transparency" in part.info):
            part.info.pop("transparency", None)
            part = part.convert("RGB").resize((width, rows), kind, box, reducing_gap=1.2)
            return Pixels(part.tobytes(), b"")
        part = part.convert("RGBA").resize((width, rows), kind, box)
        return Pixels(part.tobytes("raw", "RGB"), part.tobytes("raw", "A"))

    def planes(self, background: str) -> tuple[bytes, ...]:
        """The levels of red, of green and of blue. Clear pixels take the background."""
        return tuple(band.tobytes() for band in _laid_on(background, self._image).split())

    def as_bmp(self, background: str) -> bytes:
        """A 24-bit BMP file. It cannot be transparent, so clear pixels take the background."""
        stream = BytesIO()
        _laid_on(background, self._image).save(stream, "BMP")
        return stream.getvalue()


def _laid_on(background: str, image: Image.Image) -> Image.Image:
    flat, image = Image.new("RGB", image.size, background), image.convert("RGBA")
    flat.paste(image, mask=image)
    return flat
