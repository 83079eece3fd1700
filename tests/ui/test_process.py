"""The whole program as a process, played with the X server's pointer and keyboard."""

import json
import re
import subprocess
import sys

import pytest

from helpers import CARD, ledger, score, stored, wait_until
from player import xdotool
from reference import WINS
from towers.rules.cards import suit_of
from towers.rules.deals import deal
from towers.rules.shortcuts import automatic_move
from towers.solver import solve


def prepare(folder, window=None, **options):
    folder.mkdir()
    data = {"options": options, "window": window or {}, "motivator_shown": True}
    (folder / "TOWERS.DAT").write_text(json.dumps(data))


def moves(player, expected):
    player.wait_for(
        lambda data: data["game"]["moves"].split()[: data["game"]["played"]] == expected
    )


def by_hand(number):
    """The moves of a winning line that Automatic moves leave to the player."""
    return [move for move in solve(deal(number)) if not move.endswith("h")]


def leave(player):
    xdotool("key", "alt+f", "x")
    assert player.process.wait(60) == 0


def test_a_first_run_with_no_packages_is_won_by_dragging(launch, folder):
    player, board = launch("--deal", 1, packages=False), deal(1)
    player.look()
    for move in by_hand(1):
        source = player.layout.top(board, move[0])
        player.wait_to_see(board)
        board = board.play(move)
        target = player.layout.top(board, move[1], suit_of(board.top(move[1])))
        xdotool("mousemove", *player.at(source), "mousedown", 1)
        xdotool("mousemove", *player.at(target), "mouseup", 1)
        while up := automatic_move(board):
            board = board.play(up)
    player.wait_for(lambda data: data["won"] == 1)
    assert '"won": 1' in (folder / "TOWERS.DAT").read_text()
    xdotool("key", "ctrl+n")
    player.wait_for_title("Registration Motivator")


def test_click_mode_with_pillow_tries_suit_stack_then_spot_then_depot(launch, folder):
    size = {"x": 0, "y": 0, "width": 1260, "height": 790}
    prepare(folder, size, mode="click", automatic_moves=False, animation="off")
    player, board = launch("--deal", 1), deal(1)
    player.look(scaled=True)
    # The 8 of clubs could go to a spot or a depot. The Ace of diamonds could go onto the 2 too.
    clicks = {"8C": "70", "8D": "3a", "3S": "3d", "AH": "3h", "2H": "bh", "AD": "3h"}
    for number, (card, move) in enumerate(clicks.items()):
        at = player.at(player.layout.visible(board, CARD[card]))
        xdotool("mousemove", *at, "click", number % 3 + 1)
        board = board.play(move)
    moves(player, list(clicks.values()))


def test_a_deal_is_won_by_keys_typed_faster_than_the_cards_fly(launch, folder):
    prepare(folder, automatic_moves=False)
    player = launch("--deal", 2)
    xdotool("type", "--delay", 1, "".join(WINS[2]))
    moves(player, WINS[2])
    assert score(folder) == (1, 0)


def test_ctrl_h_alone_wins(launch, folder):
    player = launch("--deal", 7)
    xdotool("key", "--delay", 2, *["ctrl+h"] * 3 * len(by_hand(7)))
    player.wait_for(lambda data: data["won"] == 1)
    assert [past.coached for past in ledger(folder).games] == [True]


def test_save_by_keyboard_restart_load_take_back_and_restore(launch, folder):
    prepare(folder, automatic_moves=False)
    player, line = launch("--deal", 1), WINS[1][:15]
    xdotool("type", "".join(line))
    xdotool("key", "ctrl+t", "ctrl+s")
    player.wait_for_title("Save game")
    xdotool("key", "Down", "Tab", "m", "i", "n", "e", "Return")
    wait_until(lambda: xdotool("getactivewindow", "getwindowname") == "Towers")  # It confirms.
    assert stored(folder)["comments"] == {"4": "mine"}
    xdotool("key", "Return")
    player.wait_for_window()
    xdotool("key", "ctrl+n")
    player.wait_for(lambda data: data["game"]["deal"] != 1)
    leave(player)

    player = launch()
    xdotool("key", "ctrl+o")
    player.wait_for_title("Load game")
    xdotool("key", "Down", "Down", "Down", "Return")
    moves(player, line[:-1])
    xdotool("key", *["ctrl+t"] * 20)
    moves(player, [])
    xdotool("key", *["ctrl+r"] * 20)
    moves(player, line)
    assert score(folder) == (0, 0)


