"""What `towers review` prints."""

import json

import pytest

import coach_claims
from helpers import CARD
from lost_games import REVIEWS, boards_of
from reference_games import LOST_GAMES, WON_GAMES
from towers.cli.review import print_review
from towers.play.remark import Face
from towers.rules.cards import DECK, card_name
from towers.rules.deals import deal
from towers.rules.history import count_moves


def history_of(game):
    return coach_claims.history_of(deal(game["deal"]), game["moves"].split())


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


@pytest.mark.thorough
@pytest.mark.parametrize("game", LOST_GAMES[::5], ids=lambda game: str(game["deal"]))
def test_the_kind_of_mistake_and_the_lines_match_the_reference(game, capsys):
    history = history_of(game)
    review = as_json(history, capsys)
    assert (review["losing_move"], review["mistake"]) == (game["losing_move"], game["mistake"])
    before, after = history.boards[game["losing_move"] - 1 :][:2]
    assert boards_of(before, review["better_line"])[-1].won
    assert review["better_line"][0] in review["instead"]
    end = boards_of(after, review["best_try"])[-1]
    if fewest := game["fewest_on"].get(review["stuck"]):
        assert len(coach_claims.lying_on(end, CARD[review["stuck"]])) == fewest
    else:
        assert sum(end.stacks) == game["most_up"]
    assert {moment["cost"] for moment in review["moments"]} == {None}


def test_with_no_one_card_stuck_the_best_try_is_still_given(capsys):
    history = history_of({"deal": 23, "moves": "7a 73 7h 1h 7d b7 6b c6 46 43"})
    review = as_json(history, capsys)
    assert (review["losing_move"], review["stuck"], review["mistake"]) == (10, None, "run_too_long")
    assert sum(boards_of(history.board, review["best_try"])[-1].stacks) == 35


def test_a_lost_start_has_a_best_try_and_no_mistake(capsys):
    review = as_json(history_of({"deal": 21, "moves": ""}), capsys)
    assert (review["winnable"], review["mistake"], review["better_line"]) == (False, None, [])
    assert None not in boards_of(deal(21), review["best_try"])[-1].depots


@pytest.mark.thorough
def test_a_win_over_par_tells_where_its_moves_went(capsys):
    game = WON_GAMES[-2]
    review = as_json(history_of(game), capsys)
    assert [moment["cost"] for moment in review["moments"]] == game["costs"]
    assert (review["mistake"], review["better_line"], review["best_try"]) == (None, [], [])
    over = count_moves(game["moves"].split()) - game["par"]
    assert f"The win is {over} moves over par. Move 11 cost 3 moves." in review["summary"]
    for moment in review["moments"]:
        assert (f"That cost {moment['cost']} move" in moment["remark"]) == (moment["cost"] > 0)
    last_sentences = {moment["remark"].split(". ")[-1] for moment in review["moments"]}
    assert len(last_sentences) > len(review["moments"]) / 2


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
    assert "\nRun too long: " in text
    print_review(history_of({"deal": 8484469329, "moves": "5h 5h 92"}), as_json=False)
    assert "\n     6a 6d  Park 2 cards from spot 6." in capsys.readouterr().out
    history.go_to(0)
    print_review(history, as_json=False)
    assert "taken back:\n  9. 92  Putting the 6 of spades" in capsys.readouterr().out
