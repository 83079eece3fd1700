"""The measures and colours that all of the art shares."""

from towers.ui.cards.decks import CLASSIC, MASTER_WIDTH

Colour = tuple[int, int, int]

WIDTH, HEIGHT = MASTER_WIDTH, CLASSIC.height(MASTER_WIDTH)
RANKS = "A23456789TJQK"
COURTS = "JQK"
SUITS = "CDHS"

FELT = (31, 107, 71)
DARK_FELT = (22, 78, 52)
PAPER = (255, 254, 250)
OUTLINE = (84, 96, 92)

BLACK = (20, 22, 30)
RED = (204, 16, 34)
TWO_COLOURS = {"C": BLACK, "D": RED, "H": RED, "S": BLACK}
FOUR_COLOURS = {"C": (0, 122, 51), "D": (14, 84, 210)}

INK = (38, 32, 52)
GOLD = (244, 190, 62)
OLD_GOLD = (196, 134, 36)
CREAM = (255, 243, 208)
STEEL = (214, 224, 234)
SLATE = (140, 160, 184)
NAVY = (28, 52, 104)
SEA = (48, 104, 176)
SKY = (126, 178, 222)
CRIMSON = (200, 36, 50)
LEAF = (66, 146, 84)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
