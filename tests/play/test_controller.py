import random

import pytest

from helpers import all_cards, slot, start
from reference import WINS
from towers.rules.cards import rank_of, suit_of
from towers.rules.deals import deal
from towers.rules.shortcuts import automatic_move


def assert_one_legal_step(before, after):
    """The rules once more, told by what differs between two boards."""
    (card,) = [card for card in range(52) if before.place_of(card) != after.place_of(card)]
    assert before.top(before.place_of(card)) == card
    target = after.place_of(card)
    if target == "h":
        assert before.stacks[suit_of(card)] == rank_of(card) - 1
    elif target in "abcd":
        assert before.top(target) is None
    elif (under := before.top(target)) is None:
        assert rank_of(card) == 13
    else:
        assert (suit_of(under), rank_of(under)) == (suit_of(card), rank_of(card) + 1)


@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_commands_loses_a_card_or_breaks_a_rule(tmp_path, seed):
    rng = random.Random(seed)
    controller = start(tmp_path, seed + 1)

    def move():
        controller.play(
            rng.choices(moves, k=1) if (moves := list(controller.board.moves())) else []
        )

    def load():
        if saved := slot(controller, rng.randint(1, 3)).saved:
            controller.load(saved.game)

    commands = {
        move: 60,
        controller.take_back: 15,
        controller.restore: 10,
        controller.reset_game: 2,
        lambda: controller.new_game(rng.randint(1, 999)): 2,
        lambda: controller.has_previous() and controller.previous_game(): 1,
        lambda: controller.set_option("automatic_moves", rng.random() < 0.5): 2,
        lambda: controller.save(slot(controller, 3), ""): 1,
        load: 1,
    }
    for command in rng.choices(list(commands), list(commands.values()), k=250):
        command()
        game = controller.game
        assert all_cards(game.board) == list(range(52))
        assert game.boards[0] == deal(game.number)
        if game.can_take_back:
            assert_one_legal_step(game.boards[game.played - 1], game.board)
            state = game.board, list(game.moves), game.played
            controller.take_back()
            assert game.board.play(game.moves[game.played]) == state[0]
            controller.restore()
            assert (game.board, game.moves, game.played) == state
    controller.flush()
    resumed = start(tmp_path).game
    assert (resumed.boards, resumed.played) == (controller.game.boards, controller.game.played)


def test_automatic_moves_follow_a_deal_a_move_and_the_switch(tmp_path):
    controller = start(tmp_path, 2, automatic=True)
    assert controller.game.moves == ["2h", "9h"]
    controller.new_game(1)
    controller.play(WINS[1][:4])
    assert controller.game.moves[4:] == ["3h", "3h", "bh"]
    controller.set_option("automatic_moves", False)
    controller.new_game(2)
    assert controller.game.moves == []
    controller.set_option("automatic_moves", True)
    assert controller.game.moves == ["2h", "9h"]


def test_automatic_moves_never_follow_take_back_restore_reset_or_a_restart(tmp_path):
    controller = start(tmp_path, 2, automatic=True)
    for command, played in (("take_back", 1), ("reset_game", 0), ("restore", 1)):
        getattr(controller, command)()
        assert controller.game.played == played
        assert automatic_move(controller.board)
    controller.flush()
    assert start(tmp_path, automatic=True).game.played == 1


def test_automatic_moves_keep_a_restore_list_that_has_them_in_another_order(tmp_path):
    controller = start(tmp_path, 2)
    controller.play(WINS[2][:8])
    controller.reset_game()
    controller.set_option("automatic_moves", True)
    assert (controller.game.moves, controller.game.played) == (WINS[2][:8], 2)


def test_reset_keeps_every_move_for_restore(tmp_path):
    controller = start(tmp_path, 1)
    controller.play(WINS[1][:9])
    controller.reset_game()
    assert (controller.board, controller.game.moves) == (deal(1), WINS[1][:9])


def test_the_motivator_is_due_once_after_a_win_and_never_when_registered(tmp_path):
    controller = start(tmp_path / "a", 1)
    assert not controller.take_motivator()
    controller.play(WINS[1])
    assert controller.take_motivator()
    assert not start(tmp_path / "a").take_motivator()
    controller = start(tmp_path / "b", 1)
    controller.register("Ada")
    controller.play(WINS[1])
    assert not controller.take_motivator()
