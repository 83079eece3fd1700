"""Decode pictures with Tk, and scale them smoothly in plain Python.

Tk itself scales only by whole factors and without blending, which makes small print unreadable.
"""

import math
import tkinter as tk
from functools import lru_cache

from towers.ui.cards.sheets import Cutout, Picture, Pixels, Unusable

Blend = list[tuple[int, int]]
"""The old lines of pixels that are mixed into one new line, each with its share in 256ths."""


def decode(widget: tk.Misc, picture: Picture) -> str:
    """Load the picture into a new Tk image, and return that image's name."""
    options = ("-format", picture.tk_format, "-data", picture.data)
    try:
        return str(widget.tk.call("image", "create", "photo", *options))
    except tk.TclError:
        raise Unusable(picture.path) from None


def planes(widget: tk.Misc | None, picture: Picture, background: str) -> tuple[bytes, ...]:
    """The levels of red, of green and of blue. Clear pixels take the background."""
    try:
        image = tk.PhotoImage(master=widget, format=picture.tk_format, data=picture.data)
    except tk.TclError:
        raise Unusable(picture.path) from None
    ppm = image.tk.call(image, "data", "-format", "ppm", "-background", background)
    start = len(ppm) - 3 * picture.width * picture.height
    return tuple(bytes(ppm[start + channel :: 3]) for channel in range(3))


def scale(
    widget: tk.Misc, image: str, cutout: Cutout, width: int, height: int, rows: int
) -> Pixels:
    """Scale one card to `width` by `height`, and return only its top `rows` of pixels."""
    down, across = _blends(cutout.height, height)[:rows], _blends(cutout.width, width)
    needed = down[-1][-1][0] + 1
    part = (cutout.left, cutout.top, cutout.left + cutout.width, cutout.top + needed)

    def against(colour: str) -> bytes:
        ppm = widget.tk.call(image, "data", "-format", "ppm", "-background", colour, "-from", *part)
        return bytes(ppm[-3 * cutout.width * needed :])

    def scaled(data: bytes, channels: int) -> bytes:
        stride = cutout.width * channels
        turned = _transpose(_blend(data, stride, down), stride)
        return _transpose(_blend(turned, rows * channels, across), rows)

    rgb = against("white" if cutout.picture.needs_paper else "black")
    if cutout.picture.original or cutout.picture.needs_paper:
        return Pixels(scaled(rgb, 3), b"")
    # Tk does not export opacity. It follows from how much a pixel differs on white and on black.
    on_white, on_black = (int.from_bytes(data[::3], "big") for data in (against("white"), rgb))
    clear = (on_white - on_black).to_bytes(len(rgb) // 3, "big")
    return Pixels(scaled(rgb, 3), scaled(clear.translate(bytes(range(255, -1, -1))), 1))


@lru_cache(maxsize=8)
def _blends(old: int, new: int) -> list[Blend]:
    """How to turn `old` lines of pixels into `new` ones: each old line counts by its overlap."""
    step = old / new
    reach = max(step, 0.75)  # In an enlargement a wider reach softens the steps between pixels.
    blends = []
    for line in range(new):
        middle = (line + 0.5) * step
        start, end = max(0.0, middle - reach / 2), min(old, middle + reach / 2)
        lines = range(int(start), math.ceil(end))
        edges = [round(256 * (min(at + 1, end) - start) / (end - start)) for at in lines]
        shares = (edge - before for before, edge in zip([0, *edges], edges, strict=False))
        blends.append(list(zip(lines, shares, strict=True)))
    return blends


def _blend(data: bytes, stride: int, blends: list[Blend]) -> bytes:
    """Mix lines of pixels. For speed a line is one long integer, with 16 bits for each byte."""
    wide, stride = bytearray(2 * len(data)), 2 * stride
    wide[::2] = data
    lines = [int.from_bytes(wide[at : at + stride], "little") for at in range(0, len(wide), stride)]
    sums = (sum([lines[line] * share for line, share in blend]) for blend in blends)
    return b"".join([total.to_bytes(stride, "little") for total in sums])[1::2]


def _transpose(data: bytes, stride: int) -> bytes:
    return b"".join([data[column::stride] for column in range(stride)])
