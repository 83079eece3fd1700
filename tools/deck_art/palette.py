"""Reduce a sheet to a palette without dithering, and without shifting its flat colours."""

import math
from typing import cast

from PIL import Image, ImageChops

from .style import DARK_FELT, Colour

_OPAQUE_COLOURS = 255
_MOST_FLATS = 64
# Pillow looks colours up at six bits a channel, and may confuse entries that lie closer than this.
_LEAST_DISTANCE = 8


def to_palette(sheet: Image.Image) -> Image.Image:
    """An RGBA sheet with on/off alpha as a palette picture whose last entry is transparent."""
    picture = sheet.convert("RGB")
    colours = _choose_colours(picture)
    channels = [channel for colour in colours for channel in colour]
    model = Image.new("P", (1, 1))
    model.putpalette(channels)
    result = picture.quantize(palette=model, dither=Image.Dither.NONE)
    result.putpalette([*channels, *DARK_FELT])
    result.paste(len(colours), mask=ImageChops.invert(sheet.getchannel("A")))
    result.info["transparency"] = len(colours)
    return result


def _choose_colours(picture: Image.Image) -> list[Colour]:
    """The commonest colours exactly, then a median cut for the blends between them."""
    counts = _census(picture)
    flats = _spread([colour for _, colour in counts[: _MOST_FLATS * 4]])[:_MOST_FLATS]
    # The square root keeps wide flat areas from taking all the entries.
    sample = b"".join(bytes(colour) * math.isqrt(count) for count, colour in counts)
    cut = Image.frombytes("RGB", (len(sample) // 3, 1), sample).quantize(_OPAQUE_COLOURS)
    blends = [colour for _, colour in _census(cut.convert("RGB"))]
    return _spread(flats + blends)[:_OPAQUE_COLOURS]


def _census(picture: Image.Image) -> list[tuple[int, Colour]]:
    counts = cast("list[tuple[int, Colour]]", picture.getcolors(picture.width * picture.height))
    return sorted(counts, reverse=True)


def _spread(colours: list[Colour]) -> list[Colour]:
    kept: list[Colour] = []
    for colour in colours:
        if all(math.dist(colour, other) >= _LEAST_DISTANCE for other in kept):
            kept.append(colour)
    return kept
