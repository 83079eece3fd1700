"""Where each card is drawn at a moment: a function of the clock, with no Tk in it."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from towers.rules.board import DEPOTS, SOURCES, Board
from towers.rules.cards import Card, rank_of, suit_of
from towers.ui.table.layout import Layout, Point, Rect

# These durations are in seconds, at the normal animation speed.
FLIGHT = 0.22
BETWEEN_MOVES = 0.13
BETWEEN_DEALT_CARDS = 0.011
LONGEST_QUEUE = 2.6  # However many moves wait to be shown, all start within this time.
CELEBRATION = 6.5

PACES = {"normal": 1.0, "fast": 0.45, "off": 0.0}


class Flight(NamedTuple):
    origin: Point
    start: float
    end: float


class Animator:
    """Moves the cards from one board to the next. The game itself never waits for it."""

    def __init__(self, layout: Layout, board: Board) -> None:
        self.layout = layout
        self.board = board
        """The board that the cards are heading for right now."""
        self.pace = 1.0
        self.homes = layout.positions(board)
        """Where each card rests on `board`."""
        self.at = dict(self.homes)
        """Where the cards are drawn. Those that are yet to be dealt are missing."""
        self.airborne: list[Card] = []
        """The cards that are drawn over all others, lowest first."""
        self.held: tuple[Card, ...] = ()
        self._flights: dict[Card, Flight] = {}
        self._queue: deque[tuple[float, Board]] = deque()
        self._celebration: float | None = None

    @property
    def moving(self) -> bool:
        return bool(self._flights or self._queue) or self._celebration is not None

    @property
    def dealing(self) -> bool:
        return len(self.at) < 52

    @property
    def celebrating(self) -> bool:
        return self._celebration is not None and not (self._flights or self._queue)

    @property
    def last_board(self) -> Board:
        """The board that shows once every waiting move has been animated."""
        return self._queue[-1][1] if self._queue else self.board

    def finish(self, layout: Layout | None = None) -> None:
        """Skip all that remains of the animation, and perhaps change to a new layout."""
        self.layout = layout or self.layout
        self.board = self.last_board
        self.homes = self.layout.positions(self.board)
        self.at, self.airborne, self.held = dict(self.homes), [], ()
        self._flights.clear()
        self._queue.clear()
        self._celebration = None

    def hurry(self, now: float) -> None:
        """Skip the waiting moves: every card flies straight to its place on the last board."""
        if self.dealing or self.celebrating:
            self.finish()
        elif self._queue:
            self._head_for(self._queue[-1][1], now)
            self._queue.clear()
        self._celebration = None

    def follow(self, boards: Sequence[Board], now: float) -> None:
        """Show the boards one after the other."""
        self.hurry(now)
        self._enqueue(boards, now)

    def deal(self, boards: Sequence[Board], now: float) -> None:
        """Deal the cards of the first board, and then show the other boards in turn."""
        self._queue.clear()
        self.board = boards[0]
        self.finish()
        self.at = {}
        # The spots are dealt row by row, and the depots last.
        depths = {c: d for place in SOURCES for d, c in enumerate(self.board.pile(place))}
        depths.update((card, 99) for place in DEPOTS for card in self.board.pile(place))
        for card in sorted(self.homes, key=lambda card: depths.get(card, -1)):
            self._flights[card] = Flight(self.layout.stock, now, now + FLIGHT * self.pace)
            now += BETWEEN_DEALT_CARDS * self.pace
        self._enqueue(boards[1:], now + FLIGHT * self.pace)

    def celebrate(self, now: float) -> None:
        """Start the cards' victory dance as soon as the last card has landed."""
        if self.pace:
            last = self._queue[-1][0] if self._queue else now
            self._celebration = last + (FLIGHT + 0.1) * self.pace

    def hold(self, cards: tuple[Card, ...]) -> None:
        self.held = cards
        for card in cards:
            self._flights.pop(card, None)
            self._lift(card)

    def drag(self, corner: Point) -> None:
        """Move the held cards, the lowest to this corner. They keep their distances."""
        top = self.homes[self.held[0]][1]
        for card in self.held:
            self.at[card] = corner[0], corner[1] + self.homes[card][1] - top

    def release(self, now: float) -> None:
        held, self.held = self.held, ()
        for card in held:
            self._fly(card, now)

    def advance(self, now: float) -> None:
        due = None
        while self._queue and self._queue[0][0] <= now:
            due = self._queue.popleft()[1]
        if due:
            self._head_for(due, now)
        for card, (origin, start, end) in list(self._flights.items()):
            if now >= end:
                self.at[card] = self.homes[card]
                del self._flights[card]
                if card in self.airborne:
                    self.airborne.remove(card)
            elif now >= start:
                if card not in self.at:
                    self._lift(card)
                eased = 1 - (1 - (now - start) / (end - start)) ** 3
                self.at[card] = _between(origin, self.homes[card], eased)
        if self._celebration is not None and self.celebrating:
            self._dance(now - self._celebration)

    def card_under(self, x: int, y: int) -> Card | None:
        """The topmost card that is drawn at this point, even if it is in flight."""
        resting = [card for card in self.homes if card in self.at and card not in self.airborne]
        for card in reversed(resting + self.airborne):
            if self.layout.card_at(self.at[card]).holds(x, y):
                return card
        return None

    def _enqueue(self, boards: Sequence[Board], start: float) -> None:
        gap = min(BETWEEN_MOVES, LONGEST_QUEUE / max(1, len(boards))) * self.pace
        self._queue.extend((start + step * gap, board) for step, board in enumerate(boards))

    def _head_for(self, board: Board, now: float) -> None:
        homes, before = self.layout.positions(board), self.homes
        stayed = {
            card
            for old, new in zip(self.board.spots, board.spots, strict=True)
            for card, same in zip(old, new, strict=False)
            if card == same
        }
        self.board, self.homes = board, homes
        for card, home in homes.items():
            if card not in self.at:
                self.at[card] = self.layout.stock
            elif home == before[card] or card in self.held:
                continue
            self._fly(card, now)
            if card not in stayed:  # A card that stays in its spot only slides, and is not raised.
                self._lift(card)

    def _fly(self, card: Card, now: float) -> None:
        self._flights[card] = Flight(self.at[card], now, now + FLIGHT * self.pace)

    def _lift(self, card: Card) -> None:
        if card in self.airborne:
            self.airborne.remove(card)
        self.airborne.append(card)

    def _dance(self, elapsed: float) -> None:
        """The cards leave their stacks, Kings first, circle the felt and come home."""
        if elapsed >= CELEBRATION:
            self.finish()
            return
        width, height = self.layout.width, self.layout.height
        across, down = width - self.layout.card_width, height - self.layout.card_height
        for card, home in self.homes.items():
            delay = (13 - rank_of(card)) * 0.07
            away = min(1.0, (elapsed - delay) / 0.7, (CELEBRATION - elapsed - delay) / 0.7)
            away = max(0.0, away)
            angle = math.tau * ((suit_of(card) * 13 + rank_of(card)) / 52 + 0.42 + elapsed / 9)
            ring = (
                round(across * (0.5 + 0.42 * math.cos(angle))),
                round(down * (0.5 + 0.45 * math.sin(angle))),
            )
            self.at[card] = _between(home, ring, away * away * (3 - 2 * away))


