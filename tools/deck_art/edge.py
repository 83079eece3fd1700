"""The outline and the cut corners that every cell gets, fitted to the pixels of its size."""

from functools import cache

from PIL import Image, ImageDraw

from .style import DARK_FELT, Colour

_RADIUS = 0.06
_FINE = 8


def with_edge(picture: Image.Image, outline: Colour) -> Image.Image:
    """The picture as an RGBA card. Alpha is only on or off, which Tk draws much faster."""
    outer = _coverage(picture.size, 0)
    inner = _coverage(picture.size, max(1, round(picture.width / 90)))
    alpha = outer.point(lambda share: 255 if share >= 96 else 0)
    card = Image.new("RGB", picture.size, DARK_FELT)
    card.paste(outline, mask=Image.composite(outer, alpha, alpha))
    card.paste(picture, mask=inner)
    card.putalpha(alpha)
    return card


@cache
def _coverage(size: tuple[int, int], inset: int) -> Image.Image:
    """How much of each pixel lies in the card's shape, shrunk by `inset` pixels."""
    width, height = size
    fine = Image.new("L", (width * _FINE, height * _FINE))
    margin = inset * _FINE
    ImageDraw.Draw(fine).rounded_rectangle(
        (margin, margin, fine.width - 1 - margin, fine.height - 1 - margin),
        radius=round(fine.width * _RADIUS) - margin,
        fill=255,
    )
    return fine.reduce(_FINE)
