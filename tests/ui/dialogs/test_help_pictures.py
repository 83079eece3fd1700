"""Help's pictures: what they show, and that they follow the page, the text's size and the deck."""

import tkinter as tk

import pytest

from helpers import wait_until
from made_up_decks import sheet
from towers.play.remark import spoken
from towers.solver import is_winnable
from towers.storage.help_book import MARKS, Book, PictureKind
from towers.ui import theme
from towers.ui.app import open_display
from towers.ui.cards import open_deck
from towers.ui.dialogs.help_page import Page
from towers.ui.table.mark_kinds import MarkKind

TOPICS = Book().topics
PICTURES = {
    name: [block.picture for block in topic.blocks if block.picture]
    for name, topic in TOPICS.items()
}


@pytest.fixture
def page(screen):
    root, errors = open_display(), []
    root.report_callback_exception = lambda kind, error, trace: errors.append(error)
    theme.apply(root)
    root.geometry(f"{theme.em(root) * 36}x500")
    root.deiconify()
    page = Page(root, open_deck("classic"), print)
    page.pack(fill="both", expand=True)
    wait_until(lambda: page.text.winfo_width() > theme.em(root) * 32, root.update)
    yield page
    root.update_idletasks()
    root.destroy()
    assert not errors


def show(page, name):
    page.show(TOPICS[name], [])
    return page.text.winfo_children()


def card_size(page):
    image = page.text.winfo_children()[0].itemcget("card", "image")
    return [int(page.tk.call("image", side, image)) for side in ("width", "height")]


def said(canvas):
    item = next(item for item in canvas.find_withtag("line") if canvas.type(item) == "text")
    return spoken(canvas.itemcget(item, "text"))


def test_every_mark_of_the_table_is_explained_and_every_scene_is_used():
    pictures = [*PICTURES["marks"], *PICTURES["explore"]]
    shown = {mark for each in pictures for pile in each.piles for mark in pile.marks.values()}
    assert shown == set(MARKS) == {kind.name for kind in MarkKind}
    assert {picture.scene for each in PICTURES.values() for picture in each} == set(PictureKind)


def test_the_coach_speaks_in_the_pictures_and_marks_its_cards(page):
    hint, losing = show(page, "coach")[:2]
    assert said(hint).startswith("Park the 8 of spades")
    assert said(losing).startswith("Parking the 7 of diamonds loses")
    assert hint.find_withtag("marks")
    (lost,) = show(page, "reasons")
    assert said(lost).startswith("The game is lost: the 2 of diamonds")


def test_only_the_hints_example_can_be_won():
    for picture in (picture for each in PICTURES.values() for picture in each):
        if picture.scene in (PictureKind.HINT, PictureKind.LOSING, PictureKind.LOST):
            assert is_winnable(picture.board) == (picture.scene is PictureKind.HINT)


@pytest.mark.parametrize("step", [0, theme.TEXT_STEPS[-1]])
def test_no_picture_is_cut_off_or_leaves_anything_behind(page, step):
    root = page.master
    theme.set_text_size(root, step)
    show(page, "review")  # The timeline makes its signs once, and shares them with the game's.
    page.update_idletasks()
    show(page, "commands")
    images, room = page.image_names(), page.text.winfo_width() - 3 * theme.em(page)
    for name in filter(PICTURES.get, TOPICS):
        for part in show(page, name):
            part.update_idletasks()
            assert part.winfo_reqwidth() <= room, name
            for item in part.find_all() if isinstance(part, tk.Canvas) else ():
                if part.type(item) == "text":
                    left, _, right, foot = part.bbox(item)
                    assert -1 <= left < right <= part.winfo_reqwidth() + 1, name
                    assert foot <= part.canvasy(part.winfo_reqheight()), name
    show(page, "commands")
    assert (set(page.image_names()), root.bind(theme.TEXT_SIZE_CHANGED)) == (set(images), "")


def test_cards_grow_with_the_text_and_the_table_with_the_page(page):
    show(page, "rules")
    normal = card_size(page)[0]
    theme.set_text_size(page.master, 3)
    page.redraw()
    assert card_size(page)[0] > normal
    show(page, "table")
    narrow = card_size(page)[0]
    page.master.geometry(f"{theme.em(page) * 44}x500")
    wait_until(lambda: card_size(page)[0] > narrow, page.update)


def test_pictures_show_the_chosen_deck(page, tmp_path):
    show(page, "winning")
    sheet((520, 160)).save(tmp_path / "square.png")
    page.redraw(open_deck(str(tmp_path / "square.png")))
    width, height = card_size(page)
    assert height == width