def test_an_option_outlives_a_kill_and_a_start_from_another_folder(launch, folder):
    player = launch("--deal", 1)
    xdotool("key", "alt+o", "c", "alt+c", "n", "7", "0")
    moves(player, ["70"])
    player.kill()
    player = launch(cwd=folder)
    xdotool("key", "3", "a")
    moves(player, ["70", "3a"])
    options = stored(folder)["options"]
    assert (options["mode"], options["neighbours"]) == ("click", True)


def test_two_windows_keep_each_others_changes_and_the_played_game(launch, folder):
    other = launch("--deal", 5)
    other.wait_for(lambda data: data["game"]["deal"] == 5)
    one = launch("--deal", 1)
    xdotool("key", "7", "0")
    xdotool("key", "alt+o", "c")
    one.wait_for(lambda data: data["options"]["mode"] == "click")
    leave(one)
    other.wait_for_window()
    xdotool("key", "alt+o", "a")
    leave(other)
    data = stored(folder)
    assert (data["options"]["mode"], data["options"]["automatic_moves"]) == ("click", False)
    assert data["game"]["moves"] == "70"


@pytest.fixture
def russian_with_caps_lock(screen, launch):
    subprocess.run(["setxkbmap", "ru"], check=True)
    xdotool("key", "Caps_Lock")
    yield
    xdotool("key", "Caps_Lock")
    subprocess.run(["setxkbmap", "us"], check=True)


def test_keys_work_with_caps_lock_and_a_cyrillic_layout(launch, russian_with_caps_lock):
    player = launch("--deal", 1)
    three, a, t = 12, 38, 28  # Key codes, since this layout has no such letters.
    xdotool("key", three, a)
    moves(player, ["3a"])
    xdotool("keydown", "ctrl", "key", t, "keyup", "ctrl")
    moves(player, [])


def test_the_same_deal_does_not_come_twice(launch, folder):
    titles = set()
    for _ in range(2):
        player = launch()
        titles.add(xdotool("getactivewindow", "getwindowname"))
        player.kill()
        for path in folder.glob("TOWERS.DAT*"):  # With its backup, which would bring it back.
            path.unlink()
    assert len(titles) == 2
    assert all(re.fullmatch(r"Towers - Deal \d+", title) for title in titles)


def test_exit_does_not_wait_for_the_solver(launch, folder):
    prepare(folder)
    endless = {"unjudged": {str(n): "14537" for n in range(2000)}, "results": "?" * 2000}
    (folder / "TOWERS.DAT").write_text(json.dumps({"statistics": endless}))
    player = launch()
    xdotool("key", "alt+m", "s")
    player.wait_for_title("Statistics")
    player.wait_for(lambda data: len(data["earlier"]["unjudged"]) < 2000)
    player.close_window()
    assert player.process.wait(60) == 0
    assert stored(folder)["earlier"]["unjudged"]


def test_a_dialog_keeps_the_keyboard_after_a_click_on_the_felt(launch):
    player = launch("--deal", 1)
    player.look()
    xdotool("key", "ctrl+s")
    player.wait_for_title("Save game")
    xdotool("mousemove", *player.at(player.layout.cell(0, 0)), "click", 1)
    wait_until(lambda: xdotool("key", "Escape", "getactivewindow") == player.id)
    xdotool("key", "7", "0")
    moves(player, ["70"])


def test_leaving_while_the_file_dialog_is_open_is_no_error(launch):
    player = launch("--deal", 1)
    xdotool("key", "alt+m", "o")
    player.wait_for_title("Open a board")
    player.close_window()
    assert (player.process.wait(60), player.kill()) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="xdotool needs X11")
def test_a_click_on_the_menu_bar_stops_the_watched_win(game, monkeypatch):
    """In the test's own process, where it can be seen that no timer is left to play on."""
    monkeypatch.setattr("towers.ui.panels.bar.PAUSE_MS", 600_000)
    game.menu("Show me the win")
    game.answer("Show the win")
    game.press_panel(game.window.mode_bar, "Play")
    stopped = game.game.played
    x, y = game.canvas.winfo_rootx() + 15, game.canvas.winfo_rooty() - 12
    xdotool("mousemove", x, y, "click", 1)
    game.idle()
    assert 0 < game.game.played == stopped
