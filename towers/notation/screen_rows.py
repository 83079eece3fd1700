"""The form in which each line is a *row*: the cards at one height of all ten spots.

A card's spot shows from *marks* such as "-" in the empty places, from a table's columns, or from
spaces that align it. A *heading* is a line above the rows that numbers the spots.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd

from towers.language import tr, translatable
from towers.notation.cells import BORDERS, TextCell
from towers.notation.checks import DEALT, DEPOTS_ADVICE, ROWS_ADVICE, BadBoard, Spots, could_arise
from towers.notation.lines import TextLine
from towers.notation.sections import Sections
from towers.rules.cards import Card, card_name, next_higher

Grid = list[list[int]]
"""For each row, the spot (from 0) of each card and mark."""

PLACES_LOST = translatable("these look like rows, but do not show which spot each card is in")
MAY_BE_DEPOTS = translatable("this could be the depots or belong to the spots")


def read(sections: Sections) -> Iterator[Spots | BadBoard]:
    rows = sections.filled
    if sections.heading:
        # A Markdown table's short ruler looks like a row of marks.
        rows = [row for row in rows if row.cards]
    if not rows or any(row.kind == "spot" for row in rows):
        return
    named = bool(sections.heading) or all(row.kind == "row" for row in rows)
    gaps = shows_gaps(rows)
    if not (gaps or named) and _are_plainly_spots(sections):
        return

    # Where spaces are lost, as on a web page, the cards close up. So the columns are trusted
    # only with a sign that they were kept: a gap, ten places in each row, or a spaced heading.
    full = all(len(row.cells) >= 10 for row in rows) or (_is_table(rows) and _margin(rows) > 2)
    headed = sections.heading and (_is_table(rows) or "  " in sections.heading.text.strip())
    grids = _grids(rows, sections.heading) if gaps or full or headed else []
    if not grids and (named or _could_be_rows(rows)):
        yield sections.error(tr(PLACES_LOST), ROWS_ADVICE)
    for grid in grids if sections.may_be_rows else ():
        spots = spots_from_rows(rows, grid)
        if sections.depot_line or len(rows[-1].cells) > 4 or could_arise(spots):
            yield spots
        else:
            yield rows[-1].error(tr(MAY_BE_DEPOTS), DEPOTS_ADVICE)


def _are_plainly_spots(sections: Sections) -> bool:
    """Whether the lines are spots: ten after ":", or bare cards and blanks that make ten."""
    lines = sections.filled
    if any(line.label for line in lines):
        return [line.label for line in lines] == [":"] * 10
    cards_alone = all(len(line.cells) == len(line.cards) for line in lines)
    is_deal = [len(line.cards) for line in lines] == [10] * DEALT
    return len(sections.body) == 10 and len(lines) < 8 and cards_alone and not is_deal


def shows_gaps(lines: list[TextLine]) -> bool:
    """Whether the cards stand in columns with gaps, however the columns are counted."""
    grids = _grids(lines, None, any_indent=True)
    return bool(grids) and all(map(_has_gap, grids))


def spots_from_rows(rows: list[TextLine], grid: Grid) -> Spots:
    """The ten spots. The first row holds their bottom cards."""
    spots: list[list[Card]] = [[] for _ in range(10)]
    for height, (row, places) in enumerate(zip(rows, grid, strict=True)):
        for cell, place in zip(row.typed, places, strict=True):
            if cell.card is not None:
                if len(spots[place]) != height:
                    name = card_name(cell.card)
                    raise row.error(tr("{card} has a gap above it in its spot", card=name))
                spots[place].append(cell.card)
    return tuple(map(tuple, spots))


def grid_under(anchors: Sequence[TextCell], rows: list[TextLine]) -> Grid | None:
    """Each cell's column, given the `anchors` that head the columns. None if one fits no column."""
    grid = []
    for row in rows:
        if len(row.typed) > len(anchors):
            return None
        found = [
            [n for n, top in enumerate(anchors) if top.start < cell.end and cell.start < top.end]
            for cell in row.typed
        ]
        if any(len(places) != 1 for places in found):
            return None
        grid.append([places[0] for places in found])
    return grid


