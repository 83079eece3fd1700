"""The modes, what each allows and whom its advice helps, and the summary of a win."""

import re
import sys
from io import StringIO
from types import SimpleNamespace

import pytest

from helpers import TALL, figures, ledger, results, score, start, state
from reference import LOST, WINS
from towers import deal, shortest, solve
from towers.cli import main
from towers.errors import TowersError
from towers.play import commands
from towers.play.modes import Action, Bar, Mode
from towers.play.remark import MoveKind
from towers.rules.history import History, count_moves


def review(session, past=None):
    session.ask("review_past" if past else "review", past)
    return session.mode


def test_a_review_opens_on_the_losing_move_and_costs_nothing(lost, tmp_path):
    lost.run("take_back")
    before = state(lost.game)
    assert review(lost).history.played == 11
    advice = lost.remark
    assert (advice.kind, advice.move) == (MoveKind.LOSING, "92")
    visited = []
    for direction in [-1] * 12 + [1] * 14:
        lost.ask("next" if direction > 0 else "back")
        visited.append(lost.history.played)
        assert lost.remark.move in (*LOST[visited[-1] : visited[-1] + 1], None)
    assert sorted(set(visited)) == [0, 1, 2, 3, 7, 8, 9, 10, 11, 12, 13, 14]
    assert lost.remark.stuck is not None
    lost.table.reset()
    lost.run("close")
    lost.write()
    assert state(lost.game) == state(start(tmp_path).game) == before
    assert (lost.game.coached, score(tmp_path), lost.remark) == (True, (0, 0), None)


def test_carrying_on_from_a_review_changes_the_game_and_the_lost_line_stays_for_the_next(lost):
    review(lost)
    lost.run("move", "2", "1")
    assert lost.game.moves == LOST
    lost.run("keep")
    assert (lost.bar, lost.game.moves) == (None, [*LOST[:11], "21"])
    review(lost)
    lost.run("next_line")
    lost.settle()
    assert (lost.history.moves, lost.history.played, lost.remark.move) == (LOST, 11, "92")
    lost.play(["73"])
    lost.run("keep")
    assert lost.game.moves == [*LOST[:11], "73"]


def test_looking_at_a_past_game_changes_no_score_until_the_player_carries_on(lost, tmp_path):
    lost.deal(2)
    lost.play(["1a"])
    before, past = state(lost.game), ledger(tmp_path).games[0]
    assert review(lost, past).history.played == 11
    assert (state(lost.game), lost.game.coached, score(tmp_path)) == (before, False, (0, 1))
    lost.play(solve(lost.board))
    lost.run("keep")
    assert (state(lost.game), score(tmp_path)) == (before, (0, 1))
    lost.say_yes()
    assert (score(tmp_path), figures(lost).won_alone) == ((1, 0), 0)
    assert [result[:2] for result in results(tmp_path)] == [(1, "won"), (2, "unfinished")]


def test_a_review_takes_in_the_restore_list(lost):
    lost.table.reset()
    assert (review(lost).history.played, lost.remark.move) == (11, "92")


def practise(session):
    session.ask("practise")
    return session.mode if session.title.startswith("Practice") else None


def test_the_summary_of_a_win_and_trying_for_par(tmp_path):
    session, moves = start(tmp_path, 1), count_moves(WINS[1])
    session.play(WINS[1])
    win = session.win
    assert (win.moves, win.par, "Par is" in win.against_par) == (moves, None, False)
    session.settle()
    assert (win.par, win.kind.value, win.best, win.records) == (23, "hard", moves, [])
    assert re.match(rf"Towers - Deal 1. Won in {moves} moves and \S+ Par is 23", win.result)
    review(session)
    assert session.win is None
    session.run("close")
    session.run("try_for_par")
    assert (session.board, session.win) == (deal(1), None)
    session.play(shortest(deal(1)))
    session.settle()
    assert session.win.against_par == "That is par: no win is shorter."
    records = [f"A new best on this deal: you had {moves}.", "Your fewest moves in any win."]
    assert (session.win.records, score(tmp_path)) == (records, (1, 0))
    session.deal(2)
    session.play(WINS[2])
    session.settle()
    assert "2 wins in a row" in session.win.records[-1]
    assert ledger(tmp_path).par == {1: 23, 2: 9}


