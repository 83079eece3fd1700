"""The catalogues are whole and sound, and the command line chooses among them."""

import gettext
import io
import json
import re
from collections import defaultdict

import pytest

from helpers import start
from reference import LOST, WINS
from towers import language
from towers.cli import main
from towers.language import CATALOGUES, first_known_language, local_number, tr, trn, use_language
from towers.rules.board import TARGETS
from towers.storage.help_book import Book
from translate import english_messages, is_translated, read_catalogue

CODES = ["de", "es", "fr", "it", "pt_BR", "ru"]
FELT_KEYS = set(TARGETS + "фисвр")
"""The keys that play cards, and the Russian letters that lie on them."""


@pytest.fixture(scope="module")
def english():
    return english_messages()


@pytest.fixture(scope="module", params=CODES)
def catalogue(request):
    return read_catalogue(CATALOGUES / f"{request.param}.po")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def entries(catalogue):
    return [entry for entry in catalogue if entry.id]


def markup(text):
    """All that a translation must keep of a message."""
    fields, links = set(re.findall(r"{[^}]*}", text)), sorted(re.findall(r"\]\([\w-]+\)", text))
    return fields, links, text.count(" | "), text.count("&"), text.count("*") % 2


def mnemonics(labels):
    return [label.partition("&")[2][0].lower() for label in labels if "&" in label]


def assert_no_clash(labels):
    assert len(set(mnemonics(labels))) == len(mnemonics(labels)), labels


def test_a_catalogue_has_every_message_and_no_other(catalogue, english):
    wanted = {(entry.context, entry.id) for entry in entries(english)}
    assert {(entry.context, entry.id) for entry in entries(catalogue)} == wanted
    assert [e.id for e in entries(catalogue) if e.fuzzy or not is_translated(e.string)] == []


def test_a_catalogue_is_compiled(catalogue):
    with (CATALOGUES / f"{catalogue.locale}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in entries(catalogue):
        if entry.pluralizable:
            assert {compiled.ngettext(*entry.id, n) for n in range(6)} == set(entry.string)
        elif entry.context:
            assert compiled.pgettext(entry.context, entry.id) == entry.string
        else:
            assert compiled.gettext(entry.id) == entry.string


def test_a_translation_keeps_fields_markup_and_plural_forms(catalogue):
    faults = []
    for entry in entries(catalogue):
        translated, allowed = forms(entry.string), [markup(text) for text in forms(entry.id)]
        is_whole = len(translated) == (catalogue.num_plurals if entry.pluralizable else 1)
        if not (is_whole and all(markup(text) in allowed for text in translated)):
            faults.append((entry.id, entry.string))
    assert faults == []


@pytest.mark.parametrize("code", ["en", *CODES])
def test_mnemonics_do_not_clash_in_a_menu_or_dialog(code, english):
    rows = pytest.importorskip("towers.ui.commands.rows")
    from towers.ui.table.felt import TOWER_CAPTIONS

    def check(items, *beside):
        assert_no_clash([tr(label) for label in (*(item.label for item in items if item), *beside)])
        for item in items:
            if isinstance(item, rows.Submenu):
                check(item.items)

    use_language(code)
    check(rows.MENU_BAR, *TOWER_CAPTIONS.values())
    for menu in rows.TOWERS.values():
        check(menu)
    by_file = defaultdict(list)
    for entry in entries(english):
        for file, _ in entry.locations:
            if file.startswith(("ui/dialogs/", "ui/panels/")) and "&" in entry.id:
                by_file[file].append(tr(entry.id))
    for labels in by_file.values():
        assert_no_clash(labels)
    assert not FELT_KEYS & set(mnemonics(by_file["ui/panels/win.py"]))


@pytest.mark.parametrize("code", ["en", *CODES])
def test_mnemonics_on_a_bar_do_not_clash_and_take_no_key_of_the_cards(code, tmp_path):
    use_language(code)
    session, seen = start(tmp_path), set()

    def visit(*commands):
        for command in commands:
            session.ask(*([command] if isinstance(command, str) else command))
            labels = [action.label for action in session.bar.actions] if session.bar else []
            assert_no_clash(labels)
            assert not FELT_KEYS & set(mnemonics(labels)), labels
            seen.update(mnemonics(labels))

    visit(("tell", None), ("lesson", 6), ("move", "5", "c"), "why", "close", "again")
    visit(("move", "3", "c"), ("move", "3", "d"), "close")
    session.deal(1)
    session.play(LOST)
    visit("hint", "explore", "go_back", "close", "go_back", "reset")
    session.play(["70", "1a", "2d"])
    visit("review", "next_line", "better", "close", "close", "reset")
    session.play(WINS[1][:-1])
    visit(("go_to", 0), "review", "next_line", "next_line", "close")
    session.deal(2)
    session.play(WINS[2])
    visit("review", "dearest")
    assert len(seen) > 5


@pytest.mark.parametrize("code", CODES)
def test_help_is_whole_and_searched_in_its_language(code):
    topics = Book().topics
    use_language(code)
    book = Book()
    assert set(book.index.values()) == set(book.topics) == set(topics)
    assert len({topic.title for topic in book.topics.values()}) == len(topics)
    assert "rules" in book.search(book.topics["rules"].title.upper())
    spans = [span for t in book.topics.values() for block in t.blocks for span in block.spans]
    assert not [span.text for span in spans if set(span.text) & set("*[]|")]
    rows = pytest.importorskip("towers.ui.commands.rows")
    text = " ".join(topic.text for topic in book.topics.values())
    labels = [tr(row.label).replace("&", "").rstrip("…") for row in rows.ROWS.values()]
    assert [label for label in labels if label not in text] == []


def test_search_needs_no_accents():
    use_language("fr")
    assert Book().search("regles")[0] == "rules"


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        (["de_AT.UTF-8@euro"], "de"),
        (["sv", "pt-br", "de"], "pt_BR"),
        (["pt_PT"], "pt_BR"),
        (["en_GB", "ru"], "en"),
        ([" RU "], "ru"),
        (["C", "", "../de", "zh-Hans-CN"], None),
    ],
)
def test_the_first_wish_that_towers_can_meet_wins(wishes, code):
    assert first_known_language(wishes) == code


