"""Draw the cards on the canvas at their animated positions, frame by frame while they move."""

import tkinter as tk
from collections.abc import Callable, Sequence
from time import perf_counter as clock

from towers.rules.board import Board
from towers.rules.cards import DECK, Card
from towers.ui import theme
from towers.ui.cards.decks import Deck
from towers.ui.cards.images import DeckImages
from towers.ui.table.animation import PACES, Animator, arrangement_of
from towers.ui.table.canvas_items import AIR, AWAY, Batch
from towers.ui.table.felt import Felt
from towers.ui.table.layout import (
    UPRIGHT_FAN,
    Layout,
    Point,
    Rect,
    planned_spot,
    tallest_spot,
    widest_card,
)
from towers.ui.table.shadows import Shadows
from towers.ui.timer import Timer

FRAME_MS = 8
BETWEEN_PIECES_MS = 1
"""The pause between two pieces of the work that is put off, in which input gets its turn."""
STOCK = 52  # The index in `Table.items` of the face-down pile that a deal comes from.


class Table:
    def __init__(self, canvas: tk.Canvas, deck: Deck, start: Board, board: Board) -> None:
        """Set up the table for a game that began with `start`, and stands at `board`."""
        self.canvas, self.felt = canvas, Felt(canvas)
        self.animator = Animator(Layout(1, 1, 1), board)
        self.images: DeckImages | None = None
        self.on_change: Callable[[], None] = lambda: None
        """Called when the layout changes, and when the cards start a celebration or rest."""
        self.before_frame: Callable[[], None] = lambda: None
        self.replaying = False
        self._landing: Rect | None = None
        self._deck = deck
        self._size, self._reserved = (1, 1), 0
        # The most cards that one spot could hold in this game, and the most that one has held.
        self._tallest, self._tallest_seen = tallest_spot(start), max(map(len, board.spots))
        # The canvas stacks felt, shadows, resting cards, marks, flying cards and STOCK, in that
        # order. The unseen lines are boundaries between these groups.
        self._under_resting = canvas.create_line(AWAY * 2)
        self.items = [canvas.create_image(AWAY, anchor="nw") for _ in range(STOCK + 1)]
        self._over_resting = canvas.create_line(AWAY * 2)
        canvas.create_line(AWAY * 2, tags=AIR)
        canvas.tag_raise(self.items[STOCK])
        self._shadows: Shadows | None = None
        self._batch = Batch(canvas)
        self._stacked: dict[int, list[Card]] = {}
        """Each pile's cards in their stacking order on the canvas. Pile -1 is the flying cards."""
        self._phase = (False, False)
        self._frame = Timer(canvas, self.draw)
        self._finisher = Timer(canvas, self._finish_more)
        canvas.winfo_toplevel().bind(theme.TEXT_SIZE_CHANGED, self._text_resized, add=True)

    @property
    def layout(self) -> Layout:
        return self.animator.layout

    @property
    def at_rest(self) -> bool:
        finished = self.images and self.images.finished and self._shadows
        return bool(finished) and not self.animator.moving

    def set_deck(self, deck: Deck) -> None:
        self._deck = deck
        if self.images and self.images.deck is not deck:
            self._lay_out(self._fitting_layout())

    def set_animation(self, speed: str) -> None:
        self.animator.pace = PACES[speed]

    def resize(self, width: int, height: int, quickly: bool = False) -> None:
        """Fit the cards to the canvas. `quickly` takes the nearest size that needs no scaling."""
        self._size = width, height
        self._refit(quickly)

    def reserve(self, pixels: int) -> None:
        """Give up a strip at the foot of the felt. The cards shrink only if a spot needs it."""
        if pixels != self._reserved:
            self._reserved, self._tallest_seen = pixels, 0
            self._make_room([self.animator.last_board])

    def set_start(self, start: Board) -> None:
        """Size the cards for the game that began with this board, without animating a deal."""
        self._tallest, self._tallest_seen = tallest_spot(start), 0
        self._make_room([])

    def deal(self, boards: Sequence[Board]) -> None:
        """Deal the cards of the first board, and then show the other boards in turn."""
        self._deal(boards, replaying=False)

    def replay(self, boards: Sequence[Board]) -> None:
        """Like `deal`, for a game that was played before. Any input skips to its end."""
        self._deal(boards, replaying=True)

    def follow(self, boards: Sequence[Board], celebrate: bool = False) -> None:
        """Show these boards one after the other."""
        if any(len(spot) > self._tallest_seen for board in boards for spot in board.spots):
            self._make_room(boards)
        self.animator.follow(boards, clock())
        self.replaying = False
        if celebrate:
            self.animator.celebrate(clock())
        self.draw()

    def drag(self, corner: Point, landing: Rect | None) -> None:
        """Draw the held cards at this corner, and light up `landing`, where they would drop."""
        width, self._landing = self.layout.card_width, landing
        self.animator.drag((corner[0] - width // 50, corner[1] - width // 30))
        self.draw()

    def let_go(self) -> None:
        """Send the held cards back. A move that follows redirects them to their new place."""
        if self.animator.held:
            self.animator.release(clock())
            self._frame.start(1)

    def hurry(self) -> None:
        """End a replay or a celebration and skip waiting moves, so that the player can act."""
        if self.animator.moving:
            if self.replaying:
                self.animator.finish()
            self.animator.hurry(clock())
            self.draw()

    def draw(self) -> None:
        """Draw one frame, and schedule the next if any card still moves."""
        self.before_frame()
        animator = self.animator
        animator.advance(clock())
        if self.images:
            self.canvas.tk.eval("\n".join(self._frame_commands(self.images)))
        if animator.moving:
            self._frame.start(FRAME_MS)
        else:
            self._frame.cancel()
            self.replaying = False
        if (phase := (animator.moving, animator.celebrating)) != self._phase:
            self._phase = phase
            self.on_change()

    def _deal(self, boards: Sequence[Board], replaying: bool) -> None:
        self.set_start(boards[0])
        self._make_room(boards)
        self.animator.deal(boards, clock())
        self.replaying = replaying
        self.draw()

    def _frame_commands(self, images: DeckImages) -> list[str]:
        animator, batch, items = self.animator, self._batch, self.items
        arrangement = arrangement_of(animator)
        for card in DECK:
            batch.move(items[card], animator.at.get(card, AWAY))
        for card, showing in arrangement.showing.items():
            batch.set(items[card], "image", images.card(card, showing))
        batch.move(items[STOCK], self.layout.stock if animator.dealing else AWAY)
        batch.set(items[STOCK], "image", images.back() if animator.dealing else "")
        for number, pile in enumerate(arrangement.piles):
            self._stack(number, pile, self._over_resting)
        self._stack(-1, list(animator.airborne), items[STOCK])
        if not self._shadows:
            return batch.take()
        landing = self._landing if animator.held else None
        return (
            batch.take()
            + self.felt.frame(arrangement.grounds)
            + self._shadows.frame(arrangement, landing)
        )

    def _stack(self, pile: int, cards: list[Card], under: int) -> None:
        """Stack a pile's cards on the canvas, skipping those already in order."""
        before, self._stacked[pile] = self._stacked.get(pile, []), cards
        in_old_order = iter(before)
        for card in cards:
            # `in` exhausts the iterator at the first new card, so all cards above it move too.
            if card not in in_old_order:
                self._batch.put_under(self.items[card], under)

    def _make_room(self, boards: Sequence[Board]) -> None:
        """Shrink the cards if a spot outgrows its room. They stay small until the game ends."""
        heights = (len(spot) for board in boards for spot in board.spots)
        self._tallest_seen = max([self._tallest_seen, *heights])
        if self.images:
            self._refit()

    def _refit(self, quickly: bool = False) -> None:
        if (layout := self._fitting_layout(quickly)) != self.layout:
            self._lay_out(layout)

    def _fitting_layout(self, quickly: bool = False) -> Layout:
        (width, height), shape = self._size, self._deck.shape
        tallest = max(planned_spot(self._tallest, shape), self._tallest_seen)
        widest = widest_card(width, height, tallest, shape)
        if self._reserved:
            room = height - self._reserved
            widest = min(widest, widest_card(width, room, self._tallest_seen, shape))
        if height > width:
            shape = shape._replace(fan=UPRIGHT_FAN)
        return Layout(width, height, self._deck.fit(widest, quickly), shape, self._reserved)

    def _lay_out(self, layout: Layout) -> None:
        self.animator.finish(layout)
        old = self.images
        if not old or (old.deck, old.width) != (self._deck, layout.card_width):
            self.images = DeckImages(self.canvas, self._deck, layout.card_width)
            for item in self.items:
                self._batch.set(item, "image", "")
        if self._shadows:
            self._draw_felt_and_shadows()
        self.draw()
        if old and old is not self.images:
            old.close()
        self.on_change()
        self._finisher.start(30)

    def _draw_felt_and_shadows(self) -> None:
        if self.images:
            self.felt.draw(self.layout, [self.images.suit(suit) for suit in range(4)])
            if self._shadows:
                self._shadows.close()
            self._shadows = Shadows(
                self.canvas, self.layout, self._under_resting, self._over_resting
            )

    def _text_resized(self, event: "tk.Event[tk.Misc]") -> None:
        self._draw_felt_and_shadows()
        self.draw()

    def _finish_more(self) -> None:
        """Do one piece of the work put off until the cards show: the felt, then unused images."""
        if not self._shadows:
            self._draw_felt_and_shadows()
            self.draw()
        elif not (self.images and self.images.prepare_next()):
            return
        self._finisher.start(BETWEEN_PIECES_MS)
