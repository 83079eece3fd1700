"""The forms in which people have decks: sheets of many layouts, and folders of named pictures."""

import pytest
from PIL import Image, ImageDraw

from made_up_decks import card_set, card_with_pips, sheet, sheet_with_pips
from towers.errors import TowersError
from towers.rules.cards import DECK, RANKS, SUITS, rank_of, suit_of
from towers.storage.records import SheetLayout
from towers.ui.cards import open_deck
from towers.ui.cards.decks import BACK
from towers.ui.cards.images import DeckImages

RANK_WORDS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUIT_WORDS = ["club", "diamond", "heart", "spade"]


def refusal(path):
    with pytest.raises(TowersError) as caught:
        open_deck(str(path))
    return str(caught.value)


def fill(folder, pattern, draw=lambda card: Image.new("RGB", (20, 28))):
    """Save a picture for each card, and return their names."""
    names = []
    for card in DECK:
        number, suit = rank_of(card), SUIT_WORDS[suit_of(card)]
        letter = RANKS[number - 1]
        rank = {"n": number, "R": letter, "r": letter.lower().replace("t", "10")}
        words = {"rank": RANK_WORDS[number - 1], "suit": suit, "Suit": suit.title()}
        names.append(pattern.format(**rank, **words, s=suit[0], S=suit[0].upper()))
        draw(card).save(folder / names[-1])
    return names


def files_of(deck):
    return [deck.cutout(card, 60).picture.path.name for card in DECK]


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"rows": 5},
        {"columns": 14, "suits": "HDCS"},
        {"columns": 14, "first": 1, "suits": "SCHD"},
        {"suits": "SHDC", "margin": 9, "gutter": 7},
        {"columns": 14, "rows": 5, "margin": 3, "gutter": 12, "background": "navy"},
        {"ranks": "23456789TJQKA", "suits": "CSHD", "margin": 20},
    ],
    ids=str,
)
def test_each_card_of_a_sheet_is_found_and_the_guess_is_told(root, pillow, tmp_path, form):
    picture, corners = sheet_with_pips(**form)
    picture.save(tmp_path / "cards.png")
    deck = open_deck(str(tmp_path / "cards.png"), root)
    assert [deck.cutout(card, 60)[1:] for card in DECK] == [(*corners[c], 60, 84) for c in DECK]
    suits = " ".join("♣♦♥♠"[SUITS.index(suit)] for suit in form.get("suits", SUITS))
    assert f"{form.get('columns', 13)} by {form.get('rows', 4)}: {suits}" in deck.guess


def test_a_stored_layout_holds_for_its_own_picture_only(tmp_path):
    sheet().save(path := tmp_path / "cards.png")
    checksum = open_deck(str(path)).checksum
    stored = {checksum: SheetLayout(suits="SHDC", ranks="KQJT98765432A")}
    deck = open_deck(str(path), layouts=stored)
    assert (deck.cutout(0, 60)[1:3], deck.guess) == ((12 * 71, 3 * 96), "")
    assert open_deck(str(path), layouts={checksum: SheetLayout(suits="CC")}).guess
    sheet((910, 384)).save(path)
    deck = open_deck(str(path), layouts=stored)
    assert (deck.layout, bool(deck.guess)) == (SheetLayout(trim=False), True)


def test_a_stored_order_of_suits_wins_and_is_told_only_if_the_pips_disagree(tmp_path):
    sheet_with_pips(suits="SHDC")[0].save(path := tmp_path / "cards.png")
    agrees, differs = (open_deck(str(path), suit_order=order) for order in ("SHDC", "HSDC"))
    assert (agrees.layout.suits, agrees.guess) == ("SHDC", "")
    assert (differs.layout.suits, "♥ ♠ ♦ ♣" in differs.guess) == ("HSDC", True)


