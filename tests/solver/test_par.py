"""Par against the reference results, and against a breadth-first search card by card."""

import json
import random
import statistics

import pytest

from following import follow
from made_up_boards import made_up_board
from plain_search import TooBig, plain_par
from reference import DATA
from towers.errors import TowersError
from towers.rules.board_reader import read_board
from towers.rules.deals import deal
from towers.solver import ParNotProven, par, short_line, shortest, solve
from towers.solver.digs import DigFinder
from towers.solver.position import KINGS, fitting, has_empty_spot, run_of

PAR = {
    int(number): None if length == "-" else int(length)
    for number, length, *_ in map(
        str.split, (DATA / "par-1-200.txt").read_text(encoding="ascii").splitlines()
    )
}
POSITIONS = (DATA / "par-positions.jsonl").read_text(encoding="ascii").splitlines()


def length_of_shortest(board, depots=4):
    line = shortest(board, depots)
    if line is None:
        return None
    follow(board, line, depots)
    return len(line)


# Each of the first seven has a par that one of the verdict's shortcuts would miss.
@pytest.mark.parametrize("number", [1, 2, 3, 8, 16, 23, 84, 6, 7, 9, 12, 17, 21, 22, 26, 28])
def test_reference_deals(number):
    assert length_of_shortest(deal(number)) == PAR[number]


@pytest.mark.thorough
def test_reference_positions():
    for position in map(json.loads, POSITIONS[1::3]):
        assert length_of_shortest(read_board(position["board"])) == position["par"], position


@pytest.mark.thorough
@pytest.mark.parametrize("depots", range(5))
def test_a_breadth_first_search_agrees(depots):
    chance = random.Random(depots)
    won = 0
    for _ in range(120):
        board = made_up_board(chance, chance.randint(6, 22))
        try:
            expected = plain_par(board, depots, most=1000)
        except TooBig:
            continue
        assert length_of_shortest(board, depots) == expected, board
        won += expected is not None
    assert won >= 30


class SingleLifts(DigFinder):
    """Takes every step of the model for a dig, so nothing is put off and nothing is pruned."""

    def digs(self, position, any_win):
        heads, tops, held = position
        with_a_place = fitting(heads, tops) | (KINGS if has_empty_spot(tops) else 0)
        return [
            ((head,), held | run_of(heads, head) & ~(head & with_a_place), after)
            if head & heads
            else ((), held, after)
            for head, after in self.steps(position)
        ]


@pytest.mark.thorough
@pytest.mark.parametrize("depots", [2, 3, 4])
def test_digs_keep_the_par_of_boards_too_big_for_that(depots, monkeypatch):
    chance = random.Random(depots)
    boards = [made_up_board(chance, chance.randint(22, 32)) for _ in range(40)]
    by_digs = [length_of_shortest(board, depots) for board in boards]
    monkeypatch.setattr(par, "DigFinder", SingleLifts)
    assert [length_of_shortest(board, depots) for board in boards] == by_digs
    assert by_digs.count(None) <= 25


def test_past_the_memory_limit_par_is_not_guessed(monkeypatch):
    monkeypatch.setattr(par, "MOST_ENTRIES", 100)
    with pytest.raises(ParNotProven, match="not proven") as refusal:
        shortest(deal(1))
    assert isinstance(refusal.value, TowersError)
    assert shortest(deal(21)) is None


@pytest.mark.thorough
def test_the_quick_line_is_near_par():
    over = []
    for number in range(6, 21):
        line = short_line(deal(number))
        follow(deal(number), line)
        over.append(len(line) - PAR[number])
    assert min(over) >= 0
    assert statistics.median(over) <= 3
    assert short_line(deal(21)) is None


def test_past_its_memory_limit_the_quick_line_is_any_win(monkeypatch):
    monkeypatch.setattr(par, "MOST_ENTRIES_FOR_A_HINT", 10)
    assert short_line(deal(1)) == solve(deal(1))
