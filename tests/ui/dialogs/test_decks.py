"""Choose a deck."""

import pytest

from driver import button_in
from helpers import wait_until
from made_up_decks import card_set, colour_of, sheet
from towers.rules.cards import make_card
from towers.ui import platform
from towers.ui.app import open_display
from towers.ui.dialogs.base import Message
from towers.ui.dialogs.decks import ORDERS, OWN, DeckDialog


@pytest.fixture
def chosen():
    return []


@pytest.fixture
def open_dialog(screen, chosen):
    """Afterwards no callback has raised, and no image is left."""
    root, errors = open_display(), []
    root.report_callback_exception = lambda kind, error, trace: errors.append(error)
    before = set(root.image_names())

    def open_one(name="classic", order="CDHS"):
        dialog = DeckDialog(root, name, order, lambda *choice: chosen.append(choice))
        wait_until(lambda: dialog.focus_get() in dialog.choices.values(), root.update)
        return dialog

    yield open_one
    for dialog in root.winfo_children():
        dialog.destroy()
    # Tk 9 keeps the pictures of its radio buttons.
    left = {name for name in set(root.image_names()) - before if "::tk::" not in str(name)}
    root.destroy()
    assert (errors, left) == ([], set())


def press(dialog, *keys):
    for key in keys:
        dialog.focus_get().event_generate(f"<{key}>")


def message_over(dialog):
    (message,) = [child for child in dialog.winfo_children() if isinstance(child, Message)]
    return message


def top_colour(dialog):
    canvas = dialog.previews[OWN]
    image = canvas.itemcget(canvas.find_all()[0], "image")
    return tuple(map(int, dialog.tk.splitlist(dialog.tk.call(image, "get", 10, 10))))


def test_the_keyboard_chooses_among_ours_and_escape_changes_nothing(open_dialog, chosen):
    press(open_dialog("four-colour"), "Left", "Escape")
    dialog = open_dialog("four-colour", "SHDC")
    assert [len(canvas.find_all()) for canvas in dialog.previews.values()] == [4, 4, 4, 1]
    press(dialog, "Right", "Right", "Return")
    assert chosen == [("large-print", "SHDC")]


def test_a_click_on_a_preview_selects_its_deck(open_dialog, chosen):
    dialog = open_dialog()
    dialog.previews["four-colour"].event_generate("<Button-1>", time=1000)
    dialog.previews[OWN].event_generate("<Button-1>", time=3000)
    button_in(dialog, "OK").invoke()
    assert chosen == [("four-colour", "CDHS")]


def test_a_sheet_is_previewed_in_the_order_that_is_set(open_dialog, chosen, tmp_path, monkeypatch):
    sheet(order="HSDC").save(path := tmp_path / "{a} $sheet.png")
    monkeypatch.setattr(platform, "choose_file", lambda *arguments: str(path))
    dialog = open_dialog()
    button_in(dialog, "Open a sheet…").invoke()
    assert top_colour(dialog) == colour_of(make_card(7, 2))
    dialog.order.current(ORDERS.index("HSDC"))
    dialog.order.event_generate("<<ComboboxSelected>>")
    assert top_colour(dialog) == colour_of(make_card(7, 0))
    button_in(dialog, "OK").invoke()
    assert chosen == [(str(path), "HSDC")]


def test_a_folder_that_is_no_deck_leaves_the_choice(open_dialog, chosen, tmp_path, monkeypatch):
    name = str(card_set(tmp_path / "set"))
    monkeypatch.setattr(platform, "choose_folder", lambda *arguments: str(tmp_path))
    dialog = open_dialog(name)
    assert "Made Up" in str(dialog.note["text"])
    assert dialog.order.instate(["disabled"])
    button_in(dialog, "Open a folder…").invoke()
    assert str(tmp_path) in message_over(dialog).text
    message_over(dialog).close()
    button_in(dialog, "OK").invoke()
    assert chosen == [(name, "CDHS")]


def test_a_stored_deck_that_is_gone_is_explained(open_dialog, tmp_path):
    dialog = open_dialog(str(tmp_path / "gone.png"))
    assert (dialog.selected, "gone.png" in str(dialog.note["text"])) == ("classic", True)


def test_saved_bitmaps_can_be_taken_up_at_once(open_dialog, chosen, tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "choose_folder", lambda *arguments: str(tmp_path))
    dialog = open_dialog(order="SHDC")
    button_in(dialog, "Save bitmaps…").invoke()
    button_in(message_over(dialog), "Use as my own deck").invoke()
    button_in(dialog, "OK").invoke()
    assert chosen == [(str(tmp_path), "CDHS")]