@pytest.mark.parametrize(
    "pattern",
    [
        "{rank}_of_{suit}s.png",
        "{R}{S}.PNG",
        "{n}{s}.gif",
        "{s}{n:02}.png",
        "{suit}s-{r}-150.png",
        "card{Suit}s{R}.png",
        "{suit}_{rank}.png",
        "English pattern {rank} of {suit}s.svg.png",
        "{r}{S}@2x.png",
    ],
)
def test_a_folder_of_named_pictures(tmp_path, pattern):
    names = fill(tmp_path, pattern)
    for other in ("red_joker.png", "joker-1.png", "back.png", "background.png", "._" + names[0]):
        Image.new("RGB", (20, 28)).save(tmp_path / other)
    for path in (tmp_path, tmp_path / names[9]):
        deck = open_deck(str(path))
        assert (files_of(deck), deck.guess) == (names, "")
        assert deck.cutout(BACK, 60).picture.path.name == "back.png"


def test_a_card_that_is_missing_or_there_twice_is_named(tmp_path):
    names = fill(tmp_path, "{r}{S}.png")
    picture = Image.new("RGB", (20, 28))
    picture.save(tmp_path / "kS2.png")
    deck = open_deck(str(tmp_path))
    assert (files_of(deck), deck.guess) == (names, "The folder has K♠ twice. Towers took kS.png.")
    picture.save(tmp_path / "1H.png")
    assert "it has A♥ twice: 1H.png and aH.png" in refusal(tmp_path)
    (tmp_path / "7D.png").unlink()
    (tmp_path / "10C.png").unlink()
    assert "it has no picture of 7♦, 10♣." in refusal(tmp_path)


def test_a_back_that_cannot_be_used_does_not_cost_the_deck(tmp_path):
    fill(tmp_path, "{R}{S}.png")
    (tmp_path / "back.png").write_bytes(b"")
    assert open_deck(str(tmp_path)).cutout(BACK, 60).picture.original


def test_a_sheet_whose_name_is_like_a_cards_is_still_a_sheet(tmp_path):
    sheet().save(tmp_path / "cards_2.png")
    assert open_deck(str(tmp_path / "cards_2.png")).layout == SheetLayout(trim=False)


def test_svg_gets_advice_that_is_not_pillow(pillow, tmp_path):
    (tmp_path / "my deck.svg").write_text("<svg/>", encoding="utf-8")
    assert 'inkscape --export-type=png -w 3900 "my deck.svg"' in refusal(tmp_path / "my deck.svg")
    assert "inkscape --export-type=png -w 300 *.svg" in refusal(tmp_path)


def test_cards_that_are_only_ink_get_paper(root, picture_of, pillow, tmp_path):
    fill(tmp_path, "{R}{S}.png", lambda card: card_with_pips(card, paper=None))
    face = picture_of(DeckImages(root, open_deck(str(tmp_path), root), 60).card(0))
    assert (face.getpixel((10, 10)), face.getpixel((0, 0))[3]) == ((255, 255, 255, 255), 0)
    assert face.getpixel((30, 0))[:3] == (127, 127, 127)


def test_the_shape_follows_the_outline_and_shows_the_suit(root, pillow, tmp_path):
    fill(tmp_path, "{R}{S}.png", card_with_pips)
    shape = open_deck(str(tmp_path), root).shape
    assert (shape.corner, shape.strip) == (pytest.approx(0.1, abs=0.03), 0.27)

    def oval_with_a_low_suit(card):
        face = Image.new("RGBA", (40, 50))
        ImageDraw.Draw(face).ellipse((0, 0, 39, 49), "white")
        face.paste("black", (10, 21, 14 + 5 * suit_of(card), 40))
        return face

    fill(folder := card_set(tmp_path / "set"), "{n:02}{s}.gif", oval_with_a_low_suit)
    shape = open_deck(str(folder), root).shape
    assert (shape.corner, shape.corner_height(40), shape.strip) == (0.5, 25, 0.5)
