import pytest

from helpers import CARD, board
from reference import WINS
from towers.rules.board import IllegalMove, move_words
from towers.rules.deals import deal
from towers.rules.history import History
from towers.rules.shortcuts import automatic_move, carry, click

TABLE = board("9H", "8H", "8D", "7H", "KS", "", "AC", "3D", depots="- 8S 2D", stacks=(0, 1, 0, 0))


@pytest.mark.parametrize("move", ["21", "42", "56", "7h", "ch", "1a", "ba", "5d"])
def test_legal_moves(move):
    assert TABLE.allows(move)
    assert move in TABLE.moves()
    assert TABLE.play(tuple(move)) == TABLE.play(list(move)) == TABLE.play(move)


@pytest.mark.parametrize(
    "move", ["31", "41", "12", "16", "8h", "1b", "a1", "61", "ha", "h8", "11", "bb", "", "1", "21a"]
)
def test_illegal_moves_are_never_made(move):
    for odd in (tuple(move), (move, "a"), (1, move), ([], move), None):
        assert not TABLE.allows(odd) or odd == ("1", "a")
    assert move not in TABLE.moves()
    with pytest.raises(IllegalMove):
        TABLE.play(move)


@pytest.mark.parametrize("number", WINS)
def test_known_lines_win_with_their_last_move(number):
    position = deal(number)
    for move in WINS[number]:
        assert not position.won
        position = position.play(move)
    assert position.won


def test_moves_in_words():
    assert move_words(deal(1), "0a") == "9 of clubs from spot 10 to depot a"


@pytest.mark.parametrize(
    ("table", "card", "moves"),
    [
        (board("2H", "AH"), "AH", ["2h"]),
        (board("5C", "9H", "8H"), "8H", ["32"]),
        (board("5C KH", "2C", "", ""), "KH", ["13"]),
        (board("8H", depots="2C - - 3C"), "8H", ["1b"]),
        (board("8H", depots="2C 4C 5C 3C"), "8H", []),
        (board("5C", depots="- 8H"), "8H", []),
        (board("9H", depots="- 8H"), "8H", ["b1"]),
        (board("8H 2C", "9H"), "8H", []),
    ],
)
def test_the_click_rule(table, card, moves):
    assert click(table, CARD[card]) == moves


def test_a_run_goes_through_the_free_depots():
    table = board("2C 8H 7H 6H", "9H", depots="- KS - KC")
    assert carry(table, CARD["8H"], "2") == ["1a", "1c", "12", "c2", "a2"]
    assert carry(table, CARD["7H"], "a") == ["1c", "1a"]
    assert carry(table, CARD["8H"], "a") == []
    assert carry(table._replace(depots=(None, 1, 2, 3)), CARD["8H"], "2") == []


def test_automatic_moves_take_the_lowest_card_first():
    assert automatic_move(TABLE) == "7h"
    assert automatic_move(deal(1)) is None


def test_only_the_very_next_move_keeps_the_restore_list():
    history = History(deal(1))
    for move in WINS[1][:5]:
        history.play(move)
    history.go_to(0)
    history.play("70")
    assert (history.moves, history.played) == (WINS[1][:5], 1)
    history.play("3d")
    assert (history.moves, history.can_restore) == (["70", "3d"], False)
    with pytest.raises(IllegalMove):
        history.play("12")
    assert history.board == deal(1).play("70").play("3d")