def run(capsys, monkeypatch, folder, *words, typed=""):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    status = main([*words, "--data-dir", str(folder)])
    return status, *capsys.readouterr()


def test_the_command_line_is_english_unless_asked_and_always_for_programs(
    tmp_path, capsys, monkeypatch
):
    session = start(tmp_path, 1)
    session.play(LOST)
    session.deal(2)
    for_programs = [("show", "1"), ("solve", "1", "--words"), ("games",)]
    for_programs += [("review", "game:1", "--json")]

    def outputs(*commands):
        return [run(capsys, monkeypatch, tmp_path, *words, typed="table\n") for words in commands]

    outputs(*for_programs)  # A review marks the game as coached.
    before, for_people = outputs(*for_programs), outputs(("review", "game:1"), ("text",))
    assert "lost the game" in for_people[0][1] and json.loads(before[3][1])["mistake"]
    monkeypatch.setenv("LANGUAGE", "ru")
    assert outputs(("review", "game:1"), ("text",)) == for_people
    asked = outputs(("review", "game:1", "--language", "de"), ("--language", "DE", "text"))
    assert not [said for _, said, _ in asked if re.search(r"\b(the|game|of)\b", said)]
    session.run("set_options", language="de")
    assert outputs(("review", "game:1"), ("text",)) == asked
    assert outputs(*for_programs) == before
    assert outputs(("review", "game:1", "--json", "--language", "ru")) == before[3:]
    assert outputs(("text", "--language", "en")) == for_people[1:]


def test_an_unknown_code_gets_the_list(tmp_path, capsys, monkeypatch):
    status, _, complaint = run(capsys, monkeypatch, tmp_path, "text", "--language", "tlh")
    assert status == 2
    assert all(name in complaint for name in ("en (English)", "de (Deutsch)", "pt_BR", "ru ("))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:30],
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data.replace("ü".encode(), b"\xfc\xfc"),
        lambda data: data.replace(b"charset=utf-8", b"charset=utf-9"),
        lambda data: data.replace(b"plural=(n", b"plural=(("),
    ],
)
def test_a_damaged_catalogue_falls_back_to_english(tmp_path, capsys, monkeypatch, damage):
    (tmp_path / "de.mo").write_bytes(damage((CATALOGUES / "de.mo").read_bytes()))
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    status, said, complaint = run(capsys, monkeypatch, tmp_path, "text", "--language", "de")
    assert (status, "Your game is kept." in said, "de.mo is damaged" in complaint) == (
        0,
        True,
        True,
    )


def test_a_damaged_field_costs_only_its_message(tmp_path, monkeypatch):
    data = (CATALOGUES / "ru.mo").read_bytes()
    first_translation = data.index(b"Project-Id-Version")
    spoilt = data[first_translation:].replace(b"{count}", b"{cuont}").replace(b"{deal}", b"{deal{")
    (tmp_path / "ru.mo").write_bytes(data[:first_translation] + spoilt)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    assert use_language("ru") == ""
    assert tr("Deal {deal}", deal=3) == "Deal 3"
    assert trn("{count} move", "{count} moves", 21) == "21 moves"
    assert tr("Close") != "Close"


def test_numbers_take_the_signs_of_the_language():
    assert local_number(1234567.25, 2) == "1,234,567.25"
    use_language("de")
    assert local_number(1234567.25, 2) == "1.234.567,25"
