"""Where everything lies: a pure function of the canvas's size, the deck's shape and the board.

The table is a grid of ten columns. Row 0 holds the suit stacks, the depots (free cells) and two
towers that open menus. Row 1 holds the ten spots, the piles whose cards fan out downwards.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from towers.rules.board import DEPOTS, SOURCES, SPOTS, STACK, Board, Place
from towers.rules.cards import Card, rank_of, suit_of
from towers.ui.cards.decks import CLASSIC, Shape

Point = tuple[int, int]

STACK_COLUMNS = (0, 1, 8, 9)
TOWER_COLUMNS = {"coach": 2, "more": 7}
FIRST_DEPOT_COLUMN = 3
TALLEST_DEALT = 17  # The most cards that a dealt spot can reach: four under a whole suit.

# The next six distances are in card heights.
MARGIN = 0.06
ROW_GAP = 0.14  # Between the two rows. The spots' labels are drawn in it.
MOST_AIR = 0.08  # How much MARGIN and ROW_GAP may each grow in a tall window.
FOOT = 0.55  # Kept free under the spots for a message, while there is room.
TAIL = 0.235  # What shows of the tallest spot's last card, beyond its rank and suit.
UPRIGHT_FAN = 0.96  # The widest step in a spot on an upright felt, which would else lie empty.
# The distance from one column to the next, in card widths.
LEAST_PITCH, MOST_PITCH = 1.09, 1.4


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def overlap(self, other: Rect) -> int:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(0, across) * max(0, down)


def tallest_spot(start: Board) -> int:
    """How tall a spot can grow in this game, so that the cards keep one size throughout."""
    heights = (depth + rank_of(card) for spot in start.spots for depth, card in enumerate(spot))
    return max([TALLEST_DEALT, *heights])


def planned_spot(tallest: int, shape: Shape) -> int:
    """How many cards to leave room for in a spot that can grow to `tallest` cards.

    A deck whose covered cards must show more than the classic ones leaves room for fewer, and
    shrinks in the rare game that needs more. Otherwise large print would have the smallest cards.
    """
    return 1 + int((tallest - 1) * min(1, CLASSIC.strip / shape.strip))


def _height_in_cards(shape: Shape, tallest: int) -> float:
    """The least height of a table with a spot of `tallest` cards, in card heights."""
    return MARGIN + 1 + ROW_GAP + (tallest - 1) * shape.strip + min(1, shape.strip + TAIL)


def widest_card(
    width: int, height: int, tallest: int = TALLEST_DEALT, shape: Shape = CLASSIC
) -> int:
    across = width / (10 * LEAST_PITCH + 0.1)
    return int(min(across, height / _height_in_cards(shape, tallest) / shape.ratio))


def size_for(card_width: int, shape: Shape = CLASSIC) -> tuple[int, int]:
    """The size of a canvas that is just high enough for cards of this width."""
    height = card_width * shape.ratio * _height_in_cards(shape, TALLEST_DEALT)
    return round(card_width * 11.3), int(height) + 2


class Layout(NamedTuple):
    width: int
    height: int
    card_width: int
    shape: Shape = CLASSIC
    reserved: int = 0
    """The height of a strip at the foot that hides no message, and no rank or suit."""

    @property
    def card_height(self) -> int:
        return self.shape.height(self.card_width)

    @property
    def radius(self) -> float:
        """The radius of a card's corners, in pixels."""
        return self.card_width * self.shape.corner

    @property
    def margin(self) -> int:
        return max(2, round(self.card_height * MARGIN))

    @property
    def floor(self) -> int:
        """The y at which the `reserved` strip begins."""
        return self.height - self.reserved

    @property
    def stock(self) -> Point:
        """Where the cards come from in a deal."""
        return (self.width - self.card_width) // 2, self.height - self.card_height * 11 // 10

    def card_at(self, corner: Point) -> Rect:
        return Rect(*corner, self.card_width, self.card_height)

    def cell(self, row: int, column: int) -> Rect:
        pitch = min(self.width / 10.1, self.card_width * MOST_PITCH)
        x = (self.width - self.card_width) / 2 + (column - 4.5) * pitch
        height = self.card_height
        spare = self.height / height - _height_in_cards(self.shape, TALLEST_DEALT)
        air = max(0, min(spare / 6, MOST_AIR))
        return self.card_at((round(x), round(height * (MARGIN + air + row * (1 + ROW_GAP + air)))))

    def base(self, place: Place, suit: int = 0) -> Rect:
        """Where the bottom card of a place lies."""
        return self.cell(*cell_of(place, suit))

    def tower_at(self, x: int, y: int) -> str | None:
        towers = TOWER_COLUMNS.items()
        return next((name for name, column in towers if self.cell(0, column).holds(x, y)), None)

    def fan(self, cards: int) -> float:
        """How many pixels each card lies below the last, in a spot with this many cards.

        The step shrinks as a spot grows. The spot first takes the room that was kept for messages,
        and then lets its last card hang over the bottom edge, but never hides a rank or a suit.
        The `reserved` strip changes only a spot whose last card it would nearly hide.
        """
        height, steps = self.card_height, max(1, cards - 1)
        room, strip = self.height - self.cell(1, 0).y, height * self.shape.strip
        widest = height * self.shape.fan
        roomy = min((room - height * (1 + FOOT)) / steps, widest)
        whole = min((room - height * (1 + MARGIN)) / steps, strip * 1.3, widest)
        room -= self.reserved
        above_floor = min(max(roomy, whole), (room - min(height, strip + height * TAIL)) / steps)
        return max(above_floor, min(strip, (room - strip) / steps), 1)

    def positions(self, board: Board) -> dict[Card, Point]:
        """Each card's top left corner, in the order of drawing."""
        at: dict[Card, Point] = {}
        for suit in range(4):
            at.update(dict.fromkeys(board.stacked(suit), self.base(STACK, suit)[:2]))
        for place in SOURCES:
            pile = board.pile(place)
            (x, y, _, _), step = self.base(place), self.fan(len(pile))
            at.update((card, (x, y + round(depth * step))) for depth, card in enumerate(pile))
        return at

    def visible(self, board: Board, card: Card) -> Rect | None:
        """The part of a card that no other covers."""
        place = board.place_of(card)
        if place == STACK:
            on_top = board.stacks[suit_of(card)] == rank_of(card)
            return self.base(STACK, suit_of(card)) if on_top else None
        pile, base = board.pile(place), self.base(place)
        step = self.fan(len(pile))
        rect = base._replace(y=base.y + round(pile.index(card) * step))
        return rect if card == pile[-1] else rect._replace(height=round(step))

    def top(self, board: Board, place: Place, suit: int = 0) -> Rect:
        """The rectangle of a place's top card, or of the place itself if it is empty."""
        card = None if place == STACK else board.top(place)
        return (None if card is None else self.visible(board, card)) or self.base(place, suit)

    def column(self, board: Board, place: Place) -> Rect:
        """The rectangle round all cards of a spot or depot, or of the place if it is empty."""
        base = self.base(place)
        return base._replace(height=self.top(board, place).corners[3] - base.y)

    def place_at(self, board: Board, x: int, y: int) -> Place | None:
        """The place whose cards, or whose empty outline, lie at x, y."""
        if any(self.base(STACK, suit).holds(x, y) for suit in range(4)):
            return STACK
        return next((place for place in SOURCES if self.column(board, place).holds(x, y)), None)

    def free_area(self, board: Board) -> Rect:
        """The empty felt under the tallest spot. Its height may be 0."""
        lowest = max(self.column(board, spot).corners[3] for spot in SPOTS)
        top = min(lowest + self.margin, self.floor)
        return Rect(0, top, self.width, self.floor - top)

    def drop_target(self, card: Rect, legal: Iterable[Place]) -> Place | None:
        """The legal place that the card overlaps most."""

        def overlap(place: Place) -> int:
            if place == STACK:
                return max(card.overlap(self.base(STACK, suit)) for suit in range(4))
            zone = self.base(place)
            return card.overlap(zone._replace(height=self.height) if place in SPOTS else zone)

        best = max(legal, key=overlap, default=None)
        return best if best and overlap(best) else None


