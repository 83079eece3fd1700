"""A told line is legal, and each of its plans does what its sentence says."""

import pytest

from coach_claims import check_questions, check_told
from helpers import CARD, board
from lost_games import boards_of, endgame_mistakes, games_in
from reference import LOST, WINS
from towers.play.coach.lines import tell_about, tell_best_try, tell_why_move_loses, tell_win
from towers.rules.deals import deal

WINNABLE = board("2H 9H 8H 7H 6H 5H", "KH QH JH TH", "3H 4H", stacks=(13, 13, 1, 13))
TRAPPED = WINNABLE.play("31")


def story(told):
    check_told(told)
    return [*((" ".join(plan.moves), plan.remark.text) for plan in told.plans), told.ending.text]


def test_a_run_moves_in_one_plan_with_the_cards_that_then_go_up():
    line = ["1a", "1b", "1c", "1d", "12", "d2", "c2", "b2", "a2", "1h"]
    rest = ["3a", "3h", "ah", *["2h"] * 9]
    assert story(tell_win(WINNABLE, line + rest)) == [
        (" ".join(line), "Move the run from the 9♥ onto the 10♥. That frees the 2♥."),
        (" ".join(rest), "Park the 4♥. That frees the 3♥."),
        "The game is won.",
    ]


@pytest.mark.parametrize("number", sorted(WINS)[:3])
def test_a_win_is_told_whole(number):
    told = tell_win(deal(number), WINS[number])
    assert told.moves == WINS[number]
    check_told(told)


def test_the_best_try_ends_where_the_lack_is_plain():
    assert story(tell_best_try(TRAPPED)) == [
        ("1a 1b 1c 1d", "Park 4 cards from spot 1. That leaves 2 cards on the 2♥."),
        "The depots are full, and 2 cards still lie on the 2♥. No line does better.",
    ]


def test_a_plan_counts_what_is_left_once_its_cards_have_gone_up():
    game = next(game for game in games_in("played-games.jsonl") if game["deal"] == 1137)
    before = boards_of(deal(1137), game["moves"].split()[:6])[-1]
    told = tell_why_move_loses(before, "8a")
    assert story(told)[1] == ("3b 3h", "Park the 8♦. That leaves 2 cards on the J♦.")


def test_the_line_of_a_losing_move_starts_with_it():
    told = tell_why_move_loses(WINNABLE, "31")
    assert (told.start, told.plans[0].moves) == (WINNABLE, ("31",))
    assert story(told)[1:] == story(tell_best_try(TRAPPED))


def test_a_card_that_can_be_uncovered_but_never_go_up_is_shown_waiting():
    game = next(game for game in games_in("played-games.jsonl") if game["deal"] == 1103)
    moves = game["moves"].split()[:22]
    ending = story(tell_best_try(boards_of(deal(1103), moves)[-1]))[-1]
    assert "lie on the 2♠. The 2♠ must go up before the 3♠. No line brings more" in ending


@pytest.mark.parametrize(
    ("position", "name", "ending"),
    [
        (WINNABLE, "2H", "The 2♥ is uncovered. The game can still be won."),
        (WINNABLE.play("1a"), "5H", "The 5♥ is out of the depots. The game can still be won."),
        (TRAPPED, "7H", "The 7♥ is uncovered. The game is lost all the same."),
        (
            TRAPPED,
            "9H",
            "The depots are full, and the 8♥ still lies on the 9♥. No line does better.",
        ),
    ],
)
def test_a_question_to_a_card(position, name, ending):
    assert story(tell_about(position, CARD[name]))[-1] == ending


@pytest.mark.thorough
def test_every_card_of_a_lost_board_can_be_asked_about():
    checked = check_questions(boards_of(deal(1), LOST)[-1])
    for before, move in endgame_mistakes(25)[:8]:
        checked += check_questions(before.play(move))
    assert checked["The C is still parked, and no line gets it out"]
    assert checked["The C is out of the depots"]
