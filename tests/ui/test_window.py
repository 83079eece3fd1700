"""The window's parts, and its commands."""

import pytest

from helpers import results, score, stored
from reference import WINS
from towers.rules.deals import deal
from towers.storage import codec
from towers.storage.help_book import Book
from towers.ui import keyboard, theme
from towers.ui.cards import open_deck


def items(menu):
    return [
        (menu.type(index), menu.entrycget(index, "label"), menu.entrycget(index, "accelerator"))
        for index in range(menu.index("end") + 1)
    ]


def test_the_menu_bar_is_exactly_the_originals(game):
    bar = game.controls.menu_bar
    menus = {
        bar.entrycget(index, "label"): game.root.nametowidget(bar.entrycget(index, "menu"))
        for index in range(bar.index("end") + 1)
    }
    assert {name: [item[1] for item in items(menu)] for name, menu in menus.items()} == {
        "File": ["Load game…", "Save game…", "Exit"],
        "Game": ["Take back move", "Restore move", "Reset game", "New game", "Reset scores"],
        "Options": ["Automatic moves", "Click", "Drag"],
        "Help": ["Help", "About"],
    }
    assert list(menus) == ["File", "Game", "Options", "Help"]
    assert [item[2] for item in items(menus["Game"])[:4]] == list(map(keyboard.accelerator, "trgn"))
    assert [item[0] for item in items(menus["Options"])] == ["checkbutton", *["radiobutton"] * 2]
    buttons = [button["text"] for button in game.controls.buttons.values()]
    assert buttons == [item[1] for item in items(menus["Game"])[:4]]
    assert game.root.title() == "Towers - Deal 1"


def test_mnemonics_are_unique_and_help_names_every_item(game):
    text = " ".join(topic.text for topic in Book().topics.values())
    for menu in {menu for menu, _ in game.entries.values()} | {game.controls.menu_bar}:
        rows = [i for i in range(menu.index("end") + 1) if menu.type(i) != "separator"]
        labels = {menu.entrycget(i, "label"): int(menu.entrycget(i, "underline")) for i in rows}
        assert len({label[index].lower() for label, index in labels.items()}) == len(rows)
        assert all(label.split(":")[0].rstrip("…").lower() in text.lower() for label in labels)


def test_a_first_run_drags_with_automatic_moves_and_every_switch_off(open_game, folder):
    folder.mkdir()
    options = open_game().session.options
    assert {name: value for name, value in codec.encode(options).items() if value} == {
        "deck": "classic",
        "suit_order": "CDHS",
        "automatic_moves": True,
        "mode": "drag",
        "new_games": "any",
        "animation": "normal",
    }


def test_each_command_is_enabled_only_when_it_can_act(game):
    assert game.enabled() == ["New game"]
    game.ctrl("trg")
    game.drag("70")
    assert game.enabled() == ["Take back move", "Reset game", "New game"]
    game.drag("3a")
    game.controls.buttons["take_back"].invoke()
    assert len(game.enabled()) == 4
    game.menu("Reset game")
    assert (game.enabled(), game.game.board) == (["Restore move", "New game"], deal(1))
    game.ctrl("ryz")
    game.ctrl("RTT")
    game.key("Control-Shift-Key-Z")
    assert game.game.played == 1
    game.assert_picture_is_the_game()


def test_reset_scores_asks_first(game, folder):
    game.type(["70"])
    game.ctrl("n")
    assert game.shown_score() == (0, 1)
    game.menu("Reset scores")
    game.key("Return")
    assert (game.dialog, score(folder)) == (None, (0, 1))
    game.menu("Reset scores")
    game.answer("Reset scores")
    assert game.shown_score() == score(folder) == (0, 0)
    assert "past games" in game.dialog.text
    game.key("Return")
    assert len(results(folder)) == 1


def test_exit_keeps_the_game_with_both_lists(open_game):
    game = open_game(1)
    game.type(WINS[1][:6])
    game.ctrl("tt")
    game.exit()
    game = open_game()
    assert (game.game.moves, game.game.played, game.shown_score()) == (WINS[1][:6], 4, (0, 0))
    game.assert_picture_is_the_game()


def test_nothing_is_scheduled_while_idle(open_game, folder):
    game = open_game(1, animation="fast", verdict=True, neighbours=True, new_games="easy")
    game.drag("70")
    game.idle()
    assert stored(folder)["game"]["moves"] == "70"
    assert int(game.canvas["insertofftime"]) == 0  # The one timer that `after info` cannot see.


@pytest.mark.parametrize(
    "end",
    [
        lambda game: game.click((5, 5)),
        lambda game: game.key("n"),
        lambda game: game.controls.scores["won"].event_generate("<ButtonPress-1>"),
    ],
)
def test_any_click_or_key_ends_the_celebration(open_game, folder, end):
    game = open_game(1, animation="fast")
    game.type(WINS[1])
    assert score(folder) == (1, 0)
    game.wait(lambda: game.marks.banner)
    end(game)
    assert (game.table.animator.moving, game.marks.banner) == (False, "")
    assert (game.game.board.won, "new" in game.window.win_panel.buttons) == (True, True)
    game.assert_picture_is_the_game()


def test_the_key_that_ends_the_first_celebration_still_acts(open_game):
    game = open_game(1, animation="fast")
    game.type(WINS[1])
    game.wait(lambda: game.marks.banner)
    game.key("Control_L")
    game.ctrl("n")
    assert game.game.played == 0
    assert game.wait(lambda: game.dialog).title() == "Registration Motivator"


def test_images_and_items_do_not_pile_up(game):
    def census_after_a_round():
        for width, deck in ((900, "four-colour"), (1000, "classic")):
            game.resize(width, 600)
            game.ctrl("n")
            game.window.appearance.choose_deck(open_deck(deck))
        game.session.run("deal", 1)
        game.rest()
        return len(game.root.image_names()), len(game.canvas.find_all())

    assert census_after_a_round() == census_after_a_round()


def test_backspace_takes_back_a_move_with_its_automatic_moves(open_game):
    game = open_game(1, automatic_moves=True)
    game.type(WINS[1][:4])
    game.key("BackSpace")
    assert (len(game.game.moves), game.game.played) == (7, 3)


def test_the_text_size_follows_the_keys_and_is_remembered(open_game):
    game = open_game(1)
    normal = theme.em(game.root)
    game.key("Control-Key-plus", "Control-Key-equal", "Control-Key-plus", "Control-Key-minus")
    larger = theme.em(game.root)
    game.exit()
    game = open_game()
    assert theme.em(game.root) == larger > normal
    game.key("Control-Key-0")
    assert theme.em(game.root) == normal


def test_a_deck_that_cannot_be_used_gets_a_message_and_the_game_goes_on(open_game, tmp_path):
    (tmp_path / "deck.png").write_text("no picture")
    game = open_game(1, cards=str(tmp_path / "deck.png"))
    assert "deck.png" in game.wait(lambda: game.dialog).text
    game.answer("OK")
    game.window.appearance.choose_deck(open_deck("four-colour"))
    assert game.table.images.deck.name == "four-colour"
    game.window.appearance.choose_deck(open_deck("large-print"))
    game.exit()
    assert open_game().table.images.deck.name == "large-print"
