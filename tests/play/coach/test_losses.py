"""What the Coach says of a lost game and of a losing move is true of the board."""

import re
from collections import Counter

import pytest

from coach_claims import CLAIMS, Scene, check_losing_move, check_lost_board, check_remark
from helpers import CARD, board
from lost_games import boards_of, endgame_mistakes
from towers.errors import TowersError
from towers.play.coach.losses import explain_losing_move, explain_loss
from towers.rules.deals import deal

ALMOST_TRAPPED = board("2H 9H 8H 7H 6H 5H", "KH QH JH TH", "3H 4H", stacks=(13, 13, 1, 13))


def last_move(number, moves):
    """The last of the moves of a deal, with the board before it."""
    *earlier, move = moves.split()
    return boards_of(deal(number), earlier)[-1], move


def rare_mistakes():
    yield ALMOST_TRAPPED, "31"
    yield ALMOST_TRAPPED, "3a"  # The parked card fits on a spot.
    # The run has five cards, and lies over the card that it would move to.
    yield board("2H TH QH 9H 8H 7H 6H", "KH", "3H 4H 5H", "JH", stacks=(13, 13, 1, 13)), "31"
    before, wrong_king = last_move(7, "0h 78 7a 7d b7 c7 62 8b 86 b6 40 84 8b 8c 8h 2h 2h 2h bh 28")
    yield before, wrong_king
    yield before, "2b"  # The parked King fits on the empty spot.
    yield last_move(1189, "24 23 21 20 4a 42")  # The run covers nothing.
    yield last_move(24, "ch 0d 58 2a 3c")  # A King gets no spot.


def test_the_textbook_trap():
    mistake = explain_losing_move(ALMOST_TRAPPED, "31")
    assert mistake.remark.text == (
        "Putting the 4♥ on the 5♥ loses: the 5♥ still has to move, and that now takes one more"
        " depot. That run is too long ever to move off the 2♥."
    )
    assert mistake.loss.text == (
        "The game is lost: the 2♥ is trapped under a run of its own suit."
        " The run from the 9♥ needs 5 empty depots to move, and there are only four."
    )
    assert mistake.loss.stuck == CARD["2H"]
    assert set(mistake.loss.cards) == set(ALMOST_TRAPPED.play("31").spots[0])


def test_the_better_move_starts_the_dig_rather_than_play_a_card_that_can_go_up():
    before = board("2H 4H", "KH QH JH TH", "3H 9H 8H 7H 6H 5H", "KS", stacks=(13, 13, 1, 12))
    assert explain_losing_move(before, "13").instead.move == "3a"


def test_only_a_loss_is_explained():
    with pytest.raises(TowersError, match="not lost"):
        explain_loss(ALMOST_TRAPPED)
    with pytest.raises(TowersError, match="not the move that loses"):
        explain_losing_move(ALMOST_TRAPPED, "1a")
    with pytest.raises(TowersError, match="not the move that loses"):
        explain_losing_move(ALMOST_TRAPPED.play("31"), "1a")


@pytest.mark.parametrize(
    ("number", "moves"), [(23, "7a 73 7h 1h 7d b7 6b c6 46 43"), (2979, "8h 43")]
)
def test_a_board_can_be_lost_with_no_one_card_stuck(number, moves):
    loss = explain_loss(boards_of(deal(number), moves.split())[-1])
    assert loss.stuck is None
    assert loss.text.startswith("The game is lost, though no one card is to blame. The best try")


def test_a_lack_of_depots_that_the_table_does_not_show_is_left_to_the_best_try():
    lost = boards_of(deal(8484469329), ["5h", "5h", "92", "72"])[-1]
    assert lost.depots.count(None) == 2
    assert explain_loss(lost).text == (
        "The game is lost: the 2♣ can never be uncovered."
        " Even the best try runs out of depots with 3 cards still on the 2♣."
    )
    check_lost_board(lost)


def test_a_run_needs_the_same_depots_wherever_it_is_spoken_of():
    moves = [
        "9h",
        "0h",
        "75",
        "b5",
        "37",
        "2a",
        "2h",
        "42",
        "68",
        "6b",
        "6h",
        "4d",
        "4h",
        "4h",
        "9h",
    ]
    boards = boards_of(deal(8573908883), moves)
    said = [explain_losing_move(boards[9], "6b").loss, *map(explain_loss, boards[10:])]
    needs = re.findall(r"run from the 10♠ needs (\d)", " ".join(remark.text for remark in said))
    assert set(needs) == {"2"}


@pytest.mark.thorough
def test_each_kind_of_blame_against_a_search_card_by_card():
    checked = Counter()
    for before, move in [*endgame_mistakes(25)[:10], *rare_mistakes()]:
        checked += check_losing_move(before, move)
    assert {claim for claim in CLAIMS if " loses:" in claim or "that run" in claim} <= set(checked)


@pytest.mark.parametrize(
    "text",
    [
        "The game is lost: the 3♥ can never be uncovered.",
        "The run from the 9♥ needs 6 empty depots to move, and there are only four.",
        "The depots are full, and no parked card can ever come down.",
        "The 2♥ is in trouble.",
    ],
)
def test_the_checks_refuse_a_sentence_that_is_false_or_unknown(text):
    lost = ALMOST_TRAPPED.play("31")
    remark = explain_loss(lost)._replace(text=text, cards=tuple(CARD.values()), stuck=None)
    with pytest.raises(AssertionError, match=r"is false of|no check knows"):
        check_remark(remark, Scene(lost))
