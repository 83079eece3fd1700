"""Moving cards by pointer and by keys."""

import pytest

from helpers import CARD
from reference import WINS


@pytest.mark.parametrize("button", [1, 2, 3])
def test_any_button_drags(game, button):
    game.drag("70", button)
    assert game.game.moves == ["70"]


def test_a_deal_is_won_by_dragging_every_card(game):
    for move in WINS[1]:
        game.drag(move)
    assert game.shown_score() == (1, 0)


def test_the_card_follows_the_pointer_and_slides_back_from_an_illegal_place(game):
    (x, y), item = game.point("7"), game.table.items[CARD["8C"]]
    game.press("7")
    left, top = game.canvas.coords(item)
    game.key("Shift_L")
    game.event("<Motion>", (x - 200, y + 30))
    assert game.canvas.coords(item) == [left - 200, top + 30]
    game.release("1")
    assert game.game.moves == []
    game.assert_picture_is_the_game()


def test_a_drop_counts_anywhere_in_the_column_and_on_any_suit_stack(game):
    game.press("7")
    game.release((game.point("0")[0], game.table.layout.height - 3))
    game.type(WINS[1][1:4])
    game.press("AH")
    game.release(game.table.layout.base("h", 0).centre)
    assert game.game.moves == WINS[1][:5]


def test_one_click_does_nothing_and_a_double_click_plays_one_card(game):
    at = game.point("7")
    game.click(at)
    game.click(at)
    assert game.game.moves == []
    game.click(at, pause=50)
    game.click(at, pause=50)
    assert game.game.moves == ["70"]


def test_a_covered_card_cannot_be_taken(open_game):
    game = open_game(1, mode="click")
    game.click("8H")
    game.click("2H")
    assert game.game.moves == []


def test_a_press_acts_on_the_card_that_was_seen(open_game, monkeypatch):
    game = open_game(1, mode="click", animation="normal")
    monkeypatch.setattr("towers.ui.table.view.clock", lambda: 1e9)  # The picture stands still.
    eight, three = game.point("8D"), game.point("3S")
    game.type(["3d"])
    game.click(three)
    game.click(eight)
    assert game.game.moves == ["3d", "3a"]  # The 8 was seen there, and has no move from a depot.
    monkeypatch.undo()


def test_a_whole_run_is_carried_only_with_the_switch(game):
    game.type(["70"])
    game.press("9C")
    game.release("8")
    assert game.game.moves == ["70"]
    game.session.run("set_options", whole_runs=True)
    for play in (
        lambda: (game.press("9C"), game.release("8")),
        lambda: (game.click("9C"), game.click("9C", pause=50)),
        lambda: game.type(["08"]),
    ):
        game.session.table.go_to(1)
        play()
        assert game.game.moves[: game.game.played] == ["70", "0a", "08", "a8"]
        game.assert_picture_is_the_game()


def test_a_key_picks_a_card_and_shows_the_labels(game):
    game.key("3")
    assert (len(game.marks.labels), game.marked()) == (15, [game.point("8D")])
    game.key("Escape", "a")
    assert (game.marks.labels, game.game.moves) == (frozenset(), [])
    game.type(["31"])
    assert "only on the 9♦" in game.marks.line
    game.key("7", "7", "3", "space", "A", "D")
    assert (game.game.moves, game.marks.line) == (["70", "3a", "ad"], "")


def test_arrows_and_enter_move_cards(game):
    game.key("Right", "Right", "Right", "Return", "Up", "Right", "Return")
    game.key("Down", "Right", "Right", "Right", "Return", "Return")
    assert game.game.moves == ["3a", "70"]


def test_the_towers_open_by_pointer_and_by_arrows(game, monkeypatch):
    posted = []
    monkeypatch.setattr("tkinter.Menu.tk_popup", lambda menu, x, y: posted.append(menu))
    game.click(game.table.layout.cell(0, 2).centre)
    game.click(game.table.layout.cell(0, 7).centre, button=3)
    game.key("Up", "Up", "Right", "Right", "Return")
    assert posted == [game.controls.popup(name) for name in ("coach", "more", "coach")]
