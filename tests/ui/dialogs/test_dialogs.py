"""Save game, Load game, Help, About, and the messages about files."""

import io

import pytest

from helpers import score, slot, stored
from reference import DATA, WINS
from towers import __version__
from towers.cli import main
from towers.play.events import Notice
from towers.storage.folder import DataFolder
from towers.storage.saved_games import SlotState, read_game_file
from towers.ui.crash import Reporter

TEXT = "Über 塔 🃏 {a \\n $x [exit] %s"


def comments(dialog):
    return [dialog.list.set(row, "comment") for row in dialog.list.get_children()]


def texts(widget):
    own = str(widget["text"]) if widget.winfo_class() == "TLabel" else ""
    return "\n".join([own, *map(texts, widget.winfo_children())])


def test_saving_selects_the_first_empty_slot_and_keeps_text_as_text(game):
    game.ctrl("s")
    assert (game.dialog.selected, comments(game.dialog)[2:]) == (3, ["(empty)"] * 8)
    game.key("Tab")
    game.dialog.comment.insert(0, TEXT)
    game.ctrl("nt")  # No shortcut fires in a dialog.
    game.key("Return")
    assert (game.dialog.text, game.game.number) == ("The game is saved in slot 3.", 1)
    game.key("Return")
    game.ctrl("s")
    assert (game.dialog.selected, comments(game.dialog)[2]) == (4, TEXT)
    for _ in range(2):
        game.dialog.comment.insert("end", "x" * 250)
        assert game.dialog.comment.get() == "x" * 200
    game.key("Escape")
    assert (game.dialog, slot(game.session, 4).state) == (None, SlotState.EMPTY)


@pytest.mark.parametrize("content", [None, "{", '{"format": 3}'])
def test_overwriting_asks_first(game, folder, content):
    if content:
        (folder / "TOWERS1.DAT").write_text(content)
    before = slot(game.session, 1)
    game.ctrl("s")
    game.key("1", "Return")
    assert before.error in game.dialog.text
    game.key("Return")
    assert (game.dialog.title(), slot(game.session, 1).state) == ("Save game", before.state)
    game.key("Return")
    game.answer("Replace")
    assert slot(game.session, 1).state is SlotState.SAVED


def test_a_save_that_fails_is_not_reported_as_done(game, folder):
    (folder / "TOWERS3.DAT.new").mkdir()
    game.ctrl("s")
    game.key("Return")
    assert game.dialog.text.startswith("The game was not saved")
    assert "TOWERS3.DAT" in game.dialog.text


@pytest.mark.parametrize("number", "12")
def test_a_demonstration_plays_to_a_win_and_counts_nothing(open_game, number):
    game = open_game(1, animation="fast")
    game.ctrl("o")
    game.key(number, "Return")
    assert game.table.animator.dealing
    game.wait(lambda: 0 < sum(game.table.animator.board.stacks) < 52)
    game.assert_picture_is_the_game()
    assert game.game.board.won
    game.ctrl("grn")
    game.idle()
    assert (game.shown_score(), game.dialog) == ((0, 0), None)


def test_a_click_skips_a_replay_and_does_nothing_else(open_game):
    game = open_game(1, animation="normal", mode="click")
    game.session.table.load(read_game_file(DATA / "format-1" / "TOWERS3.DAT").game)
    game.wait(lambda: not game.table.animator.dealing)
    game.click("1")
    assert (game.table.animator.moving, game.game.moves) == (False, WINS[2][:9])


def test_loading_asks_before_it_replaces_unsaved_moves(game):
    game.type(["70"])
    for answer, moves in (("Cancel", True), ("Replace", False)):
        game.ctrl("o")
        tree = game.dialog.list
        x, y, _, _ = game.wait(lambda tree=tree: tree.bbox(2))
        for sequence in ("<ButtonPress-1>", "<ButtonRelease-1>", "<ButtonPress-1>"):
            tree.event_generate(sequence, x=x + 50, y=y + 3, time=5000 + moves * 5000)
        game.answer(answer)
        assert (game.game.moves == ["70"]) is moves
    assert game.shown_score() == (0, 0)


