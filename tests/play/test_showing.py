"""Told lines, Explore, and the review in two steps, through the Session's door."""

import threading

import pytest

from helpers import CARD, ledger, results, score, start, state, stored
from reference import LOST, WINS
from towers import deal, is_winnable, shortest, solve
from towers.play.coach import advisor
from towers.play.modes import explore
from towers.play.remark import MoveKind
from towers.rules.history import count_moves


def to_the_end(session):
    """Step through a line. Each sentence marks a legal move, and Back undoes just one plan."""
    while session.can("next"):
        before, remark = session.board, session.remark
        assert remark.text and before.allows(remark.move)
        session.run("next")
        after = session.board
        if after == session.game.board and after.won:  # A won game shows no bar.
            break
        session.run("back")
        assert (session.board, session.remark) == (before, remark)
        session.run("next")
        assert session.board == after != before
    return session.remark


def test_the_losing_move_comes_in_two_steps_each_with_its_line(lost):
    before = state(lost.game)
    mistake = lost.ask("review")
    assert (mistake.move, mistake.kind) == ("92", MoveKind.LOSING)
    review, position = lost.mode, lost.board
    assert lost.ask("why").move == "92"
    assert to_the_end(lost).stuck is not None
    assert not is_winnable(lost.board)
    assert (lost.ask("close"), lost.mode, lost.board) == (mistake, review, position)
    better = lost.ask("better")
    assert (better.kind, is_winnable(position.play(better.move))) == (MoveKind.HINT, True)
    to_the_end(lost)
    assert (lost.board.won, lost.win) == (True, None)
    lost.run("close")
    lost.run("close")
    assert (state(lost.game), lost.profile.won) == (before, 0)


@pytest.mark.parametrize(
    ("number", "moves"), [(23, "7a 73 7h 1h 7d b7 6b c6 46 43"), (2979, "8h 43")]
)
def test_a_game_in_which_no_one_card_is_stuck_is_explained(tmp_path, number, moves):
    session = start(tmp_path, number)
    session.play(moves.split())
    assert session.ask("hint").stuck is None
    assert session.ask("why").text
    to_the_end(session)
    session.run("close")
    assert session.ask("review").kind is MoveKind.LOSING
    assert session.notices == []


def test_explore_judges_every_move_and_changes_nothing(lost, tmp_path):
    lost.table.go_to(11)
    before = state(lost.game)
    lost.ask("explore")
    board = lost.board
    moves = [move for move in board.moves() if not set(move) <= set("abcd")]
    assert lost.move_verdicts == {move: is_winnable(board.play(move)) for move in moves}
    assert lost.bar.caption == f"Explore: can be won in {count_moves(shortest(board))} moves"
    lost.ask("move", "9", "2")
    assert (lost.bar.caption, set(lost.move_verdicts.values())) == ("Explore: lost", {False})
    lost.run("take_back")
    lost.play(solve(board))
    lost.ask("close")
    assert (state(lost.game), score(tmp_path), lost.move_verdicts) == (before, (0, 0), {})
    assert lost.game.coached


@pytest.mark.parametrize(("played", "card"), [(11, "AS"), (11, "KD"), (0, "2H")])
def test_a_click_on_a_covered_or_parked_card_shows_how_it_gets_free(lost, played, card):
    lost.table.go_to(played)
    lost.ask("explore")
    exploring, board, card = lost.mode, lost.board, CARD[card]
    lost.ask("carry", card)
    to_the_end(lost)
    place = lost.board.place_of(card)
    assert place == "h" or lost.board.top(place) == card
    assert card not in board.depots or card not in lost.board.depots
    assert is_winnable(lost.board)
    lost.ask("close")
    assert (lost.mode, lost.board) == (exploring, board)


def test_a_move_in_a_review_opens_explore_and_only_carry_on_changes_the_game(lost):
    before = state(lost.game)
    lost.ask("review")
    lost.ask("move", "2", "1")
    assert (lost.bar.caption[:7], state(lost.game)) == ("Explore", before)
    lost.ask("keep")
    assert (lost.bar, lost.questions, lost.game.moves) == (None, [], [*LOST[:11], "21"])
    assert [line.moves for line in lost.game.abandoned] == [tuple(LOST)]


