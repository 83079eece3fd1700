"""A deck: the shape of its cards, and which picture serves each card at each width.

The built-in decks are large master pictures in cards/. Their copies in cards/sizes/ are ready-made
for each of WIDTHS, so that they need no scaling.
"""

import json
import sys
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.language import tr, translatable
from towers.paths import CARDS
from towers.rules.cards import DECK, KING, SUITS, Card, make_card, suit_of
from towers.storage.records import SheetLayout
from towers.ui.cards import files
from towers.ui.cards.sheets import Cutout, Picture, Unusable, cut

BUILT_IN = {
    "classic": translatable("Classic"),
    "four-colour": translatable("Four-colour"),
    "large-print": translatable("Large print"),
}

Part = int
"""What a deck has a picture of: a card, BACK, or one of SUIT_PICTURES for an empty suit stack."""
BACK = 52
SUIT_PICTURES = range(53, 57)

MASTER_WIDTH = 360  # A card's width in the master pictures, in pixels.
LEAST_WIDTH = 24
BAND = 0.4
"""The height of a band, in card heights. A covered card shows a band in place of its face's top."""
WIDTHS: tuple[int, ...]
WIDTHS = (36, 48, 54, 57, 60, 66, 72, 78, 84, 96, 108, 120, 132, 144, 156, 180, 210, 240, 300)
WIDEST_IN_EXE = 210
"""Towers.exe leaves out the wider copies, to stay small. It has Pillow to scale the masters."""
if getattr(sys, "frozen", False):
    WIDTHS = tuple(width for width in WIDTHS if width <= WIDEST_IN_EXE)
SUITS_FILE, BACK_FILE = "suits.png", "back.png"
FOUR_COLOUR_SUITS = "CD"


class Shape(NamedTuple):
    ratio: float
    """A card's height over its width."""
    strip: float
    """How much of a covered card must show for its rank and suit, in card heights."""
    fan: float
    """The widest step between the cards of a spot that is still of use, in card heights."""
    corner: float = 0.06
    """The radius of the corners, in card widths. A round or oval card has 0.5."""
    lacks_outline: bool = False
    """Whether a line must be drawn to part a card from the one that it covers."""

    def height(self, width: int) -> int:
        return round(width * self.ratio)

    def corner_height(self, width: int) -> float:
        """How far down a card's side the curve of a corner reaches, in pixels."""
        return width * self.corner * (self.ratio if self.corner == 0.5 else 1)


CLASSIC = Shape(ratio=4 / 3, strip=0.185, fan=0.44)
LARGE_PRINT = Shape(ratio=4 / 3, strip=0.225, fan=0.345)


class Design(NamedTuple):
    shape: Shape
    endings: tuple[str, ...]
    """For each suit, how the names of the files with its cards end."""
    bands: tuple[tuple[float, str], ...]
    """Pairs (limit, kind of band). A card gets the first whose limit exceeds the part showing."""


_CLASSIC_BANDS = (0.3, "covered-narrow"), (1.0, "covered-wide")
DESIGNS = {
    "classic": Design(CLASSIC, (".png",) * 4, _CLASSIC_BANDS),
    "four-colour": Design(CLASSIC, ("-four-colour.png",) * 2 + (".png",) * 2, _CLASSIC_BANDS),
    "large-print": Design(LARGE_PRINT, ("-large-print.png",) * 4, ((0.32, "covered-narrow"),)),
}


