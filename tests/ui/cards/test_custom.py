"""The player's own decks: what opens, how it looks, and what is refused."""

import os
import random
import struct
import zlib
from itertools import product

import pytest
from PIL import Image, ImageDraw

from made_up_decks import BACK_COLOUR, CONFIG, card_set, colour_of, sheet
from towers.errors import TowersError
from towers.rules.cards import DECK
from towers.ui.cards import open_deck
from towers.ui.cards.images import DeckImages


def middle(picture):
    return picture.getpixel((picture.width // 2, picture.height // 2))[:3]


def saved(picture, path):
    picture.save(path)
    return str(path)


def refusal(path):
    with pytest.raises(TowersError) as caught:
        open_deck(str(path))
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "size", "width", "height"),
    [
        ("cards.png", (923, 384), 100, 135),
        ("CARDS.GIF", (923, 384), 71, 96),
        ("uneven.png", (1000, 431), 40, 56),
        ("wide.png", (780, 160), 45, 30),
    ],
)
def test_a_sheet_of_any_size_keeps_its_shape_and_no_card_shows_its_neighbour(
    root, picture_of, pillow, tmp_path, name, size, width, height
):
    images = DeckImages(root, open_deck(saved(sheet(size), tmp_path / name)), width)
    inset = 1 if size[0] % 13 else 0  # Where cards part inside a pixel, that pixel is shared.
    for card in DECK:
        face = picture_of(images.card(card))
        assert face.size == (width, height)
        inside = face.crop((inset, inset, width - inset, height - inset))
        assert [colour for _, colour in inside.getcolors()] == [(*colour_of(card), 255)]
    assert picture_of(images.back()).size == picture_of(images.suit(3)).size == (width, height)


def test_a_folder_in_any_letter_case_and_order_of_suits(root, picture_of, pillow, tmp_path):
    sheet(order="SHCD").save(tmp_path / "FACES.PNG")
    sheet(order="SHCD").crop((0, 0, 71, 384)).transpose(Image.Transpose.TRANSPOSE).save(
        tmp_path / "Suits.gif"
    )
    Image.new("RGB", (50, 70), BACK_COLOUR).save(tmp_path / "Back.Png")
    for name in (tmp_path, tmp_path / "FACES.PNG"):
        images = DeckImages(root, open_deck(str(name), root, suit_order="shcd"), 30)
        assert [middle(picture_of(images.card(c))) for c in DECK] == [*map(colour_of, DECK)]
        suits = [middle(picture_of(images.suit(suit))) for suit in range(4)]
        assert suits == [colour_of(ace) for ace in range(4)]
        assert middle(picture_of(images.back())) == BACK_COLOUR


@pytest.mark.parametrize("extension", [".bmp", ".tiff", ".jpg"])
def test_other_kinds_of_picture_need_pillow(root, picture_of, pillow, tmp_path, extension):
    name = saved(sheet(), tmp_path / f"sheet{extension}")
    if pillow:
        face = picture_of(DeckImages(root, open_deck(name), 60).card(25))
        assert middle(face) == pytest.approx(colour_of(25), abs=3)
    else:
        assert name in refusal(name)
        assert "Pillow" in refusal(name)


def test_16_bit_grey_is_not_blank(root, picture_of, pillow, tmp_path):
    name = saved(Image.new("I;16", (260, 120), 0x4000), tmp_path / "grey.png")
    face = picture_of(DeckImages(root, open_deck(name), 30).card(0))
    assert middle(face) == pytest.approx((64, 64, 64), abs=1)


def test_fine_lines_blend_where_a_sheet_shrinks(root, picture_of, pillow, tmp_path):
    lines = Image.frombytes("L", (1300, 560), b"\0\xff" * 650 * 560)
    deck = open_deck(saved(lines, tmp_path / "lines.png"))
    low, high = picture_of(DeckImages(root, deck, 37).card(9)).convert("L").getextrema()
    assert 90 < low <= high < 165


def test_round_cards_on_a_background_have_their_corners_cut(root, picture_of, pillow, tmp_path):
    picture = Image.new("RGB", (1300, 560), "magenta")
    for x, y in product(range(0, 1300, 100), range(0, 560, 140)):
        ImageDraw.Draw(picture).rounded_rectangle((x, y, x + 99, y + 139), 6, "white")
    deck = open_deck(saved(picture, tmp_path / "round.png"))
    alpha = picture_of(DeckImages(root, deck, 100).card(0)).getchannel("A")
    assert [alpha.getpixel(at) for at in [(0, 0), (99, 139), (7, 0), (0, 7)]] == [0, 0, 255, 255]


@pytest.mark.parametrize("extension", [".gif", ".png"])
def test_a_card_set(root, picture_of, pillow, tmp_path, extension):
    folder = card_set(tmp_path / "set", CONFIG.replace(".gif;1", f"{extension};1"), extension)
    (folder / f"12h{extension}").rename(folder / f"12H{extension.upper()}")
    deck = open_deck(str(folder), root, suit_order="SHDC")
    assert (deck.title, deck.shape.ratio, deck.shape.strip) == ("Made Up", 1.25, 0.3)
    assert open_deck(str(folder / f"01c{extension}")).title == "Made Up"
    images = DeckImages(root, deck, 60)
    top = picture_of(images.card(7, showing=23))
    assert 23 < top.height < 40
    assert [middle(picture_of(images.card(card))) for card in DECK] == [*map(colour_of, DECK)]
    assert middle(picture_of(images.back())) == BACK_COLOUR
    face = picture_of(images.card(7))
    assert top.tobytes() == face.crop((0, 0, *top.size)).tobytes()
    assert dict(map(reversed, face.getchannel("A").getcolors())) == {
        0: pytest.approx(15 * 15, abs=2),
        255: pytest.approx(60 * 75 - 15 * 15, abs=2),
    }


