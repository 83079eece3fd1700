"""The Tk images of a deck at one width.

Tk takes time for each pixel of an image, and most cards are mostly covered. So an image is made
only when it is first asked for, and a covered card gets a short image of its own.
"""

import math
import re
import tkinter as tk
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from towers.rules.cards import DECK, Card
from towers.ui.cards import files, without_pillow
from towers.ui.cards.decks import BACK, BAND, SUIT_PICTURES, Deck, Part
from towers.ui.cards.sheets import Cutout, Pixels, Unusable

if TYPE_CHECKING:
    from towers.ui.cards.with_pillow import PillowImage

PILE_STEP = 0.34  # How far each card that `draw_pile` draws lies below the last, in card heights.

Segment = tuple[int, int, int]
"""Pixels in a row: the first one's x and y, and the x where they end."""

# A Tcl function that makes segments of an image transparent. A call for each pixel would be slow.
_CLEAR = """{image segments} {foreach {x y end} $segments {
    for {} {$x < $end} {incr x} {$image transparency set $x $y 1}
}}"""


class DeckImages:
    """Makes Tk images and returns their names. The images last until `close`."""

    def __init__(self, widget: tk.Misc, deck: Deck, width: int) -> None:
        self.deck, self.width, self.height = deck, width, deck.shape.height(width)
        self._widget, self._call = widget, widget.tk.call
        self._widest_step = math.ceil(self.height * deck.shape.fan)
        # The corners of the card on top leave a little more of a covered card bare.
        bare = math.ceil(deck.shape.corner_height(width))
        self._covered_rows = min(self._widest_step + bare, self.height)
        self._corners = _corner_segments(width, self.height, width * deck.shape.corner)
        self._images: dict[tuple[Part, str], str] = {}
        self._to_prepare = [(card, kind) for _, kind in deck.bands for card in DECK]
        self._to_prepare += [(part, "whole") for part in range(SUIT_PICTURES.stop)]
        self.finished = False
        # The decoded files that images are cut from. Being large, they go in `forget_pictures`.
        self._in_tk: dict[Path, str] = {}
        self._in_pillow: dict[Path, PillowImage] = {}

    def card(self, card: Card, showing: int | None = None) -> str:
        """The whole face, or the top of a card of which only `showing` rows are not covered."""
        if showing is None or showing > self._widest_step:
            return self._image(card, "whole")
        for limit, kind in self.deck.bands:
            if showing < self.height * limit:
                return self._image(card, kind)
        return self._images.get((card, "whole")) or self._image(card, "top")

    def back(self) -> str:
        return self._image(BACK, "whole")

    def suit(self, suit: int) -> str:
        """The picture of an empty suit stack."""
        return self._image(SUIT_PICTURES[suit], "whole")

    def prepare_next(self) -> bool:
        """Make one more image before it is needed. False once all are made."""
        while self._to_prepare:
            if (wanted := self._to_prepare.pop()) not in self._images:
                self._image(*wanted)
                return True
        self.forget_pictures()
        self.finished = True
        return False

    def close(self) -> None:
        self.forget_pictures()
        self._call("image", "delete", *self._images.values())
        self._images, self._to_prepare = {}, []

    def forget_pictures(self) -> None:
        """Free the decoded sheets. They are decoded again if another image is asked for."""
        self._call("image", "delete", *self._in_tk.values())
        self._in_tk, self._in_pillow = {}, {}

    def _image(self, part: Part, form: str) -> str:
        """The image of `part`. `form` is "whole", "top", or a kind of top for a covered card."""
        while (part, form) not in self._images:
            band = None if form in ("whole", "top") else self.deck.band(part, form, self.width)
            cutout = band or self.deck.cutout(part, self.width)
            rows = self.height if form == "whole" else self._covered_rows
            try:
                image = self._lengthen(band) if band else self._cut(cutout, self.height, rows)
                self._images[part, form] = image
            except Unusable as error:  # The next turn of the loop uses another file.
                self.deck.discard(cutout.picture.path, error)
        return self._images[part, form]

    def _lengthen(self, band: Cutout) -> str:
        """The short image of a covered card. Its blank bottom rows repeat as far as may show."""
        height = round(self.height * BAND)
        image = self._cut(band, height, height, room=self._covered_rows)
        if height < self._covered_rows:
            bare = ("-from", 0, height - self.height // 12, self.width, height)
            rest = ("-to", 0, height, self.width, self._covered_rows)
            self._call(image, "copy", image, *bare, *rest, "-compositingrule", "set")
        return image

    def _cut(self, cutout: Cutout, height: int, rows: int, room: int = 0) -> str:
        """Scale a card to `height`, and put its top `rows` in a new image at least `room` high."""
        size = ("-width", self.width, "-height", max(rows, room))
        if cutout.picture.original and (cutout.width, cutout.height) == (self.width, height):
            sheet = self._decoded_by_tk(cutout)
            image = str(self._call("image", "create", "photo", *size))
            part = (cutout.left, cutout.top, cutout.left + cutout.width, cutout.top + rows)
            self._call(image, "copy", sheet, "-from", *part, "-compositingrule", "set")
            return image
        pixels = self._scale(cutout, height, rows)
        # PPM is the quickest way into Tk. It has no transparency, so that is set afterwards, and
        # only on or off: Tk draws partial transparency several times slower.
        ppm = b"P6 %d %d 255\n" % (self.width, rows) + pixels.rgb
        image = str(self._call("image", "create", "photo", *size))
        self._call(image, "put", ppm, "-format", "ppm")
        if self.deck.shape.lacks_outline and not cutout.picture.original:
            self._call(image, "put", "grey50", "-to", 0, 0, self.width, 1)
        segments = _clear_segments(pixels.alpha, self.width)
        is_round = cutout.picture.original or cutout.picture.needs_paper
        if not segments and (is_round or _has_background(pixels.rgb, self.width)):
            segments = [segment for segment in self._corners if segment[1] < rows]
        self._call("apply", _CLEAR, image, [number for segment in segments for number in segment])
        return image

    def _scale(self, cutout: Cutout, height: int, rows: int) -> Pixels:
        if not (reader := files.pillow()):
            sheet = self._decoded_by_tk(cutout)
            return without_pillow.scale(self._widget, sheet, cutout, self.width, height, rows)

        if (path := cutout.picture.path) not in self._in_pillow:
            self._in_pillow[path] = reader(cutout.picture)
        return self._in_pillow[path].scale(cutout, self.width, height, rows)

    def _decoded_by_tk(self, cutout: Cutout) -> str:
        if (path := cutout.picture.path) not in self._in_tk:
            self._in_tk[path] = without_pillow.decode(self._widget, cutout.picture)
        return self._in_tk[path]


def _clear_segments(alpha: bytes, width: int) -> list[Segment]:
    """Where a picture is more than half transparent."""
    segments, clear = [], alpha.translate(b"0" * 128 + b"1" * 128)
    for y, start in enumerate(range(0, len(clear), width)):
        row = clear[start : start + width]
        if b"0" in row:
            segments += [(segment.start(), y, segment.end()) for segment in re.finditer(b"0+", row)]
    return segments


def _has_background(rgb: bytes, width: int) -> bool:
    """Whether the corner's colour differs from the top edge's, as round a card in a BMP file."""
    middle = width // 2 * 3
    return math.dist(rgb[:3], rgb[middle : middle + 3]) > 40


def _corner_segments(width: int, height: int, radius: float) -> list[Segment]:
    """The pixels that lie outside a card's round corners."""
    segments = []
    for down in range(int(radius)):
        inset = round(radius - math.sqrt(radius**2 - (radius - down - 0.5) ** 2))
        for y in (down, height - 1 - down):
            segments += [(0, y, inset), (width - inset, y, width)]
    return segments


def draw_pile(canvas: tk.Canvas, images: DeckImages, cards: Sequence[Card], x: int, y: int) -> None:
    """Draw a column of overlapping cards, as a preview of a deck."""
    step = round(images.height * PILE_STEP)
    for depth, card in enumerate(cards):
        image = images.card(card, None if card == cards[-1] else step)
        canvas.create_image(x, y + depth * step, image=image, anchor="nw")