def test_a_damaged_slot_is_marked_and_leaves_the_table(game, folder):
    game.session.run("save", slot(game.session, 3), "mine")
    (folder / "TOWERS3.DAT").write_text('{"deal": 2, "moves": "11"}')
    game.ctrl("o")
    assert comments(game.dialog)[2] == "(damaged) mine"
    game.key("3", "Return")
    assert game.dialog.text.startswith("TOWERS3.DAT is damaged: at move 1")
    assert game.game.number == 1


def test_open_at_the_start_acts_as_load_game(open_game, folder):
    game = open_game(1)
    game.type(["70"])
    game.exit()
    game = open_game(read_game_file(DATA / "format-1" / "TOWERS3.DAT"))
    game.answer("Replace")
    assert (game.root.title(), game.game.played, score(folder)) == ("Towers - Deal 2", 7, (0, 0))


def test_the_player_is_told_of_a_damaged_main_file(open_game, folder):
    folder.mkdir()
    (folder / "TOWERS.DAT.GOOD").write_text('{"won": 7, "lost": 2}')
    (folder / "TOWERS.DAT").write_text('{"won": 7, "lost": 2, "opt')
    game = open_game()
    assert "TOWERS.DAT.damaged-1" in game.wait(lambda: game.dialog).text
    assert game.shown_score() == score(folder) == (7, 2)


@pytest.mark.parametrize(("answer", "format_"), [("Leave it", 9), ("Replace", 2)])
def test_a_newer_main_file_is_a_question(open_game, folder, answer, format_):
    folder.mkdir()
    (folder / "TOWERS.DAT").write_text('{"format": 9}')
    game = open_game(1)
    game.answer(answer)
    if answer == "Replace":
        assert "TOWERS.DAT.format9-1" in game.dialog.text
        game.answer("OK")
    game.type(["70"])
    game.exit()
    assert stored(folder)["format"] == format_


def test_play_goes_on_when_nothing_can_be_stored_and_exit_warns(game, folder):
    game.idle()
    (folder / "TOWERS.DAT.new").mkdir()
    game.type(["70"])
    assert "TOWERS.DAT cannot be written" in game.wait(lambda: game.dialog).text
    game.answer("OK")
    game.type(["3a"])
    game.idle()
    assert (game.dialog, game.game.moves) == (None, ["70", "3a"])
    game.menu("Exit")
    game.answer("Stay")
    (folder / "TOWERS.DAT.new").rmdir()
    game.exit()
    assert stored(folder)["game"]["moves"] == "70 3a"


def test_about_and_registering(game, folder):
    game.menu("About")
    assert all(part in texts(game.dialog) for part in (__version__, str(folder), "not registered"))
    game.answer("Licences")
    assert "Permission is hereby granted" in game.dialog.text.get("1.0", "end")
    game.answer("OK")
    game.answer("Register…")
    game.dialog.name.insert(0, TEXT)
    game.key("Return")
    assert f"Registered to {TEXT}" in texts(game.dialog)
    assert stored(folder)["registered_to"] == TEXT


def test_the_motivator_shows_once_when_the_player_leaves_a_win(game):
    game.type(WINS[1])
    game.idle()
    assert (game.dialog, bool(game.window.win_panel.frame)) == (None, True)
    game.key("Escape")
    game.answer("No, thanks")
    game.session.run("deal", 2)
    game.type(WINS[2])
    game.key("Escape")
    game.idle()
    assert (game.dialog, game.shown_score()) == (None, (2, 0))


