"""What every deck offers: its shape, and where the picture of each card lies."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.rules.cards import KING, SUITS, Card, make_card


class Shape(NamedTuple):
    ratio: float
    """A card's height over its width."""
    strip: float
    """How much of a covered card must show for its rank and suit, in card heights."""
    fan: float
    """The widest step between the cards of a spot that is still of use, in card heights."""
    corner: float = 0.06
    """The radius of the corners, in card widths."""

    def height(self, width: int) -> int:
        return round(width * self.ratio)


CLASSIC = Shape(ratio=4 / 3, strip=0.185, fan=0.44)
LARGE_PRINT = Shape(ratio=4 / 3, strip=0.225, fan=0.345)


MOST_PIXELS = 50_000_000
CARD_SIDE = 12
"""No card is smaller than this many pixels either way."""
MOST_RATIO = 4
DAMAGED = "it is damaged or cut short"


class Unusable(TowersError):
    """A file of a deck, and what is wrong with it."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} cannot be used for the cards: {reason}.")


class Picture(NamedTuple):
    path: Path
    data: bytes
    width: int
    height: int
    tk_format: str
    """Empty if only Pillow can read it."""
    masked: bool = False
    """Whether it is known to be opaque but for our own round corners."""


class Cell(NamedTuple):
    """One card's part of a picture."""

    picture: Picture
    left: int
    top: int
    width: int
    height: int


class Pixels(NamedTuple):
    rgb: bytes
    alpha: bytes
    """Empty if the picture is opaque, or is masked: those corners are cut afresh."""


def cut(picture: Picture, columns: int = 1, rows: int = 1) -> list[Cell]:
    """The picture's cells, row by row. Its size need not divide evenly."""
    width, height = picture.width // columns, picture.height // rows
    if min(width, height) < CARD_SIDE or max(width, height) > min(width, height) * MOST_RATIO:
        raise Unusable(
            picture.path,
            f"its {picture.width} by {picture.height} pixels do not make {columns} by {rows} cards",
        )
    return [
        Cell(picture, x * picture.width // columns, y * picture.height // rows, width, height)
        for y in range(rows)
        for x in range(columns)
    ]


BUILT_IN = {"classic": "Classic", "four-colour": "Four-colour", "large-print": "Large print"}

Part = int
"""A card, or one of these:"""
BACK = 52
SUIT_PICTURES = range(53, 57)

MASTER_WIDTH = 360
LEAST_WIDTH = 24
BAND = 0.4
"""The height of a band, the picture of a covered card, in card heights."""


class Deck(ABC):
    has_rows = False
    """Whether it is a sheet, whose suits may lie in any order."""
    bands: tuple[tuple[float, str], ...] = ()
    """The kinds of band, narrowest first. Each serves until this much of a card's height shows."""

    def __init__(self, name: str, title: str, shape: Shape) -> None:
        self.name, self.title, self.shape = name, title, shape
        self._damage: dict[Path, str] = {}
        self._tell: Callable[[str], object] | None = None

    @abstractmethod
    def fit(self, widest: int, quickly: bool = False) -> int:
        """The card width to use where `widest` would fit. Scaling is not quick."""

    @abstractmethod
    def cell(self, part: Part, width: int) -> Cell:
        """The best sound picture for cards of this width."""

    def band(self, card: Card, kind: str, width: int) -> Cell | None:
        """What a covered card shows in place of the top of its face, if the deck has that."""
        return None

    def report_to(self, tell: Callable[[str], object]) -> None:
        """Damage is found as files are first used. `tell` hears of the first, now or later."""
        self._tell = tell
        for message in list(self._damage.values())[:1]:
            tell(message)

    def discard(self, path: Path, error: TowersError) -> None:
        """Do without this file from now on."""
        first = not self._damage
        self._damage[path] = f"{error} Towers goes on without it."
        if first and self._tell:
            self._tell(self._damage[path])


def cut_faces(picture: Picture, suit_order: str) -> dict[Part, Cell]:
    """The cards of a sheet that has a row from Ace to King for each of these suits."""
    cards = [make_card(rank + 1, SUITS.index(suit)) for suit in suit_order for rank in range(KING)]
    return dict(zip(cards, cut(picture, KING, len(suit_order)), strict=True))


def cut_suits(picture: Picture, suit_order: str) -> dict[Part, Cell]:
    parts = [SUIT_PICTURES[SUITS.index(suit)] for suit in suit_order]
    return dict(zip(parts, cut(picture, len(SUITS)), strict=True))


def shape_of_sheet(face: Cell) -> Shape:
    """A sheet does not say where its indices end, but one that we saved is known by its size."""
    if (face.width, face.height) == (MASTER_WIDTH, CLASSIC.height(MASTER_WIDTH)):
        return CLASSIC
    # Most cards have their suit under their rank, within the top quarter or so.
    return CLASSIC._replace(ratio=face.height / face.width, strip=0.27)
