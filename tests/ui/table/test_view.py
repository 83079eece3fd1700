"""The table as the canvas holds it."""

import pytest

from helpers import CARD, TALL
from towers.notation.reader import read_board
from towers.rules.board import SPOTS
from towers.ui import theme
from towers.ui.cards import files, open_deck
from towers.ui.table.canvas_items import AIR
from towers.ui.table.layout import Rect
from towers.ui.table.mark_kinds import Mark, MarkKind, Marks


def shown(game, tag, kind=None):
    """The rectangles of the items with this tag that lie on the felt."""
    canvas = game.canvas
    items = [item for item in canvas.find_withtag(tag) if kind in (None, canvas.type(item))]
    boxes = filter(None, map(canvas.bbox, items))
    return [Rect(x, y, right - x, bottom - y) for x, y, right, bottom in boxes if right > 0]


def texts(game, tag):
    items = [item for item in game.canvas.find_withtag(tag) if game.canvas.type(item) == "text"]
    return [game.canvas.itemcget(item, "text") for item in items]


def show(game, **marks):
    game.window.marker.overlay.show(game.table.layout, game.session.board, Marks(**marks))


def images(game):
    return len(game.root.image_names())


@pytest.mark.parametrize("pillow", [True, False])
@pytest.mark.parametrize(
    "size", [(640, 380), (1024, 470), pytest.param((3840, 2000), marks=pytest.mark.thorough)]
)
def test_cards_fill_the_window_and_show_rank_and_suit(game, monkeypatch, size, pillow):
    if not pillow:
        monkeypatch.setattr(files, "pillow", lambda: None)
    game.lay(TALL)
    game.table.resize(*size)  # The screen may be smaller than that.
    layout, spot = game.table.layout, game.game.board.spots[0]
    assert layout.card_height * (5.1 if pillow else 5.5) > size[1]
    tops = [game.canvas.coords(game.table.items[card])[1] for card in spot]
    strip = int(layout.card_height * layout.shape.strip)
    assert min(b - a for a, b in zip(tops, [*tops[1:], size[1]], strict=True)) >= strip
    faces = (game.canvas.itemcget(game.table.items[card], "image") for card in spot)
    call, width = game.root.tk.call, layout.card_width
    assert len({str(call(face, "data", "-from", 0, 0, width, strip)) for face in faces}) == 17


def test_each_pile_casts_a_shadow_that_ends_with_its_resting_cards(game):
    def shadow_ends():
        feet = shown(game, "shadows", "polygon")
        columns = (game.table.layout.column(game.game.board, spot) for spot in SPOTS)
        return [
            max(foot.corners[3] for foot in feet if foot.holds(column.centre[0], foot.y))
            - column.corners[3]
            for column in columns
        ]

    shapes = [i for i in game.canvas.find_withtag("shadows") if game.canvas.type(i) != "image"]
    assert {game.canvas.itemcget(shape, "outline") for shape in shapes} == {""}
    (below,) = set(shadow_ends())
    assert 2 < below < game.table.layout.card_width / 8
    game.drag("70")
    game.rest()
    assert shadow_ends() == [below] * 10
    game.press("3")
    assert shadow_ends()[2] < below - 20


