"""The decks that come with Towers: the large master pictures in cards/, and smaller copies.

The copies in cards/sizes/ are ready-made for each of WIDTHS, so that they need no scaling.
"""

import json
import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.language import tr
from towers.paths import CARDS
from towers.rules.cards import DECK, SUITS, Card, suit_of
from towers.ui.cards import files
from towers.ui.cards.decks import (
    BACK,
    BUILT_IN,
    CLASSIC,
    LARGE_PRINT,
    LEAST_WIDTH,
    MASTER_WIDTH,
    Cell,
    Deck,
    Part,
    Shape,
    Unusable,
    cut,
    cut_faces,
    cut_suits,
    shape_of_sheet,
)
from towers.ui.cards.files import read_checked_picture, read_file, read_picture

WIDTHS = (36, 48, 54, 57, 60, 66, 72, 78, 84, 96, 108, 120, 132, 144, 156, 180, 210, 240, 300)
SUITS_FILE, BACK_FILE = "suits.png", "back.png"
FOUR_COLOUR_SUITS = "CD"


class Design(NamedTuple):
    shape: Shape
    endings: tuple[str, ...]
    """For each suit, how the names of the files with its cards end."""
    bands: tuple[tuple[float, str], ...]


_CLASSIC_BANDS = (0.3, "covered-narrow"), (1.0, "covered-wide")
DESIGNS = {
    "classic": Design(CLASSIC, (".png",) * 4, _CLASSIC_BANDS),
    "four-colour": Design(CLASSIC, ("-four-colour.png",) * 2 + (".png",) * 2, _CLASSIC_BANDS),
    "large-print": Design(LARGE_PRINT, ("-large-print.png",) * 4, ((0.32, "covered-narrow"),)),
}


class BuiltInDeck(Deck):
    def __init__(self, name: str, folder: Path | None = None) -> None:
        shape, self._endings, self.bands = DESIGNS[name]
        super().__init__(name, tr(BUILT_IN[name]), shape)
        self._folder = folder or CARDS
        self._cells: dict[Path, dict[Part, Cell]] = {}
        kinds = ["faces", *(kind for _, kind in self.bands)]
        sheets = {kind + ending for kind in kinds for ending in self._endings}
        self._edited: set[str] = set()
        self._find_edited({*sheets, SUITS_FILE, BACK_FILE})
        if "faces" + self._endings[-1] in self._edited:
            own = shape_of_sheet(self.cell(DECK[-1], MASTER_WIDTH))
            # Large print's rank and suit are tall, so its covered cards must show the most.
            self.shape = own._replace(strip=shape.fan) if shape is LARGE_PRINT else own

    def fit(self, widest: int, quickly: bool = False) -> int:
        best = max((width for width in (*WIDTHS, MASTER_WIDTH) if width <= widest), default=0)
        # A ready-made size that nearly fits is sharper than a scaled one, and needs no Pillow.
        if best and (quickly or best >= widest * 0.97 or not files.pillow()):
            return best
        return max(LEAST_WIDTH, widest)

    def cell(self, part: Part, width: int) -> Cell:
        if part in DECK:
            names = ["faces" + self._endings[suit_of(part)], "faces.png"]
        else:
            names = [BACK_FILE if part == BACK else SUITS_FILE]
        for name in names:
            if cell := self._nearest(name, part, width):
                return cell
        path = self._folder / names[0]
        raise TowersError(tr("{path} is damaged or missing. Install Towers again.", path=path))

    def band(self, card: Card, kind: str, width: int) -> Cell | None:
        ending = self._endings[suit_of(card)]
        # Edited faces get no bands, the special tops of covered cards, which would hide edits.
        return (
            None if "faces" + ending in self._edited else self._nearest(kind + ending, card, width)
        )

    def discard(self, path: Path, error: TowersError) -> None:
        if path.parent == self._folder:
            self._edited.discard(path.name)
        super().discard(path, error)

    def _nearest(self, name: str, part: Part, width: int) -> Cell | None:
        for path in _by_nearness(self._folder, name, width, name in self._edited):
            if cells := self._read(path):
                return cells[part]
        return None

    def _read(self, path: Path, edited: bool = False) -> dict[Part, Cell] | None:
        if path in self._damage:
            return None
        if path not in self._cells:
            try:
                picture = read_checked_picture(path) if edited else read_picture(path)
                picture = picture._replace(original=not edited)
                if path.name == BACK_FILE:
                    self._cells[path] = {BACK: cut(picture)[0]}
                elif path.name == SUITS_FILE:
                    self._cells[path] = cut_suits(picture, SUITS)
                else:
                    suits = FOUR_COLOUR_SUITS if "four-colour" in path.name else SUITS
                    self._cells[path] = cut_faces(picture, suits)
            except Unusable as error:
                self.discard(path, error)
        return self._cells.get(path)

    def _find_edited(self, names: set[str]) -> None:
        """Find the master pictures that were edited: their smaller copies are out of date."""
        record = self._folder / "sizes" / "made-from.json"
        try:
            checksums = json.loads(read_file(record, 1_000_000))
            made_from = {name: checksums[name] for name in names}
        except (Unusable, ValueError, LookupError, TypeError, RecursionError) as error:
            self.discard(record, error if isinstance(error, Unusable) else Unusable(record))
            return
        for name in sorted(names):
            path = self._folder / name
            try:
                if zlib.crc32(read_file(path)) != made_from[name] and self._read(path, edited=True):
                    self._edited.add(name)
            except Unusable as error:
                self.discard(path, error)


@lru_cache(maxsize=16)
def _by_nearness(folder: Path, name: str, width: int, edited: bool) -> list[Path]:
    """The sizes of one file, the best for this width first: shrinking is sharper than enlarging."""
    sizes = [MASTER_WIDTH] if edited else []
    sizes += [size for size in (*WIDTHS, MASTER_WIDTH) if size >= width]
    sizes += [size for size in (MASTER_WIDTH, *WIDTHS[::-1]) if size < width]
    return [folder / (name if size == MASTER_WIDTH else f"sizes/{size}/{name}") for size in sizes]
