"""Help's pictures. The game's own drawing code and Coach make them, so they stay up to date."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache, partial, reduce

from towers import shortest
from towers.language import current_language, tr, trc
from towers.play.coach.hints import explain_hint
from towers.play.coach.losses import explain_losing_move, explain_loss
from towers.play.modes import TimelineStop
from towers.play.remark import MoveKind
from towers.play.wins import Win
from towers.rules.board import DEPOTS, SOURCES, SPOTS, TARGETS, Board
from towers.rules.cards import KING, make_card
from towers.rules.deals import deal
from towers.rules.game import Game
from towers.storage.help_book import HelpPicture, PictureKind, Pile
from towers.storage.records import DealKind
from towers.ui import platform, theme
from towers.ui.cards import open_deck
from towers.ui.cards.decks import BUILT_IN, Deck
from towers.ui.cards.images import DeckImages
from towers.ui.dialogs.base import text_width
from towers.ui.dialogs.deals import draw_day
from towers.ui.dialogs.statistics import Chart
from towers.ui.panels.panel import Panel
from towers.ui.panels.timeline import Timeline
from towers.ui.panels.win import write_summary
from towers.ui.table.canvas_items import AIR, AWAY
from towers.ui.table.felt import Felt
from towers.ui.table.layout import Layout, Point, size_for, widest_card
from towers.ui.table.mark_kinds import Mark, MarkKind, Marks
from towers.ui.table.marks import marks_of
from towers.ui.table.overlay import Overlay

# In line heights: a card's width, and the limits of a tile's width.
_CARD, _LEAST_TILE, _MOST_TILE = 3.9, 6, 11

Tile = tuple[Callable[[tk.Canvas], object], str]
"""One part of a picture: a function that draws it, and a caption.

