"""Best tries and the kinds of mistake agree with searches card by card."""

from random import Random

import pytest

from coach_claims import lying_on
from lost_games import boards_of, endgame_mistakes
from plain_reach import every_board
from reference_games import LOST_GAMES, check_lost_game
from towers.rules.deals import deal
from towers.solver import solve
from towers.solver.mistakes import Mistake, find_losing_move
from towers.solver.tries import best_try, line_to_free


@pytest.mark.parametrize("kind", Mistake)
def test_a_sample_of_each_kind_of_mistake_in_the_reference(kind):
    games = [game for game in LOST_GAMES if game["mistake"] == kind.value]
    assert games
    for game in Random(1).sample(games, min(2, len(games))):
        check_lost_game(game)


def test_no_move_loses_a_game_that_is_won_or_was_lost_from_the_start():
    assert find_losing_move(deal(1), solve(deal(1))) is None
    assert find_losing_move(deal(21), [next(deal(21).moves())]) is None


@pytest.mark.thorough
def test_no_line_does_better_in_lost_endgames():
    for before, move in endgame_mistakes(25)[:12]:
        lost = before.play(move)
        boards = every_board(lost, most=20_000)
        end = boards_of(lost, best_try(lost, None))[-1]
        assert sum(end.stacks) == max(sum(board.stacks) for board in boards)
        for card in (card for spot in lost.spots for card in spot[:-1]):
            if fewest := min(len(lying_on(board, card)) for board in boards):
                assert len(lying_on(boards_of(lost, best_try(lost, card))[-1], card)) == fewest
        for card in set(lost.depots) - {None}:
            line = line_to_free(lost, card)
            assert (line is None) == all(card in board.depots for board in boards)
            assert line is None or card not in boards_of(lost, line)[-1].depots
