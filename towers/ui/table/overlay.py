"""Draw what lies over the resting cards: marks, labels, messages, and the solver's verdict."""

import tkinter as tk
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable

from towers.language import tr, translatable
from towers.play.remark import spoken
from towers.rules.board import SPOTS, STACK, Board, Place
from towers.ui import platform, theme
from towers.ui.table import mark_kinds, paint
from towers.ui.table.canvas_items import AIR, AWAY, Layer
from towers.ui.table.felt import tower_square
from towers.ui.table.layout import Layout, Point, Rect, place_message, place_status
from towers.ui.table.mark_kinds import Mark, MarkKind, Marks
from towers.ui.table.paint import INSIDE, Band

VERDICTS = {
    "winnable": (translatable("Can win"), theme.GOOD),
    "lost": (translatable("Lost"), theme.BAD),
    "won": (translatable("Won"), theme.GOOD),
    "thinking": ("…", theme.DARK),
}
LINE_LENGTHS = (44, 66, 36, 29, 23, 18, 14)
"""The widths at which a message may wrap, as multiples of its font size, the best first."""

Placed = tuple[tuple[MarkKind, Rect], ...]
TIGHT = 1.5
"""A spot is tight if its covered cards show under this many times the height of rank and suit."""


def locate(layout: Layout, board: Board, mark: Mark) -> Rect | None:
    """The rectangle that a mark frames. None for a card that is buried in its suit stack."""
    if mark.card is not None:
        return layout.visible(board, mark.card)
    if mark.place is not None:
        return layout.top(board, mark.place, mark.suit)
    return layout.cell(*mark.cell) if mark.cell else None