def cell_of(place: Place, suit: int = 0) -> tuple[int, int]:
    """A place's row and column."""
    if place in SPOTS:
        return 1, SPOTS.index(place)
    return 0, STACK_COLUMNS[suit] if place == STACK else FIRST_DEPOT_COLUMN + DEPOTS.index(place)


def pull_inside(window: Rect, area: Rect) -> Rect:
    """The window, shrunk and moved as little as it takes to lie inside the area."""
    width, height = min(window.width, area.width), min(window.height, area.height)
    x = max(area.x, min(window.x, area.x + area.width - width))
    y = max(area.y, min(window.y, area.y + area.height - height))
    return Rect(x, y, width, height)


def place_message(
    layout: Layout, board: Board, sizes: Sequence[tuple[int, int]], marked: Sequence[Rect]
) -> Rect:
    """Where to put a message: close under the spots, in the first of these sizes that fits there.

    On a full table it must cover some cards. It avoids the `marked` cards above all, and then
    ranks and suits. If there is no other way, it moves up over the lower half of the top row.
    """
    margin, spots_top = layout.margin, layout.cell(1, 0).y
    ends = [layout.column(board, spot) for spot in SPOTS]
    strip = round(layout.card_height * layout.shape.strip * 1.2)
    corners = set(layout.positions(board).values())
    indices = [Rect(x, y, layout.card_width * 2 // 3, strip) for x, y in corners]
    # If a marked card must be touched, its foot is the better part, so its top counts again.
    marked = [*marked, *[rect._replace(height=min(strip, rect.height)) for rect in marked] * 3]

    def candidates(width: int, height: int) -> Iterable[Rect]:
        right, lowest = layout.width - width, layout.floor - margin - height
        lefts = {right // 2, *(end.x for end in ends), *(end.corners[2] - width for end in ends)}
        for x in sorted({max(0, min(max(x, margin), right - margin)) for x in lefts}):
            beside = Rect(x - margin, 0, width + 2 * margin, layout.height)
            y = max((end.corners[3] for end in ends if end.overlap(beside)), default=0) + 2 * margin
            yield Rect(x, max(0, min(y, lowest)), width, height)

    def cost(rect: Rect) -> tuple[int, ...]:
        marks, faces = (sum(map(rect.overlap, rects)) for rects in (marked, ends))
        above = rect.y < spots_top
        ranks = sum(map(rect.overlap, indices)) if faces or above else 0
        distance = abs(rect.centre[0] - layout.width // 2) + rect.y
        return marks, ranks, above, faces, sizes.index((rect.width, rect.height)), distance

    places = [rect for size in sizes for rect in candidates(*size)]
    best = min(places, key=cost)
    if any(cost(best)[:2]):
        raised = (rect._replace(y=max(0, spots_top - margin - rect.height)) for rect in places)
        best = min(best, *raised, key=cost)
    return best


def place_status(
    layout: Layout, board: Board, size: tuple[int, int], avoid: Sequence[Rect] = ()
) -> Rect | None:
    """The bottom corner where the status hides the fewest cards, and nothing in `avoid`."""
    y = layout.floor - layout.margin - size[1]
    corners = (layout.width - layout.margin - size[0], layout.margin)
    columns = [layout.column(board, spot) for spot in SPOTS]
    rects = (Rect(x, y, *size) for x in corners)
    free = (rect for rect in rects if not any(map(rect.overlap, avoid)))
    return min(free, key=lambda rect: sum(map(rect.overlap, columns)), default=None)
