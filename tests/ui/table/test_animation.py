"""The animator runs on a clock that the tests turn, so nothing here is timed."""

import pytest

from helpers import CARD
from reference import WINS
from towers.rules.game import Game
from towers.ui.table.animation import Animator, arrangement_of
from towers.ui.table.layout import Layout

LAYOUT = Layout(1200, 700, 108)


def boards(moves):
    game = Game(1)
    for move in moves:
        game.play(move)
    return game.boards


def run(animator):
    """Returns the time at which it came to rest, and the boards that it headed for."""
    now, seen = 0, []
    while animator.moving:
        animator.advance(now := now + 0.008)
        seen += [animator.board] * (seen[-1:] != [animator.board])
    assert (animator.at, animator.airborne) == (LAYOUT.positions(animator.board), [])
    return now, seen


def test_forty_cards_go_up_one_by_one_within_three_seconds():
    line = boards(WINS[1])[-41:]
    animator = Animator(LAYOUT, line[0])
    animator.follow(line[1:], 0)
    seconds, seen = run(animator)
    assert (seconds <= 3, seen) == (True, line[1:])


@pytest.mark.parametrize("moves", [WINS[1], ["1a", *["ad", "da"] * 2500]])
def test_any_replay_takes_four_seconds_at_most(moves):
    line = boards(moves)
    animator = Animator(LAYOUT, line[0])
    animator.deal(line, 0)
    seconds, seen = run(animator)
    assert (seconds <= 4, seen[0], seen[-1]) == (True, line[0], line[-1])


def test_a_card_is_placed_by_the_clock_however_few_frames_there_are():
    line = boards(["3a"])
    smooth, jerky = Animator(LAYOUT, line[0]), Animator(LAYOUT, line[0])
    for animator, times in ((smooth, range(11)), (jerky, (0, 10))):
        animator.follow(line[1:], 0)
        for time in times:
            animator.advance(time / 100)
    assert smooth.at == jerky.at != LAYOUT.positions(line[1])
    assert smooth.card_under(*LAYOUT.card_at(smooth.at[CARD["8D"]]).centre) == CARD["8D"]


def test_the_celebration_ends_by_itself():
    line = boards(WINS[1])
    animator = Animator(LAYOUT, line[-2])
    animator.follow(line[-1:], 0)
    animator.celebrate(0)
    assert 3 < run(animator)[0] < 10


def test_a_card_shows_whole_as_soon_as_the_one_on_it_takes_off():
    line = boards(["3a"])
    animator = Animator(LAYOUT, line[0])
    before = arrangement_of(animator)
    assert (before.showing[CARD["3S"]], before.lifted) == (round(LAYOUT.fan(5)), None)
    animator.follow(line[1:], 0)
    for now in (0, 0.05):
        animator.advance(now)
    scene = arrangement_of(animator)
    assert scene.showing[CARD["3S"]] is None
    assert scene.lifted == LAYOUT.card_at(animator.at[CARD["8D"]])
    assert sum(ground is not None for ground in scene.grounds) == 12


def test_a_card_that_is_buried_in_its_suit_stack_is_not_drawn():
    scene = arrangement_of(Animator(LAYOUT, boards(WINS[1])[-1]))
    assert scene.showing == {CARD["K" + suit]: None for suit in "CDHS"}
