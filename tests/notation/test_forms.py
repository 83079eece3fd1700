"""Played positions in every form read back as themselves, or are refused. None is misread."""

import json
import random
import re

import pytest

import board_forms as forms
from reference import DATA
from towers.notation.reader import BadBoard, read_board, read_with_choice
from towers.rules.board import Board
from towers.rules.cards import card_name
from towers.rules.deals import deal

SAMPLES = DATA / "more-boards"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))

SAVED_BY = {
    "its author": lambda text: text,
    "Notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "an editor that trims": lambda text: re.sub(r"(?m)[ \t]+$", "", text),
    "a mail program": lambda text: "Ann wrote:\n\n" + re.sub(r"(?m)^(?=.*\n)", "> ", text),
    "Markdown": lambda text: f"```\n{text}```\n",
}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def expected(name):
    return read_board(EXPECTED[name]["board"])


def reading(text):
    """The board, or the message."""
    try:
        return read_board(text)
    except BadBoard as error:
        return str(error)


@pytest.fixture(scope="module")
def boards():
    chance = random.Random(1)
    played = [forms.played_board(chance) for _ in range(400)]
    ten_tall = [board for board in played if max(map(len, board.spots)) == 10]
    chosen = played[:40] + ten_tall[:8] + [expected("rows.csv"), expected("pysolfc-export.txt")]
    assert len(ten_tall) >= 8
    assert {board.depots.count(None) for board in chosen} == {0, 1, 2, 3, 4}
    assert all(any(not board.spots[spot] for board in chosen) for spot in range(10))
    return chosen


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    for saver, save in SAVED_BY.items():
        assert str(reading(save(sample(name)))) == EXPECTED[name]["board"], saver


@pytest.mark.thorough
@pytest.mark.parametrize("form", forms.WHOLE)
def test_a_form_that_loses_nothing_is_always_read(form, boards):
    won = Board(((),) * 10, (None,) * 4, (13,) * 4)
    for board in [*boards, won]:
        text = forms.WHOLE[form](board)
        assert reading(text) == board, text


@pytest.mark.thorough
@pytest.mark.parametrize("form", forms.DOUBTFUL | forms.LOSSY)
def test_any_other_is_read_rightly_or_refused_with_advice(form, boards):
    read = 0
    for board in boards:
        text = (forms.DOUBTFUL | forms.LOSSY)[form](board)
        got = reading(text)
        assert got == board or re.search(r"(?i)\b(write|paste)\b", str(got)), text
        read += got == board
    assert form in forms.LOSSY or read > len(boards) / 2


def test_play_tells_rows_from_spots():
    board = expected("rows-right-aligned.txt")
    board = board._replace(spots=tuple(sorted(board.spots, key=len, reverse=True)))
    as_rows = forms.sheet(",")(board)
    as_spots = forms.sheet(",", forms.spot_cells)(board)
    numbered = forms.sheet(",", lambda b: [[str(n), *x] for n, x in enumerate(forms.rows(b), 1)])
    assert reading(as_rows) == reading(as_spots) == reading(numbered(board)) == board


@pytest.mark.parametrize("blank_lines", range(6))
def test_pysolfc_with_blank_lines_lost_or_added_at_the_end(blank_lines):
    text = sample("pysolfc-export.txt").rstrip() + "\n" * blank_lines
    assert reading(text) == expected("pysolfc-export.txt")


def test_the_deal_that_solvitaire_takes_as_input():
    game = {"tableau piles": forms.spot_cells(deal(1)), "cells": ["", "2h", "6H", ""]}
    assert reading(json.dumps(game).replace('"KC"', '"13c"')) == deal(1)