def _between(a: Point, b: Point, part: float) -> Point:
    return round(a[0] + (b[0] - a[0]) * part), round(a[1] + (b[1] - a[1]) * part)


class Arrangement(NamedTuple):
    """Which cards cover which in one frame of the animation, and what casts a shadow."""

    showing: dict[Card, int | None]
    """How many pixel rows of each card show, or None for all. A buried card is missing."""
    piles: list[list[Card]]
    """The resting cards of each suit stack, spot and depot, lowest first."""
    grounds: list[Rect | None]
    """The rectangle that each of `piles` covers, or None for an empty pile."""
    lifted: Rect | None
    """The rectangle of the dragged cards, or of a card that flies alone. It casts a shadow."""
    dealing: bool


def arrangement_of(animator: Animator) -> Arrangement:
    board, at, layout = animator.board, animator.at, animator.layout
    resting = at.keys() - animator.airborne
    places = [*map(board.stacked, range(4)), *map(board.pile, SOURCES)]
    piles = [[card for card in place if card in resting] for place in places]

    def span(cards: Sequence[Card]) -> Rect:
        rect = layout.card_at(at[cards[0]])
        return rect._replace(height=rect.height + at[cards[-1]][1] - rect.y)

    showing: dict[Card, int | None] = dict.fromkeys(at)
    for pile in (*piles, animator.held):
        for card, over in pairwise(pile):
            step = at[over][1] - at[card][1]
            if at[over] == at[card]:
                del showing[card]
            elif 0 < step < layout.card_height and not animator.celebrating:
                showing[card] = step

    grounded = piles
    if animator.celebrating:
        grounded = [[card for card in pile if at[card] == animator.homes[card]] for pile in piles]
    grounds = [span(pile) if pile else None for pile in grounded]
    alone = len(animator.airborne) == 1 and board is animator.last_board and not animator.dealing
    lifted = animator.held or (animator.airborne if alone else ())
    return Arrangement(showing, piles, grounds, span(lifted) if lifted else None, animator.dealing)
