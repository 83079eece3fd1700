"""A review finds the losing move, and judges each move of the player's."""

from collections import Counter
from random import Random

import pytest

from coach_claims import check_game
from lost_games import REVIEWS, boards_of, games_in
from plain_search import plain_verdict
from reference import WINS
from towers.play.coach.losses import explain_loss
from towers.play.coach.review import (
    MoveKind,
    review_game,
    review_lines,
)
from towers.rules.board import DEPOTS, STACK
from towers.rules.deals import deal
from towers.rules.history import History, Line, Mover
from towers.solver import Cancelled, is_winnable
from towers.solver.mistakes import find_losing_move

LOST_AT_12 = REVIEWS[0]["moves"].split()


def review(number, moves, mover=Mover.PLAYER, abandoned=(), **options):
    movers = [Mover.AUTOMATIC if move[1] == STACK else mover for move in moves]
    history = History(deal(number))
    history.follow(Line(tuple(moves), tuple(movers)))
    history.abandoned = abandoned
    return review_game(history, **options)


def line(moves):
    return Line(tuple(moves), (Mover.PLAYER,) * len(moves))


def test_the_losing_move_is_found():
    for game in REVIEWS:
        moves, index = game["moves"].split(), game["losing_move"] - 1
        assert find_losing_move(deal(game["deal"]), moves) == index
    assert find_losing_move(deal(1), LOST_AT_12[:12]) == 11
    assert find_losing_move(deal(1), LOST_AT_12[:11]) is None
    assert find_losing_move(deal(1), []) is None
    assert find_losing_move(deal(21), ["1a"]) is None


def test_each_of_the_players_moves_is_a_moment():
    result, boards = review(1, LOST_AT_12), boards_of(deal(1), LOST_AT_12)
    assert [moment.index for moment in result.moments] == [0, 1, 2, 3, 7, 8, 9, 10, 11, 12, 13]
    assert [moment.number for moment in result.moments] == list(range(1, 12))
    assert result.summary.startswith("Move 9 of 11 lost the game")
    *before, losing, lost, last = result.moments
    assert {moment.kind for moment in before} == {MoveKind.WINNABLE}
    assert (losing.kind, losing.move) == (MoveKind.LOSING, "92")
    assert losing.better in result.instead
    for moment in lost, last:
        assert moment.kind is MoveKind.LOST
        assert moment.remark.text.endswith("The game was lost already.")
    assert not plain_verdict(boards[12])


def test_a_find_is_a_move_that_wins_where_most_lose():
    moves = ["08", "78", "3a", "3d", "3h", "3h", "bh", "73", "10"]
    boards, moments = boards_of(deal(1), moves), review(1, moves).moments
    assert {moment.kind for moment in moments} == {MoveKind.WINNABLE, MoveKind.FOUND}
    for moment in moments:
        position = boards[moment.index]
        choices = {
            (move[0], move[1] in DEPOTS): is_winnable(position.play(move))
            for move in position.moves()
            if move[0] not in DEPOTS or move[1] not in DEPOTS
        }
        losing = [*choices.values()].count(False)
        assert (moment.kind is MoveKind.FOUND) == (losing > len(choices) / 2)
        assert f"{losing} of the {len(choices)} moves" in moment.remark.text


def test_games_without_a_losing_move():
    lost = review(21, ["1a"])
    assert (lost.winnable, lost.losing_move, lost.instead) == (False, None, ())
    assert (lost.why, lost.stuck) == (explain_loss(deal(21)).text, explain_loss(deal(21)).stuck)
    assert [moment.kind for moment in lost.moments] == [MoveKind.LOST]
    assert review_lines(lost)[-1].endswith("No line does better.")

    fresh = review(1, [])
    assert (fresh.winnable, fresh.losing, fresh.why, fresh.stuck) == (True, None, None, None)
    assert review(1, LOST_AT_12[:7]).summary == "After 4 moves, this game can still be won."
    won = review(1, WINS[1], Mover.COACH)
    assert won.summary == f"This game was won in {len(WINS[1]) - 52} moves."
    assert won.moments == ()


def test_lines_that_were_taken_back_give_each_losing_move_once():
    harmless, first_move = line(LOST_AT_12[:11]), line(["9a", "9d"])
    lines = [line(LOST_AT_12), harmless, line(LOST_AT_12[:12]), first_move]
    lost = review(1, [], abandoned=lines).taken_back
    assert [(entry.line, entry.moment.move) for entry in lost] == [
        (lines[0], "92"),
        (first_move, first_move.moves[find_losing_move(deal(1), first_move.moves)]),
    ]
    assert [entry.line for entry in review(1, LOST_AT_12, abandoned=lines).taken_back] == [
        first_move
    ]


@pytest.mark.thorough
def test_all_that_the_coach_says_of_played_games_is_true():
    checked = Counter()
    for game in Random(20).sample(games_in("played-games.jsonl"), 6):
        checked += check_game(deal(game["deal"]), game["moves"].split())
    assert len(checked) > 40


def test_a_review_can_be_cancelled():
    with pytest.raises(Cancelled):
        review(1, LOST_AT_12, cancelled=lambda: True)
