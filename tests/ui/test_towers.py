"""The Coach and More menus in the real window."""

import subprocess
import sys

import pytest

from helpers import TALL, score
from reference import DATA, LOST, WINS
from towers.rules.cards import card_name
from towers.rules.deals import deal
from towers.solver import is_winnable
from towers.ui.table.mark_kinds import MarkKind


def test_a_hint_marks_the_card_and_its_place_and_then_plays(game):
    game.ctrl("h")
    game.rest()
    move, remark = game.session.remark.move, game.session.remark
    assert game.marked(MarkKind.HINT, MarkKind.HINT_TARGET) == list(map(game.point, move))
    assert (game.marks.line, game.marks.labels) == (remark.text, set(remark.places))
    assert {game.point(card_name(card)) for card in remark.cards} <= set(game.marked())
    game.ctrl("h")
    assert (game.game.moves, game.marks.marks, game.marks.line) == ([move], (), "")


def test_a_hint_in_a_lost_position_says_why_and_offers_to_go_back(game):
    game.type(LOST)
    game.ctrl("h")
    game.rest()
    assert (len(game.marked(MarkKind.STUCK)), game.dialog) == (1, None)
    assert "Back to where I could win" in game.panel_buttons(game.window.mode_bar)
    assert all(y < game.table.layout.floor < game.table.layout.height for _, y in game.marked())
    game.key("Return")
    game.rest()
    assert (game.game.played, game.game.moves) == (11, LOST)
    assert game.marked(MarkKind.LOSING, MarkKind.LOSING_TARGET) == list(map(game.point, "92"))
    game.key("m")
    game.rest()
    assert game.marked(MarkKind.HINT)[0] in map(game.point, "27")


def test_the_win_is_watched_until_any_input_and_counts_nothing(game, folder, monkeypatch):
    monkeypatch.setattr("towers.ui.panels.bar.PAUSE_MS", 5)
    monkeypatch.setattr("towers.ui.panels.bar.MS_A_LETTER", 0)
    game.type(["70"])
    game.menu("Show me the win")
    game.answer("Show the win")
    game.press_panel(game.window.mode_bar, "Play")
    while game.game.played < 4:
        game.root.tk.dooneevent()
    game.key("Escape")
    stopped = game.game.played
    game.idle()
    assert game.game.played == stopped < len(game.game.moves)
    game.key("p")
    game.wait(lambda: game.game.board.won)
    assert (game.window.mode_bar.frame, game.window.win_panel.frame) == (None, None)
    game.ctrl("n")
    game.idle()
    assert game.shown_score() == score(folder) == (0, 0)


def test_neighbours_are_marked_only_with_the_switch(game):
    game.event("<Motion>", game.point("8H"))
    assert game.marked() == []
    game.menu("Mark neighbours")
    assert game.marked() == [game.point("9H"), game.point("7H")]
    game.event("<Motion>", game.point("KC"))
    assert game.marked() == [game.point("QC")]
    game.event("<Leave>", (0, 0))
    assert game.marked() == []


def test_choosing_a_deal_and_going_back_to_the_previous_game(game):
    game.type(["70"])
    game.menu("Choose a deal…")
    game.key("0", "Return")
    assert "from 1 to 8589934591" in game.dialog.text
    game.key("Return", "6", "1", "7", "Return")
    game.rest()
    assert (game.root.title(), game.shown_score()) == ("Towers - Deal 617", (0, 1))
    game.menu("Previous game")
    assert (game.game.moves, game.shown_score()) == (["70"], (0, 0))
    game.assert_picture_is_the_game()


def test_todays_deal_and_easy_deals(game):
    game.menu("Today's deal…")
    game.answer("Play")
    game.rest()
    assert 2020_00_00_00 < game.game.number < 2200_00_00_00
    assert game.root.title().endswith(f" of {game.game.day}")
    today = game.game.number
    game.menu("Easy: two depots are enough")
    game.ctrl("n")
    game.rest()
    assert game.game.number != today
    assert is_winnable(game.game.board, 2)


@pytest.mark.parametrize("played", [0, 30, 70])
def test_a_copied_position_pastes_back_the_same(game, played):
    game.type(WINS[1][:played])
    board = game.game.board
    game.ctrl("cn")
    game.menu("Automatic moves")
    game.ctrl("v")
    assert (game.game.board, game.root.title()) == (board, "Towers - Typed board")
    game.assert_picture_is_the_game()


@pytest.mark.skipif(sys.platform != "linux", reason="Freecell Solver is installed on Linux only")
@pytest.mark.parametrize("played", [20, 70])
def test_a_copied_position_is_read_by_freecell_solver(game, played):
    game.type(WINS[1][:played])
    game.ctrl("c")
    command = ["fc-solve", "--game", "seahaven", "-l", "gi", "-p", "-t", "-"]
    text = game.root.clipboard_get()
    said = subprocess.run(command, input=text, capture_output=True, text=True, timeout=60).stdout
    assert "This game is solveable" in said
    assert all(line in said for line in text.splitlines()[2:12])


@pytest.mark.parametrize(
    ("text", "cause"),
    [(TALL.replace("9C", "TX"), "TX"), ("hello", "position"), (None, "clipboard")],
)
def test_a_paste_that_is_no_board_leaves_the_game(game, text, cause):
    game.root.clipboard_clear()
    if text:
        game.root.clipboard_append(text)
    game.ctrl("v")
    assert cause in game.dialog.text
    assert game.game.board == deal(1)


@pytest.mark.parametrize(
    ("name", "number"), [("boards/notepad-utf16.txt", None), ("format-1/TOWERS3.DAT", 2), ("", 1)]
)
def test_open_a_file(game, monkeypatch, name, number):
    monkeypatch.setattr("tkinter.filedialog.askopenfilename", lambda **_: name and str(DATA / name))
    game.menu("Open a file…")
    assert (game.game.number, game.game.boards[0]) == (number, deal(number or 1))
