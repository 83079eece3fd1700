"""A dead end is where every move that is left can be undone, and none goes to a suit stack."""

from collections import Counter
from contextlib import suppress
from functools import cache

from helpers import board
from lost_games import boards_of
from plain_search import TooBig
from reference_games import LOST_GAMES
from towers.rules.dead_end import is_dead_end
from towers.rules.deals import deal
from towers.rules.shortcuts import automatic_move
from towers.solver import is_winnable


def test_a_lone_king_that_can_only_hop_is_a_dead_end():
    position = deal(2026122900)
    for move in ("c6", "59", "5a", "5c", "38", "35", "36", "2d", "36"):
        assert not is_dead_end(position)
        position = position.play(move)
        while automatic := automatic_move(position):
            position = position.play(automatic)
    assert any(position.moves()) and is_dead_end(position)


def test_an_only_move_that_can_be_undone_but_leads_on_is_none():
    position = boards_of(deal(1079), ["8a", "8d", "80", "28", "2h"])[-1]
    (move,) = position.moves()
    assert position.play(move).play(move[::-1]) == position
    assert is_winnable(position) and not is_dead_end(position)


def test_a_won_game_is_none():
    assert not is_dead_end(board(stacks=(13, 13, 13, 13)))


@cache
def following(position):
    """The boards after one move, with the spots and the depots in a fixed order."""
    return {in_order(position.play(move)) for move in position.moves()}


def in_order(position):
    depots = tuple(sorted(position.depots, key=str))
    return position._replace(spots=tuple(sorted(position.spots)), depots=depots)


def reachable(start, most=25):
    boards = [start]
    for position in boards:
        boards += following(position) - set(boards)
        if len(boards) > most:
            raise TooBig
    return boards


def test_the_ends_of_lost_games_against_a_search_for_the_way_back():
    """At a dead end, each board that can follow leads back to it, by any number of moves."""
    seen = Counter()
    for game in LOST_GAMES:
        for position in map(in_order, boards_of(deal(game["deal"]), game["moves"].split())[-3:]):
            with suppress(TooBig):
                expected = all(position in reachable(later) for later in reachable(position))
                assert is_dead_end(position) == expected, position
                seen[expected, any(position.moves())] += 1
    assert min(seen[True, True], seen[True, False], seen[False, True]) >= 5, seen
