import random
from functools import partial

import pytest

from helpers import CARD, all_cards, slot, start
from reference import WINS
from towers.errors import TowersError
from towers.play import tabletop
from towers.play.events import Motion, TableChanged
from towers.rules.cards import rank_of, suit_of
from towers.rules.deals import deal
from towers.rules.history import Mover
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
    session = start(tmp_path, seed + 1)

    def move():
        session.play(rng.choices(moves, k=1) if (moves := list(session.board.moves())) else [])

    def load():
        if saved := slot(session, rng.randint(1, 3)).saved:
            session.table.load(saved.game)

    commands = {
        move: 60,
        partial(session.table.step, -1): 15,
        partial(session.table.step, 1): 10,
        session.table.reset: 2,
        lambda: session.deal(rng.randint(1, 999)): 2,
        lambda: session.can("previous") and session.run("previous"): 1,
        lambda: session.run("set_options", automatic_moves=rng.random() < 0.5): 2,
        lambda: session.save(3): 1,
        load: 1,
    }
    for command in rng.choices(list(commands), list(commands.values()), k=250):
        command()
        game = session.game
        assert all_cards(game.board) == list(range(52))
        assert game.boards[0] == deal(game.number)
        if game.can_take_back:
            assert_one_legal_step(game.boards[game.played - 1], game.board)
            state = game.board, list(game.moves), game.played
            session.run("take_back")
            assert game.board.play(game.moves[game.played]) == state[0]
            session.run("restore")
            assert (game.board, game.moves, game.played) == state
    session.write()
    resumed = start(tmp_path).game
    assert (resumed.boards, resumed.played) == (session.game.boards, session.game.played)


def test_automatic_moves_follow_a_deal_a_move_and_the_switch(tmp_path):
    session = start(tmp_path, 2, automatic=True)
    assert session.game.moves == ["2h", "9h"]
    session.deal(1)
    session.play(WINS[1][:4])
    assert session.game.moves[4:] == ["3h", "3h", "bh"]
    session.run("set_options", automatic_moves=False)
    session.deal(2)
    assert session.game.moves == []
    session.run("set_options", automatic_moves=True)
    assert session.game.moves == ["2h", "9h"]


def test_automatic_moves_never_follow_take_back_restore_reset_or_a_restart(tmp_path):
    session = start(tmp_path, 2, automatic=True)
    for command, played in (
        (partial(session.run, "take_back"), 1),
        (session.table.reset, 0),
        (partial(session.run, "restore"), 1),
    ):
        command()
        assert session.game.played == played
        assert automatic_move(session.board)
    session.write()
    assert start(tmp_path, automatic=True).game.played == 1


def test_automatic_moves_keep_a_restore_list_that_has_them_in_another_order(tmp_path):
    session = start(tmp_path, 2)
    session.play(WINS[2][:8])
    session.table.reset()
    session.run("set_options", automatic_moves=True)
    assert (session.game.moves, session.game.played) == (WINS[2][:8], 2)


def test_reset_keeps_every_move_for_restore(tmp_path):
    session = start(tmp_path, 1)
    session.play(WINS[1][:9])
    session.table.reset()
    assert (session.board, session.game.moves) == (deal(1), WINS[1][:9])


def test_the_motivator_is_due_once_after_a_win_and_never_when_registered(tmp_path):
    session = start(tmp_path / "a", 1)
    assert not session.can("use_motivator")
    session.play(WINS[1])
    assert session.can("use_motivator")
    session.run("use_motivator")
    assert not start(tmp_path / "a").can("use_motivator")
    session = start(tmp_path / "b", 1)
    session.run("register", "Ada")
    session.play(WINS[1])
    assert not session.can("use_motivator")


def test_each_move_knows_who_made_it_also_after_a_restart(tmp_path):
    session = start(tmp_path, 1, automatic=True)
    session.play(WINS[1][:4])
    for _ in range(2):
        session.run("hint")
        session.settle()
    movers = [Mover.PLAYER] * 4 + [Mover.AUTOMATIC] * 3 + [Mover.COACH]
    assert session.game.movers[:8] == start(tmp_path).game.movers[:8] == movers


def test_a_turn_is_taken_back_with_its_automatic_moves(tmp_path):
    session = start(tmp_path, 1, automatic=True)
    session.play(WINS[1][:4])
    session.run("take_back_turn")
    assert (session.game.played, len(session.game.moves), session.game.take_backs) == (3, 7, 1)
    session.deal(2)
    session.run("take_back_turn")
    assert session.game.played == 2


def test_one_event_carries_a_move_and_the_automatic_ones(tmp_path):
    session, heard = start(tmp_path, 1, automatic=True), []
    session.play(WINS[1][:3])
    session.events.on(TableChanged, heard.append)
    session.run("move", "3", "5")
    assert heard == [TableChanged(Motion.MOVE, session.game.boards[4:8], 3)]


def test_a_refused_move_says_the_rule_and_is_no_use_of_the_coach(tmp_path):
    session = start(tmp_path, 1)
    session.run("carry", CARD["8D"], "1")
    assert "9♦" in session.remark.text
    assert (session.game.moves, session.game.coached) == ([], False)
    session.run("move", "7")
    assert (session.game.moves, session.remark) == (["70"], None)


def test_the_clock_runs_only_while_the_game_is_in_use(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(tabletop.time, "monotonic", lambda: now[0])
    session = start(tmp_path, 1)
    for seconds, then in [
        (5, lambda: session.play(["70"])),
        (7, lambda: session.run("set_in_use", False)),
        (100, lambda: session.run("set_in_use", True)),
        (10**6, lambda: session.play(WINS[1][1:])),
        (100, session.store),
    ]:
        now[0] += seconds
        then()
    assert start(tmp_path).table.seconds == session.table.seconds == 12 + tabletop.LONGEST_PAUSE


def test_a_game_stops_at_its_limit_of_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(tabletop, "MOST_MOVES", 3)
    session = start(tmp_path, 1)
    session.play(["1a", "ad", "da"])
    with pytest.raises(TowersError, match="ends at 3 moves"):
        session.play(["ad"])
    assert session.game.played == 3


def test_nothing_is_due_once_all_is_written(tmp_path):
    session = start(tmp_path, 1)
    session.play(["70"])
    assert 0 <= session.next_tick() <= 0.5
    session.write()
    assert session.next_tick() is None