RUN = "Foundations: H-K C-K D-K S-3\nFreecells: - - - -\n"
SPADES = forms.spot_cells(expected("pysolfc-export.txt"))[6]
BELOW = sample("depots-on-next-line.txt")
JSON, XML = sample("solvitaire.json"), sample("kpatience-save.xml")
FREECELL = Board((*(tuple(range(n, 52, 8)) for n in range(8)), (), ()), (None,) * 4)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (RUN + "\n".join(SPADES), ["lines 3 to 12", "spots or the rows", '"Row 1:"']),
        (RUN + " ".join(SPADES), ["line 3", "spots or the rows"]),
        ("Foundations: H-K C-K D-K S-J\nDepots:\nKS QS\n", ["line 3", "10 spots"]),
        (BELOW.rstrip(), ["line 3", "taken for the depots", "10 spots, not 9"]),
        (BELOW.replace("Freecells:\n", ""), ["line 2", "could be the depots"]),
        (sample("rows.csv").replace("JH,,,", ",JH,,"), ["line 5", "JH has a gap above"]),
        (sample("fc-solve-display.txt").replace("JD", "JX"), ["line 6", "JX"]),
        (sample("solvitaire-text.txt").replace("JD", "QD"), ["in spot 10", "JD is missing"]),
        (
            sample("solvitaire-text.txt").replace("Cells", "Hole"),
            ["Foundations, Cells and Tableau Piles"],
        ),
        (JSON[:-9], ["line", "JSON is damaged"]),
        (JSON.replace('"KD"', '"KX"'), ["KX", "tableau piles"]),
        (JSON.replace('"KD"', "9" * 9000), ["not a card"]),
        (JSON.replace('"6H"', '"6H", "AS"'), ["only one"]),
        ('{"tableau piles": [[], []]}', ["10 spots, not 2"]),
        ('{"tableau piles": 1}', ["list"]),
        ('{"tableau piles": ' + "[" * 90_000, ["JSON"]),
        (JSON + " " * 100_000, ["too long"]),
        ('{"moves": []}', ['no "tableau piles"']),
        (XML.replace("</move>", "</mov>", 1), ["line 6", "XML"]),
        (XML.replace("freecell1", "freecell4"), ["not Seahaven", "freecell4"]),
        (XML.replace('"freecell"', '"simple_simon"'), ["not Seahaven"]),
        (f"<kpat-game>{forms.kpatience_state(FREECELL, '12345678')}</kpat-game>", ["not Seahaven"]),
        (XML.replace("freecell1", "freecell0"), ["freecell0", "only one"]),
        (XML.replace('"freecell1"', '"target1"'), ["target1", "Ace"]),
        (XML.replace('"jack"', '"knave"'), ["knave of diamonds"]),
        (XML.replace('position="5"', 'position="x"'), ["position"]),
        ('<!DOCTYPE a [<!ENTITY b "c">]><kpat-game>&b;</kpat-game>', ["damaged"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_refusal_names_the_cause(text, named):
    message = reading(text)
    assert isinstance(message, str)
    assert all(word in message for word in named), message


def test_a_damaged_sample_is_refused_in_one_line_or_is_a_whole_deck():
    chance = random.Random(2)
    junk = [*'\n\t ,|-:<>"[]{}1AKHé\0\ud800', "\n\n", "--- ", "Row 1", "T3:", "  "]
    read = 0
    for name in sorted(EXPECTED) * 40:
        text = sample(name)[:6000]
        at = chance.randrange(len(text))
        got = reading(text[:at] + chance.choice(junk) + text[at + chance.choice([0, 1, 4, 40]) :])
        if isinstance(got, str):
            assert got.isprintable()
        else:
            read += 1
            assert read_board(str(got)) == got
    assert read > 40


def test_the_reader_says_which_of_two_readings_it_took(boards):
    def choices(write):
        texts = (write(board) for board in boards)
        return {read_with_choice(text)[1] for text in texts if isinstance(reading(text), Board)}

    assert choices(str) == choices(forms.markdown) == choices(forms.kpatience) == {""}
    assert "The lines were read as rows of the screen, not as spots." in choices(forms.sheet(","))
    as_spots = choices(forms.sheet(",", forms.spot_cells))
    assert "The lines were read as spots, not as rows of the screen." in as_spots
    assert choices(forms.depots_below) == {"", "Line 3 was read as the depots."}


def test_the_reader_says_that_a_short_first_line_of_ten_is_no_depots():
    spots = [" ".join(map(card_name, spot)) for spot in deal(1).spots]
    spots[:3] = ["JD 9S JS 4D", spots[1] + " 6D", spots[2] + " 2H 6H"]
    board, choice = read_with_choice("\n".join(spots))
    assert (board.depots, choice) == ((None,) * 4, "Line 1 was not read as the depots.")


def test_labels_and_cards_may_be_in_markdowns_bold():
    text = str(deal(1)).replace("Freecells:", "**Freecells:**").replace("JS", "**JS**")
    assert reading(text.replace("Foundations", "**Foundations**")) == deal(1)
