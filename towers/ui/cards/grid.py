"""Find where the cards lie on a sheet: its columns and rows, and any margins and gutters."""

import tkinter as tk
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from towers.ui.cards.bitmap import NOISE, Bitmap, Colour, alike, read_bitmap
from towers.ui.cards.sheets import LEAST_CARD_SIDE, Cutout, Picture

COLUMNS, ROWS = range(13, 17), range(4, 7)
"""The grids that a sheet may have. The spare places hold jokers and backs."""
_CLEARLY_BETTER = 1.15
_COARSE = bytes(level // 64 for level in range(256))
_NONZERO = bytes([0] + [1] * 255)


class Axis:
    """A sheet in one direction, as lines of pixels: from left to right, or from the top down."""

    def __init__(self, shades: Sequence[bytes], filled: Sequence[bytes], background: Colour):
        """`shades` gives the lines' brightness, and `filled` has a 1 for all but the background."""
        self._lines = [int.from_bytes(line.translate(_COARSE), "little") for line in shades]
        self._line_length, self._whole = len(shades[0]), range(len(shades))
        self._trimmed, self.runs = self._whole, list[range]()
        runs, start = [], 0
        for has_cards, lines in groupby(line.count(1) > 2 for line in filled):
            stop = start + len(list(lines))
            if has_cards:
                runs.append(range(start, stop))
            start = stop
        longest = max(map(len, runs), default=0)
        least = max(longest / 3, LEAST_CARD_SIDE)  # Shorter runs are specks and captions.
        runs = [run for run in runs if len(run) >= least]
        # Cards fill most of a sheet. What fills less is one card's ink, or a lone card.
        if sum(map(len, runs)) < len(shades) / 2 or _are_outlines(runs, len(shades), background):
            return
        self._trimmed = range(runs[0].start, runs[-1].stop)
        if min(map(len, runs)) > longest * 0.9:
            self.runs = runs
            """Where each card lies, if gutters part them."""

    def likeliest_count(self, counts: range) -> int:
        """How many cards lie along this axis."""
        if len(self.runs) in counts:
            return len(self.runs)
        fits = {count: self._regularity(self.cells(count)) for count in counts}
        return next(
            count for count in counts if fits[count] * _CLEARLY_BETTER >= max(fits.values())
        )

    def cells(self, count: int) -> list[range]:
        """Where each of `count` cards lies, without margins and gutters."""
        if len(self.runs) == count:
            return self.runs
        whole, trimmed = _divide(self._whole, count), _divide(self._trimmed, count)
        if trimmed == whole:
            return whole
        # What looks like a margin may be the blank edge of cards that have no outline.
        if self._regularity(whole) > self._regularity(trimmed) * _CLEARLY_BETTER:
            return whole
        return trimmed

    def _regularity(self, cells: list[range]) -> float:
        """The share of the edges in each cell that the next cell has too, in the same place."""
        lines, shared, total = self._lines, 0, 1
        step = len(cells[0]) // 100 + 1

        def edges(line: int) -> int:
            changes = lines[max(0, line - step)] ^ lines[min(len(lines) - 1, line + step)]
            return int.from_bytes(
                changes.to_bytes(self._line_length, "little").translate(_NONZERO), "little"
            )

        for before, after in pairwise([edges(line) for line in cell[::step]] for cell in cells):
            for one, other in zip(before, after, strict=True):
                shared += (one & other).bit_count()
                total += (one | other).bit_count()
        return shared / total


class Grid:
    """The ways to divide one sheet. Its pixels are only looked at when needed, as that is slow."""

    def __init__(self, widget: tk.Misc | None, picture: Picture) -> None:
        self._widget, self._picture = widget, picture

    @cached_property
    def pixels(self) -> Bitmap:
        return read_bitmap(self._widget, self._picture)

    @cached_property
    def _axes(self) -> tuple[Axis, Axis]:
        return _find_axes(self.pixels)

    def likeliest_size(self) -> tuple[int, int]:
        """The number of columns and of rows."""
        across, down = self._axes
        return across.likeliest_count(COLUMNS), down.likeliest_count(ROWS)

    def cells(self, columns: int, rows: int, trim: bool = True) -> list[list[Cutout]]:
        """The cells, row by row. With `trim` margins and gutters are left out."""
        picture = self._picture
        across, down = _divide(range(picture.width), columns), _divide(range(picture.height), rows)
        if trim:
            across, down = self._axes[0].cells(columns), self._axes[1].cells(rows)
        return [[Cutout(picture, x.start, y.start, len(x), len(y)) for x in across] for y in down]


def _find_axes(sheet: Bitmap) -> tuple[Axis, Axis]:
    """The sheet from left to right, and from the top down."""
    width, shades = sheet.width, sheet.planes[1]  # In green, red ink is as dark as black.
    starts = range(0, len(shades), width)
    rows = [shades[at : at + width : width // 500 + 1] for at in starts]
    tried = []
    for background in _backgrounds(sheet):
        filled = sheet.unlike(background)
        down = Axis(rows, [filled[at : at + width] for at in starts], background)
        tried.append((down, filled, background))
        if len(down.runs) in ROWS:
            break
    else:
        down, filled, background = tried[0]
    if len(down.runs) in ROWS:  # A caption above or below the cards would hide the gutters.
        filled = filled[down.runs[0].start * width : down.runs[-1].stop * width]
    skip = width * (sheet.height // 500 + 1)
    columns = [shades[x::skip] for x in range(width)]
    return Axis(columns, [filled[x::width] for x in range(width)], background), down


def _backgrounds(sheet: Bitmap) -> Iterator[Colour]:
    """What may lie around the cards: the colour of the corner, or of rows that are all of one."""
    yield sheet.colour(0, 0)
    plain: Counter[Colour] = Counter()
    for y in range(sheet.height):
        middle = sheet.colour(sheet.width // 2, y)
        across = range(sheet.width // 50, sheet.width * 49 // 50, sheet.width // 61 + 1)
        if all(alike(sheet.colour(x, y), middle) for x in across):
            plain[middle] += 1
    taken = [sheet.colour(0, 0)]
    for colour, _ in plain.most_common():
        if len(taken) < 4 and not any(alike(colour, other) for other in taken):
            taken.append(colour)
            yield colour


def _are_outlines(runs: list[range], length: int, colour: Colour) -> bool:
    """Whether the gaps around these runs are thin and grey or black, and so part of the cards."""
    gaps = length - sum(map(len, runs))
    return max(colour) - min(colour) <= NOISE and max(colour) < 220 and gaps < length * 0.05


def _divide(span: range, count: int) -> list[range]:
    starts = (span.start + len(span) * number // count for number in range(count))
    return [range(start, start + len(span) // count) for start in starts]
