"""What every deck offers: the shape of its cards, and where the picture of each card lies.

A sheet is one picture file with many cards in a grid. A cell is one card's rectangle in it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.language import tr, translatable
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
LEAST_CARD_SIDE = 12
MOST_RATIO = 4  # Of a card's longer side to its shorter one.


class Unusable(TowersError):
    """A file of a deck cannot be used. If no cause is given, the file is damaged."""

    def __init__(self, path: Path, cause: str = "") -> None:
        cause = cause or tr("it is damaged or cut short")
        super().__init__(
            tr("{path} cannot be used for the cards: {cause}.", path=path, cause=cause)
        )


def too_many_pixels(path: Path, most: int) -> Unusable:
    return Unusable(path, tr("it has more than {number} pixels", number=f"{most:,}"))


class Picture(NamedTuple):
    path: Path
    data: bytes
    width: int
    height: int
    tk_format: str
    """Either "png" or "gif", or empty if only Pillow can read the file."""
    original: bool = False
    """Whether it is an unedited file of a built-in deck, which is opaque but for the corners."""


class Cell(NamedTuple):
    picture: Picture
    left: int
    top: int
    width: int
    height: int


class Pixels(NamedTuple):
    rgb: bytes
    alpha: bytes
    """Each pixel's opacity. Empty if the picture is opaque or `Picture.original`."""


def cut(picture: Picture, columns: int = 1, rows: int = 1) -> list[Cell]:
    """Divide a picture into cells, row by row. Pixels that are left over are skipped."""
    width, height = picture.width // columns, picture.height // rows
    shorter, longer = sorted((width, height))
    if shorter < LEAST_CARD_SIDE or longer > shorter * MOST_RATIO:
        size, grid = f"{picture.width}x{picture.height}", f"{columns}x{rows}"
        cause = tr("its {size} pixels do not make {grid} cards", size=size, grid=grid)
        raise Unusable(picture.path, cause)
    return [
        Cell(picture, x * picture.width // columns, y * picture.height // rows, width, height)
        for y in range(rows)
        for x in range(columns)
    ]


BUILT_IN = {
    "classic": translatable("Classic"),
    "four-colour": translatable("Four-colour"),
    "large-print": translatable("Large print"),
}

Part = int
"""What a deck has a picture of: a card, BACK, or one of SUIT_PICTURES for an empty suit stack."""
BACK = 52
SUIT_PICTURES = range(53, 57)

MASTER_WIDTH = 360  # Of a card in the built-in decks' largest files, in pixels.
LEAST_WIDTH = 24
BAND = 0.4
"""The height of a band, in card heights. A covered card shows a band in place of its face's top."""


class Deck(ABC):
    has_rows = False
    """Whether the cards come from the player's own sheet, whose suits may lie in any order."""
    bands: tuple[tuple[float, str], ...] = ()
    """Pairs of a limit and a kind of band, used while less of a card's height than that shows."""

    def __init__(self, name: str, title: str, shape: Shape) -> None:
        self.name, self.title, self.shape = name, title, shape
        self._damage: dict[Path, str] = {}
        self._tell: Callable[[str], object] | None = None

    @abstractmethod
    def fit(self, widest: int, quickly: bool = False) -> int:
        """The card width to use, given the widest that fits. `quickly` avoids scaling."""

    @abstractmethod
    def cell(self, part: Part, width: int) -> Cell:
        """The best undamaged picture of this part, for cards of this width."""

    def band(self, card: Card, kind: str, width: int) -> Cell | None:
        """What a covered card shows in place of the top of its face, if the deck has that."""
        return None

    def report_to(self, tell: Callable[[str], object]) -> None:
        """Call `tell` about the first damaged file, which may only be found when it is drawn."""
        self._tell = tell
        for message in list(self._damage.values())[:1]:
            tell(message)

    def discard(self, path: Path, error: TowersError) -> None:
        """Stop using a damaged file. Only the first is reported, to spare the player a flood."""
        first = not self._damage
        self._damage[path] = f"{error} {tr('Towers goes on without it.')}"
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
    """Guess the shape of a sheet's cards. Those of the classic deck's size are taken for a copy."""
    if (face.width, face.height) == (MASTER_WIDTH, CLASSIC.height(MASTER_WIDTH)):
        return CLASSIC
    # Most cards have their suit under their rank, within the top quarter or so.
    return CLASSIC._replace(ratio=face.height / face.width, strip=0.27)
