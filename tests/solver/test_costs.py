"""The one search for all costs of a win gives what a search for each par would."""

from itertools import count, pairwise
from random import Random

import pytest

from lost_games import anyhow, boards_of, play
from made_up_boards import made_up_board
from reference_games import WON_GAMES, check_won_game, costs_of
from towers.rules.board import STACK
from towers.rules.deals import deal
from towers.rules.history import count_moves
from towers.solver import Cancelled, ParNotProven, par, shortest, solve
from towers.solver.costs import Costs


@pytest.mark.parametrize("game", Random(2).sample(WON_GAMES, 2), ids=lambda game: str(game["deal"]))
def test_a_sample_of_the_reference(game):
    check_won_game(game)


def test_careless_wins_against_par_asked_after_every_move():
    random, spent = Random(5), 0
    for _ in range(25):
        start = made_up_board(random, random.randint(12, 30))
        moves = play(start, anyhow, random, most=15)
        if (rest := solve(boards_of(start, moves)[-1])) is not None:
            moves += rest
            pars = [count_moves(shortest(board)) for board in boards_of(start, moves)]
            costs = costs_of(start, moves)
            for move, cost, (before, after) in zip(moves, costs, pairwise(pars), strict=True):
                assert cost == (0 if move[1] == STACK else 1 + after - before)
            spent += sum(costs)
    assert spent > 30


def test_work_that_is_cancelled_goes_on_to_the_same_costs():
    moves, calls = solve(deal(316)), count(1)
    costs = Costs(deal(316), moves)
    with pytest.raises(Cancelled):
        while costs.work(lambda: next(calls) == 40):
            pass
    assert None in costs.costs
    while costs.work():
        pass
    assert costs.costs == costs_of(deal(316), moves)


def test_the_memory_limit_leaves_the_costs_that_are_known(monkeypatch):
    moves = solve(deal(304))
    expected = costs_of(deal(304), moves)
    monkeypatch.setattr(par, "MOST_ENTRIES", 300)
    costs = Costs(deal(304), moves)
    with pytest.raises(ParNotProven):
        while costs.work():
            pass
    known = len(moves) - costs.costs[::-1].index(None)
    assert count_moves(moves[known:]) > 5
    assert costs.costs[known:] == expected[known:]