def test_the_motivator_claims_no_first_win_after_wins_in_the_terminal(
    open_game, folder, monkeypatch
):
    for number in (1, 2, 1):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*WINS[number], "quit", ""])))
        main(["text", "--deal", str(number), "--data-dir", str(folder)])
    assert score(folder) == (3, 0)
    game = open_game(2, animation="off", automatic_moves=False)
    game.type(WINS[2])
    game.key("Escape")
    dialog = game.wait(lambda: game.dialog)
    assert (dialog.title(), game.shown_score()) == ("Registration Motivator", (4, 0))
    assert "first" not in texts(dialog).lower()


@pytest.fixture
def guide(game):
    game.key("F1")
    game.menu("Help")
    (window,) = [child for child in game.root.children.values() if hasattr(child, "book")]
    game.root.update()
    return window


@pytest.mark.thorough
def test_every_index_entry_opens_its_topic(game, guide):
    index, pictures = guide.index, 0
    assert len(index.get_children()) == len(guide.book.index) > 50
    for row in index.get_children():
        index.selection_set(row)
        game.root.update()
        topic = guide.book.topics[guide.book.index[index.set(row, "label")]]
        assert guide.page.text.get("1.0", "1.end") == topic.title
        pictures += len(guide.page.text.window_names())
    assert pictures > 10


def test_help_searches_follows_links_and_leaves_the_game_playable(game, guide):
    guide.query.insert(0, "tempting")
    game.wait(lambda: guide.topic == "strategy")
    text = guide.page.text
    assert text.get("found.first", "found.last") == "tempting"
    text.see("to:coach.first")
    x, y, _, _ = game.wait(lambda: text.bbox("to:coach.first"))
    for sequence in ("<Motion>", "<ButtonPress-1>", "<ButtonRelease-1>"):
        text.event_generate(sequence, x=x + 2, y=y + 4)
    assert guide.topic == "coach"
    guide.query.insert(0, "zebra")
    game.drag("70")
    assert (guide.topic, game.game.moves) == ("coach", ["70"])


def test_an_unexpected_error_is_logged_and_shown_once(game, folder):
    Reporter(game.root, DataFolder(folder))
    for _ in range(2):
        game.root.after(0, lambda: 1 / 0)
    assert str(folder / "TOWERS.LOG") in game.wait(lambda: game.dialog).text
    game.answer("OK")
    assert (folder / "TOWERS.LOG").read_text().count("ZeroDivisionError: ") == 2
    game.type(["70"])
    assert game.game.moves == ["70"]


def test_a_long_comment_can_be_read_whole(game):
    comment = "All work and no play. " * 9 + "xx"
    game.session.run("save", slot(game.session, 3), comment)
    game.ctrl("o")
    game.key("3")
    label = game.dialog.whole_comment
    game.wait(lambda: label.winfo_viewable() and str(label["text"]) == comment)
    game.root.update()
    assert label.winfo_reqheight() <= label.master.winfo_height()


def test_a_message_waits_for_an_open_menu_and_for_the_file_dialog(game, monkeypatch):
    def file_dialog(**options):
        game.session.events.send(Notice("Later"))
        game.ctrl("n")
        assert (game.dialog, game.game.number) == (None, 1)
        game.controls.bar.grab_set()  # As a posted menu does.
        return ""

    monkeypatch.setattr("tkinter.filedialog.askopenfilename", file_dialog)
    game.menu("Open a file…")
    assert game.dialog is None
    game.controls.bar.grab_release()
    assert game.wait(lambda: game.dialog).text == "Later"


def test_f1_gives_help_the_focus_whichever_list_shows(game, guide):
    guide.tabs.select(1)
    game.canvas.focus_force()
    game.root.update()
    game.key("F1")
    game.wait(lambda: game.root.focus_get() is guide.index)


@pytest.mark.parametrize(("width", "height"), [(560, 1000), (630, 430)])
def test_a_narrow_help_window_shows_a_dozen_topics(game, guide, width, height):
    guide.geometry(f"{width}x{height}")
    game.wait(lambda: (guide.winfo_width(), guide.winfo_height()) == (width, height))
    game.root.update()
    assert sum(bool(guide.contents.bbox(row)) for row in guide.contents.get_children()) >= 12