def grid_of_table(rows: list[TextLine], margin: int = 0) -> Grid | None:
    grid = [[n - margin for n, cell in enumerate(row.cells) if cell.text] for row in rows]
    return grid if _fits(grid) else None


def _grids(rows: list[TextLine], heading: TextLine | None, any_indent: bool = False) -> list[Grid]:
    """Every way to assign the rows' cards and marks to ten spots."""
    if all(len(row.typed) == 10 for row in rows):
        return [[list(range(10))] * len(rows)]
    grids: list[Grid | None] = []
    if _is_table(rows) and heading:
        columns = 11 if rows[0].label else 10
        grids = [grid_of_table(rows, max(len(heading.cells) - columns, 0))]
    elif _is_table(rows):
        # The columns that a table has beyond ten may be on either side.
        spare = max(len(row.cells) for row in rows) - 10
        widest = min(max(spare, 0), _margin(rows))
        grids = [grid_of_table(rows, margin) for margin in range(max(widest - 9, 0), widest + 1)]
    elif any(char in BORDERS for row in rows for char in row.text.rstrip()):
        pass  # Tabs mixed with spaces show no columns, as their width is unknown.
    elif heading or len(rows[0].typed) == 10:
        # Rows with single spaces drift apart at each "10", which must not look like a gap.
        indent = min(row.typed[0].start for row in rows if row.typed)
        if heading or any(" " * 3 in row.text[indent:].rstrip() for row in rows):
            grids = [grid_under((heading or rows[0]).typed, rows)]
    else:
        grids = list(_by_width(rows, any_indent))
    return [grid for grid in grids if grid]


def _by_width(rows: list[TextLine], any_indent: bool) -> Iterator[Grid]:
    """The grids that come from ten columns of equal width, aligned to the left or the right."""
    sizes = [len(cell.text) for row in rows for cell in row.cells if cell.card is not None]
    if not sizes or any(len(row.cells) > 10 for row in rows):
        return
    label = max(len(row.text) - len(row.rest) for row in rows)
    for right in (False, True):
        edges = [[(c.end - 1 if right else c.start) - label for c in row.cells] for row in rows]
        used = sorted({edge for row in edges for edge in row})
        first, last, step = used[0], used[-1], gcd(*(b - a for a, b in pairwise(used)))
        for width in range(min(sizes) + 1, max(sizes) + 7):
            # Where the cells span all ten spots, any indent will do. Else the fields start
            # at the margin, and a right edge leaves room for one blank at most.
            free = any_indent or last - first == 9 * width
            flush = first % width >= width - 2 if right else first % width == min(label, 1)
            if step % width == 0 and (free or flush):
                origin = first if free else 0
                grid = [[(edge - origin) // width for edge in row] for row in edges]
                if _fits(grid) and all({*upper} >= {*lower} for upper, lower in pairwise(grid)):
                    yield grid


def _is_table(rows: list[TextLine]) -> bool:
    return any(r.in_table for r in rows) and all(r.in_table or len(r.cells) < 2 for r in rows)


def _margin(rows: list[TextLine]) -> int:
    """How many cells are empty at the start of every row."""
    return min((row.cells.index(row.typed[0]) for row in rows if row.typed), default=0)


def _fits(grid: Grid) -> bool:
    return all(0 <= place < 10 for row in grid for place in row)


def _has_gap(grid: Grid) -> bool:
    """Whether a row skips a spot. A blank that all rows start with may be just a margin."""
    first = min((row[0] for row in grid if row), default=0)
    return any(row != list(range(first, first + len(row))) for row in grid)


def _could_be_rows(lines: list[TextLine]) -> bool:
    """Whether the lines, with gaps somewhere, could be the rows of a game in progress."""
    rows = [line.cards for line in lines]
    sizes = [len(row) for row in rows]
    if len(rows) <= DEALT or sizes != sorted(sizes, reverse=True) or not 0 < sizes[-1] <= 10:
        return False
    return all(
        next_higher(card) in upper for upper, lower in pairwise(rows[DEALT - 1 :]) for card in lower
    )
