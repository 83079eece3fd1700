"""The player's own decks: open one, or save the classic deck as the start of one.

Such a deck is a sheet (one picture with all 52 cards), a folder of sheets, a folder with a picture
for each card, or a PySolFC card set.
"""

import os
import re
import tkinter as tk
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from towers.errors import TowersError, excerpt
from towers.language import tr
from towers.rules.cards import DECK, KING, SUITS, rank_of, suit_of
from towers.storage.files import Damaged, cause, read_text
from towers.storage.records import SheetLayout
from towers.ui import theme
from towers.ui.cards import files as card_files
from towers.ui.cards.bitmap import Bitmap, read_bitmap
from towers.ui.cards.decks import (
    BACK,
    CLASSIC,
    LEAST_WIDTH,
    MASTER_WIDTH,
    SUIT_PICTURES,
    Deck,
    Part,
    Shape,
    cut_suits,
    shape_of_sheet,
)
from towers.ui.cards.faces import SAMPLES, fit_to_faces
from towers.ui.cards.file_names import Named, choose_files, find_back, named_cards
from towers.ui.cards.files import SVG, read_checked_picture
from towers.ui.cards.grid import Grid
from towers.ui.cards.order import RANK_ORDERS, SUIT_ORDERS, describe, guess_order, pick_cards
from towers.ui.cards.sheets import MOST_PIXELS, Cutout, Picture, Unusable, cut, needs_export

EXTENSIONS = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".ppm", ".tga")
CONFIG = "config.txt"
NEW_FOLDER = "Towers cards"
FRENCH = "1"  # PySolFC's type for a set of the usual 52 cards. Other types reuse their file names.
_IN_A_SET = r"config\.txt|(0[1-9]|1[0-3])[cdhs]\.\w+"


class CustomDeck(Deck):
    """The player's own pictures. Whatever they lack comes from the classic deck."""

    def __init__(self, name: str, title: str, shape: Shape, cutouts: dict[Part, Cutout]) -> None:
        super().__init__("classic")
        self.name, self.title, self.shape, self.bands = name, title, shape, ()
        self._own = cutouts

    def fit(self, widest: int, quickly: bool = False) -> int:
        own = self._own[DECK[0]].width
        # Unscaled cards are sharpest, so they are used even if slightly larger ones would fit.
        return own if widest * 0.93 <= own <= widest else max(LEAST_WIDTH, widest)

    def cutout(self, part: Part, width: int) -> Cutout:
        if part in self._own and self._own[part].picture.path not in self._damage:
            return self._own[part]
        return super().cutout(part, width)

    def add_suits_and_back(self, files: dict[str, Path]) -> None:
        """Take the pictures that lie beside a sheet named faces."""
        if self.layout and (suits := _picture_named("suits", files)):
            self._own |= cut_suits(read_checked_picture(suits), self.layout.suits)
        if back := _picture_named("back", files):
            self._own[BACK] = cut(read_checked_picture(back))[0]


def open_custom_deck(
    name: str, widget: tk.Misc | None, layouts: Mapping[str, SheetLayout], suit_order: str
) -> Deck:
    """Open the deck at the path `name`. See `open_deck`."""
    if not name or "\0" in name:
        raise TowersError(tr("{text} is not the name of a deck or of a file.", text=excerpt(name)))
    path = Path(name).absolute()
    if _is_one_of_a_folder(path):  # A file dialog cannot choose a folder.
        path = path.parent
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        files = _files_in(path.parent) if path.stem.lower() == "faces" else {}
        faces: Path | None = path
    else:
        files = _files_in(path)
        faces = _picture_named("faces", files)
    if faces:
        suits = suit_order.upper() if suit_order.upper() in SUIT_ORDERS else ""
        deck = _open_sheet(name, faces, widget, layouts, suits)
        deck.title = path.name
        deck.add_suits_and_back(files)
        return deck
    if CONFIG in files:
        return _open_card_set(name, path, files, widget)
    return _open_pictures(name, path, list(files.values()), widget)


