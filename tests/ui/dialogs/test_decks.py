"""Choose a deck."""

import pytest

from driver import button_in, widgets_in
from helpers import wait_until
from made_up_decks import card_set, colour_of, sheet, sheet_with_pips
from towers.rules.cards import make_card
from towers.ui import platform
from towers.ui.app import open_display
from towers.ui.cards import open_deck
from towers.ui.cards.order import SUIT_ORDERS
from towers.ui.dialogs.base import Message
from towers.ui.dialogs.decks import OWN, DeckDialog


@pytest.fixture
def chosen():
    return []


@pytest.fixture
def open_dialog(screen, chosen):
    """Afterwards no callback has raised, and no image is left."""
    root, errors = open_display(), []
    root.report_callback_exception = lambda kind, error, trace: errors.append(error)
    before = set(root.image_names())

    def choose(deck):
        chosen.append((deck.name, deck.layout and deck.layout.suits))

    def open_one(name="classic"):
        dialog = DeckDialog(root, name, open_deck, choose)
        wait_until(lambda: dialog.focus_get() in dialog.choices.values(), root.update)
        return dialog

    yield open_one
    for dialog in root.winfo_children():
        dialog.destroy()
    # Tk 9 keeps the pictures of its radio buttons.
    left = {name for name in set(root.image_names()) - before if "::tk::" not in str(name)}
    root.update_idletasks()
    root.destroy()
    assert (errors, left) == ([], set())


def press(dialog, *keys):
    for key in keys:
        dialog.focus_get().event_generate(f"<{key}>")


def message_over(dialog):
    (message,) = [child for child in dialog.winfo_children() if isinstance(child, Message)]
    return message


def named_colours(dialog):
    """The colour of each card in the preview, by the name under it."""
    canvas = dialog.previews[OWN]
    items, colours = canvas.find_all(), {}
    for card, name in zip(items[::2], items[1::2], strict=True):
        pixel = dialog.tk.call(canvas.itemcget(card, "image"), "get", 10, 10)
        colours[canvas.itemcget(name, "text")] = tuple(map(int, dialog.tk.splitlist(pixel)))
    return colours


def set_field(dialog, name, index):
    dialog.fields.boxes[name].current(index)
    dialog.fields.boxes[name].event_generate("<<ComboboxSelected>>")


def test_the_keyboard_chooses_among_ours_and_escape_changes_nothing(open_dialog, chosen):
    press(open_dialog("four-colour"), "Left", "Escape")
    dialog = open_dialog("four-colour")
    assert [len(canvas.find_all()) for canvas in dialog.previews.values()] == [4, 4, 4, 1]
    press(dialog, "Right", "Right", "Return")
    assert chosen == [("large-print", None)]


def test_a_click_on_a_preview_selects_its_deck(open_dialog, chosen):
    dialog = open_dialog()
    dialog.previews["four-colour"].event_generate("<Button-1>", time=1000)
    dialog.previews[OWN].event_generate("<Button-1>", time=3000)
    button_in(dialog, "OK").invoke()
    assert chosen == [("four-colour", None)]


def test_a_sheet_is_previewed_in_the_order_that_is_set(open_dialog, chosen, tmp_path, monkeypatch):
    sheet(order="HSDC").save(path := tmp_path / "{a} $sheet.png")
    monkeypatch.setattr(platform, "choose_file", lambda *arguments: str(path))
    dialog = open_dialog()
    button_in(dialog, "Open a sheet…").invoke()
    assert named_colours(dialog)["7♦"] == colour_of(make_card(7, 3))
    set_field(dialog, "suits", SUIT_ORDERS.index("HSDC"))
    cards = {"A♣": (1, 0), "7♦": (7, 1), "Q♥": (12, 2), "K♠": (13, 3)}
    assert named_colours(dialog) == {name: colour_of(make_card(*c)) for name, c in cards.items()}
    set_field(dialog, "ranks", 1)
    assert named_colours(dialog)["A♣"] == colour_of(make_card(13, 0))
    button_in(dialog, "OK").invoke()
    assert chosen == [(str(path), "HSDC")]


def test_a_folder_that_is_no_deck_leaves_the_choice(open_dialog, chosen, tmp_path, monkeypatch):
    name = str(card_set(tmp_path / "set"))
    monkeypatch.setattr(platform, "choose_folder", lambda *arguments: str(tmp_path))
    dialog = open_dialog(name)
    assert "Made Up" in str(dialog.note["text"])
    assert all(box.instate(["disabled"]) for box in dialog.fields.boxes.values())
    button_in(dialog, "Open a folder…").invoke()
    assert str(tmp_path) in message_over(dialog).text
    message_over(dialog).close()
    button_in(dialog, "OK").invoke()
    assert chosen == [(name, None)]


def test_a_stored_deck_that_is_gone_is_explained(open_dialog, tmp_path):
    dialog = open_dialog(str(tmp_path / "gone.png"))
    assert (dialog.selected, "gone.png" in str(dialog.note["text"])) == ("classic", True)


def test_saved_bitmaps_can_be_taken_up_at_once(open_dialog, chosen, tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "choose_folder", lambda *arguments: str(tmp_path))
    dialog = open_dialog()
    button_in(dialog, "Save bitmaps…").invoke()
    button_in(message_over(dialog), "Use as my own deck").invoke()
    button_in(dialog, "OK").invoke()
    assert chosen == [(str(tmp_path), "CDHS")]


def test_a_guess_stays_on_the_felt_until_it_is_mended_or_accepted(open_game, tmp_path):
    sheet_with_pips(rows=5, suits="SHDC")[0].save(first := tmp_path / "first.png")
    sheet_with_pips(columns=14)[0].save(second := tmp_path / "second.png")
    game = open_game(1, cards=str(first))
    game.drag("70")
    texts = [w["text"] for w in widgets_in(game.window.mode_bar.frame) if "text" in w.keys()]  # noqa: SIM118
    assert "Towers took the deck as 13 by 5: ♠ ♥ ♦ ♣, A…K." in texts
    press_on_bar(game, "check_deck")
    set_field(game.dialog, "suits", SUIT_ORDERS.index("HSDC"))
    button_in(game.dialog, "OK").invoke()
    assert game.window.mode_bar.frame is None
    game.exit()

    game = open_game(cards=str(second))
    press_on_bar(game, "accept_deck")
    assert (game.window.mode_bar.frame, game.session.options.deck) == (None, str(first))
    game.exit()

    for cards, suits in ((None, "HSDC"), (str(second), "CDHS")):
        game = open_game(cards=cards)
        assert (game.window.mode_bar.frame, game.window.appearance.deck.layout.suits) == (
            None,
            suits,
        )
        game.exit()


def press_on_bar(game, id):
    game.root.update()
    game.window.mode_bar.buttons[id].event_generate("<ButtonRelease-1>", x=2, y=2)


def test_the_order_that_an_earlier_release_stored_holds(open_game, tmp_path):
    sheet(order="HSDC").save(path := tmp_path / "cards.png")
    game = open_game(1, deck=str(path), suit_order="HSDC")
    assert game.window.appearance.deck.cutout(make_card(1, 0), 71)[1:] == (0, 3 * 96, 71, 96)
