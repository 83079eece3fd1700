"""Smooth shapes as pictures, since on X11 and Windows a canvas draws its own with jagged edges.

Only one corner of a shape is worked out pixel by pixel. The rest is that corner, repeated and
mirrored, so plain Python is quick enough at any size.
"""

import math
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

Rows = Sequence[bytes]
"""A picture from the top down, with red, green, blue and opacity for each pixel."""
Strokes = tuple[tuple[complex, ...], ...]
"""Lines through points. A point is the complex number x + yj, with x and y from -1 to 1."""

INSIDE = -math.inf
CLEAR = bytes(4)


class Band(NamedTuple):
    """A stripe of colour along a shape's edge, between two distances that are negative inside."""

    inner: float
    outer: float
    colour: str
    opacity: float = 1
    blur: float = 1
    """The pixels over which each of its edges fades."""

    def cover(self, distance: float) -> float:
        """The band's opacity at this distance from the shape's edge."""
        part = min(distance - self.inner, self.outer - distance) / self.blur + 0.5
        part = max(0.0, min(1.0, part))
        return self.opacity * part * part * (3 - 2 * part)


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def reach(bands: Iterable[Band]) -> int:
    """How many pixels a picture of these bands adds on each side of its shape."""
    return max(math.ceil(band.outer + band.blur / 2 - 0.5) for band in bands)


def box(width: int, height: int, radius: float, bands: tuple[Band, ...]) -> list[bytes]:
    """A rectangle with round corners, painted in these bands from the lowest up."""
    out, half = reach(bands), min(width, height) // 2
    edges = ((b.outer if b.inner == INSIDE else b.inner) - b.blur / 2 for b in bands)
    depth = min(half, math.ceil(max(radius, -min(edges))) + 1)
    corner = _corner(min(radius, half), out, depth, bands)
    top = [left + middle * (width - 2 * depth) + right for left, middle, right in corner]
    return top + top[-1:] * (height - 2 * depth) + top[::-1]


def with_gaps(rows: Rows, columns: Sequence[range], lines: Sequence[range]) -> list[bytes]:
    """The picture with these columns and lines of pixels cleared, as for dashes."""
    cut = {}
    for row in set(rows):
        pixels = bytearray(row)
        for gap in columns:
            pixels[gap.start * 4 : gap.stop * 4] = CLEAR * len(gap)
        cut[row] = bytes(pixels)
    blank, cleared = bytes(len(rows[0])), {y for gap in lines for y in gap}
    return [blank if y in cleared else cut[row] for y, row in enumerate(rows)]


def masked(rows: Rows) -> list[bytes]:
    """The picture with each pixel either opaque or clear, which Tk draws several times faster."""
    hard = {}
    for row in set(rows):
        pixels = bytearray(row)
        pixels[3::4] = row[3::4].translate(bytes(128) + b"\xff" * 128)
        hard[row] = bytes(pixels)
    return [hard[row] for row in rows]


@lru_cache(maxsize=16)
def sign(size: int, strokes: Strokes, pen: Band, disc: tuple[Band, ...] = ()) -> Rows:
    """A square picture of these strokes, perhaps on a disc that fills it."""
    radius = size / 2
    segments = [(a * radius, b * radius) for line in strokes for a, b in pairwise(line)]

    def pixel(point: complex) -> bytes:
        covers = [(band.colour, band.cover(abs(point) - radius)) for band in disc]
        return _blend((*covers, (pen.colour, pen.cover(min(_gap(point, *s) for s in segments)))))

    steps = [step + 0.5 - radius for step in range(size)]
    return [b"".join(pixel(complex(x, y)) for x in steps) for y in steps]


def curve(width: int, height: int, points: Sequence[complex], pen: Band) -> Rows:
    """A picture of a line through these points, in pixels. Only pixels near it are worked out."""
    gaps: dict[tuple[int, int], float] = {}
    out = reach([pen]) + 1
    for a, b in pairwise(points):
        (left, right), (top, bottom) = sorted((a.real, b.real)), sorted((a.imag, b.imag))
        for y in range(max(0, int(top) - out), min(height, int(bottom) + out + 1)):
            for x in range(max(0, int(left) - out), min(width, int(right) + out + 1)):
                gaps[x, y] = min(gaps.get((x, y), out), _gap(complex(x + 0.5, y + 0.5), a, b))
    rows = [[CLEAR] * width for _ in range(height)]
    for (x, y), gap in gaps.items():
        rows[y][x] = _blend(((pen.colour, pen.cover(gap)),))
    return [b"".join(row) for row in rows]


def png(rows: Rows) -> bytes:
    """The picture as a PNG file, the one format with opacity that Tk 8.6 reads. Not compressed."""
    size = (len(rows[0]) // 4).to_bytes(4, "big") + len(rows).to_bytes(4, "big")
    chunks = (
        b"IHDR" + size + bytes((8, 6, 0, 0, 0)),
        b"IDAT" + zlib.compress(b"\0" + b"\0".join(rows), 0),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4, "big") + chunk + zlib.crc32(chunk).to_bytes(4, "big")
        for chunk in chunks
    )


@lru_cache(maxsize=32)
def _corner(
    radius: float, out: int, depth: int, bands: tuple[Band, ...]
) -> list[tuple[bytes, bytes, bytes]]:
    """For each of a box's top rows: its left end, the pixel that fills it, and its right end."""
    shades: dict[float, bytes] = {}

    def pixel(x: float, y: float) -> bytes:
        distance = round((math.hypot(x, y) if x > 0 and y > 0 else max(x, y)) - radius, 1)
        if distance not in shades:
            shades[distance] = _blend(tuple((band.colour, band.cover(distance)) for band in bands))
        return shades[distance]

    steps = [radius - step - 0.5 for step in range(-out, depth)]
    rows = ([pixel(x, y) for x in steps] for y in steps)
    return [(b"".join(row), row[-1], b"".join(reversed(row))) for row in rows]


@lru_cache(maxsize=256)
def _blend(layers: tuple[tuple[str, float], ...]) -> bytes:
    """The pixel that results from painting these colours over each other, each with its opacity."""
    light, opacity = [0.0, 0.0, 0.0], 0.0
    for colour, cover in layers:
        if cover:
            light = [a + (b - a) * cover for a, b in zip(light, rgb(colour), strict=True)]
            opacity += (1 - opacity) * cover
    if not opacity:
        return CLEAR
    return bytes([*(round(part / opacity) for part in light), round(opacity * 255)])


def _gap(point: complex, start: complex, end: complex) -> float:
    """How far a point is from a straight stroke."""
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(point - start - (end - start) * max(0, min(1, along)))
