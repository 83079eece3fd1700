"""Lessons, puzzles, practice and the weak point, through the Session's door."""

import random
from io import StringIO

import pytest

from helpers import ledger, score, start, stored
from reference import LOST, WINS
from towers import is_winnable, solve
from towers.cli import main
from towers.errors import TowersError
from towers.play.coach.losses import mistake_name, mistake_rule
from towers.play.learn import practice, puzzles, weak_point
from towers.solver.goals import goal_for
from towers.solver.mistakes import Mistake, kind_of_mistake
from towers.storage import teaching
from towers.storage.records import Profile

LESSONS = teaching.read_lessons()
NO_WAY_DOWN = ["70", "1a", "2d"]
"""Another way to lose deal 1, beside LOST."""


def play(session, moves):
    for move in moves:
        session.play([move])
        session.settle()


def reach_the_goal(session):
    task = session.mode.task
    play(session, goal_for(task.start, task.trap.move).line)
    assert session.mode.is_solved


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_each_lesson_has_a_sentence_at_every_step_and_is_solved_by_them(tmp_path, number):
    session, lesson = start(tmp_path, 1), LESSONS[number - 1]
    first = session.ask("lesson", number)
    task = session.mode.task
    assert task.goal is None or task.goal in first.cards
    for step in lesson.steps:
        for move in step.moves.split():
            assert session.remark.text.startswith(step.say.partition("{")[0])
            assert bool(session.remark.move) == step.marked
            assert not session.mode.is_solved
            play(session, [move])
    while task.goal is None and not session.board.won:
        session.ask("hint")
    assert (session.mode.is_solved, is_winnable(session.board)) == (True, True)
    assert [listed.number for listed in start(tmp_path).lessons if listed.done] == [number]
    session.run("close")
    assert (session.game.moves, session.game.coached, score(tmp_path)) == ([], False, (0, 0))


@pytest.mark.parametrize("kind", Mistake)
def test_each_kind_has_a_lesson_whose_trap_can_be_tried_and_is_named(tmp_path, kind):
    themes = [lesson.theme for lesson in LESSONS]
    assert list(filter(None, themes)) == [each.value for each in Mistake]
    session = start(tmp_path, 1)
    session.ask("lesson", themes.index(kind.value) + 1)
    task = session.mode.task
    assert task.title.endswith(mistake_name(kind))
    assert not is_winnable(task.start.play(task.trap.move))
    assert kind_of_mistake(task.start, task.trap.move) is kind
    play(session, [task.trap.move])
    assert mistake_rule(kind) in session.remark.text
    assert session.ask("why").move == task.trap.move
    session.run("close")
    session.settle()
    session.ask("again")
    assert session.board == task.start
    lesson = LESSONS[themes.index(kind.value)]
    play(session, " ".join(step.moves for step in lesson.steps).split())
    assert "The trap was" in session.remark.text and mistake_rule(kind) in session.remark.text


def test_a_lesson_marks_its_move_whichever_depot_the_player_took(tmp_path):
    session = start(tmp_path, 1)
    session.ask("lesson", 5)
    play(session, ["3d"])
    assert session.remark.move == "3c"
    play(session, ["3c", "35"])
    assert session.remark.move == "c5"


def test_a_refused_move_leaves_the_lessons_sentence_and_mark(tmp_path):
    session = start(tmp_path, 1)
    step = session.ask("lesson", 3)
    refusal = session.ask("move", "3", "1")
    assert (refusal.text, refusal.move) == (f"An empty spot takes only a King. {step.text}", "3a")


def test_the_offer_of_lessons_is_for_the_very_first_start_and_goes_with_the_first_move(tmp_path):
    session = start(tmp_path)
    assert [action.id for action in session.bar.actions] == ["lesson"]
    session.settle()
    assert start(tmp_path).bar is None
    session.play([next(session.board.moves())])
    assert session.bar is None


