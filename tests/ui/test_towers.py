"""The Coach and More menus in the real window."""

import subprocess
import sys

import pytest

from helpers import TALL, score
from reference import DATA, WINS
from towers.rules.deals import deal
from towers.solver import is_winnable
from towers.ui import theme


def outlined(game):
    return [outline.rect.centre for outline in game.marks.outlines]


def test_a_hint_marks_the_card_and_its_place_and_then_plays(game):
    game.ctrl("h")
    game.rest()
    move = game.window.coach.advice.move
    assert outlined(game) == [game.point(move[0]), game.point(move[1])]
    assert game.marks.line.startswith("Hint: ")
    game.ctrl("h")
    assert (game.game.moves, game.marks.outlines) == ([move], ())


def test_a_hint_in_a_lost_position_offers_to_go_back(game):
    game.type(["70", "1a", "2d"])
    before = sum(map(is_winnable, game.game.boards)) - 1
    game.ctrl("h")
    game.answer("Back to where I could win")
    game.rest()
    assert (game.game.played, len(game.game.moves)) == (before, 3)
    assert {outline.colour for outline in game.marks.outlines} == {theme.WARNING}
    assert outlined(game)[0] == game.point(game.game.moves[before][0])


def test_the_win_is_watched_until_any_input_and_counts_nothing(game, folder, monkeypatch):
    monkeypatch.setattr("towers.ui.window.WATCH_MS", 5)
    game.type(["70"])
    game.menu("Show me the win")
    game.answer("Watch it")
    while game.game.played < 4:
        game.root.tk.dooneevent()
    game.key("Escape")
    game.idle()
    assert game.game.played == 4
    game.menu("Show me the win")
    game.answer("Watch it")
    game.wait(lambda: game.game.board.won)
    game.ctrl("n")
    game.idle()
    assert game.shown_score() == score(folder) == (0, 0)


def test_neighbours_are_marked_only_with_the_switch(game):
    game.event("<Motion>", game.point("8H"))
    assert outlined(game) == []
    game.menu("Mark neighbours")
    assert outlined(game) == [game.point("9H"), game.point("7H")]
    game.event("<Motion>", game.point("KC"))
    assert outlined(game) == [game.point("QC")]
    game.event("<Leave>", (0, 0))
    assert outlined(game) == []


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
    game.menu("Choose a deal…")
    game.answer("Today's deal")
    game.rest()
    assert 2020_00_00_00 < game.game.number < 2200_00_00_00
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
    assert all(line in said for line in text.splitlines()[2:])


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


def test_statistics_judge_forfeited_deals_while_they_show(game):
    game.controller.register("Ada")
    game.type(WINS[1])
    for number in (21, 1, 5):
        game.controller.new_game(number)
        game.type(["1a"])
    game.menu("Statistics…")
    game.rest()
    figures = {name: str(label["text"]) for name, label in game.dialog.figures.items()}
    assert (figures["Win rate"], figures["Current streak"]) == ("33%", "2 lost")
    assert figures["Forfeited deals that could have been won"] == "1 of 2"
    assert [len(game.dialog.chart.find_withtag(tag)) for tag in ("won", "lost")] == [1, 2]
