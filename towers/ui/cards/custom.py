"""Open a deck from its name: one of ours, a sheet, a folder of sheets, or a PySolFC card set."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError, excerpt
from towers.rules.cards import DECK, SUITS, rank_of, suit_of
from towers.storage.files import Damaged, cause, read_text
from towers.ui import theme
from towers.ui.cards import files as card_files
from towers.ui.cards.built_in import BuiltInDeck
from towers.ui.cards.decks import (
    BACK,
    CLASSIC,
    LEAST_WIDTH,
    MASTER_WIDTH,
    MOST_PIXELS,
    SUIT_PICTURES,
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
from towers.ui.cards.files import read_whole_picture

EXTENSIONS = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".ppm", ".tga")
CONFIG = "config.txt"
_IN_A_SET = r"config\.txt|(0[1-9]|1[0-3])[cdhs]\.\w+"


class CustomDeck(Deck):
    """The player's own pictures. What they lack comes from our classic deck."""

    def __init__(self, name: str, title: str, shape: Shape, cells: dict[Part, Cell]) -> None:
        super().__init__(name, title, shape)
        self._cells, self._ours = cells, BuiltInDeck("classic")

    def fit(self, widest: int, quickly: bool = False) -> int:
        own = self._cells[DECK[0]].width
        # Cards are sharpest at their own size, which is worth a little room.
        return own if widest * 0.93 <= own <= widest else max(LEAST_WIDTH, widest)

    def cell(self, part: Part, width: int) -> Cell:
        cell = self._cells.get(part)
        sound = cell and cell.picture.path not in self._damage
        return cell if cell and sound else self._ours.cell(part, width)

    def report_to(self, tell: Callable[[str], object]) -> None:
        super().report_to(tell)
        self._ours.report_to(tell)

    def discard(self, path: Path, error: TowersError) -> None:
        if any(cell.picture.path == path for cell in self._cells.values()):
            super().discard(path, error)
        else:
            self._ours.discard(path, error)


def open_custom_deck(name: str, suit_order: str) -> Deck:
    """`suit_order` tells the rows of a sheet, from the top. Other decks have no use for it."""
    if sorted(suit_order := suit_order.upper()) != sorted(SUITS):
        raise TowersError(
            f"{excerpt(suit_order)} is no order of the suits: it needs C, D, H and S, once each."
        )
    if not name or "\0" in name:
        raise TowersError(f"{excerpt(name)} is not the name of a deck or of a file.")
    path = Path(name).absolute()
    # A file dialog shows the files of a card set, so each stands for the set.
    if re.fullmatch(_IN_A_SET, path.name, re.IGNORECASE):
        path = path.parent
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        beside = _files_in(path.parent) if path.stem.lower() == "faces" else {}
        return _open_sheets(name, path.name, path, beside, suit_order)
    files = _files_in(path)
    if faces := _picture_named("faces", files):
        return _open_sheets(name, path.name, faces, files, suit_order)
    if CONFIG in files:
        return _open_card_set(name, path, files)
    raise Unusable(path, f"it holds no picture named faces, and no {CONFIG} of a PySolFC card set")


def _files_in(folder: Path) -> dict[str, Path]:
    """By their names in lower case."""
    try:
        return {path.name.lower(): path for path in sorted(folder.iterdir())}
    except OSError as error:
        raise Unusable(folder, cause(error)) from None


def _picture_named(stem: str, files: dict[str, Path], extension: str = "") -> Path | None:
    return next(
        (files[stem + end] for end in (extension, *EXTENSIONS) if stem + end in files), None
    )


def _open_sheets(name: str, title: str, faces: Path, files: dict[str, Path], order: str) -> Deck:
    cells = cut_faces(read_whole_picture(faces), order)
    if suits := _picture_named("suits", files):
        cells |= cut_suits(read_whole_picture(suits), order)
    if back := _picture_named("back", files):
        cells[BACK] = cut(read_whole_picture(back))[0]
    deck = CustomDeck(name, title, shape_of_sheet(cells[DECK[0]]), cells)
    deck.has_rows = True
    return deck


