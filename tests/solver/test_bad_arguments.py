"""A question that makes no sense is refused with a message."""

import pytest

from towers.errors import TowersError
from towers.rules.board import Board
from towers.rules.deals import deal
from towers.solver import is_winnable, judge_game, judge_moves, short_line, shortest, solve

WITH_A_LIMIT = [solve, is_winnable, shortest, short_line]
ALL = [*WITH_A_LIMIT, judge_moves]


@pytest.mark.parametrize("ask", ALL)
@pytest.mark.parametrize("board", [Board(((),) * 10, (None,) * 4), 1, None, str(deal(1))])
def test_only_a_whole_deck_is_taken(ask, board):
    with pytest.raises(TowersError, match="board"):
        ask(board)


@pytest.mark.parametrize("ask", WITH_A_LIMIT)
@pytest.mark.parametrize("depots", [-1, 5, 2.5, "4", None, True])
def test_a_limit_that_the_table_does_not_have_is_refused(ask, depots):
    with pytest.raises(ValueError, match="0 to 4") as refusal:
        ask(deal(1), depots)
    assert isinstance(refusal.value, TowersError)


@pytest.mark.parametrize("ask", ALL)
def test_cancelled_has_to_be_a_function(ask):
    with pytest.raises(TowersError, match="function"):
        ask(deal(1), cancelled=True)


@pytest.mark.parametrize("boards", [None, deal(1), [deal(1), "3a"]])
def test_a_game_has_to_be_a_list_of_boards(boards):
    with pytest.raises(TowersError, match="board"):
        judge_game(boards)