@pytest.mark.parametrize("way", ["alone", "trap", "hint", "explore"])
def test_only_a_puzzle_that_is_solved_alone_at_the_first_try_adds_a_point(tmp_path, way):
    session = start(tmp_path, 1)
    goal = session.ask("puzzle", Mistake.RUN_TOO_LONG)
    task = session.mode.task
    assert (goal.cards, task.trap.kind) == ((task.goal,), Mistake.RUN_TOO_LONG)
    if way == "trap":
        play(session, [task.trap.move])
        session.ask("again")
    elif way != "alone":
        session.ask(way)
    if way == "explore":
        session.ask("close")
    reach_the_goal(session)
    learning = stored(tmp_path)["learning"]
    expected = (1, 0) if way == "alone" else (0, 1)
    assert (learning["points"]["run_too_long"], len(learning["missed"])) == expected
    assert learning["tried"] == 1


def test_levels_rise_and_fall_and_a_missed_puzzle_comes_back_later():
    every, profile, theme = teaching.read_puzzles(), Profile(), Mistake.NO_WAY_DOWN
    seen = []
    for solved in [True] * 7 + [False] + [True] * 6:
        seen.append(puzzles.choose_puzzle(every, profile.learning, theme))
        puzzles.record_try(profile, seen[-1], solved)
    assert [puzzle.level for puzzle in seen[:10]] == [1, 1, 1, 2, 2, 2, 3, 3, 2, 3]
    assert [index for index, puzzle in enumerate(seen) if seen.count(puzzle) > 1] == [7, 13]
    assert puzzles.choose_puzzle(every, profile.learning, None).theme != theme.value


def test_two_copies_add_to_each_others_progress(tmp_path):
    sessions = start(tmp_path, 1), start(tmp_path, 1)
    for session, number in zip(sessions, (2, 3), strict=True):
        session.ask("lesson", number)
        play(session, " ".join(step.moves for step in LESSONS[number - 1].steps).split())
    assert stored(tmp_path)["learning"]["lessons"] == ["building", "depots"]


@pytest.mark.parametrize(
    ("name", "command", "damage"),
    [
        ("LESSONS", "lesson", lambda text: text[:500]),
        ("LESSONS", "lesson", lambda text: "{}"),
        ("LESSONS", "lesson", lambda text: text.replace("{AH}", "{AX}")),
        ("LESSONS", "lesson", lambda text: text.replace("{AH}", "{AH")),
        ("LESSONS", "lesson", lambda text: text.replace('"3h"', '"1h"')),
        ("PUZZLES", "puzzle", lambda text: text[:500]),
        ("PUZZLES", "puzzle", lambda text: ""),
        ("PUZZLES", "puzzle", lambda text: text.replace('"trap": "', '"trap": "x')),
        ("PUZZLES", "puzzle", lambda text: text.replace('"moves": "', '"moves": "hh ')),
        ("PUZZLES", "puzzle", lambda text: text.replace('"level": ', '"level": 9')),
    ],
)
def test_a_damaged_file_gets_a_message_and_the_game_goes_on(
    tmp_path, monkeypatch, name, command, damage
):
    real = getattr(teaching, name)
    (tmp_path / real.name).write_text(damage(real.read_text()))
    monkeypatch.setattr(teaching, name, tmp_path / real.name)
    session = start(tmp_path, 1)
    with pytest.raises(TowersError, match=f"{real.name} is damaged: "):
        session.run(command)
    session.play(WINS[1])
    assert score(tmp_path) == (1, 0)


def test_a_damaged_puzzle_is_named_by_its_line(tmp_path, monkeypatch):
    (tmp_path / "puzzles.jsonl").write_text(teaching.PUZZLES.read_text() + "{")
    monkeypatch.setattr(teaching, "PUZZLES", tmp_path / "puzzles.jsonl")
    with pytest.raises(TowersError, match="at line 1001,"):
        teaching.read_puzzles()


def lose(session, moves):
    session.deal(1)
    session.play(moves)
    session.deal(2)


