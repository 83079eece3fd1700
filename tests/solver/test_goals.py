"""A task's goal is the first card of a short win that the trap strands."""

import pytest

from lost_games import boards_of, endgame_mistakes
from plain_reach import every_board, is_up
from towers.errors import BadArgument, Cancelled
from towers.rules.cards import DECK
from towers.rules.deals import deal
from towers.solver import short_line
from towers.solver.goals import goal_for


def test_the_goal_is_the_first_stranded_card_by_a_search_card_by_card():
    for before, trap in endgame_mistakes(25):
        card, line = goal_for(before, trap)
        lost = every_board(before.play(trap), most=20_000)
        stranded = {each for each in DECK if not any(is_up(board, each) for board in lost)}
        *_, last_but_one, last = boards_of(before, line)
        assert line == short_line(before)[: len(line)]
        assert card in stranded and is_up(last, card)
        assert not any(is_up(last_but_one, each) for each in stranded)


def test_a_move_that_loses_nothing_is_refused():
    with pytest.raises(BadArgument, match="not a move that loses"):
        goal_for(deal(1), short_line(deal(1))[0])
    lost = (mistake := endgame_mistakes(25)[0])[0].play(mistake[1])
    with pytest.raises(BadArgument, match="not a move that loses"):
        goal_for(lost, next(lost.moves()))


def test_it_can_be_cancelled():
    with pytest.raises(Cancelled):
        goal_for(*endgame_mistakes(25)[0], cancelled=lambda: True)
