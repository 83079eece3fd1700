"""A task of Practise my mistakes takes real progress, and every win makes it."""

import pytest

from helpers import board
from lost_games import REVIEWS, boards_of
from towers.play.coach.steps import Step
from towers.play.modes.practice import still_to_do
from towers.rules.deals import deal
from towers.solver import is_winnable, solve

# Putting the 4♥ on the 5♥ traps the 2♥. The spades have nothing to do with that.
TEMPTING = board("2H 9H 8H 7H 6H 5H", "KH QH JH TH", "3H 4H", "QS KS", stacks=(13, 13, 1, 11))


def after(start, line):
    return boards_of(start, line.split())[-1]


def test_progress_elsewhere_only_puts_the_decision_off():
    assert "would still lose" in still_to_do(TEMPTING, after(TEMPTING, "4a 4h ah"), "31").text
    dug = after(TEMPTING, "1a 1b 1c 1d 12 d2 c2 b2 a2 1h")
    assert still_to_do(TEMPTING, dug, "31") is None
    assert still_to_do(TEMPTING, dug.play("4a"), "31").text == "Now get back to 4 empty depots."


def test_a_card_that_was_free_to_go_up_is_no_progress():
    start = after(TEMPTING, "4a")
    assert "dig out a card" in still_to_do(start, after(start, "4h ah"), "31").text


@pytest.mark.parametrize("game", REVIEWS[:12], ids=lambda game: str(game["deal"]))
def test_waiting_never_does_it_and_a_win_does_before_its_end(game):
    moves, index = game["moves"].split(), game["losing_move"] - 1
    start, mistake = boards_of(deal(game["deal"]), moves)[index], moves[index]
    for move in start.moves():
        if not Step(start, move).commits:
            assert is_winnable(start.play(move))
            assert still_to_do(start, start.play(move), mistake)
    boards = boards_of(start, solve(start))
    assert any(not still_to_do(start, position, mistake) for position in boards[:-1])
    assert not still_to_do(start, boards[-1], mistake)