def test_a_round_card_casts_a_round_shadow(game):
    deck = open_deck("classic")
    deck.shape = deck.shape._replace(ratio=1, corner=0.5)
    game.table.set_deck(deck)
    game.rest()
    left, top, right, bottom = game.table.layout.column(game.game.board, SPOTS[4]).corners

    def shaded(x, y):
        return any(
            "shadows" in game.canvas.gettags(i) for i in game.canvas.find_overlapping(x, y, x, y)
        )

    inset = (right - left) // 12
    assert shaded(right + 1, (top + bottom) // 2)
    assert shaded((left + right) // 2, bottom + 1)
    assert not shaded(right, top + inset * 2)
    assert not shaded(right - inset, bottom - inset // 2)


def test_a_dragged_card_lifts_uncovers_the_next_and_lights_where_it_would_land(game):
    layout, board, canvas = game.table.layout, game.game.board, game.canvas
    home, target = layout.top(board, "7"), layout.top(board, "0")
    game.press("7")
    x, y = canvas.coords(game.table.items[CARD["8C"]])
    assert (x < home.x, y < home.y) == (True, True)
    assert canvas.itemcget(game.table.items[CARD["8H"]], "image") == game.table.images.card(
        CARD["8H"]
    )
    (shadow,) = shown(game, "shadows", "image")
    assert shadow.centre > home.centre
    game.event("<Motion>", (target.x + 20, target.y + 150))
    assert target.centre in [rect.centre for rect in shown(game, "shadows", "image")]
    game.event("<Motion>", game.point("5"))
    assert len(shown(game, "shadows", "image")) == 1
    game.key("Escape")
    game.assert_picture_is_the_game()
    assert shown(game, "shadows", "image") == []


def test_a_place_shows_exactly_while_it_is_empty(game):
    def outlined(place):
        return game.table.layout.base(place) in shown(game, "felt", "image")

    assert [*map(outlined, "1abh")] == [False, True, False, True]
    game.press("b")
    assert outlined("b")
    game.release("a")
    game.rest()
    assert [*map(outlined, "ab")] == [False, True]


def test_a_tower_lights_up_under_the_pointer(game):
    def pictures():
        items = [i for i in game.canvas.find_withtag("felt") if game.canvas.type(i) == "image"]
        return [game.canvas.itemcget(item, "image") for item in items]

    before = pictures()
    game.event("<Motion>", game.table.layout.cell(0, 7).centre)
    assert sum(a != b for a, b in zip(before, pictures(), strict=True)) == 1
    game.event("<Motion>", game.point("1"))
    assert pictures() == before


def test_a_reserved_strip_stays_free_and_the_cards_shrink_only_for_a_tall_spot(game):
    width, table = game.table.layout.card_width, game.table
    table.reserve(80)
    assert table.layout.card_width == width
    game.lay(TALL)
    show(game, line="The 3 of clubs can never reach its suit stack. " * 3, status="3 moves")
    layout = table.layout
    ends = [rect.corners[3] for what in ("line", "status") for rect in shown(game, what)]
    # The last card may reach under the strip, as it may over the edge, but not its rank and suit.
    ends += [layout.top(game.game.board, "1").y + int(layout.card_height * layout.shape.strip)]
    assert max(ends) <= layout.height - 80
    table.reserve(0)
    assert table.layout.card_width == width
    game.assert_picture_is_the_game()


def test_an_upright_felt_is_at_least_two_fifths_full(game):
    game.table.resize(768, 1280)
    assert game.table.layout.free_area(game.game.board).height < 1280 * 0.6


def test_a_mark_finds_its_card_place_or_cell(game):
    layout, board = game.table.layout, game.game.board
    for where, rect in (
        ({"card": CARD["AH"]}, layout.visible(board, CARD["AH"])),
        ({"card": CARD["AC"]}, layout.visible(board, CARD["AC"])),
        ({"place": "3"}, layout.visible(board, CARD["8D"])),
        ({"place": "h", "suit": 2}, layout.cell(0, 8)),
        ({"cell": (0, 2)}, layout.cell(0, 2)),
    ):
        show(game, marks=(Mark(MarkKind.NAMED, **where),))
        (frame,) = shown(game, "marks")
        assert frame.corners == pytest.approx(rect.corners, abs=6)


def test_the_overlay_lies_over_resting_cards_with_its_line_on_top(game):
    show(game, line="A line.")
    show(game, line="A line.", marks=(Mark(MarkKind.HINT, place="3"),), labels=frozenset("3h"))
    assert sorted(texts(game, "labels")) == ["3", "h", "h", "h", "h"]
    order = game.canvas.find_all()
    tags = (game.table.items[CARD["8D"]], "marks", "labels", "line", AIR)
    depths = [order.index(item) for tag in tags for item in game.canvas.find_withtag(tag)]
    assert depths == sorted(depths)


@pytest.mark.parametrize(
    ("xft", "text"), [(True, "Park the 6♣…"), (False, "Park the 6 of clubs...")]
)
def test_a_line_spells_out_the_suits_that_tk_cannot_draw(game, monkeypatch, xft, text):
    monkeypatch.setattr("towers.ui.platform.can_draw_symbols", lambda widget: xft)
    show(game, line="Park the 6♣…")
    assert texts(game, "line") == [text]


@pytest.mark.thorough
def test_marks_resizes_and_text_sizes_leave_no_image_or_item_behind(game):
    def tour():
        for number, kind in enumerate(MarkKind):
            show(game, marks=(Mark(kind, place="3"),), line=f"{number}", verdict="lost")
        show(game)
        for step in (2, 0):
            theme.set_text_size(game.root, step)
        for size in ((700, 400), (900, 540)):
            game.table.resize(*size)
        game.wait(lambda: game.table.at_rest)
        return images(game), len(game.canvas.find_all())

    assert tour() == tour()


@pytest.mark.parametrize("tall", [True, False])
def test_no_frame_lies_on_the_rank_of_the_next_card(game, tall):
    if tall:
        game.lay(TALL)
    layout, (card, over) = game.table.layout, game.game.board.spots[0][2:4]
    show(game, marks=(Mark(MarkKind.STUCK, card),))
    frame = game.canvas.find_withtag("marks")[0]
    image, (left, top) = game.canvas.itemcget(frame, "image"), game.canvas.coords(frame)
    below = layout.visible(game.game.board, over)
    x, first = below.x + below.width // 4 - int(left), below.y + 4 - int(top)
    rows = range(first, int(game.root.tk.call("image", "height", image)))
    assert all(game.root.tk.call(image, "transparency", "get", x, y) for y in rows)


@pytest.mark.parametrize("size", [(1, 1), (30, 900), (900, 30)])
def test_the_table_survives_a_window_manager_that_ignores_the_least_size(game, size):
    game.table.resize(*size)
    marks = tuple(Mark(kind, CARD["AH"]) for kind in MarkKind)
    show(game, marks=marks, labels=frozenset("1ah"), verdict="lost", line="A line.", status="0")
    game.table.resize(game.canvas.winfo_width(), game.canvas.winfo_height())
    game.assert_picture_is_the_game()


def test_the_verdict_leaves_the_tower_s_caption_free(game):
    for size in ((620, 330), (1300, 730)):
        game.table.resize(*size)
        show(game, verdict="winnable")
        (plate,), caption = shown(game, "verdict", "image"), shown(game, "felt", "text")[0]
        assert plate.centre[0] == pytest.approx(caption.centre[0], abs=2)
        assert plate.corners[3] <= caption.y + 2


def test_large_print_is_as_wide_as_the_classic_deck_until_a_spot_outgrows_it(game):
    table, width, tall = game.table, game.table.layout.card_width, read_board(TALL)
    table.set_deck(open_deck("large-print"))
    assert table.layout.card_width == width
    table.follow([tall])
    layout = table.layout
    assert layout.card_width < width
    assert layout.fan(17) >= layout.card_height * layout.shape.strip
    table.follow([game.game.board])
    assert table.layout == layout
    table.deal([game.game.board])
    assert table.layout.card_width == width
