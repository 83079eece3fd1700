"""Our own decks as the window shows them, also where cards/ is edited or damaged."""

import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageChops, ImageStat

from helpers import CARD
from made_up_decks import colour_of, sheet
from reference import ROOT
from towers.errors import TowersError
from towers.paths import CARDS
from towers.ui.cards import open_deck
from towers.ui.cards.decks import BUILT_IN, Deck
from towers.ui.cards.images import DeckImages

FIVE = CARD["5H"]


@pytest.fixture
def cards(tmp_path):
    return shutil.copytree(CARDS, tmp_path / "cards")


def distance(one, other):
    inside = (3, 3, one.width - 3, one.height - 3)
    return ImageStat.Stat(ImageChops.difference(one, other).crop(inside).convert("L")).mean[0]


def opened(cards, name="classic"):
    deck, told = Deck(name, cards), []
    deck.report_to(told.append)
    return deck, told


@pytest.mark.parametrize(("name", "inks"), [("classic", 2), ("four-colour", 4), ("large-print", 4)])
def test_faces_and_covered_cards_have_the_decks_colours(root, picture_of, pillow, name, inks):
    images = DeckImages(root, open_deck(name), 100)
    for showing in (None, 31, 44):
        found = set()
        for suit in "CDHS":
            counts = picture_of(images.card(CARD["8" + suit], showing)).getcolors(9999)
            found.add(max((n, c) for n, c in counts if c[3] and min(c[:3]) < 40)[1])
        assert len(found) == inks


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("width", [36, 57, 101])
def test_a_covered_card_is_whole_down_to_the_next_and_blank_where_that_cuts_it(
    root, picture_of, name, width
):
    images = DeckImages(root, open_deck(name), width)
    shape = images.deck.shape
    for step in range(round(images.height * shape.strip), round(images.height * shape.fan) + 1):
        top = picture_of(images.card(CARD["TS"], step))
        assert top.height >= step + int(width * shape.corner)
        assert top.crop((3, step, width - 3, step + 1)).convert("L").getextrema()[0] > 200
        assert top.getpixel((0, 0))[3] == 0
        assert top.crop((0, width // 10, *top.size)).getchannel("A").getextrema() == (255, 255)
    assert images.card(FIVE, images.height // 2) == images.card(FIVE)


def test_a_ready_made_size_is_used_if_it_nearly_fits_or_scaling_is_slow(pillow):
    deck = open_deck("classic")
    assert [deck.fit(98), deck.fit(105, quickly=True), deck.fit(30)] == [96, 96, 30]
    assert deck.fit(105) == (105 if pillow else 96)


def test_preparing_ends_with_only_the_cards_in_memory_and_closing_frees_them(root):
    before = set(root.image_names())
    images = DeckImages(root, open_deck("four-colour"), 48)
    while images.prepare_next():
        assert not images.finished
    assert images.finished
    made = set(root.image_names())
    assert {int(root.tk.call("image", "width", name)) for name in made - before} == {48}
    assert {images.card(FIVE), images.card(FIVE, 12), images.card(FIVE, 21), images.back()} < made
    images.close()
    assert set(root.image_names()) == before


def test_one_edited_master_shows_at_any_width_beside_the_others(root, picture_of, pillow, cards):
    Image.new("RGB", (360, 480), "#123456").save(cards / "back.png")
    deck, told = opened(cards)
    for widest in (40, 87, 140):
        images = DeckImages(root, deck, deck.fit(widest))
        back = picture_of(images.back())
        assert back.getcolors() == [(images.width * images.height, (0x12, 0x34, 0x56, 255))]
        usual = DeckImages(root, open_deck("classic"), images.width)
        assert picture_of(images.card(FIVE)) == picture_of(usual.card(FIVE))
    assert told == []


def test_faces_of_another_shape_keep_it_and_are_not_hidden_by_bands(
    root, picture_of, pillow, cards
):
    sheet().save(cards / "faces.png")
    deck, told = opened(cards)
    images = DeckImages(root, deck, 142)
    assert (images.height, told) == (192, [])
    for showing in (None, 52, 62):
        assert picture_of(images.card(FIVE, showing)).getpixel((70, 20))[:3] == colour_of(FIVE)


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("name", "harm"),
    [
        ("faces.png", lambda path: path.write_bytes(path.read_bytes()[:5000])),
        ("faces.png", flip_a_byte),
        ("faces.png", lambda path: path.unlink()),
        ("sizes/60", shutil.rmtree),
        ("sizes/60/faces.png", flip_a_byte),
        ("sizes/60/faces.png", lambda path: Image.new("RGB", (9, 9)).save(path)),
        ("sizes/60/covered-wide.png", lambda path: path.write_bytes(b"")),
        ("sizes/made-from.json", lambda path: path.write_bytes(b"[")),
        ("sizes/made-from.json", lambda path: path.write_bytes(b"[]")),
    ],
)
@pytest.mark.thorough
def test_damage_is_told_once_and_the_cards_still_show(root, picture_of, pillow, cards, name, harm):
    harm(cards / name)
    deck, told = opened(cards)
    images, usual = DeckImages(root, deck, 60), DeckImages(root, open_deck("classic"), 60)
    for showing in (None, 15, 26):
        assert distance(*(picture_of(each.card(FIVE, showing)) for each in (images, usual))) < 12
    assert [str(cards / name) in message for message in told] == [True]


def test_without_any_size_the_masters_serve_and_without_them_a_message_says_so(
    root, picture_of, cards
):
    shutil.rmtree(cards / "sizes")
    assert picture_of(DeckImages(root, opened(cards)[0], 60).card(FIVE)).size == (60, 80)
    (cards / "faces.png").unlink()
    with pytest.raises(TowersError, match=r"faces\.png is damaged or missing"):
        DeckImages(root, opened(cards)[0], 60).card(FIVE)


def test_the_classic_deck_needs_neither_pillow_nor_the_readers_of_other_decks():
    code = (
        "import sys, towers.ui.table.view; from towers.ui.cards import open_deck;"
        "deck = open_deck('classic'); deck.cutout(0, deck.fit(120));"
        "print({'PIL', 'towers.ui.cards.custom'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
