"""The offer on a first start, the Learn window, and the weak point in Statistics."""

from driver import button_in
from helpers import score
from reference import LOST
from towers.solver.mistakes import Mistake
from towers.storage import teaching
from towers.ui.table.mark_kinds import MarkKind


def test_a_newcomer_goes_from_the_offer_through_a_lesson_and_back(open_game, folder):
    game = open_game(automatic_moves=True)
    bar, dealt = game.window.mode_bar, game.game.line
    game.press_panel(bar, "Learn to play")
    for move in ("3h", "5h", "5h"):
        game.rest()
        assert game.marked(MarkKind.HINT) == [game.point(move[0])]
        game.drag(move)
    game.wait(lambda: "Next" in game.panel_buttons(bar))
    game.key("Escape")
    assert (bar.frame, game.game.line, score(folder)) == (None, dealt, (0, 0))
    game.menu("Learn…")
    assert "lesson 2" in game.dialog.next_step["text"]
    assert button_in(game.dialog, "1. The goal  ✓")
    game.key("Return")
    assert game.root.title() == "Towers - Lesson 2: Building down"
    game.assert_picture_is_the_game()


def test_the_weak_point_shows_in_statistics_and_is_one_click_from_its_puzzles(
    game, monkeypatch, tmp_path
):
    for _ in range(5):
        game.session.play(LOST)
        game.session.deal(1)
    game.menu("Statistics…")
    game.wait(lambda: "Your weak point: Run too long" in game.dialog.weak_point["text"])
    game.answer("OK")
    monkeypatch.setattr(teaching, "LESSONS", tmp_path / "lessons.json")  # The rest works without.
    game.menu("Learn…")
    assert "Run too long: 5 games" in game.dialog.counts["text"]
    game.answer("Start")
    assert game.session.mode.task.trap.kind is Mistake.RUN_TOO_LONG
