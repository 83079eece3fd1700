"""Who the twelve court figures are: their looks, and the colours that each suit wears."""

from typing import NamedTuple

from .style import CRIMSON, FOUR_COLOURS, NAVY, PAPER, SEA, Colour, mix

_FAIR = (255, 224, 196)
_WARM = (246, 204, 164)
_TAN = (224, 170, 124)

_WHITE = (238, 238, 242)
_GREY = (176, 182, 194)
_BLOND = (238, 186, 92)
_COPPER = (200, 98, 40)
_BROWN = (124, 74, 42)
_RAVEN = (62, 52, 70)

_BLUE_EYES = (52, 110, 176)
_GREEN_EYES = (58, 122, 78)
_BROWN_EYES = (104, 62, 34)


class Look(NamedTuple):
    skin: Colour
    hair: Colour
    eyes: Colour
    smile: float  # how far the corners of the mouth rise
    frown: float  # how far the inner ends of the brows sink
    gaze: float  # the pupils' shift: 0 meets the player's eye, less looks where the nose points
    faces_right: bool = False
    freckles: bool = False
    moustache: bool = False


LOOKS = {
    "KC": Look(_WARM, _BROWN, _GREEN_EYES, 1, 1, 0),
    "KD": Look(_FAIR, _COPPER, _BLUE_EYES, 2, -1, -2.5, faces_right=True),
    "KH": Look(_FAIR, _WHITE, _BLUE_EYES, 3, -2, 0),
    "KS": Look(_TAN, _GREY, _BROWN_EYES, -1, 4, -2),
    "QC": Look(_FAIR, _COPPER, _GREEN_EYES, 2, 0, -2, faces_right=True),
    "QD": Look(_TAN, _RAVEN, _BROWN_EYES, 2.5, 0, 1),
    "QH": Look(_FAIR, _BLOND, _BLUE_EYES, 3, -1, 0),
    "QS": Look(_FAIR, _RAVEN, _BLUE_EYES, 0.5, 2.5, -2.5),
    "JC": Look(_WARM, _BLOND, _GREEN_EYES, 3.5, 0, 2.5, freckles=True),
    "JD": Look(_TAN, _RAVEN, _BROWN_EYES, 3, -1, -2.5, moustache=True),
    "JH": Look(_FAIR, _BROWN, _BROWN_EYES, 2.5, -1, 0),
    "JS": Look(_WARM, _COPPER, _BLUE_EYES, 0.5, 3, -2),
}


class Livery(NamedTuple):
    cloth: Colour
    accent: Colour
    backdrop: Colour

    @property
    def sheen(self) -> Colour:
        return mix(self.cloth, PAPER, 0.3)


_LIVERIES = {
    "C": Livery((36, 104, 76), NAVY, (226, 240, 220)),
    "D": Livery((222, 76, 36), (112, 36, 72), (255, 238, 204)),
    "H": Livery(CRIMSON, SEA, (255, 228, 222)),
    "S": Livery((48, 56, 88), (118, 84, 164), (224, 230, 242)),
}
_BLUE_DIAMONDS = Livery((36, 104, 210), NAVY, (218, 236, 255))


def livery_of(suit: str, colour: Colour) -> Livery:
    """A suit's clothes, which never contradict the colour of its pips."""
    return _BLUE_DIAMONDS if colour == FOUR_COLOURS["D"] else _LIVERIES[suit]