def test_practice_states_its_goal_names_the_mistake_and_leaves_the_game_alone(tmp_path):
    session = start(tmp_path, 21)
    session.play(["1a"])
    session.deal(1)
    session.ask("practise")
    assert "nothing to practise" in session.notices[0]
    session.play(LOST)
    session.table.reset()
    session.play(WINS[1])  # The mistake is now in a line that was taken back.
    session.deal(2)
    before = score(tmp_path)
    goal = session.ask("practise")
    task = session.mode.task
    assert (task.trap.move, goal.cards) == ("92", (task.goal,))
    reach_the_goal(session)
    assert mistake_rule(task.trap.kind) in session.remark.text
    session.play(solve(session.board))
    session.ask("close")
    assert (session.game.number, score(tmp_path), session.win) == (2, before, None)
    assert list(ledger(tmp_path).practised.values()) == [[True]]


def test_practice_offers_unsolved_and_near_goals_first(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "random", random.Random(1))
    session = start(tmp_path, 1)
    for moves in (LOST, NO_WAY_DOWN):
        lose(session, moves)

    def offered():
        tasks = (practice.choose_mistake(session.folder, session.board) for _ in range(6))
        return {task.start: goal_for(task.start, task.trap.move).line for task in tasks}

    monkeypatch.setattr(practice, "NEAR", 99)
    lengths = {board: practice.count_moves(line) for board, line in offered().items()}
    near, far = sorted(lengths, key=lengths.get)
    monkeypatch.setattr(practice, "NEAR", lengths[near])
    assert list(offered()) == [near]
    session.ask("practise")
    reach_the_goal(session)
    session.ask("close")
    assert list(offered()) == [far]


def test_the_weak_point_needs_some_games_and_judges_each_once(tmp_path, monkeypatch):
    judged, real = [], weak_point.losing_moves
    monkeypatch.setattr(
        weak_point, "losing_moves", lambda game, stop: judged.append(game.id) or real(game, stop)
    )
    session = start(tmp_path, 1)
    for moves in [LOST] * 3 + [NO_WAY_DOWN]:
        lose(session, moves)
    session.ask("judge_games")
    assert (session.progress.weak_point.kind, "Too few" in session.progress.weak_point_text) == (
        None,
        True,
    )
    for moves in (LOST, WINS[1], WINS[1], WINS[1][:3]):
        lose(session, moves)
    session = start(tmp_path)
    for _ in range(2):
        session.ask("judge_games")
    found = session.progress.weak_point
    assert (found.kind, sorted(found.counts.values())) == (Mistake.RUN_TOO_LONG, [1, 4])
    assert mistake_rule(found.kind) in found.text
    assert "getting rarer. You made it in 1 of your last 4 games, and in 3 of" in found.text
    assert len(judged) == len(set(judged)) == 8
    assert session.progress.next_step([])[1:] == ("puzzle", found.kind)


def test_the_weak_point_counts_only_the_latest_games_with_a_mistake(tmp_path, monkeypatch):
    monkeypatch.setattr(weak_point, "GAMES_WITH_A_MISTAKE", 2)
    session = start(tmp_path, 1)
    for moves in (NO_WAY_DOWN, LOST, WINS[1], LOST):
        lose(session, moves)
    session.ask("judge_games")
    assert session.progress.weak_point.counts == {Mistake.RUN_TOO_LONG: 2}


def test_learn_works_in_the_terminal(tmp_path, monkeypatch, capsys):
    typed = "lesson 11\nlesson 2\n34\n35\nnext\ndone\nlessons\npuzzle 2\ndone\nprogress\npractise\n"
    monkeypatch.setattr("sys.stdin", StringIO(typed))
    assert main(["text", "--data-dir", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    for sentence in (
        "There is no lesson 11",
        "Spot 3, top card first: 10 of hearts",
        "To make that move, type 34.",
        "Lesson 3: Depots. Your score",
        "Lesson 2: Building down (done)",
        "Puzzle, level 1",
        "Too few games",
        "Next: lesson 1, The goal",
        "nothing to practise",
    ):
        assert sentence in said