def _open_card_set(name: str, folder: Path, files: dict[str, Path]) -> Deck:
    if not files[CONFIG].is_file():
        raise Unusable(files[CONFIG], "it is not an ordinary file")
    config, paths = read_config(files[CONFIG]), {}
    for card in DECK:
        stem = f"{rank_of(card):02}{SUITS[suit_of(card)].lower()}"
        if not (path := _picture_named(stem, files, config.extension)):
            raise Unusable(folder, f"its card {stem}{config.extension} is missing")
        paths[card] = path
    if backs := [files[back] for back in config.backs if back in files]:
        paths[BACK] = backs[0]
    most = MOST_PIXELS // len(DECK)
    cells = {part: cut(read_whole_picture(path, most))[0] for part, path in paths.items()}
    strip, face = min(max(config.strip, CLASSIC.strip), 0.5), cells[DECK[0]]
    shape = Shape(face.height / face.width, strip, max(strip, CLASSIC.fan))
    return CustomDeck(name, config.title or folder.name, shape, cells)


FRENCH = "1"  # The type of the sets with our 52 cards. Others use the same file names.


class Config(NamedTuple):
    title: str
    extension: str
    strip: float
    """How much of a covered card the set wants shown, in card heights."""
    backs: list[str]
    """File names, the default first."""


def read_config(path: Path) -> Config:
    try:
        text = read_text(path)
    except OSError as error:
        raise Unusable(path, cause(error)) from None
    except Damaged as error:
        raise Unusable(path, str(error)) from None
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines or not lines[0].lower().startswith("pysol"):
        raise Unusable(path, 'it does not start with "PySol", as that of a card set does')
    if len(lines) < 4:
        raise Unusable(path, "it has fewer than the six lines of a card set")
    # The first two versions of the format name no extension and no type.
    extension, kind = [*_fields(lines[0])[2:], "", ""][:2]
    if kind not in (FRENCH, ""):
        raise Unusable(
            path, f"the card set is of type {excerpt(kind)}, and only type 1 has the usual 52 cards"
        )
    height = _second_number(path, lines[2], "the cards' width and height")
    step = _second_number(path, lines[3], "the offsets of a fan")
    return Config(
        title=excerpt(_fields(lines[1])[-1], 60).strip('"'),
        extension=extension.lower() or ".gif",
        strip=step / max(height, 1),
        backs=[name.lower() for line in lines[4:6] for name in _fields(line)],
    )


def _fields(line: str) -> list[str]:
    return [field.strip() for field in line.rstrip(";").split(";")]


def _second_number(path: Path, line: str, meaning: str) -> int:
    if not (numbers := re.match(r"\d{1,6}\s+(\d{1,6})(\s|$)", line)):
        raise Unusable(path, f"the line {excerpt(line)} should give {meaning}")
    return int(numbers[1])


NEW_FOLDER = "Towers cards"


def save_bitmaps(chosen: Path) -> Path:
    """Returns the folder that holds them: a new one inside `chosen`, unless that is empty.

    So no file is ever replaced, and no other picture can be mistaken for a part of the deck.
    """
    files, written = _bitmaps(), []
    try:
        folder = _new_folder(chosen) if any(chosen.iterdir()) else chosen
        for name, data in files.items():
            with (folder / name).open("xb") as stream:
                written.append(folder / name)
                stream.write(data)
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise TowersError(f"The cards could not be saved in {chosen}: {cause(error)}.") from None
    return folder


def _new_folder(parent: Path) -> Path:
    names = (f"{NEW_FOLDER} {number}" if number > 1 else NEW_FOLDER for number in count(1))
    folder = next(parent / name for name in names if not os.path.lexists(parent / name))
    folder.mkdir()
    return folder


def _bitmaps() -> dict[str, bytes]:
    deck, parts = (
        BuiltInDeck("classic"),
        {"faces": DECK[0], "suits": SUIT_PICTURES[0], "back": BACK},
    )
    pictures = {stem: deck.cell(part, MASTER_WIDTH).picture for stem, part in parts.items()}
    if not card_files.has_pillow():
        return {f"{stem}.{picture.tk_format}": picture.data for stem, picture in pictures.items()}
    from towers.ui.cards.with_pillow import as_bmp

    return {f"{stem}.bmp": as_bmp(picture, theme.FELT) for stem, picture in pictures.items()}
