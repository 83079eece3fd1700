"""A refused move gets the rule that refuses it."""

import re
from random import Random

import pytest

from helpers import CARD, board
from made_up_boards import made_up_board
from towers.play.refusals import explain_refusal
from towers.rules.board import TARGETS
from towers.rules.cards import DECK
from towers.rules.shortcuts import carry, click, run_from

FULL = board(
    "2D 7S", "9H 8H 7H 6H", "TH", "3C KD", "", "5C 4C", depots="9D KS 2C 4S", stacks=(0, 0, 1, 0)
)


@pytest.mark.parametrize(
    ("card", "target", "text"),
    [
        ("7S", "3", "The 7♠ goes only on the 8♠."),
        ("7S", "5", "An empty spot takes only a King."),
        ("7S", "a", "A depot holds only one card."),
        ("7S", "1", "The 7♠ is there already."),
        ("TH", "h", "A suit stack is built in order, and the 2♥ comes next."),
        ("KD", "1", "The K♦ goes only on an empty spot."),
        ("9H", "3", "This run needs 3 empty depots."),
        ("9H", None, "This run needs 3 empty depots."),
        ("5C", None, "This run needs 2 empty depots."),
        ("2D", "h", "Only a top card moves, and the 7♠ covers the 2♦."),
        ("AH", "a", "The A♥ is on its suit stack, and cards never leave it."),
        ("7S", None, "No depot is empty, and the 7♠ goes only on the 8♠ in a spot."),
    ],
)
def test_each_rule(card, target, text):
    assert explain_refusal(FULL, CARD[card], target).text == text


def test_a_run_that_could_be_carried_is_covered_for_single_moves():
    remark = explain_refusal(board("9H 8H 7H", "TH"), CARD["9H"], "2")
    assert remark.text == "Only a top card moves, and 2 cards cover the 9♥."
    assert remark.cards == (CARD["9H"], CARD["8H"], CARD["7H"])


@pytest.mark.thorough
def test_a_run_needs_just_as_many_depots_as_it_is_said_to():
    random, checked = Random(1), 0
    for _ in range(100):
        position = made_up_board(random, 40)
        for card in DECK:
            for target in [*TARGETS[:12], None] if len(run_from(position, card)) > 1 else []:
                if carry(position, card, target) if target else click(position, card):
                    continue
                text = explain_refusal(position, card, target).text
                if found := re.match(r"This run needs (\d+) empty depot", text):
                    needed = int(found[1])
                    assert position.depots.count(None) < needed
                    roomy = position._replace(depots=(None,) * 4)
                    moves = carry(roomy, card, target) if target else click(roomy, card)
                    used = sum(move[1] in "abcd" for move in moves)
                    assert used == (needed if needed <= 4 else 0)
                    checked += 1
    assert checked > 50
