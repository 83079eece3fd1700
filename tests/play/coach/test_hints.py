"""A hint names the next move, and a purpose that the line then fulfils."""

import pytest

from coach_claims import check_hint
from helpers import CARD, board
from lost_games import boards_of
from reference import WINS
from towers.play.coach.hints import explain_hint
from towers.rules.deals import deal
from towers.solver import short_line


@pytest.mark.parametrize(
    ("position", "line", "text"),
    [
        (
            board("9C 6C", "TC", "2D KS", "7C"),
            "1a 12 31 a4",
            "Park the 6♣, so that the 9♣ can go on the 10♣.",
        ),
        (board("4D", "5D"), "12", "Put the 4♦ on the 5♦. That empties spot 1."),
        (board("AH 4D", "5D"), "12 1h", "Put the 4♦ on the 5♦. That frees the A♥."),
        (board("AH 9S 4D", "5D"), "12 1a 1h", "Put the 4♦ on the 5♦. That helps to free the A♥."),
        (
            board("AH 4D", "5D", "AS 3D"),
            "12 32 3h",
            "Put the 4♦ on the 5♦. That way, the 3♦ can go on the 4♦ without burying the A♥.",
        ),
        (
            board("8C 4D", "5D", depots="7C"),
            "12 a1",
            "Put the 4♦ on the 5♦. That uncovers the 8♣ for the 7♣.",
        ),
        (
            board("AH 9S", "5D", "TS", depots="4D"),
            "a2 1a 1h a3",
            "Bring the 4♦ down on the 5♦. That gains room to dig for the A♥.",
        ),
        (
            board("TS AH 9S"),
            "1a 1h a1",
            "Park the 9♠ until the 10♠ can take it. That frees the A♥.",
        ),
    ],
)
def test_the_wording(position, line, text):
    assert explain_hint(position, line.split()).text == text
    check_hint(position, line.split())


def test_cards_and_places_are_marked():
    hint = explain_hint(board("AH KS"), ["12", "1h"])
    assert hint.text == "Move the K♠ to spot 2. That frees the A♥."
    assert (hint.cards, hint.places, hint.move) == ((CARD["KS"], CARD["AH"]), ("2",), "12")


def test_no_place_is_promised_to_a_card_that_has_one():
    """The parked 10♦ fits on the J♦ already, and this line moves the J♦ first."""
    position = boards_of(deal(7050175435), ["9h", "3h", "bh", "4h", "6h"])[-1]
    line = ["9a", "9b", "89", "c9"]
    line += short_line(boards_of(position, line)[-1])
    for index, later in enumerate(boards_of(position, line[:3])):
        check_hint(later, line[index:])
        assert "for the 10♦" not in explain_hint(later, line[index:]).text


@pytest.mark.parametrize("number", sorted(WINS)[:3])
def test_every_hint_of_a_line_that_wanders_comes_true(number):
    """Freecell Solver's lines try more kinds of plan than the Coach's own."""
    line = WINS[number]
    for index, position in enumerate(boards_of(deal(number), line)[:-1]):
        check_hint(position, line[index:])
