"""Which card lies where in a sheet's grid. A guess goes by the ink's amount, colour and shape."""

import math
from collections.abc import Sequence
from itertools import permutations
from statistics import fmean

from towers.language import tr
from towers.rules.cards import KING, RANKS, SUITS, Card, make_card
from towers.storage.records import SheetLayout
from towers.ui.cards.bitmap import Bitmap
from towers.ui.cards.sheets import Cutout

RANK_ORDERS = (RANKS, "23456789TJQKA", "23456789TAJQK", "AKQJT98765432", "KQJT98765432A")
SUIT_ORDERS = ["".join(order) for order in permutations(SUITS)]
_USUAL_ORDERS = ("SHDC", "HDCS", "CSHD", "SHCD", "HSDC", "SCHD")
_PENALTIES = {SUITS: 0.0} | {order: 0.3 + n / 100 for n, order in enumerate(_USUAL_ORDERS)}
"""What is added to an order's misfit, so that unclear pips give a usual order. Others get 0.4."""
_INK = 70  # How far a level of red, green or blue must be from the paper's to count as ink.
_FIGURE = 18  # A Jack, a Queen or a King has about as much ink as this many pips.
_OTHER_RANKS = 0.2  # How much better than Ace to King another order of ranks must fit.
_PIP_WIDTHS = {
    "C": (0.30, 0.43, 0.44, 0.65, 0.95),
    "D": (0.10, 0.27, 0.45, 0.68, 0.90),
    "H": (0.75, 0.97, 1.0, 0.95, 0.85),
    "S": (0.10, 0.25, 0.48, 0.72, 0.92),
}
"""How wide each suit's pip is at five heights from its top to its middle, as a share of its
greatest width. The lower half is left out, since stalks differ more by deck than by suit."""
_WORST_MATCH = 0.6  # A shape that is further than this from a pip's widths is no pip.


class Ink:
    """What is printed on one cell of the grid."""

    def __init__(self, cell: Bitmap) -> None:
        self._cell, self._inked = cell, cell.unlike(cell.commonest_colour(), _INK)
        self.amount = fmean(self._inked)

    def redness(self) -> float:
        """The share of the ink that is red."""
        pixels = zip(self._inked, *self._cell.planes, strict=True)
        reds = sum(1 for ink, red, green, blue in pixels if ink and red > max(green, blue) + _INK)
        return reds / max(1, self._inked.count(1))

    def middle_shape(self) -> list[float] | None:
        """The widths of the patch of ink in the card's middle, measured as in _PIP_WIDTHS."""
        width, height = self._cell.width, self._cell.height
        left, rows = bytearray(self._inked), dict[int, list[int]]()
        waiting = [(width // 2, height // 2)]
        while waiting:
            x, y = waiting.pop()
            if 0 <= x < width and 0 <= y < height and left[y * width + x]:
                left[y * width + x] = 0
                rows.setdefault(y, []).append(x)
                waiting += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        widths = [max(rows[y]) - min(rows[y]) + 1 for y in sorted(rows)]
        if len(widths) < 5:
            return None
        return [widths[int(len(widths) * (n + 0.5) / 10)] / max(widths) for n in range(5)]


def pick_cards(cells: Sequence[Sequence[Cutout]], layout: SheetLayout) -> dict[Card, Cutout]:
    """The cell of each card. A start that leaves too little room is moved back."""
    top = min(layout.first_row - 1, layout.rows - len(SUITS))
    left = min(layout.first_column - 1, layout.columns - KING)
    return {
        make_card(RANKS.index(rank) + 1, SUITS.index(suit)): cells[y][x]
        for y, suit in enumerate(layout.suits, top)
        for x, rank in enumerate(layout.ranks, left)
    }


def describe(layout: SheetLayout) -> str:
    return tr(
        "Towers took the deck as {columns} by {rows}: {suits}, {ranks}.",
        columns=layout.columns,
        rows=layout.rows,
        suits=" ".join("♣♦♥♠"[SUITS.index(suit)] for suit in layout.suits),
        ranks=ranks_in_short(layout.ranks),
    )


def ranks_in_short(ranks: str) -> str:
    return f"{ranks[0]}…{ranks[-1]}"


def guess_order(cells: Sequence[Sequence[Bitmap]]) -> SheetLayout:
    """The likeliest layout of these rows of cells. Where nothing tells, it is our own deck's."""
    inks = [[Ink(cell) for cell in row] for row in cells]
    rows, columns = len(inks), len(inks[0])

    def block(top: int, left: int) -> list[list[Ink]]:
        return [row[left : left + KING] for row in inks[top : top + len(SUITS)]]

    def fit(place: tuple[int, int, str]) -> float:
        top, left, ranks = place
        if fmean(row[ranks.index("2")].amount for row in block(top, left)) > 0.3:
            return 0  # These Twos are pictures or backs, whose ink tells nothing.
        return _ranks_fit(block(top, left), ranks) - (0 if ranks == RANKS else _OTHER_RANKS)

    # Ace to King may follow a spare column. Other orders may not, or a back could pass for an Ace.
    starts = [(left, RANKS) for left in range(columns - KING + 1)]
    starts += [(0, ranks) for ranks in RANK_ORDERS[1:]]
    places = [(top, *start) for top in range(rows - len(SUITS) + 1) for start in starts]
    top, left, ranks = best = max(places, key=fit)
    if fit(best) < 0.5:
        top, left, ranks = 0, 0, RANKS
    suits = _likeliest_suits(
        [[row[ranks.index(rank)] for rank in "A359"] for row in block(top, left)]
    )
    return SheetLayout(columns, rows, left + 1, top + 1, suits, ranks)


def _ranks_fit(rows: list[list[Ink]], ranks: str) -> float:
    """From -1 to 1, how well the ink grows with the rank, as it does on most decks."""
    expected = _standardised(
        [_FIGURE if rank in "JQK" else RANKS.index(rank) + 1 for rank in ranks]
    )
    amounts = (_standardised([ink.amount for ink in row]) for row in rows)
    return fmean(sum(a * b for a, b in zip(row, expected, strict=True)) for row in amounts)


def _standardised(values: Sequence[float]) -> list[float]:
    """The values less their mean, as a vector of length 1."""
    mean = fmean(values)
    length = math.hypot(*(value - mean for value in values))
    return [(value - mean) / max(length, 1e-9) for value in values]


def _likeliest_suits(rows: list[list[Ink]]) -> str:
    """The order of the suits, given some cards of each row that have a pip in the middle."""
    redness = [fmean(card.redness() for card in row) for row in rows]
    _, dullest_but_one, reddest_but_one, _ = sorted(redness)
    if reddest_but_one < 2 * dullest_but_one + 0.1:  # The deck is not red and black.
        return SUITS
    reds = [share >= reddest_but_one for share in redness]
    shapes = [[shape for card in row if (shape := card.middle_shape())] for row in rows]

    def misfit(order: str) -> float:
        return _PENALTIES.get(order, 0.4) + sum(
            min(math.dist(shape, _PIP_WIDTHS[suit]), _WORST_MATCH)
            for suit, row in zip(order, shapes, strict=True)
            for shape in row
        )

    return min(
        (order for order in SUIT_ORDERS if [suit in "DH" for suit in order] == reds), key=misfit
    )