def test_a_typed_board_has_a_par_and_no_record(tmp_path):
    session = start(tmp_path)
    session.run("paste", TALL)
    session.play(shortest(session.board))
    session.settle()
    win = session.win
    assert (win.par, win.best, win.records) == (win.moves, None, [])


def test_a_review_says_when_the_deal_was_lost_from_the_start_and_what_the_coach_chose(tmp_path):
    session = start(tmp_path, 21)
    session.play(["1a"])
    session.run("take_back")
    review(session)
    assert "lost from the start" in session.remark.text
    session.deal(1)
    session.table.offer_win(WINS[1])
    assert len(review(session).bar.timeline) == count_moves(WINS[1]) + 1
    assert session.remark.text == "The Coach chose this move."


def test_a_hint_counts_for_the_win_of_an_earlier_save(tmp_path):
    session = start(tmp_path, 1)
    session.save(3)
    session.ask("hint")
    session.load(3)
    session.play(WINS[1])
    assert session.win.result.endswith("Played with the Coach.")
    assert ledger(tmp_path).games[-1].coached


@pytest.mark.parametrize("helped_by", ["practice", "review", "command line", None])
def test_advice_on_a_past_game_counts_when_that_game_is_won(lost, tmp_path, helped_by):
    lost.deal(2)
    if helped_by == "practice":
        practise(lost)
        lost.ask("hint")
        lost.run("close")
    elif helped_by == "review":
        review(lost, ledger(tmp_path).games[0])
        lost.run("close")
    elif helped_by == "command line":
        assert main(["review", "game:1", "--data-dir", str(tmp_path)]) == 0
    assert not lost.game.coached
    lost.run("previous")
    lost.run("reset")
    lost.play(WINS[1])
    assert (score(tmp_path), figures(lost).won_alone) == ((1, 0), 0 if helped_by else 1)
    assert lost.win.coached == bool(helped_by)


@pytest.mark.parametrize("hidden_by", ["practise", "review_past"])
def test_no_command_touches_a_hidden_game(lost, tmp_path, hidden_by):
    lost.deal(2)
    lost.play(["1a"])
    before, past = state(lost.game), ledger(tmp_path).games[0]
    lost.ask(hidden_by, *([past] if hidden_by == "review_past" else []))
    saved = lost.slot(1).saved_game()
    attempts = [("deal", 5), ("today",), ("paste", "7"), ("new",), ("previous",), ("load", saved)]
    for command, *arguments in [*attempts, ("carry_on", past), ("play_again", past)]:
        assert not lost.can(command)
        with pytest.raises(TowersError, match="Go back to your game"):
            lost.run(command, *arguments)
    lost.ask("close")
    assert (state(lost.game), score(tmp_path), lost.can("deal")) == (before, (0, 1), True)


def test_a_mode_returns_to_the_one_before_and_replaces_its_own_kind(lost, tmp_path):
    lost.deal(2)
    task = practise(lost)
    for _ in range(2):
        review(lost, ledger(tmp_path).games[0])
    lost.run("close")
    assert lost.mode is task
    lost.run("close")
    assert lost.history is lost.game


def test_a_new_mode_is_one_module_and_one_row(tmp_path, monkeypatch, capsys):
    class Sandbox(Mode):
        title = "Sandbox"

        def __init__(self, table):
            self.history, self._table = History(table.board), table

        @property
        def bar(self):
            return Bar("Try anything", [Action("close", self._table.leave, words=("done",))])

    module = SimpleNamespace(start=lambda table: table.enter(Sandbox(table)))
    monkeypatch.setitem(sys.modules, "towers.play.modes.sandbox", module)
    row = commands.Command(commands.start_mode("sandbox"), words=("sandbox",))
    monkeypatch.setitem(commands.COMMANDS, "sandbox", row)
    monkeypatch.setattr(sys, "stdin", StringIO("sandbox\n3a\nnew\ndone\n70\n"))
    assert main(["text", "--deal", "1", "--data-dir", str(tmp_path)]) == 0
    assert re.search("to depot a.*That cannot be done here", capsys.readouterr().out, re.DOTALL)
    assert start(tmp_path).game.moves == ["70"]
