"""The form with one spot on each line, as `show`, PySolFC and most people write it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from towers.language import tr
from towers.notation.checks import (
    DEPOTS_ADVICE,
    ROWS_ADVICE,
    SPOTS_ADVICE,
    BadBoard,
    Spots,
    could_arise,
    not_ten_spots,
)
from towers.notation.lines import TextLine
from towers.notation.screen_rows import shows_gaps
from towers.notation.sections import Sections
from towers.rules.cards import Card, card_name

_FREECELL_DEAL = [7, 7, 7, 7, 6, 6, 6, 6]
_STRAY_BLANKS = 4
"""The most blank lines beside the board that are ignored. More suggest double spacing."""


def read(sections: Sections) -> Iterator[Spots | BadBoard]:
    lines = sections.filled
    if not lines:
        yield ((),) * 10
        return
    bare = not any(line.label for line in lines)
    has_rows = (sections.heading and bare) or any(line.kind == "row" for line in lines)
    if has_rows or not sections.may_be_spots:
        return
    _refuse_gaps(lines, bare)
    if len(lines) == 10:
        yield tuple(line.cards for line in _in_order(lines))
        return

    found: list[Spots] = []
    numbered = any(_spot_number(line) is not None for line in lines)
    if not numbered and not all(line.label for line in lines) and not _is_freecell(lines):
        found = list(_with_empty_spots(sections))
    if found:
        yield from found
    elif len(lines[0].cards) == 10 and could_arise(line.cards for line in lines):
        # A line of ten cards may be a spot as well as a row, so stay in doubt.
        yield _not_ten(sections)
    else:
        raise _not_ten(sections)


def _refuse_gaps(lines: list[TextLine], bare: bool) -> None:
    """Raise BadBoard for an empty place among a line's cards. A shared margin does not count."""
    places = [[cell.card is not None for cell in line.cells] for line in lines]
    margin = min((taken.index(True) for taken in places if any(taken)), default=0)
    sizes = [len(line.cards) for line in lines]
    spaced_out = bare and sizes == sorted(sizes, reverse=True) and shows_gaps(lines)
    for line, taken in zip(lines, places, strict=True):
        rest = taken[min(margin, 2) :]
        if spaced_out or any(right and not left for left, right in pairwise(rest)):
            cards = " ".join(map(card_name, line.cards))
            raise line.error(tr("there is a gap among {cards}", cards=cards), ROWS_ADVICE)


def _with_empty_spots(sections: Sections) -> Iterator[Spots]:
    """Each way to make ten spots by taking blank lines for the empty ones."""
    body = [line.cards if line.holds_cards else None for line in sections.body]
    filled = [index for index, cards in enumerate(body) if cards is not None]
    before, after = filled[0], len(body) - 1 - filled[-1]
    inner = [cards or () for cards in body[filled[0] : filled[-1] + 1]]
    double_spaced = len({index % 2 for index in filled}) == 1
    if double_spaced:
        yield from _padded(inner[::2], before // 2, after // 2)
    if not (double_spaced and sections.spaced_labels):
        yield from _padded(inner, before, after)


def _padded(inner: list[tuple[Card, ...]], before: int, after: int) -> Iterator[Spots]:
    lacking = 10 - len(inner)
    if lacking == 0 or before + after - lacking <= _STRAY_BLANKS:
        for first in range(max(0, lacking - after), min(before, lacking) + 1):
            yield ((),) * first + tuple(inner) + ((),) * (lacking - first)


def _is_freecell(lines: list[TextLine]) -> bool:
    return [len(line.cards) for line in lines] == _FREECELL_DEAL


def _not_ten(sections: Sections) -> BadBoard:
    if _is_freecell(sections.filled):
        return sections.error(tr("this looks like FreeCell: it has 8 spots, not 10"))
    cause = not_ten_spots(len(sections.filled))
    if sections.depot_line and not sections.depot_line.label:
        cause = tr("this line is taken for the depots: {cause}", cause=cause)
        return sections.depot_line.error(cause, DEPOTS_ADVICE, SPOTS_ADVICE)
    return sections.error(cause, SPOTS_ADVICE, DEPOTS_ADVICE, ROWS_ADVICE)


def _spot_number(line: TextLine) -> int | None:
    if match := re.search(r"\d+", line.label):
        return int(match[0])
    letter = line.label.rstrip(" :)")[-1:].lower()
    return "abcdefghij".index(letter) + 1 if letter else None


def _in_order(lines: list[TextLine]) -> list[TextLine]:
    """Sort ten lines by their labels: 1 to 10, 0 to 9, 1 to 9 and 0 as in moves, or A to J."""
    numbers = [_spot_number(line) for line in lines]
    if numbers == list(range(10)):
        return lines
    spots: dict[int, TextLine] = {}
    for position, (number, line) in enumerate(zip(numbers, lines, strict=True), 1):
        spot = position if number is None else number or 10
        if spot > 10:
            raise line.error(tr("there is no spot {spot}: they go from 1 to 10", spot=spot))
        if spot in spots:
            first = spots[spot].number
            raise line.error(tr("spot {spot} is already on line {line}", spot=spot, line=first))
        spots[spot] = line
    return [spots[spot] for spot in sorted(spots)]
