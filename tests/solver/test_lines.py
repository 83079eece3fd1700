"""A line is fit to be followed and watched."""

import random
import statistics

import pytest

from following import follow
from made_up_boards import made_up_board
from towers.rules.board import Board
from towers.rules.deals import deal
from towers.solver import solve
from towers.solver.single_moves import Prelude, line_of, without_loops


def test_the_lines_of_deals_win_and_are_short():
    lines = {number: line for number in range(1, 121) if (line := solve(deal(number)))}
    for number, line in lines.items():
        follow(deal(number), line)
    assert statistics.median(map(len, lines.values())) <= 92


@pytest.mark.thorough
@pytest.mark.parametrize("depots", range(5))
def test_the_lines_of_made_up_boards_win_within_the_limit(depots):
    chance = random.Random(depots)
    boards = [made_up_board(chance, chance.randint(5, 45)) for _ in range(200)]
    won = [(board, line) for board in boards if (line := solve(board, depots))]
    for board, line in won:
        follow(board, line, depots)
    assert len(won) > 30


def test_a_won_board_has_an_empty_line():
    assert solve(Board(((),) * 10, (None,) * 4, (13,) * 4), 0) == []


def test_a_line_does_not_depend_on_earlier_searches():
    first = solve(deal(1))
    solve(deal(1), 3)
    solve(deal(2))
    assert solve(deal(1)) == first


def test_the_replay_cuts_out_loops_and_lets_no_wrong_line_pass():
    line = solve(deal(1))
    assert without_loops(deal(1), ["ba", "ad", "db", *line])[0] == line
    with pytest.raises(AssertionError):
        line_of(deal(1), Prelude((), deal(1)), [], 4, tries=1)
