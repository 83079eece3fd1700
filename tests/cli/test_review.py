"""What `towers review` prints."""

import json

import pytest

from lost_games import REVIEWS
from towers.cli.review import print_review
from towers.play.remark import Face
from towers.rules.board import STACK
from towers.rules.cards import DECK, card_name
from towers.rules.deals import deal
from towers.rules.history import History, Mover


def history_of(game):
    history = History(deal(game["deal"]))
    for move in game["moves"].split():
        history.play(move, Mover.AUTOMATIC if move[1] == STACK else Mover.PLAYER)
    return history


def as_json(history, capsys):
    print_review(history, as_json=True)
    return json.loads(capsys.readouterr().out)


@pytest.mark.thorough
@pytest.mark.parametrize("game", REVIEWS, ids=lambda game: str(game["deal"]))
def test_the_json_matches_the_reference(game, capsys):
    review = as_json(history_of(game), capsys)
    assert review["winnable"] is True
    assert review["losing_move"] == game["losing_move"]
    assert review["instead"] == game["instead"]
    assert review["stuck"] in game["never_home"]
    assert next(str(Face(c)) for c in DECK if card_name(c) == review["stuck"]) in review["why"]
    losing = [moment for moment in review["moments"] if moment["kind"] == "losing"]
    assert [moment["at"] for moment in losing] == [game["losing_move"]]
    assert losing[0]["better"] in game["instead"]
    assert review["taken_back"] == []


def test_a_mistake_that_was_taken_back_is_listed_once(capsys):
    history = history_of(REVIEWS[0])
    why = as_json(history, capsys)["why"]
    history.go_to(11)
    in_the_restore_list = as_json(history, capsys)
    history.play("21")
    given_up = as_json(history, capsys)
    for review in in_the_restore_list, given_up:
        assert (review["losing_move"], review["why"], review["stuck"]) == (None, None, None)
        assert [(lost["losing_move"], lost["why"]) for lost in review["taken_back"]] == [(12, why)]


def test_the_text_is_plain_and_counts_as_players_do(capsys):
    history = history_of(REVIEWS[0])
    print_review(history, as_json=False)
    text = capsys.readouterr().out
    assert text.isascii()
    assert text.startswith("Move 9 of 11 lost the game.\n")
    assert "The game is lost: " in text
    history.go_to(0)
    print_review(history, as_json=False)
    assert "taken back:\n  9. 92  Putting the 6 of spades" in capsys.readouterr().out
