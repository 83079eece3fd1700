"""Where a message goes."""

import random

import pytest

from helpers import TALL
from towers.notation.reader import read_board
from towers.rules.board import SOURCES
from towers.rules.deals import deal
from towers.ui.table.layout import Layout, Rect, place_message, place_status, widest_card

SIZES = [(420, 56), (600, 42), (360, 56), (300, 72), (240, 87), (200, 102), (150, 132)]


def layout_for(width, height, reserved=0):
    return Layout(width, height, widest_card(width, height - reserved), reserved=reserved)


@pytest.mark.parametrize("size", [(640, 400), (768, 1280), (1920, 970)])
def test_a_line_stands_in_the_middle_just_under_the_spots(size):
    layout, board = layout_for(*size), deal(1)
    rect = place_message(layout, board, [(420, 30), (200, 70)], [])
    assert (rect.centre[0], rect.width) == (size[0] // 2, 420)
    assert 0 < rect.y - layout.column(board, "5").corners[3] < layout.card_height / 4


@pytest.mark.parametrize("reserved", [0, 60])
@pytest.mark.parametrize("size", [(640, 400), (1024, 470)])
def test_a_line_stays_on_the_felt_and_hides_no_marked_card_rank_or_suit(size, reserved):
    layout, rng = layout_for(*size, reserved), random.Random(1)
    felt = Rect(0, 0, layout.width, layout.floor)
    for start in (read_board(TALL), deal(1), deal(2), deal(3)):
        for _ in range(8):
            board = start._replace(spots=tuple(rng.sample(start.spots, 10)))
            marked = [layout.top(board, place) for place in rng.sample(SOURCES, 4)]
            rect = place_message(layout, board, SIZES, marked)
            assert rect.overlap(felt) == rect.width * rect.height
            assert not any(map(rect.overlap, marked))
            strip = round(layout.card_height * layout.shape.strip)
            corners = layout.positions(board).values()
            assert not any(rect.overlap(Rect(*at, layout.card_width // 2, strip)) for at in corners)


@pytest.mark.parametrize(("places", "row"), [("3a", 1), ("159", 0)])
def test_a_line_that_has_no_room_under_the_spots_keeps_off_the_marked_cards(places, row):
    layout, board = layout_for(640, 400, reserved=60), deal(1)
    marked = [layout.top(board, place) for place in places]
    rect = place_message(layout, board, [(420, 52)], marked)
    assert (any(map(rect.overlap, marked)), rect.y > layout.cell(1, 0).y) == (False, row)


def test_the_status_gives_way_to_a_tall_spot_and_to_a_line():
    layout, left = layout_for(1024, 470), read_board(TALL)
    right = left._replace(spots=left.spots[::-1])
    assert place_status(layout, left, (120, 20)).x > 800
    assert place_status(layout, right, (120, 20)).x < 20
    assert place_status(layout, deal(1), (120, 20), [Rect(400, 420, 600, 45)]).x < 20
    assert place_status(layout, deal(1), (120, 20), [Rect(10, 420, 1000, 45)]) is None