The tile is centred on the first canvas item that the function creates.
"""


class PagePictures:
    """Makes the widgets of one page's pictures, and owns their images."""

    def __init__(self, page: tk.Misc, deck: Deck, room: int) -> None:
        """Prepare to draw on `page`, where a picture may be `room` pixels wide."""
        self._page, self._deck, self._unit = page, deck, theme.em(page)
        self.room = room
        self._cards: dict[tuple[str, int], DeckImages] = {}
        self._other_images: set[str] = set()

    def draw(self, picture: HelpPicture) -> Sequence[tk.Widget]:
        """The widgets of a picture. The page puts them side by side, and wraps them like words."""
        match picture.scene:
            case PictureKind.PILES:
                return self._tiles([self._pile(pile, self._deck) for pile in picture.piles])
            case PictureKind.DECKS:
                cards = [make_card(rank, suit) for suit, rank in enumerate((KING, 8))]
                piles = {name: Pile(cards, {}, tr(title)) for name, title in BUILT_IN.items()}
                return self._tiles([self._pile(piles[name], open_deck(name)) for name in BUILT_IN])
            case PictureKind.TABLE:
                return [self._named_table(picture.board)]
            case PictureKind.LABELS:
                picked = Mark(MarkKind.PICKED, picture.board.top("3"))
                return [self._table(picture.board, Marks((picked,), frozenset(TARGETS)))[0]]
            case PictureKind.HINT | PictureKind.LOSING | PictureKind.LOST:
                shown = _coached(picture.scene, picture.deal, picture.moves, current_language())
                return [self._table(*shown)[0]]
            case PictureKind.TIMELINE:
                return [self._timeline()]
            case PictureKind.WIN:
                return [self._win()]
            case PictureKind.DAYS:
                return self._days()
            case PictureKind.CHART:
                return [self._chart()]

    def finish(self) -> None:
        """Free the source pictures of the cards, once the whole page is drawn."""
        for images in self._cards.values():
            images.forget_pictures()

    def close(self) -> None:
        while self._cards:
            self._cards.popitem()[1].close()
        self._page.tk.call("image", "delete", *self._other_images)
        self._other_images.clear()

    # Cards

    def _images(self, deck: Deck, width: int) -> DeckImages:
        key = deck.name, width
        if key not in self._cards:
            self._cards[key] = DeckImages(self._page, deck, width)
        return self._cards[key]

    def _pile(self, pile: Pile, deck: Deck) -> Tile:
        images = self._images(deck, deck.fit(int(self._unit * _CARD), quickly=True))
        width, height = size_for(images.width, deck.shape)
        layout = Layout(width, height, images.width, deck.shape)
        board = Board((tuple(pile.cards), *[()] * (len(SPOTS) - 1)), (None,) * len(DEPOTS))
        marks = (Mark(MarkKind[name], card) for card, name in pile.marks.items())

        def draw(canvas: tk.Canvas) -> None:
            # A highlight reaches past its card, so an invisible box gives each pile that margin.
            left, top, right, foot = layout.column(board, SPOTS[0]).corners
            out = images.width // 4
            canvas.create_rectangle(left - out, top - out, right + out, foot, outline="")
            self._lay(canvas, layout, images, board, Marks(tuple(marks)))

        return draw, pile.caption

    def _table(self, board: Board, marks: Marks) -> tuple[tk.Canvas, Layout]:
        shape, width = self._deck.shape, self.room
        images = self._images(
            self._deck, self._deck.fit(widest_card(width, 10 * width, shape=shape))
        )
        # The Coach's words need room under the cards. Unused felt is cut off at the end.
        height = size_for(images.width, shape)[1] + 12 * self._unit
        layout, canvas = Layout(width, height, images.width, shape), self._canvas(theme.FELT)
        suits, felt = [images.suit(suit) for suit in range(4)], Felt(canvas)
        with self._borrowed_drawing():
            felt.draw(layout, suits)
        canvas.tk.eval("\n".join(felt.frame([None] * (len(suits) + len(SOURCES)))))
        self._lay(canvas, layout, images, board, marks)
        foot = canvas.bbox("card||line")[3]
        canvas.configure(width=width, height=min(height, foot + self._unit // 2))
        return canvas, layout

    def _named_table(self, board: Board) -> tk.Canvas:
        canvas, layout = self._table(board, Marks())
        over, under = -self._unit * 5 // 4, canvas.bbox("card")[3] + self._unit // 4
        for words, column, y in (
            (tr("Suit stacks"), 0, over),
            (tr("Depots"), 4, over),
            (tr("Suit stacks"), 8, over),
            (tr("The ten spots"), 4, under),
        ):
            x = (layout.cell(0, column).x + layout.cell(0, column + 1).corners[2]) // 2
            caption = _caption(canvas, (x, y), words, theme.CHALK)
            # Three captions share the width, so a long translation gets a smaller font.
            fit = layout.width / 3.2 / text_width(canvas, words)
            if fit < 1 and y == over:
                canvas.itemconfigure(caption, font=theme.felt_font(canvas, self._unit * fit * 0.85))
            left, _, right, _ = canvas.bbox(caption)
            canvas.move(caption, max(0, -left) + min(0, layout.width - right), 0)
        top = over - self._unit // 4
        canvas.create_rectangle(0, top, layout.width, 0, fill=theme.DARK, outline="", tags="strip")
        canvas.tag_lower("strip", "card")
        _show(canvas, 0, top, layout.width, under + self._unit * 3 // 2)
        return canvas

    def _lay(
        self, canvas: tk.Canvas, layout: Layout, images: DeckImages, board: Board, marks: Marks
    ) -> None:
        for card, at in layout.positions(board).items():
            if rect := layout.visible(board, card):
                image = images.card(card, rect.height)
                canvas.create_image(at, image=image, anchor="nw", tags="card")
        air = canvas.create_image(AWAY, tags=AIR)
        with self._borrowed_drawing():
            Overlay(canvas).show(layout, board, marks)
        canvas.delete(air)

    # The rest of the game

    def _timeline(self) -> tk.Widget:
        fine, found = MoveKind.WINNABLE, MoveKind.FOUND
        kinds = [fine, fine, found, fine, fine, fine, MoveKind.LOSING, *[MoveKind.LOST] * 3]
        timeline: Timeline = Timeline(
            self._page,
            self._unit,
            [TimelineStop(at, kind) for at, kind in enumerate([*kinds, None])],
            lambda played: timeline.show(played),
        )
        timeline.configure(width=min(self.room, self._unit * 24))
        timeline.show(kinds.index(MoveKind.LOSING))
        return timeline

    def _win(self) -> tk.Widget:
        frame = tk.Frame(self._page, background=theme.NIGHT)
        win = Win(Game(1), 31, 247, DealKind.MEDIUM, par=26)
        with self._borrowed_drawing():
            write_summary(Panel(tk.Canvas(frame), lambda action: None), frame, win)
        for label in frame.pack_slaves():
            label["wraplength"] = self.room - 3 * self._unit
        return frame

    def _chart(self) -> tk.Widget:
        chart = Chart(self._page, tr("Moves over par: lower is better"), self.room)
        chart.draw([(30 - game) // 2 + game * 7 % 5 for game in range(24)], 20, "")
        return chart

    def _days(self) -> list[tk.Canvas]:
        states = [
            (trc("day", "Won"), True),
            (tr("Begun"), False),
            (tr("Not played"), None),
            (tr("Today, chosen"), None),
        ]
        today, pitch, tiles = date(2000, 1, 10 + len(states)), self._unit * 5 // 2, []

        def draw(day: date, won: bool | None, canvas: tk.Canvas) -> None:
            canvas.create_rectangle(-pitch / 2, -pitch / 2, pitch / 2, pitch / 2, outline="")
            draw_day(canvas, (0, 0), pitch, day, today, won, chosen=day == today)

        for number, (words, won) in enumerate(states, 11):
            tiles.append((partial(draw, today.replace(day=number), won), words))
        return self._tiles(tiles, theme.PANEL, theme.INK)

    # Canvases

    def _canvas(self, colour: str) -> tk.Canvas:
        return tk.Canvas(self._page, background=colour, highlightthickness=0)

    def _tiles(
        self, tiles: Sequence[Tile], colour: str = theme.FELT, ink: str = theme.CHALK
    ) -> list[tk.Canvas]:
        """A canvas for each tile. All have the same size, and their captions are level."""
        unit, canvases = self._unit, [self._canvas(colour) for _ in tiles]
        rows = -(-len(tiles) // max(1, self.room // (unit * _LEAST_TILE)))
        width = min(unit * _MOST_TILE, self.room // -(-len(tiles) // rows))
        for canvas, (draw, _) in zip(canvases, tiles, strict=True):
            draw(canvas)
            left, top, right, _ = canvas.bbox(canvas.find_all()[0])
            canvas.move("all", (width - left - right) // 2, unit // 3 - top)
        floor = max(canvas.bbox("all")[3] for canvas in canvases) + unit // 3
        for canvas, (_, words) in zip(canvases, tiles, strict=True):
            _caption(canvas, (width // 2, floor), words, ink, width - unit // 2)
        height = max(canvas.bbox("all")[3] for canvas in canvases) + unit // 2
        for canvas in canvases:
            canvas.configure(width=width, height=height)
        return canvases

    @contextmanager
    def _borrowed_drawing(self) -> Iterator[None]:
        """Wrap the use of the main window's drawing code, which never cleans up after itself.

        The images that it creates are noted for `close`, and its binding to changes of the text
        size is undone, as that would outlive the page.
        """
        window = self._page.winfo_toplevel()
        images, binding = set(window.image_names()), window.bind(theme.TEXT_SIZE_CHANGED)
        try:
            yield
        finally:
            window.bind(theme.TEXT_SIZE_CHANGED, binding)
            self._other_images |= set(window.image_names()) - images


@cache
def _coached(
    scene: PictureKind, number: int, moves: tuple[str, ...], language: str
) -> tuple[Board, Marks]:
    """A position of a deal, with what the Coach says and marks there. `language` keys the cache."""
    board = reduce(Board.play, moves[:-1] if scene is PictureKind.LOSING else moves, deal(number))
    if scene is PictureKind.LOSING:
        remark = explain_losing_move(board, moves[-1]).remark
    elif scene is PictureKind.HINT and (line := shortest(board)):
        remark = explain_hint(board, line)
    else:
        remark = explain_loss(board)
    marks = tuple(marks_of(board, remark))
    return board, Marks(marks, frozenset(remark.places), line=remark.text)


def _caption(canvas: tk.Canvas, at: Point, words: str, ink: str, width: int = 0) -> int:
    words = platform.plain(canvas, words)
    return canvas.create_text(at, text=words, anchor="n", justify="center", width=width, fill=ink)


def _show(canvas: tk.Canvas, left: int, top: int, right: int, foot: int) -> None:
    canvas.configure(width=right - left, height=foot - top, scrollregion=(left, top, right, foot))
    canvas.yview_moveto(0)