def _is_one_of_a_folder(path: Path) -> bool:
    if re.fullmatch(_IN_A_SET, path.name, re.IGNORECASE):
        return True
    # One name alone is not enough: a sheet may be called cards_2.png, like a Two of spades.
    is_named = path.suffix.lower() in EXTENSIONS + SVG and named_cards([path])
    return bool(is_named) and _is_most_of_a_deck(named_cards(_files_in(path.parent).values()))


def _is_most_of_a_deck(found: list[Named]) -> bool:
    return len({named.card for named in found}) > len(DECK) / 2


def _files_in(folder: Path) -> dict[str, Path]:
    """The folder's files, keyed by their names in lower case."""
    try:
        return {path.name.lower(): path for path in sorted(folder.iterdir())}
    except OSError as error:
        raise Unusable(folder, cause(error)) from None


def _picture_named(stem: str, files: dict[str, Path], extension: str = "") -> Path | None:
    return next(
        (files[stem + end] for end in (extension, *EXTENSIONS) if stem + end in files), None
    )


def _open_sheet(
    name: str, path: Path, widget: tk.Misc | None, layouts: Mapping[str, SheetLayout], suits: str
) -> CustomDeck:
    picture = read_checked_picture(path)
    cut(picture, KING, len(SUITS))  # It refuses a size that cannot hold a deck.
    grid, checksum = Grid(widget, picture), f"{zlib.crc32(picture.data):08x}"
    layout, is_sure = layouts.get(checksum), True
    if not (layout and layout.suits in SUIT_ORDERS and layout.ranks in RANK_ORDERS):
        layout, is_sure = _choose_layout(picture, grid, suits)
    cutouts = pick_cards(grid.cells(layout.columns, layout.rows, layout.trim), layout)
    shape = shape_of_sheet(cutouts[DECK[0]])
    if shape is not CLASSIC:
        samples = [grid.pixels.part(cutouts[card]) for card in SAMPLES]
        shape, cutouts = fit_to_faces(shape, cutouts, samples)
    deck = CustomDeck(name, path.name, shape, cutouts)
    deck.layout, deck.checksum, deck.guess = layout, checksum, "" if is_sure else describe(layout)
    return deck


def _choose_layout(picture: Picture, grid: Grid, suits: str) -> tuple[SheetLayout, bool]:
    """The layout of a sheet that has none stored, and whether it is more than a guess.

    `suits` is an order that the player has given for 13 by 4 cards, if any.
    """
    plain = SheetLayout(suits=suits or SUITS, trim=False)
    is_faces = picture.path.stem.lower() == "faces"
    if is_faces and shape_of_sheet(cut(picture, KING, len(SUITS))[0]) is CLASSIC:
        return plain, True  # Save bitmaps wrote it.
    columns, rows = grid.likeliest_size()
    cells = grid.cells(columns, rows)
    layout = guess_order([[grid.pixels.part(cell, 100) for cell in row] for row in cells])
    layout.trim = cells != grid.cells(columns, rows, trim=False)
    if suits and (columns, rows) == (plain.columns, plain.rows):
        return replace(plain, trim=layout.trim), layout == plain
    return layout, is_faces and layout == plain


def _open_pictures(name: str, folder: Path, files: list[Path], widget: tk.Misc | None) -> Deck:
    """Open a folder with a picture for each card, whose name tells which it is."""
    pictures = [path for path in files if path.suffix.lower() in EXTENSIONS]
    found = named_cards(pictures)
    if not _is_most_of_a_deck(found):
        if any(path.suffix.lower() in SVG for path in files):
            raise needs_export(folder)
        reason = tr(
            "it holds no pictures with names like ace_of_spades.png or AS.png, "
            "no picture named faces, and no config.txt of a PySolFC card set"
        )
        raise Unusable(folder, reason)
    paths, doubt = choose_files(folder, found)
    cutouts, samples = _read_pictures(paths, widget)
    if back := find_back(pictures):
        with suppress(Unusable):  # Its name alone made it the back, so ours may stand in.
            cutouts[BACK] = cut(read_checked_picture(back))[0]
    shape = shape_of_sheet(cutouts[DECK[0]])
    deck = CustomDeck(name, folder.name, *fit_to_faces(shape, cutouts, samples))
    deck.guess = doubt
    return deck


