"""The pictures that the table paints for itself, read back by Pillow."""

import io
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageStat

from towers.ui import theme
from towers.ui.table import felt, mark_kinds, paint
from towers.ui.table.felt import TOWER_SIZES, tower_sheet
from towers.ui.table.mark_kinds import MarkKind
from towers.ui.table.paint import INSIDE, Band


def picture(rows):
    return Image.open(io.BytesIO(paint.png(rows)))


def contrast(one, other):
    """As WCAG defines it."""

    def luminance(colour):
        parts = (part / 255 for part in paint.rgb(colour))
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


def test_a_box_has_sharp_sides_and_smooth_corners():
    box = picture(paint.box(40, 30, 8, (Band(INSIDE, 0, "#102030"), Band(0, 2, "#ff0000"))))
    assert box.size == (44, 34)
    assert [box.getpixel((x, 17)) for x in (1, 2)] == [(255, 0, 0, 255), (16, 32, 48, 255)]
    assert box.getpixel((0, 0))[3] == 0
    assert len(box.getchannel("A").getcolors()) > 4
    assert box.tobytes() == box.rotate(180).tobytes()


@pytest.mark.parametrize("size", [(1, 1), (2, 9), (31, 3), (0, 0)])
def test_a_box_smaller_than_its_corners_keeps_its_size(size):
    rows = paint.box(*size, 12, (Band(-20, 3, "#ffffff"),))
    assert picture(rows).size == (size[0] + 6, size[1] + 6)
    assert len({len(row) for row in rows}) == 1


def test_a_masked_picture_is_only_opaque_or_clear():
    rows = paint.masked(paint.box(40, 30, 8, (Band(INSIDE, 0, "#102030"),)))
    assert {value for _, value in picture(rows).getchannel("A").getcolors()} == {0, 255}


@pytest.mark.parametrize("width", [48, 120])
def test_marks_differ_without_their_colours(width):
    def in_one_colour(kind):
        look = mark_kinds.LOOKS[kind]._replace(colour="#ffffff")
        sheet = Image.new("RGBA", (width * 2, width * 2), "grey")
        frame = picture(mark_kinds.frame(look, width, width * 4 // 3, 4, mark_kinds.stroke(width)))
        sheet.alpha_composite(frame, (width - frame.width // 2, width - frame.height // 2))
        if look.sign:
            sheet.alpha_composite(picture(mark_kinds.badge(look, width)))
        return sheet.convert("L")

    for one, other in combinations(map(in_one_colour, MarkKind), 2):
        differing = ImageChops.difference(one, other).point(lambda step: step > 80)
        assert ImageStat.Stat(differing).sum[0] >= 15


@pytest.mark.parametrize("kind", MarkKind)
def test_a_mark_stands_out_against_card_and_felt(kind):
    look = mark_kinds.LOOKS[kind]
    frame = picture(mark_kinds.frame(look, 120, 160, 7, 5))
    colours = {bytes(colour) for _, colour in frame.getcolors(9999)}
    assert {paint.rgb(look.colour) + b"\xff", paint.rgb(theme.NIGHT) + b"\xff"} <= colours
    assert contrast(theme.NIGHT, "#ffffff") > 7
    assert contrast(look.colour, theme.NIGHT) > 4.5
    assert contrast(look.colour, theme.FELT) > 2


@pytest.mark.parametrize("size", [(640, 400), (1920, 970), (768, 1280)])
def test_the_cloth_covers_the_window_with_no_seam(size):
    strip, cloth = Image.open(io.BytesIO(felt.strip(*size))), Image.new("RGB", size)
    for corner in felt.strip_corners(*size):
        cloth.paste(strip, corner)
    assert cloth.getchannel("G").getextrema()[0] > 60
    means = [
        ImageStat.Stat(cloth.crop((x, 100, min(x + strip.width, size[0]), 300))).mean[1]
        for x, _ in felt.strip_corners(*size)
    ]
    assert max(means) - min(means) > 10
    assert max(abs(a - b) for a, b in pairwise(means)) < 2.5
    for x, y in ((size[0] // 2, 20), (30, size[1] - 20)):
        mean = ImageStat.Stat(cloth.crop((x - 10, y - 10, x + 10, y + 10))).mean
        assert mean == pytest.approx(list(paint.rgb(felt.colour_at(x, y, *size))), abs=2)


@pytest.mark.parametrize("size", TOWER_SIZES)
def test_each_size_has_both_towers_dark_and_lit(size):
    cells = set()
    for lit in (False, True):
        with Image.open(tower_sheet(size, lit)) as sheet:
            assert sheet.size == (size * 2, size)
            cells |= {sheet.crop((x, 0, x + size, size)).tobytes() for x in (0, size)}
    assert len(cells) == 4


def test_a_towers_alt_key_comes_from_its_translated_caption(monkeypatch):
    assert felt.tower_keys() == {"c": "coach", "m": "more"}
    monkeypatch.setattr(felt, "tr", {"&Coach": "&Trainer", "&More": "Pl&us"}.get)
    assert felt.tower_keys() == {"t": "coach", "u": "more"}


def test_a_curve_is_solid_along_its_points_and_fades_at_its_edges():
    rows = paint.curve(20, 12, [1 + 1j, 10 + 10j, 30 + 4j], Band(INSIDE, 1.2, "#102030"))
    opacity = [row[3::4] for row in rows]
    assert (len(opacity), {len(row) for row in opacity}) == (12, {20})
    assert (opacity[5][5], opacity[8][16], opacity[1][15]) == (255, 255, 0)
    assert 0 < opacity[5][7] < 255
