"""The committed bitmaps keep the promises that the window relies on."""

import json
import math
import shutil
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from deck_art import sizes
from deck_art.sheets import GRIDS, split
from deck_art.style import DARK_FELT, FOUR_COLOURS, PAPER, TWO_COLOURS
from towers.ui.cards.decks import DESIGNS, WIDTHS

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).resolve().parents[2]
CARDS = ROOT / "cards"
MASTER = 360
FACES = ["faces.png", "faces-four-colour.png", "faces-large-print.png"]
BANDS = [name for name in GRIDS if name.startswith("covered")]


def path_of(name, width):
    return CARDS / name if width == MASTER else CARDS / "sizes" / str(width) / name


def load(path):
    with Image.open(path) as file:
        return file.convert("RGBA")


def cells(name, width):
    return split(load(path_of(name, width)), *GRIDS[name])


def ink(card, top, bottom, right=0.97):
    """The dark pixels of a part of a card, given in fractions and clear of the outline."""
    width, height = card.size
    part = card.crop((width * 0.03, height * top, width * right, height * bottom))
    return part.convert("L").point(lambda level: 255 if level < 160 else 0)


def count_blots(mask):
    count = 0
    while (at := mask.tobytes().find(255)) >= 0:
        ImageDraw.floodfill(mask, (at % mask.width, at // mask.width), 0)
        count += 1
    return count


@pytest.mark.parametrize("width", [*WIDTHS, MASTER])
def test_every_cell_has_its_size_and_the_same_cut_corners(width):
    height = width * 4 // 3
    masks = set()
    for name in [*FACES, "suits.png", "back.png"]:
        sheet, (columns, rows) = load(path_of(name, width)), GRIDS[name]
        assert sheet.size == (columns * width, rows * height)
        assert sheet.getpixel((0, 0)) == (*DARK_FELT, 0)
        masks |= {cell.tobytes() for cell in split(sheet.getchannel("A"), columns, rows)}
    (mask,) = masks
    assert set(mask) == {0, 255}
    alpha = Image.frombytes("L", (width, height), mask)
    for name in BANDS:
        top = alpha.crop((0, 0, width, round(height * 0.4))).tobytes()
        assert {band.getchannel("A").tobytes() for band in cells(name, width)} == {top}
    corner = round(width * 0.06)
    assert alpha.crop((corner, 0, width - corner, height)).getextrema() == (255, 255)
    assert alpha.crop((0, corner, width, height - corner)).getextrema() == (255, 255)


def test_the_sizes_were_made_from_these_masters():
    record = json.loads((CARDS / "sizes" / "made-from.json").read_text(encoding="utf-8"))
    assert record == {name: zlib.crc32((CARDS / name).read_bytes()) for name in GRIDS}


@pytest.mark.parametrize("width", [36, 66, 156])
def test_the_index_alone_tells_all_52_cards_apart(width):
    strips = {ink(card, 0.02, 0.185, right=0.5).tobytes() for card in cells("faces.png", width)}
    assert len(strips) == 52


def test_the_index_is_large_and_ends_within_the_top_18_percent():
    for card in cells("faces.png", MASTER):
        _, top, _, bottom = ink(card, 0.02, 0.18, right=0.44).getbbox()
        assert bottom - top >= 66
        assert ink(card, 0.18, 0.195, right=0.44).getbbox() is None


@pytest.mark.parametrize("width", [54, 132])
@pytest.mark.parametrize("name", DESIGNS)
def test_no_step_of_a_fan_cuts_through_anything_on_a_covered_card(name, width):
    shape, endings, bands = DESIGNS[name]
    height = shape.height(width)
    forms = [*bands, (1, "faces")]
    starts = [shape.strip, *(limit for limit, _ in bands)]
    for start, (_, kind) in zip(starts, forms, strict=True):
        for ending in set(endings) if start < 1 else ():
            for card in cells(kind + ending, width):
                rows = (
                    3,
                    math.ceil(start * height),
                    width - 3,
                    min(math.ceil(shape.fan * height) + 2, card.height),
                )
                assert card.crop(rows).convert("L").getextrema()[0] > 235, kind + ending
            shown = {
                card.crop((0, 0, width, int(start * height))).tobytes()
                for card in cells(kind + ending, width)
            }
            assert len(shown) == 13 * GRIDS[kind + ending][1]


def test_large_print_is_nearly_twice_as_large():
    for large, usual in zip(cells(FACES[2], 180), cells(FACES[0], 180), strict=True):
        big, small = ink(large, 0.02, 0.33, 0.44).getbbox(), ink(usual, 0.02, 0.18, 0.44).getbbox()
        assert big[3] - big[1] > 1.7 * (small[3] - small[1])


def test_number_cards_have_as_many_pips_as_their_rank():
    for index, card in enumerate(cells("faces.png", 132)):
        rank = index % 13 + 1
        if 2 <= rank <= 10:
            assert count_blots(ink(card, 0.19, 0.81)) == rank, index


def test_courts_look_the_same_upside_down():
    for index, card in enumerate(cells("faces.png", 72)):
        if index % 13 >= 10:
            change = ImageChops.difference(card, card.rotate(180)).convert("L")
            assert ImageStat.Stat(change).mean[0] < 4, index


@pytest.mark.parametrize("width", [36, 72, 156, MASTER])
def test_paper_and_pips_keep_their_exact_colours(width):
    for name, colours in (("faces.png", TWO_COLOURS), ("faces-four-colour.png", FOUR_COLOURS)):
        for five, colour in zip(cells(name, width)[4::13], colours.values(), strict=True):
            assert five.getpixel((width // 2, width * 2 // 3))[:3] == colour
            assert five.getpixel((width * 3 // 4, width // 8))[:3] == PAPER


def test_the_deck_stays_small():
    assert sum(path.stat().st_size for path in CARDS.rglob("*.png")) < 8_600_000


@pytest.mark.parametrize(
    ("name", "side"), [("icon.png", 256), ("icon-medium.png", 96), ("icon-small.png", 48)]
)
def test_icons(name, side):
    with Image.open(ROOT / "towers" / "data" / name) as icon:
        assert (icon.mode, icon.size) == ("RGBA", (side, side))


@pytest.fixture
def masters(tmp_path, monkeypatch):
    """A folder with small masters, from which one size is made."""
    monkeypatch.setattr(sizes, "WIDTHS", (36,))
    for name in GRIDS:
        shutil.copy(path_of(name, 48), tmp_path)
    return tmp_path


def test_an_edited_master_reaches_the_sizes(masters):
    Image.new("RGB", (360, 480), (120, 0, 90)).save(masters / "back.png")
    sizes.write_sizes(masters)
    back = load(masters / "sizes" / "36" / "back.png")
    assert back.getpixel((18, 24)) == back.getpixel((18, 0)) == (120, 0, 90, 255)
    assert back.getpixel((0, 0))[3] == 0
    record = json.loads((masters / "sizes" / "made-from.json").read_text(encoding="utf-8"))
    assert record["back.png"] == zlib.crc32((masters / "back.png").read_bytes())


def test_a_master_that_does_not_divide_into_cards_is_refused(masters):
    Image.new("RGB", (100, 100)).save(masters / "faces.png")
    with pytest.raises(sizes.MasterError, match="100x100"):
        sizes.write_sizes(masters)
    assert not (masters / "sizes").exists()
