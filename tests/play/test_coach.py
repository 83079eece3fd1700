import gc
import json
import random
import threading
import time
from functools import partial

import pytest

from helpers import score, settle, start
from reference import DATA, UNWINNABLE, WINS
from towers import solver
from towers.play.background import Background
from towers.play.coach import Advice, Coach
from towers.play.dealer import Dealer, first_of
from towers.rules.deals import deal
from towers.solver import is_winnable


class Desk:
    def __init__(self, folder, number=1, automatic=False):
        self.controller = start(folder, number, automatic)
        self.background = Background()
        self.coach = Coach(self.controller, self.background)
        self.dealer = Dealer(self.controller, self.background)

    def ask(self, *questions):
        for question in questions:
            question()
        settle(self.background)
        return self.coach.advice


def lose(controller, rng):
    """Play at random to a few moves past the losing one. Returns how many moves came before it."""
    while True:
        controller.reset_game()
        while is_winnable(controller.board):
            controller.play([rng.choice(list(controller.board.moves()))])
        before = controller.game.played - 1
        for _ in range(4):
            controller.play(list(controller.board.moves())[:1])
        if controller.game.played > before + 2:
            return before


@pytest.mark.parametrize("first", range(1, 200, 50))
def test_hints_alone_win_and_never_circle(tmp_path, first):
    desk = Desk(tmp_path)
    for number in set(range(first, first + 50)) - UNWINNABLE:
        desk.controller.options["automatic_moves"] = number % 2 == 0
        desk.controller.new_game(number)
        seen = set()
        while not desk.controller.board.won:
            assert desk.controller.board not in seen
            seen.add(desk.controller.board)
            desk.ask(desk.coach.hint, desk.coach.hint)


@pytest.mark.parametrize("first", range(1, 200, 50))
def test_hints_win_with_harmless_moves_between_them(tmp_path, first):
    desk, rng = Desk(tmp_path), random.Random(first)
    controller = desk.controller
    for number in set(range(first, first + 50)) - UNWINNABLE:
        controller.options["automatic_moves"] = number % 2 == 0
        controller.new_game(number)
        while not controller.board.won:
            assert controller.game.played < 400, number
            if rng.random() < 0.15:
                move = rng.choice(list(controller.board.moves()))
                controller.play([move] if is_winnable(controller.board.play(move)) else [])
            desk.ask(desk.coach.hint, desk.coach.hint)


def test_a_hint_marks_first_and_plays_second(tmp_path):
    desk = Desk(tmp_path)
    advice = desk.ask(desk.coach.hint)
    assert (advice.kind, desk.controller.game.moves) == ("hint", [])
    assert desk.ask(desk.coach.hint) is None
    assert (desk.controller.game.moves, desk.controller.game.coached) == ([advice.move], True)


def test_hints_asked_faster_than_the_solver_are_all_answered(tmp_path):
    desk = Desk(tmp_path)
    assert desk.ask(*[desk.coach.hint] * 7).kind == "hint"
    assert desk.controller.game.played == 3


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5])
def test_going_back_stops_exactly_before_the_losing_move(tmp_path, number):
    desk = Desk(tmp_path, number)
    before, game = lose(desk.controller, random.Random(number)), desk.controller.game
    moves = list(game.moves)
    assert desk.ask(desk.coach.hint) == desk.ask(desk.coach.show_win) == Advice("lost")
    assert desk.ask(desk.coach.go_back) == Advice("losing move", moves[before])
    assert (game.played, game.moves) == (before, moves)
    assert desk.ask(desk.coach.go_back) == Advice("still winnable")


def test_a_deal_that_was_never_winnable_is_left_alone(tmp_path):
    desk = Desk(tmp_path, 21)
    desk.controller.play(["1a"])
    assert desk.ask(desk.coach.hint) == desk.ask(desk.coach.go_back) == Advice("never winnable")
    assert desk.controller.game.played == 1