class Overlay:
    """Draws highlights, labels, the verdict, a message, the status and a banner over the cards.

    Each has its own layer. Repainting is slow, so only the layers that change are redrawn.
    """

    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._layout = Layout(1, 1, 1)
        self._board = Board((), ())
        self.marks = Marks()
        self._layers = {tag: Layer(canvas, tag) for tag in Marks._fields}
        self._line_rect = Rect(0, 0, 0, 0)
        self._drawn: dict[str, tuple[object, ...]] = {}
        canvas.winfo_toplevel().bind(theme.TEXT_SIZE_CHANGED, self._text_resized, add=True)

    def show(self, layout: Layout, board: Board, marks: Marks) -> None:
        self._layout, self._board, self.marks = layout, board, marks
        found = ((mark.kind, locate(layout, board, mark)) for mark in marks.marks)
        placed = tuple((kind, rect) for kind, rect in found if rect)
        self._part("marks", self._frames, placed, self._tight_columns() if placed else ())
        self._part("labels", self._labels, marks.labels)
        self._part("verdict", self._verdict, marks.verdict)
        marked = [rect for _, rect in placed]
        self._part("line", self._line, marks.line, board, marked)
        line = [self._line_rect] if marks.line else []
        self._part("status", self._status, marks.status, board, marked + line)
        self._part("banner", self._banner, marks.banner)

    def _part(self, tag: str, draw: Callable[..., None], content: object, *more: object) -> None:
        """Call `draw` for the layer `tag`, unless it already shows this content."""
        wanted = (self._layout, content, *more) if content else ()
        if wanted != self._drawn.get(tag, ()):
            self._drawn[tag] = wanted
            self._layers[tag].clear()
            if content:
                draw(self._layers[tag], content, *more)
                # Layers keep the order of `_layers`. Only the banner covers flying cards.
                later = list(self._layers)[list(self._layers).index(tag) + 1 : -1]
                if tag != "banner":
                    self._canvas.tag_lower(tag, next(filter(self._drawn.get, later), AIR))

    def _text_resized(self, event: "tk.Event[tk.Misc]") -> None:
        for layer in self._layers.values():
            layer.clear()
        self._drawn.clear()
        self.show(self._layout, self._board, self.marks)

    def _tight_columns(self) -> set[int]:
        """The x of each spot whose cards lie so close that a whole frame would hide a rank."""
        layout = self._layout
        most = layout.card_height * layout.shape.strip * TIGHT
        most += 2 * mark_kinds.stroke(layout.card_width)
        spots = enumerate(self._board.spots)
        return {layout.cell(1, n).x for n, spot in spots if spot and layout.fan(len(spot)) < most}

    def _frames(self, layer: Layer, placed: Placed, tight: set[int]) -> None:
        """Draw the marks. Several on one card get nested frames, and badges below each other."""
        layout, line = self._layout, mark_kinds.stroke(self._layout.card_width)
        frames, badges = Counter[Rect](), Counter[Rect]()
        looks = [(mark_kinds.LOOKS[kind], rect) for kind, rect in placed]
        squeezed = {rect for _, rect in placed if rect.x in tight and rect.y >= layout.cell(1, 0).y}
        for look, rect in looks:
            out, covered = frames[rect] * (line + 2), rect.height < layout.card_height
            frames[rect] += 1
            # Where there is room, a frame ends above the card that covers its own.
            shortened = covered and rect not in squeezed
            height = max(2, rect.height - line - out if shortened else rect.height)
            middle = rect.x + rect.width / 2, rect.y + height / 2
            size = rect.width + 2 * out, height + 2 * out
            rows = mark_kinds.frame(look, *size, layout.radius + out, line)
            if rect in squeezed:
                rows = mark_kinds.clear_of_indices(rows, rect.width, covered)
            layer.centre(rows, *middle)
            if rect in squeezed and covered and not out:
                layer.centre(mark_kinds.tint(look, *size, layout.radius), *middle)
        for look, rect in looks:
            if look.sign:
                rows = mark_kinds.badge(look, layout.card_width)
                # A badge straddles the card's edge, since large print has its suit just inside.
                x = min(rect.corners[2], layout.width - len(rows) / 2)
                layer.centre(rows, x, rect.y + len(rows) * (0.2 + badges[rect]))
                badges[rect] += 1

    def _labels(self, layer: Layer, places: frozenset[Place]) -> None:
        layout = self._layout
        size = self._text_size(0.15, least=11)
        gap = layout.cell(1, 0).y - layout.cell(0, 0).corners[3]
        for place in sorted(places):
            for suit in range(4 if place == STACK else 1):
                base = layout.base(place, suit)
                # To hide no rank, a label goes above a spot, or in another place's low corner.
                at = base.x + round(size * 1.2), base.y + base.height - round(size * 1.1)
                if place in SPOTS:
                    at = base.centre[0], base.y - round(max(gap / 2, size * 0.55))
                self._pill(layer, at, place, size, theme.NIGHT, theme.GOLD)

    def _verdict(self, layer: Layer, verdict: str) -> None:
        tower, _ = tower_square(self._layout, "coach", theme.text_scale(self._canvas))
        word, colour = VERDICTS[verdict]
        size = min(self._text_size(0.125, least=10), max(10, self._layout.card_width * 0.2))
        at = tower.centre[0], tower.corners[3] - round(size * 0.7) - 2
        self._pill(layer, at, tr(word), size, "white", colour)

    def _status(self, layer: Layer, text: str, board: Board, avoid: list[Rect]) -> None:
        size = self._text_size(0.105, least=12)
        item = self._text(layer, text, size, theme.STONE)
        padded = self._padded(item, size * 0.5, size * 0.2)
        if rect := place_status(self._layout, board, padded, avoid):
            self._plate(layer, item, rect, size * 0.4, (Band(INSIDE, 0, theme.NIGHT, 0.8),))

    def _line(self, layer: Layer, text: str, board: Board, marked: list[Rect]) -> None:
        layout, size = self._layout, self._text_size(0.135, least=13)
        text = text if platform.can_draw_symbols(self._canvas) else spoken(text)
        item = self._text(layer, text, size, theme.CHALK)
        wraps = {}
        for length in LINE_LENGTHS:
            wrap = self._wrap_evenly(item, round(min(size * length, layout.width - size * 3)))
            wraps[self._padded(item, size * 0.9, size * 0.45)] = wrap
        rect = self._line_rect = place_message(layout, board, list(wraps), marked)
        self._canvas.itemconfigure(item, width=wraps[rect.width, rect.height])
        bands = (Band(INSIDE, 0, theme.SHADE), Band(INSIDE, -1, theme.NIGHT))
        self._plate(layer, item, rect, size * 0.55, bands)

    def _wrap_evenly(self, item: int, widest: int) -> int:
        """Find the narrowest wrap that adds no line, so that no word stands alone on the last."""

        def height(wrap: int) -> int:
            self._canvas.itemconfigure(item, width=wrap)
            return self._padded(item, 0, 0)[1]

        wraps, least = range(max(1, widest // 2), max(2, widest + 1), 4), height(widest)
        narrowest = bisect_left(wraps, True, key=lambda wrap: height(wrap) <= least)
        wrap = wraps[narrowest] if narrowest < len(wraps) else widest
        height(wrap)
        return wrap

    def _banner(self, layer: Layer, text: str) -> None:
        width, height, card_width = self._layout[:3]
        for offset, colour in ((max(2, card_width // 40), theme.NIGHT), (0, theme.GOLD)):
            item = self._text(layer, text, card_width * 0.62, colour, bold=True)
            self._canvas.coords(item, width // 2 + offset, height // 2 + offset)

    def _text_size(self, card_widths: float, least: int) -> float:
        return max(least, self._layout.card_width * card_widths) * theme.text_scale(self._canvas)

    def _pill(self, layer: Layer, at: Point, text: str, size: float, ink: str, paper: str) -> None:
        item = self._text(layer, text, size, ink, bold=True)
        width, height = self._padded(item, size * 0.45, 1)
        rect = Rect(at[0] - width // 2, at[1] - height // 2, width, height)
        bands = (Band(INSIDE, 1, theme.NIGHT), Band(INSIDE, 0, paper))
        self._plate(layer, item, rect, size * 0.45, bands)

    def _text(self, layer: Layer, text: str, size: float, ink: str, bold: bool = False) -> int:
        font, text = theme.felt_font(self._canvas, size, bold), platform.plain(self._canvas, text)
        # Text is measured off the canvas, or Tk would repaint from there to its final place.
        return self._canvas.create_text(
            AWAY, text=text, font=font, fill=ink, justify="center", tags=layer.tag
        )

    def _padded(self, item: int, beside: float, above: float) -> tuple[int, int]:
        left, top, right, bottom = self._canvas.bbox(item)
        return right - left + 2 * round(beside), bottom - top + 2 * round(above)

    def _plate(
        self, layer: Layer, item: int, rect: Rect, radius: float, bands: tuple[Band, ...]
    ) -> None:
        """Move a text into a rectangle, and paint that rectangle behind the text."""
        self._canvas.coords(item, *rect.centre)
        rows = paint.box(rect.width, rect.height, radius, bands)
        plate = layer.centre(rows, rect.x + rect.width / 2, rect.y + rect.height / 2)
        self._canvas.tag_lower(plate, item)
