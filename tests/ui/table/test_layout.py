import pytest

from helpers import TALL, board
from towers.notation.reader import read_board
from towers.rules.deals import deal
from towers.ui.cards.decks import CLASSIC, Shape
from towers.ui.table.layout import (
    Layout,
    Rect,
    pull_inside,
    size_for,
    tallest_spot,
    widest_card,
)

SHAPES = [CLASSIC, Shape(1.5, 0.3, 0.3), Shape(0.25, 0.5, 0.5), Shape(4, 0.1, 0.2)]
SIZES = [(640, 400), (1024, 470), (1920, 970), (3840, 2000), (800, 2000), (3400, 500)]


def layout_for(size, position, shape=CLASSIC):
    return Layout(*size, widest_card(*size, tallest_spot(position), shape), shape)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("height", [17, 30, 52])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_card_of_the_tallest_spot_shows_its_index(size, height, shape):
    position = board()._replace(spots=(tuple(range(height))[::-1], *[()] * 9))
    layout = layout_for(size, position, shape)
    for card in position.spots[0]:
        x, y, width, shown = layout.visible(position, card)
        assert min(shown, size[1] - y) >= int(layout.card_height * shape.strip)
        assert 0 <= x < x + width <= size[0]


@pytest.mark.parametrize("size", SIZES)
def test_ten_even_columns_that_do_not_touch(size):
    layout = layout_for(size, deal(1))
    steps = {layout.cell(1, n + 1).x - layout.cell(1, n).x for n in range(9)}
    assert layout.card_width < min(steps) >= max(steps) - 1
    top = [layout.base("h", 0), layout.base("a"), layout.base("d"), layout.base("h", 3)]
    assert [rect.x for rect in top] == [layout.base(spot).x for spot in "1470"]


def test_no_numbered_deal_can_outgrow_17_cards():
    assert {tallest_spot(deal(number)) for number in range(1, 300)} == {17}
    assert tallest_spot(read_board(TALL)) == 17
    assert tallest_spot(board("2C 3C 4C 5C 6C 7C KH")) == 19


def test_a_drop_goes_to_the_legal_place_that_it_overlaps_most():
    layout = Layout(1200, 700, 108)
    between = layout.base("2")._replace(x=layout.base("2").x + 40, y=650)
    assert layout.drop_target(between, "23") == "2"
    assert layout.drop_target(between, "35") == "3"
    assert layout.drop_target(between, "5ah") is None
    assert {layout.drop_target(layout.base("h", suit), "h1") for suit in range(4)} == {"h"}


def test_a_window_is_pulled_on_screen_and_otherwise_left_alone():
    screen = Rect(0, 0, 1024, 600)
    assert pull_inside(Rect(3000, -50, 800, 900), screen) == Rect(224, 0, 800, 600)
    assert pull_inside(Rect(10, 20, 800, 500), screen) == Rect(10, 20, 800, 500)


@pytest.mark.parametrize("size", [size_for(120), (640, 400), (1024, 470), (1920, 970)])
def test_a_new_deal_leaves_under_a_third_of_the_felt_empty_and_room_for_a_line(size):
    layout = layout_for(size, deal(1))
    assert layout.card_height * 0.4 < layout.free_area(deal(1)).height < size[1] / 3


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_spot_closes_up_as_it_grows_and_never_fans_beyond_its_deck(size, shape):
    layout = layout_for(size, deal(1), shape)
    steps = [layout.fan(cards) for cards in range(2, 18)]
    assert steps == sorted(steps, reverse=True)
    assert steps[0] <= layout.card_height * shape.fan


@pytest.mark.parametrize("size", SIZES)
def test_a_bar_as_high_as_half_a_card_moves_no_card_in_a_spot_of_up_to_thirteen(size):
    layout = layout_for(size, deal(1))
    with_bar = layout._replace(reserved=layout.card_height // 2)
    assert list(map(with_bar.fan, range(2, 14))) == list(map(layout.fan, range(2, 14)))


def test_the_free_area_lies_between_the_tallest_spot_and_the_reserved_strip():
    layout, position = Layout(1200, 800, 108, reserved=50), deal(1).play("70")
    area = layout.free_area(position)
    assert area.y == layout.top(position, "0").corners[3] + layout.margin
    assert area.corners[2:] == (1200, 750)
    assert Layout(1200, 660, 108).free_area(read_board(TALL)).height == 0


def test_a_place_is_its_cards_or_its_outline():
    layout, position = Layout(1200, 700, 108), deal(1)
    for place in "15ab":
        assert layout.place_at(position, *layout.top(position, place).centre) == place
    assert layout.place_at(position, *layout.base("h", 2).centre) == "h"
    assert layout.place_at(position, layout.base("5").centre[0], 699) is None
