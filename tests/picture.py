"""Check the canvas itself against a board, without asking the animator."""

from towers.rules.board import SOURCES
from towers.ui.table.canvas_items import AIR
from towers.ui.table.view import STOCK


def assert_picture_is(table, board):
    canvas, layout = table.canvas, table.layout
    order = canvas.find_all()
    at = layout.positions(board)
    for card, corner in at.items():
        assert canvas.coords(table.items[card]) == list(corner)
    for pile in (*map(board.pile, SOURCES), *map(board.stacked, range(4))):
        depths = [order.index(table.items[card]) for card in pile]
        assert depths == sorted(depths)
        for card, over in zip(pile, [*pile[1:], None], strict=False):
            showing = None if over is None else at[over][1] - at[card][1]
            if showing != 0:
                image = canvas.itemcget(table.items[card], "image")
                assert image == table.images.card(card, showing)
    assert canvas.coords(table.items[STOCK])[0] < -1000
    cards = [order.index(item) for item in table.items[:STOCK]]
    assert all(order.index(item) < min(cards) for item in canvas.find_withtag("felt"))
    assert max(cards) < order.index(canvas.find_withtag(AIR)[0])