class Deck:
    """One of the BUILT_IN decks."""

    layout: SheetLayout | None = None
    """Where the cards lie, if they come from the player's own sheet."""
    checksum = ""
    """That of the player's own sheet, under which its layout is stored."""
    guess = ""
    """A sentence on what Towers had to guess about the player's own deck."""

    def __init__(self, name: str, folder: Path | None = None) -> None:
        self.name, self.title = name, tr(BUILT_IN[name])
        self.shape, self._endings, self.bands = DESIGNS[name]
        self._damage: dict[Path, str] = {}
        self._tell: Callable[[str], object] | None = None
        self._folder = folder or CARDS
        self._cutouts: dict[Path, dict[Part, Cutout]] = {}
        kinds = ["faces", *(kind for _, kind in self.bands)]
        sheets = {kind + ending for kind in kinds for ending in self._endings}
        self._edited: set[str] = set()
        self._find_edited({*sheets, SUITS_FILE, BACK_FILE})
        if "faces" + self._endings[-1] in self._edited:
            own = shape_of_sheet(self.cutout(DECK[-1], MASTER_WIDTH))
            # Large print's rank and suit are tall, so its covered cards must show the most.
            self.shape = own._replace(strip=LARGE_PRINT.fan) if self.shape is LARGE_PRINT else own

    def fit(self, widest: int, quickly: bool = False) -> int:
        """The card width to use, given the widest that fits. `quickly` avoids scaling."""
        best = max((width for width in (*WIDTHS, MASTER_WIDTH) if width <= widest), default=0)
        # A ready-made size that nearly fits is sharper than a scaled one, and needs no Pillow.
        if best and (quickly or best >= widest * 0.97 or not files.pillow()):
            return best
        return max(LEAST_WIDTH, widest)

    def cutout(self, part: Part, width: int) -> Cutout:
        """The best undamaged picture of this part, for cards of this width."""
        if part in DECK:
            names = ["faces" + self._endings[suit_of(part)], "faces.png"]
        else:
            names = [BACK_FILE if part == BACK else SUITS_FILE]
        for name in names:
            if cutout := self._nearest(name, part, width):
                return cutout
        path = self._folder / names[0]
        raise TowersError(tr("{path} is damaged or missing. Install Towers again.", path=path))

    def band(self, card: Card, kind: str, width: int) -> Cutout | None:
        """What a covered card shows in place of the top of its face, if the deck has that."""
        ending = self._endings[suit_of(card)]
        if "faces" + ending in self._edited:
            return None  # A band would hide what the player has drawn on the face.
        return self._nearest(kind + ending, card, width)

    def report_to(self, tell: Callable[[str], object]) -> None:
        """Call `tell` about the first damaged file, which may only be found when it is drawn."""
        self._tell = tell
        if self._damage:
            tell(next(iter(self._damage.values())))

    def discard(self, path: Path, error: TowersError) -> None:
        """Stop using a damaged file. Only the first is reported, to spare the player a flood."""
        if path.parent == self._folder:
            self._edited.discard(path.name)
        first, sequel = not self._damage, tr("Towers goes on without it.")
        self._damage[path] = f"{error} {sequel}"
        if first and self._tell:
            self._tell(self._damage[path])

    def _nearest(self, name: str, part: Part, width: int) -> Cutout | None:
        for path in _by_nearness(self._folder, name, width, name in self._edited):
            if cutouts := self._read(path):
                return cutouts[part]
        return None

    def _read(self, path: Path, edited: bool = False) -> dict[Part, Cutout] | None:
        if path in self._damage:
            return None
        if path not in self._cutouts:
            try:
                read = files.read_checked_picture if edited else files.read_picture
                picture = read(path)._replace(original=not edited)
                if path.name == BACK_FILE:
                    self._cutouts[path] = {BACK: cut(picture)[0]}
                elif path.name == SUITS_FILE:
                    self._cutouts[path] = cut_suits(picture, SUITS)
                else:
                    suits = FOUR_COLOUR_SUITS if "four-colour" in path.name else SUITS
                    self._cutouts[path] = cut_faces(picture, suits)
            except Unusable as error:
                self.discard(path, error)
        return self._cutouts.get(path)

    def _find_edited(self, names: set[str]) -> None:
        """Find the master pictures that were edited: their smaller copies are out of date."""
        record = self._folder / "sizes" / "made-from.json"
        try:
            checksums = json.loads(files.read_file(record, 1_000_000))
            made_from = {name: checksums[name] for name in names}
        except (Unusable, ValueError, LookupError, TypeError, RecursionError) as error:
            self.discard(record, error if isinstance(error, Unusable) else Unusable(record))
            return
        for name in sorted(names):
            path = self._folder / name
            try:
                if zlib.crc32(files.read_file(path)) != made_from[name] and self._read(
                    path, edited=True
                ):
                    self._edited.add(name)
            except Unusable as error:
                self.discard(path, error)


def cut_faces(picture: Picture, suit_order: str) -> dict[Part, Cutout]:
    """The cards of a sheet that has a row from Ace to King for each of these suits."""
    cards = [make_card(rank + 1, SUITS.index(suit)) for suit in suit_order for rank in range(KING)]
    return dict(zip(cards, cut(picture, KING, len(suit_order)), strict=True))


def cut_suits(picture: Picture, suit_order: str) -> dict[Part, Cutout]:
    parts = [SUIT_PICTURES[SUITS.index(suit)] for suit in suit_order]
    return dict(zip(parts, cut(picture, len(SUITS)), strict=True))


def shape_of_sheet(face: Cutout) -> Shape:
    """Guess the shape of a sheet's cards. Cards of the classic size get the classic shape."""
    if (face.width, face.height) == (MASTER_WIDTH, CLASSIC.height(MASTER_WIDTH)):
        return CLASSIC
    # Most decks print rank and suit within a card's top quarter or so, which must then show.
    return CLASSIC._replace(ratio=face.height / face.width, strip=0.27)


@lru_cache(maxsize=16)
def _by_nearness(folder: Path, name: str, width: int, edited: bool) -> list[Path]:
    """The sizes of one file, the best for this width first: shrinking is sharper than enlarging."""
    sizes = [MASTER_WIDTH] if edited else []
    sizes += [size for size in (*WIDTHS, MASTER_WIDTH) if size >= width]
    sizes += [size for size in (MASTER_WIDTH, *WIDTHS[::-1]) if size < width]
    return [folder / (name if size == MASTER_WIDTH else f"sizes/{size}/{name}") for size in sizes]