@pytest.mark.parametrize(
    "data",
    [
        CONFIG.replace("\n", "\r\n").encode("utf-8-sig"),
        CONFIG.encode("utf-16"),
        ("\n" + CONFIG.replace(";", " ; ").replace("\n", " \n\n")).encode(),
        CONFIG.replace("40 50 8", "40\t50  8").upper().encode(),
        CONFIG.replace(
            "PySolFC solitaire cardset;7;.gif;1;52;7;1998;0;0", "PySol cardset"
        ).encode(),
    ],
    ids=["Notepad", "UTF-16", "spaced", "capitals", "first version"],
)
def test_config_as_people_save_it(tmp_path, data):
    folder = card_set(tmp_path / "set")
    (folder / "config.txt").write_bytes(data)
    deck = open_deck(str(folder))
    assert (deck.title.lower(), deck.shape.strip) == ("made up", 0.3)
    assert deck.cutout(52, 40).picture.path.name == "back02.gif"


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (CONFIG.replace(".gif;1;", ".gif;2;"), 'type is "2"'),
        ("", "PySol"),
        (CONFIG[:60], "six lines"),
        (CONFIG.replace("12 15 7 7", "twelve"), '"twelve" should start with two numbers'),
        (CONFIG + " " * 2_000_000, "1 MB"),
    ],
    ids=["hanafuda", "empty", "short", "words", "huge"],
)
def test_a_wrong_config_is_named_with_its_cause(tmp_path, config, cause):
    message = refusal(card_set(tmp_path / "set", config))
    assert "config.txt" in message
    assert cause in message


def test_what_is_no_deck_is_named_with_its_cause(root, pillow, tmp_path):
    assert "no picture named faces" in refusal(tmp_path)
    assert "gone.png" in refusal(tmp_path / "gone.png")
    assert "not the name" in refusal("a\0b")
    assert "not the name" in refusal("")
    assert "20x20 pixels" in refusal(saved(sheet((20, 20)), tmp_path / "tiny.png"))
    assert "9000x60 pixels" in refusal(saved(sheet((9000, 60)), tmp_path / "thin.png"))
    for name in ("cut.png", "cut.gif"):
        sheet().save(tmp_path / name)
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:900])
        assert f"{name} cannot be used for the cards: it is damaged" in refusal(tmp_path / name)
    (tmp_path / "text.png").write_text("hello", encoding="utf-8")
    assert "picture" in refusal(tmp_path / "text.png")
    folder = card_set(tmp_path / "set")
    (folder / "07h.gif").unlink()
    assert "07h.gif is missing" in refusal(folder)


@pytest.mark.parametrize("side", [8000, 12000, 60000])
def test_an_absurd_size_is_refused_from_the_header_alone(pillow, tmp_path, side):
    sheet().save(tmp_path / "a.png")
    png = bytearray((tmp_path / "a.png").read_bytes())
    struct.pack_into(">II", png, 16, side, side)
    struct.pack_into(">I", png, 29, zlib.crc32(png[12:29]))
    files = {"a.png": png, "a.gif": b"GIF89a" + struct.pack("<HH", side, side) + b"\0\0\0;"}
    if pillow:
        files["a.ppm"] = b"P6 %d %d 255\n" % (side, side)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        assert "more than 50,000,000" in refusal(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("name", ["faces.png", "config.txt"])
def test_a_named_pipe_is_refused_without_waiting(tmp_path, name):
    os.mkfifo(tmp_path / name)
    assert "not an ordinary file" in refusal(tmp_path)


@pytest.mark.parametrize("extension", [".png", ".gif", ".bmp"])
@pytest.mark.thorough
def test_random_damage_gives_a_message_or_cards(root, picture_of, pillow, tmp_path, extension):
    path, rng = tmp_path / f"sheet{extension}", random.Random(14)
    sheet((260, 120)).save(path)
    whole, messages = path.read_bytes(), []
    for _ in range(25):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(rng.choice([40, len(data)]))] = rng.randrange(256)
        path.write_bytes(data)
        try:
            deck = open_deck(str(path))
        except TowersError as error:
            messages.append(str(error))
            continue
        deck.report_to(messages.append)
        images = DeckImages(root, deck, 36)
        assert picture_of(images.card(51)).size == (36, images.height)
    assert messages
    assert all(path.name in message for message in messages)


def test_a_deck_outlives_its_files(root, picture_of, tmp_path):
    deck = open_deck(saved(sheet(), tmp_path / "on a stick.png"))
    (tmp_path / "on a stick.png").unlink()
    assert middle(picture_of(DeckImages(root, deck, 50).card(8))) == colour_of(8)
