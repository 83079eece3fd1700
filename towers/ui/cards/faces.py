"""What the faces of a player's deck tell about how to draw it."""

import math
from collections.abc import Sequence

from towers.rules.cards import make_card
from towers.ui.cards.bitmap import CLEAR, Bitmap, alike
from towers.ui.cards.decks import BACK, Part, Shape
from towers.ui.cards.sheets import Cutout

SAMPLES = [make_card(2, suit) for suit in range(4)]
"""The cards that are looked at. Aces would not do, as they often have ornaments of their own."""
_LEAST_CORNER = 0.02
_WIDER_STRIPS = (0.3, 0.4, 0.5)


def fit_to_faces(
    shape: Shape, cutouts: dict[Part, Cutout], samples: Sequence[Bitmap]
) -> tuple[Shape, dict[Part, Cutout]]:
    """Amend a deck's shape and cutouts by what the pixels of its SAMPLES show."""
    if _lacks_paper(samples[0]):
        cutouts = {
            part: cutout._replace(picture=cutout.picture._replace(needs_paper=part != BACK))
            for part, cutout in cutouts.items()
        }
        shape = shape._replace(lacks_outline=True)
    else:
        is_white_on_top = min(samples[0].colour(samples[0].width // 2, 0)) > 240
        shape = shape._replace(corner=_corner_radius(samples[0]), lacks_outline=is_white_on_top)
    strips = (shape.strip, *(strip for strip in _WIDER_STRIPS if strip > shape.strip))
    strip = next((strip for strip in strips if _shows_suit(samples, strip)), shape.strip)
    if strip > shape.strip:  # The suit only begins there, so a spot with room shows more.
        shape = shape._replace(strip=strip, fan=max(strip * 1.4, shape.fan))
    return shape, cutouts


def _corner_radius(face: Bitmap) -> float:
    """The radius of the card's corners, in card widths. A round card has 0.5."""
    outside, side = face.colour(0, 0), min(face.width, face.height)
    if outside != CLEAR and alike(outside, face.colour(face.width // 2, 0)):
        return _LEAST_CORNER
    depth = next((at for at in range(side) if not alike(face.colour(at, at), outside)), 0)
    radius = min(depth / (1 - math.sqrt(0.5)), side / 2)  # The arc's distance along the diagonal.
    return max(_LEAST_CORNER, radius / face.width)


def _lacks_paper(face: Bitmap) -> bool:
    """Whether the card is only ink, and transparent where it should be white."""
    return face.unlike(CLEAR, 0).count(1) < face.width * face.height * 0.3


def _shows_suit(faces: Sequence[Bitmap], strip: float) -> bool:
    """Whether the top `strip` of the SAMPLES tells clubs from spades and diamonds from hearts."""
    clubs, diamonds, hearts, spades = (
        face.planes[1][: face.width * round(face.height * strip)] for face in faces
    )
    return all(
        sum(1 for a, b in zip(one, other, strict=False) if abs(a - b) > 64) > len(one) / 1000
        for one, other in ((clubs, spades), (diamonds, hearts))
    )
