"""Decks drawn for the tests, in which the colour of a card tells which it is."""

from PIL import Image, ImageDraw

from towers.rules.cards import DECK, RANKS, SUITS, rank_of, suit_of

BACK_COLOUR = (10, 200, 220)
CONFIG = """PySolFC solitaire cardset;7;.gif;1;52;7;1998;0;0
123-made-up;Made Up
40 50 8
12 15 7 7
back02.gif
back01.gif;back02.gif
"""


def colour_of(card):
    return rank_of(card) * 18, suit_of(card) * 70, 90


def sheet(size=(923, 384), order=SUITS):
    small = Image.new("RGB", (13, 4))
    for card in DECK:
        small.putpixel((rank_of(card) - 1, order.index(SUITS[suit_of(card)])), colour_of(card))
    return small.resize(size, Image.Resampling.NEAREST)


def card_set(folder, config=CONFIG, extension=".gif"):
    """Its cards are 40 by 50, with 10 by 10 pixels cut out of the top right corner."""
    folder.mkdir()
    for card in DECK:
        face = Image.new("RGBA", (40, 50), colour_of(card))
        face.paste((255, 0, 255, 0), (30, 0, 40, 10))
        face.save(folder / f"{rank_of(card):02}{SUITS[suit_of(card)].lower()}{extension}")
    Image.new("RGB", (40, 50), "white").save(folder / "back01.gif")
    Image.new("RGB", (40, 50), BACK_COLOUR).save(folder / "back02.gif")
    (folder / "config.txt").write_text(config, encoding="utf-8")
    return folder


PIP_PLACES = [(30, 42), (30, 14), (30, 70), (15, 22), (45, 22), (15, 62), (45, 62)]
PIP_PLACES += [(13, 42), (47, 42), (47, 9), (13, 75)]


def draw_pip(pen, x, y, suit):
    ink = "red" if suit in "DH" else "black"
    discs = {"C": [(0, -4), (-4, 2), (4, 2)], "H": [(-3, -3), (3, -3)], "S": [(-3, 2), (3, 2)]}
    points = {
        "C": [(0, 0), (2, 8), (-2, 8)],
        "D": [(0, -8), (6, 0), (0, 8), (-6, 0)],
        "H": [(-6, -1), (6, -1), (0, 8)],
        "S": [(0, -8), (6, 0), (0, 2), (2, 8), (-2, 8), (0, 2), (-6, 0)],
    }
    for dx, dy in discs.get(suit, ()):
        pen.ellipse((x + dx - 3, y + dy - 3, x + dx + 3, y + dy + 3), ink)
    pen.polygon([(x + dx, y + dy) for dx, dy in points[suit]], ink)


def card_with_pips(card, paper="white"):
    """It is 60 by 84, with an outline and round corners."""
    face, rank = Image.new("RGBA", (60, 84)), rank_of(card)
    pen = ImageDraw.Draw(face)
    pen.rounded_rectangle((0, 0, 59, 83), 6, paper, "#444444")
    if rank > 10:
        pen.rectangle((12, 14, 47, 69), colour_of(card))
    else:
        for x, y in PIP_PLACES[1 - rank % 2 :][:rank]:
            draw_pip(pen, x, y, SUITS[suit_of(card)])
    return face


def sheet_with_pips(
    columns=13, rows=4, suits=SUITS, ranks=RANKS, first=0, margin=0, gutter=0, background=0
):
    """The sheet, and the top left corner of each card. A back fills one spare place."""
    across, down = 60 + gutter, 84 + gutter
    size = columns * across - gutter + 2 * margin, rows * down - gutter + 2 * margin
    picture, corners = Image.new("RGBA", size, background), {}
    for card in DECK:
        column, row = (
            first + ranks.index(RANKS[rank_of(card) - 1]),
            suits.index(SUITS[suit_of(card)]),
        )
        corners[card] = margin + column * across, margin + row * down
        picture.alpha_composite(card_with_pips(card), corners[card])
    if (columns, rows) != (13, 4):
        spare = margin + (0 if first else columns - 1) * across, margin + (rows - 1) * down
        picture.paste(Image.new("RGB", (60, 84), BACK_COLOUR), spare)
    return picture, corners
