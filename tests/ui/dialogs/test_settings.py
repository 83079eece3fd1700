"""Settings, and the towers that it can hide."""

import pytest

from driver import button_in
from helpers import stored
from towers.ui import platform, theme
from towers.ui.cards import open_deck
from towers.ui.commands.rows import TOWERS


def pick(box, text):
    box.set(text)
    box.event_generate("<<ComboboxSelected>>")


def towers_showing(game):
    canvas = game.canvas
    showing = [i for i in canvas.find_withtag("felt") if canvas.itemcget(i, "state") != "hidden"]
    return [canvas.itemcget(item, "text") for item in showing if canvas.type(item) == "text"]


def test_more_has_at_most_ten_items():
    assert len(list(filter(None, TOWERS["more"]))) <= 10


def test_each_change_shows_at_once_and_is_remembered(open_game, folder):
    game = open_game(1, whole_runs=True)
    game.menu("Settings…")
    dialog, normal = game.dialog, theme.em(game.root)
    assert (dialog.winfo_reqwidth() * 1.4 < 640, dialog.winfo_reqheight() < 380) == (True, True)
    for switch in dialog.switches.values():
        switch.invoke()
    assert (game.marks.status[:7], towers_showing(game)) == ("0 moves", [])
    pick(dialog.animation, "Normal")
    pick(dialog.text_size, "127%")
    assert (game.table.animator.pace, theme.em(game.root) > normal) == (1, True)
    button_in(dialog, "Choose a deck…").invoke()
    game.dialog.choices["four-colour"].invoke()
    game.key("Return")
    assert (game.dialog, game.root.grab_current()) == (dialog, dialog)
    assert (game.table.images.deck.name, dialog.deck["text"]) == ("four-colour", "Four-colour")
    game.key("Escape")
    game.window.appearance.choose_deck(open_deck("large-print"))
    game.exit()
    wanted = {"whole_runs": False, "hide_towers": True, "animation": "normal", "text_size": 2}
    assert wanted.items() <= stored(folder)["options"].items()
    game = open_game()
    game.menu("Settings…")
    assert (game.dialog.text_size.get(), towers_showing(game)) == ("127%", [])
    assert [box.instate(["selected"]) for box in game.dialog.switches.values()] == [0, 1, 1]


def test_a_hidden_tower_shows_when_it_is_pointed_at_or_called(open_game):
    game = open_game(1, hide_towers=True, verdict=True)
    assert (towers_showing(game), game.marks.verdict) == ([], "winnable")
    game.event("<Motion>", game.table.layout.cell(0, 7).centre)
    assert towers_showing(game) == ["More"]
    game.event("<Leave>", (0, 0))
    game.key("Up", "Up", "Right", "Right")
    assert towers_showing(game) == ["Coach"]
    game.key("Escape")
    assert towers_showing(game) == []
    if not platform.is_x11(game.root):
        pytest.skip("an open menu blocks the test")
    game.key("Mod1-Key-m")  # X11 reports Alt as Mod1.
    game.wait(game.controls.popup("more").winfo_viewable)
    assert towers_showing(game) == ["More"]
    game.key("Escape")
    game.wait(lambda: not towers_showing(game))