def test_show_me_the_win_fills_the_restore_list(tmp_path):
    desk = Desk(tmp_path)
    desk.controller.play(WINS[1][:3])
    assert desk.ask(desk.coach.show_win) == Advice("win ready")
    assert desk.controller.game.played == 3
    desk.controller.go_to(999)
    assert desk.controller.board.won
    desk.controller.new_game()
    assert score(tmp_path) == (0, 0)


def test_the_verdict_is_only_ever_that_of_the_table(tmp_path):
    desk, rng = Desk(tmp_path), random.Random(1)
    controller = desk.controller
    lose(controller, rng)
    truth = [is_winnable(board) for board in controller.game.boards]
    controller.options["verdict"] = True
    for step in range(150):
        controller.go_to(rng.randrange(len(truth)))
        time.sleep(rng.random() / 500)
        desk.background.poll()
        assert desk.coach.verdict in (None, truth[controller.game.played])
        if step % 10 == 0:
            desk.ask()
            assert desk.coach.verdict is truth[controller.game.played]
    desk.ask()


def test_an_answer_for_a_position_that_has_left_is_dropped(tmp_path):
    desk = Desk(tmp_path)
    assert desk.ask(desk.coach.hint, desk.coach.show_win, desk.controller.new_game) is None
    assert desk.controller.game.counts


def test_the_solver_runs_only_when_needed_and_only_on_a_worker(tmp_path, monkeypatch):
    threads = []

    def spy(real, *arguments, **options):
        threads.append(threading.current_thread())
        return real(*arguments, **options)

    for name in ("solve", "is_winnable"):
        monkeypatch.setattr(solver, name, partial(spy, getattr(solver, name)))
    desk = Desk(tmp_path)
    desk.controller.play(WINS[1][:5])
    desk.ask(desk.coach.watch, desk.dealer.prepare, desk.dealer.new_game)
    assert threads == []
    desk.ask(desk.dealer.deal_today)
    desk.ask(desk.coach.hint)
    assert len(threads) >= 2
    assert all(thread.daemon and thread is not threading.main_thread() for thread in threads)
    assert gc.isenabled()


def test_an_error_in_a_job_reaches_the_windows_thread():
    background = Background()
    background.submit("job", lambda cancelled: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        settle(background)
    settle(background)


@pytest.mark.parametrize(("kind", "depots"), [("easy", "2"), ("medium", "3"), ("hard", "4")])
def test_kinds_of_deal_agree_with_the_reference(kind, depots):
    expected = json.loads((DATA / "depots-needed.json").read_text())[depots]
    numbers = iter(range(1, 101))
    assert [first_of(kind, numbers) for _ in expected] == expected


@pytest.mark.parametrize(("kind", "depots"), [("easy", 2), ("medium", 3), ("hard", 4)])
def test_new_games_of_a_kind_agree_with_the_solver(tmp_path, kind, depots):
    desk = Desk(tmp_path)
    desk.controller.options["new_games"] = kind
    desk.ask(desk.dealer.new_game)
    first = desk.controller.game.number
    desk.dealer.new_game()  # The next one was found ahead, and comes at once.
    assert len({1, first, desk.controller.game.number}) == 3
    for number in (first, desk.controller.game.number):
        assert min(k for k in (2, 3, 4) if solver.solve(deal(number), k)) == depots
    desk.ask()


def test_todays_deal_is_the_first_winnable_one(tmp_path, monkeypatch):
    day = next(day for day in range(20270101, 20270129) if not is_winnable(deal(day * 100)))
    real, today = time.strftime, time.strptime(str(day), "%Y%m%d")
    monkeypatch.setattr(time, "strftime", lambda form, when=today: real(form, when))
    desk = Desk(tmp_path)
    desk.ask(desk.dealer.deal_today)
    verdicts = [is_winnable(deal(n)) for n in range(day * 100, desk.controller.game.number + 1)]
    assert verdicts[-1]
    assert not any(verdicts[:-1])