def _read_pictures(
    paths: dict[Part, Path], widget: tk.Misc | None
) -> tuple[dict[Part, Cutout], list[Bitmap]]:
    """A cutout for each of these pictures, and the pixels of the SAMPLES."""
    most = MOST_PIXELS // len(DECK)
    cutouts = {part: cut(read_checked_picture(path, most))[0] for part, path in paths.items()}
    samples = (cutouts[card] for card in SAMPLES)
    return cutouts, [read_bitmap(widget, face.picture).part(face) for face in samples]


def _open_card_set(name: str, folder: Path, files: dict[str, Path], widget: tk.Misc | None) -> Deck:
    config, paths = files[CONFIG], {}
    kind_line, title_line, size_line, fan_line, *back_lines = _config_lines(config)
    # The first two versions of the format name no extension and no type.
    extension, kind = [*_fields(kind_line)[2:], "", ""][:2]
    extension = extension.lower() or ".gif"
    if kind not in (FRENCH, ""):
        reason = tr(
            "its type is {kind}, and only type 1 has the usual 52 cards", kind=excerpt(kind)
        )
        raise Unusable(config, reason)
    height, step = _second_number(config, size_line), _second_number(config, fan_line)
    for card in DECK:
        stem = f"{rank_of(card):02}{SUITS[suit_of(card)].lower()}"
        if not (path := _picture_named(stem, files, extension)):
            raise Unusable(folder, tr("its card {file} is missing", file=stem + extension))
        paths[card] = path
    backs = (back for line in back_lines[:2] for back in _fields(line.lower()))
    if back := next(filter(None, map(files.get, backs)), None):
        paths[BACK] = back
    cutouts, samples = _read_pictures(paths, widget)
    strip, face = min(max(step / max(height, 1), CLASSIC.strip), 0.5), cutouts[DECK[0]]
    shape = Shape(face.height / face.width, strip, max(strip, CLASSIC.fan))
    title = excerpt(_fields(title_line)[-1], 60).strip('"')
    return CustomDeck(name, title or folder.name, *fit_to_faces(shape, cutouts, samples))


def _config_lines(path: Path) -> list[str]:
    try:
        text = read_text(path)
    except OSError as error:
        raise Unusable(path, cause(error)) from None
    except Damaged as error:
        raise Unusable(path, str(error)) from None
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) < 4 or not lines[0].lower().startswith("pysol"):
        raise Unusable(path, tr('a card set has six lines here, and the first starts with "PySol"'))
    return lines


def _fields(line: str) -> list[str]:
    return [field.strip() for field in line.rstrip(";").split(";")]


def _second_number(path: Path, line: str) -> int:
    if not (numbers := re.match(r"\d{1,6}\s+(\d{1,6})(\s|$)", line)):
        raise Unusable(
            path, tr("the line {text} should start with two numbers", text=excerpt(line))
        )
    return int(numbers[1])


def save_bitmaps(chosen: Path) -> Path:
    """Save the classic deck as three pictures to edit, and return the folder that holds them.

    Unless `chosen` is empty, that is a new folder inside it. So no file is ever replaced, and no
    other picture can be mistaken for a part of the deck.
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
        raise TowersError(
            tr("The cards could not be saved in {path}: {cause}.", path=chosen, cause=cause(error))
        ) from None
    return folder


def _new_folder(parent: Path) -> Path:
    names = (f"{NEW_FOLDER} {number}" if number > 1 else NEW_FOLDER for number in count(1))
    folder = next(parent / name for name in names if not os.path.lexists(parent / name))
    folder.mkdir()
    return folder


def _bitmaps() -> dict[str, bytes]:
    deck = Deck("classic")
    parts = {"faces": DECK[0], "suits": SUIT_PICTURES[0], "back": BACK}
    pictures = {stem: deck.cutout(part, MASTER_WIDTH).picture for stem, part in parts.items()}
    if reader := card_files.pillow():
        return {f"{stem}.bmp": reader(one).as_bmp(theme.FELT) for stem, one in pictures.items()}
    return {f"{stem}.{one.tk_format}": one.data for stem, one in pictures.items()}
