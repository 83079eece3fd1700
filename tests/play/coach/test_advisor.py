import random
import threading
import time
from functools import partial

import pytest

from helpers import lose, score, start
from reference import UNWINNABLE, WINS
from towers import is_winnable, shortest
from towers.play.coach import advisor as coach
from towers.play.jobs import compute
from towers.play.remark import MoveKind
from towers.rules.history import count_moves


def ask(session, *questions):
    for question in questions:
        question()
    while session.jobs.busy:
        time.sleep(0.0002)
        session.jobs.poll()
    return session.table.advice


@pytest.mark.thorough
@pytest.mark.parametrize("waits_for_par", [False, True])
def test_hints_alone_win_and_never_circle(tmp_path, waits_for_par):
    session = start(tmp_path)
    for number in set(range(1, 9)) - UNWINNABLE:
        session.options.automatic_moves = number % 2 == 0
        session.deal(number)
        seen = set()
        while not session.board.won:
            assert session.board not in seen
            seen.add(session.board)
            session.run("hint")
            session.run("hint")
            while session.jobs.busy if waits_for_par else session.jobs.owes_an_answer:
                time.sleep(0.0002)
                session.jobs.poll()
    session.close()


def test_hints_follow_a_shortest_line_from_the_second_on(tmp_path):
    session = start(tmp_path, 1, automatic=True)
    after_the_first = session.board.play(ask(session, partial(session.run, "hint")).move)
    while not session.board.won:
        ask(session, partial(session.run, "hint"))
    assert session.game.count == 1 + count_moves(shortest(after_the_first))


@pytest.mark.thorough
def test_hints_win_with_harmless_moves_between_them(tmp_path):
    session, rng = start(tmp_path), random.Random(1)
    for number in set(range(30, 35)) - UNWINNABLE:
        session.options.automatic_moves = number % 2 == 0
        session.deal(number)
        while not session.board.won:
            assert session.game.played < 400, number
            if rng.random() < 0.15:
                move = rng.choice(list(session.board.moves()))
                session.play([move] if is_winnable(session.board.play(move)) else [])
            ask(session, partial(session.run, "hint"), partial(session.run, "hint"))


def test_a_hint_marks_first_and_plays_second(tmp_path):
    session = start(tmp_path, 1)
    advice = ask(session, partial(session.run, "hint"))
    assert (advice.kind, session.game.moves) == (MoveKind.HINT, [])
    assert session.board.top(advice.move[0]) in advice.cards
    assert ask(session, partial(session.run, "hint")) is None
    assert (session.game.moves, session.game.coached) == ([advice.move], True)


def test_hints_asked_faster_than_the_solver_are_all_answered(tmp_path):
    session = start(tmp_path, 1)
    assert ask(session, *[partial(session.run, "hint")] * 7).kind is MoveKind.HINT
    assert session.game.played == 3


@pytest.mark.parametrize("number", [1, 2, 3])
def test_going_back_stops_exactly_before_the_losing_move(tmp_path, number):
    session = start(tmp_path, number)
    before, game = lose(session, random.Random(number)), session.game
    moves = list(game.moves)
    for question in (partial(session.run, "show_win"), partial(session.run, "hint")):
        advice = ask(session, question)
        assert (advice.move, advice.stuck in advice.cards) == (None, True)
    advice = ask(session, session.questions.pop().accept)
    assert (advice.kind, advice.move) == (MoveKind.LOSING, moves[before])
    assert advice.text.startswith(f"This is {count_moves(moves[before:])} move")
    assert (game.played, game.moves) == (before, moves)
    assert is_winnable(game.board.play(session.ask("better").move))
    session.run("close")
    assert ask(session, partial(session.run, "go_back")).text == "You can still win from here."


def test_a_deal_that_was_never_winnable_is_left_alone(tmp_path):
    session = start(tmp_path, 21)
    session.play(["1a"])
    for question in (partial(session.run, "hint"), partial(session.run, "go_back")):
        assert "lost from the start" in ask(session, question).text
    assert (session.game.played, session.questions) == (1, [])


def test_show_me_the_win_asks_and_then_fills_the_restore_list(tmp_path):
    session = start(tmp_path, 1)
    session.play(WINS[1][:3])
    ask(session, partial(session.run, "show_win"))
    assert (session.game.counts, session.game.can_restore) == (True, False)
    session.say_yes()
    assert (session.game.played, session.can("next")) == (3, True)
    session.table.go_to(999)
    assert (session.board.won, session.win) == (True, None)
    session.run("new")
    assert score(tmp_path) == (0, 0)


def test_the_verdict_and_its_reason_are_only_ever_those_of_the_table(tmp_path):
    session, rng = start(tmp_path, 1), random.Random(1)
    lose(session, rng)
    truth = [is_winnable(board) for board in session.game.boards]
    session.options.verdict = True
    for step in range(100):
        session.table.go_to(rng.randrange(len(truth)))
        winnable = truth[session.game.played]
        assert not (winnable and session.table.advice)
        time.sleep(rng.random() / 500)
        session.jobs.poll()
        assert session.verdict in (None, winnable)
        if step % 5 == 0:
            assert (ask(session) is None, session.verdict) == (winnable, winnable)
    ask(session)


def test_an_answer_for_a_position_that_has_left_is_dropped(tmp_path):
    session = start(tmp_path, 1)
    assert (
        ask(
            session,
            partial(session.run, "hint"),
            partial(session.run, "show_win"),
            partial(session.run, "new"),
        )
        is None
    )
    assert (session.game.counts, session.game.coached, session.questions) == (True, False, [])


def test_the_solver_runs_only_when_asked_and_only_on_a_worker(tmp_path, monkeypatch):
    threads = []

    def spy(*arguments, **options):
        threads.append(threading.current_thread())
        return is_winnable(*arguments, **options)

    monkeypatch.setattr(coach, "is_winnable", spy)
    session = start(tmp_path, 1)
    for command in (
        lambda: session.play(WINS[1][:5]),
        partial(session.run, "take_back"),
        lambda: session.deal(2),
    ):
        command()
        assert not session.jobs.busy
    ask(session, partial(session.run, "hint"))
    assert [(thread.daemon, thread is threading.main_thread()) for thread in threads] == [(1, 0)]


def test_an_error_in_a_job_reaches_the_sessions_thread(tmp_path):
    session = start(tmp_path, 1)
    session.jobs.start("test", compute(lambda cancelled: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        session.settle()
    session.jobs.start("test", compute(lambda cancelled: bytes(2**62)))
    session.settle()
    assert session.notices == ["There is not enough memory to work that out."]
