"""The window in other languages: no English is left, and on a small screen nothing is cut off."""

import gettext
import re
import sys

import pytest

from driver import widgets_in
from reference import LOST, WINS
from screen import virtual_screen
from towers import language
from towers.ui import languages
from towers.ui.commands.rows import ROWS

NEVER_TRANSLATED = re.compile(
    r"Towers|Ctrl|Command|Seahaven|Deutsch|English|Español|Français|Italiano|Português \(Brasil\)"
)
DIALOGS = [
    "load",
    "save",
    "about",
    "today",
    "deal",
    "past_games",
    "statistics",
    "settings",
    "learn",
]


class MadeUpLanguage(gettext.NullTranslations):
    """Doubles each vowel and gives it dots, which makes a message a third longer."""

    def gettext(self, message):
        def mark(match):
            return match[0] if len(match[0]) > 1 else "äëïöüÿ"["aeiouy".index(match[0])] * 2

        return re.sub(r"{[^}]*}|\]\([\w-]+\)|[aeiouy]", mark, message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(scope="session")
def small_display():
    """It stays until the end, since Tk ends the process when it loses a display."""
    if sys.platform != "linux":
        pytest.skip("a screen of 640x480 needs Xvfb")
    with virtual_screen("640x480") as display:
        yield display


@pytest.fixture
def small_screen(screen, small_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", small_display)


def texts_in(window):
    yield window.title()
    for widget in widgets_in(window):
        kind = widget.winfo_class()
        if kind == "Canvas":
            items = [item for item in widget.find_all() if widget.type(item) == "text"]
            yield from (widget.itemcget(item, "text") for item in items)
        elif kind == "Menu":
            items = [i for i in range(widget.index("end") + 1) if widget.type(i) != "separator"]
            yield from (widget.entrycget(item, "label") for item in items)
        elif kind == "Text":
            yield widget.get("1.0", "end")
        elif kind == "Treeview":
            yield from (str(widget.item(row, "values")) for row in widget.get_children())
            yield from (widget.heading(column, "text") for column in widget["columns"])
        elif kind == "TNotebook":
            yield from (widget.tab(tab, "text") for tab in widget.tabs())
        elif kind == "TCombobox":
            yield from map(str, widget["values"])
        elif "text" in widget.keys():  # noqa: SIM118
            yield str(widget["text"])


def cut_off_in(window):
    """What does not fit: the window on the screen, or a label in the room that it gets."""
    width, height, title_bar = window.winfo_width(), window.winfo_height(), 22
    if width > window.winfo_screenwidth() or height + title_bar > window.winfo_screenheight():
        yield f"{window.title()} takes {width}x{height}"
    for widget in widgets_in(window):
        is_label = widget.winfo_class() in ("Label", "TLabel", "TButton", "TCheckbutton")
        if is_label and widget.winfo_viewable() and widget.winfo_toplevel() is window:
            right = widget.winfo_rootx() + widget.winfo_reqwidth() - window.winfo_rootx()
            foot = widget.winfo_rooty() + widget.winfo_reqheight() - window.winfo_rooty()
            too_low = foot > height and "!text" not in str(widget)  # A page of Help scrolls.
            if widget.winfo_width() < widget.winfo_reqwidth() or right > width or too_low:
                yield str(widget["text"])


def tour(game):
    """Show each bar, panel, dialog and page of Help in turn, and yield the window that it is in."""
    session, root = game.session, game.root

    def after(*commands):
        for command in commands:
            session.ask(*([command] if isinstance(command, str) else command))
            game.rest()
            root.update()
            yield game.dialog or root

    for tower in ("coach", "more"):
        game.window.controls.popup(tower)
    yield from after(("tell", None), ("lesson", 7), ("move", "5", "3"), "why", "next", "close")
    yield from after("again", "puzzle", "hint", "close")
    for _ in range(6):
        session.deal(1)
        session.play(LOST)
    session.run("set_options", verdict=True, moves_and_time=True)
    yield from after("hint", "review", "better", "explore", "close", "close", "close", "reset")
    session.play(WINS[1])
    yield from after(("tell", None))
    yield from after("review", "dearest", "next_line", "close")
    for id in DIALOGS:
        game.window.controls.run(ROWS[id])
        yield from after(("tell", None))
        if id == "settings":
            game.window.actions.choose_deck(game.dialog)
            yield from after(("tell", None))
            game.dialog.close()
        for pages in (w for w in widgets_in(game.dialog) if w.winfo_class() == "TNotebook"):
            for page in pages.tabs():
                pages.select(page)
                yield from after(("tell", None))
        game.dialog.close()
    yield from after("dismiss_win")
    game.dialog.close()
    game.window.actions.help()
    guide = game.window.actions._help
    for topic in guide.book.topics:
        guide.open_topic(topic)
        root.update()
        yield guide


@pytest.mark.thorough
def test_no_english_is_left_and_nothing_is_cut_off(small_screen, open_game, folder, monkeypatch):
    monkeypatch.setattr(language, "_catalogue", MadeUpLanguage())
    monkeypatch.setattr(language, "_code", "made up")
    game, texts, cut_off = open_game(automatic_moves=False), set(), set()
    for window in tour(game):
        texts.update(texts_in(window))
        cut_off.update(cut_off_in(window))
    ours = {NEVER_TRANSLATED.sub("", text.replace(str(folder), "")) for text in texts}
    english = {text for text in ours if re.search(r"\w[aeiouy]|[aeiouy]\w", text)}
    assert (english, cut_off, len(texts) > 300) == (set(), set(), True)


def test_a_language_chosen_in_settings_shows_at_once_and_is_kept(game, folder):
    game.menu("Settings…")
    box = game.dialog.language
    assert {"English", "Deutsch", "Français", "Português (Brasil)"} < set(box["values"])
    box.set("Deutsch")
    box.event_generate("<<ComboboxSelected>>")
    assert (game.dialog.title(), game.dialog.language.get()) == ("Einstellungen", "Deutsch")
    game.dialog.close()
    game.rest()
    assert not {"New game", "File", "More", "Won", "Towers - Deal 1"} & set(texts_in(game.root))
    assert '"language": "de"' in (folder / "TOWERS.DAT").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="the variables are those of Linux")
@pytest.mark.parametrize(
    ("variables", "wanted", "code"),
    [
        ({"LANGUAGE": "sv:fr:de", "LANG": "it_IT.UTF-8"}, "", "fr"),
        ({"LC_ALL": "es_MX.UTF-8", "LC_MESSAGES": "fr_FR", "LANG": "de_DE"}, "", "es"),
        ({"LANG": "de_DE.UTF-8"}, "en", "en"),
        ({"LANG": "de_DE.UTF-8"}, "of a later release", "de"),
        ({"LANG": "C"}, "", "en"),
    ],
)
def test_the_window_follows_the_system_unless_asked(monkeypatch, variables, wanted, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(languages, "can_draw", lambda widget, text: True)
    assert (languages.speak(None, wanted), language.current_language()) == ("", code)


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows")
def test_windows_names_its_languages():
    assert re.fullmatch(r"([a-z]{2,3}-[\w-]+ ?)+", " ".join(languages.system_languages()))


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems always have the fonts")
def test_without_a_font_for_its_letters_towers_stays_in_english_and_says_why(game, monkeypatch):
    unused_letters = "\u0380\u0381\u0382"
    assert not languages.can_draw(game.root, unused_letters)
    assert languages.can_draw(game.root, "Português")
    monkeypatch.setattr(languages, "language_name", lambda code: unused_letters)
    game.window.appearance.choose_language("ru")
    assert (language.current_language(), "no font" in game.marks.line) == ("en", True)