def test_a_past_game_comes_back_only_after_a_question(lost, tmp_path):
    lost.deal(2)
    lost.play(["1a"])
    lost.write()
    before, record = state(lost.game), results(tmp_path)
    lost.ask("review_past", ledger(tmp_path).games[0])
    lost.play(solve(lost.board))
    lost.ask("keep")
    assert (state(lost.game), score(tmp_path), results(tmp_path)) == (before, (0, 1), record)
    lost.say_yes()
    assert (score(tmp_path), lost.win.coached, stored(tmp_path)["previous"]["deal"]) == (
        (1, 0),
        True,
        2,
    )


def test_carry_on_is_not_offered_in_a_task(lost):
    lost.deal(2)
    lost.ask("practise")
    lost.ask("explore")
    assert (lost.can("close"), lost.can("keep"), lost.can("new")) == (True, False, False)


def test_the_review_of_a_win_shows_where_the_moves_went(tmp_path):
    session = start(tmp_path, 1)
    session.play(WINS[1])
    session.ask("review")
    costs = {stop.played: stop.cost for stop in session.bar.timeline}
    assert sum(costs.values()) == count_moves(WINS[1]) - 23 > 0
    session.ask("dearest")
    assert costs[session.history.played] > 0
    board, played = session.board, session.history.count
    session.ask("why")
    to_the_end(session)
    assert (session.board.won, session.history.count - played) == (
        True,
        count_moves(shortest(board)),
    )


@pytest.mark.parametrize("how", ["demonstration", "shown"])
def test_a_shown_win_and_a_demonstration_are_told(tmp_path, how):
    session = start(tmp_path, 1)
    if how == "shown":
        session.play(WINS[1][:3])
        session.ask("show_win")
        session.say_yes()
        session = start(tmp_path)
    else:
        session.load(1)
        session.run("reset")
    to_the_end(session)
    assert (session.game.board.won, session.win, session.profile.won) == (True, None, 0)


def test_try_for_par_says_when_par_goes_out_of_reach(tmp_path):
    session = start(tmp_path, 1)
    session.play(WINS[1])
    session.settle()
    session.ask("try_for_par")
    session.play(shortest(deal(1))[:1])
    session.settle()
    assert session.remark is None
    parked = "abcd"[next(i for i, card in enumerate(session.board.depots) if card is not None)]
    empty = "abcd"[session.board.depots.index(None)]
    assert "out of reach" in session.ask("move", parked, empty).text


def test_the_summary_returns_with_the_won_position_and_says_who_helped(tmp_path):
    session = start(tmp_path, 1)
    session.play(WINS[1])
    session.ask("dismiss_win")
    assert session.win is None
    session.run("take_back")
    session.ask("restore")
    for again in (session, start(tmp_path)):
        assert "Played without the Coach." in again.win.details
    assert score(tmp_path) == (1, 0)


def test_a_dead_end_is_told_without_the_solver_and_offers_the_review(tmp_path):
    session = start(tmp_path, 2026122900, automatic=True)
    for move in ["c6", "59", "5a", "5c", "38", "35", "36", "2d", "36"]:
        assert session.remark is None
        session.play([move])
    assert ("dead end" in session.remark.text, session.jobs.busy) == (True, False)
    assert ([action.id for action in session.bar.actions], session.game.coached) == (
        ["review"],
        False,
    )
    session = start(tmp_path / "other", 1079)
    session.play(["8a", "8d", "80", "28", "2h"])
    assert (session.remark, session.bar) == (None, None)


@pytest.mark.parametrize(
    ("moves", "command", "slow", "answered"),
    [
        ([], "hint", (advisor, "shortest"), lambda session: session.remark.move),
        ([], "explore", (explore, "shortest"), lambda session: session.move_verdicts),
        (LOST, "hint", (advisor, "explain_loss"), lambda session: session.questions),
        (LOST, "go_back", (advisor, "explain_losing_move"), lambda s: s.remark.move == "92"),
    ],
)
def test_no_first_answer_waits_for_par_or_a_reason(
    tmp_path, monkeypatch, moves, command, slow, answered
):
    reached, released, real = threading.Event(), threading.Event(), getattr(*slow)

    def held_up(*arguments, **options):
        reached.set()
        assert released.wait(60)
        return real(*arguments, **options)

    monkeypatch.setattr(*slow, held_up)
    session = start(tmp_path, 1)
    session.play(moves)
    session.run(command)
    while not reached.wait(0.001):
        assert session.jobs.busy
        session.tick()
    assert answered(session)
    released.set()
    session.settle()
