"""The stored puzzles, and the scripts that make and check them."""

from itertools import product
from random import Random

import pytest

from benchmarks.puzzles import board_of, fault_of, stored_puzzles
from make_puzzles import LEVELS, PUZZLES, Puzzle, make_puzzles
from towers.solver.mistakes import Mistake

pytestmark = pytest.mark.thorough

SOUND = Puzzle(100011, "4h c4 0a 2c 20 c0 9c 9h ah 51 4d 4a 45 4h 47", "AH", "34", "wrong_king", 1)


def test_a_small_file_holds_a_thousand_positions_and_every_theme_at_every_level():
    puzzles = stored_puzzles()
    assert len(set(map(board_of, puzzles))) == len(puzzles) >= 1000
    assert PUZZLES.stat().st_size < 400_000
    found = {(Mistake(puzzle.theme), puzzle.level) for puzzle in puzzles}
    assert found == set(product(Mistake, LEVELS))


def test_a_sample_is_sound():
    sample = Random(1).sample(stored_puzzles(), 20)
    assert {puzzle.deal: fault for puzzle in sample if (fault := fault_of(puzzle))} == {}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"trap": "3h"}, "illegal move"),
        ({"moves": "", "trap": "0a"}, "automatic move"),
        ({"deal": 21, "moves": "", "trap": "1a"}, "cannot be won"),
        ({"trap": "a4"}, "does not lose"),
        ({"theme": "no_way_down"}, "another theme"),
        ({"goal": "KH"}, "another goal"),
    ],
)
def test_the_check_finds_faults(change, fault):
    assert fault in fault_of(SOUND._replace(**change))


def test_the_seed_makes_the_stored_puzzles_again():
    assert make_puzzles(seed=1, total=3, fewest=0) == sorted(stored_puzzles())[:3]
