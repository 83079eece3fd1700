"""The top of a covered card: its index, and nothing that the next card could cut in half."""

from PIL import Image

from .cast import livery_of
from .courts import draw_sitter
from .faces import draw_index
from .paths import box
from .pen import Pen
from .style import COURTS, OLD_GOLD, PAPER, Colour

_RIGHT, _TOP = 344, 15
_PORTRAIT_WIDTH, _PORTRAIT_HEIGHT = 114, 124


def draw_narrow_band(rank: str, suit: str, colour: Colour) -> Image.Image:
    """In a tall spot the index is as on the face, and a court figure's portrait is no higher."""
    pen = Pen.blank(PAPER)
    draw_index(pen, rank, suit, colour)
    if rank in COURTS:
        _draw_portrait(pen.at(_RIGHT, _TOP - 4, 0.6), rank, suit, colour)
    return pen.picture()


def draw_wide_band(rank: str, suit: str, colour: Colour) -> Image.Image:
    """With more room, both are larger."""
    pen = Pen.blank(PAPER)
    draw_index(pen.at(-4, 12, 1.32), rank, suit, colour)
    if rank in COURTS:
        _draw_portrait(pen.at(_RIGHT, _TOP), rank, suit, colour)
    return pen.picture()


def _draw_portrait(pen: Pen, rank: str, suit: str, colour: Colour) -> None:
    """Draw a framed portrait, with its top right corner at the pen's origin."""
    livery, frame = livery_of(suit, colour), box(-_PORTRAIT_WIDTH, 0, 0, _PORTRAIT_HEIGHT, 12)
    pen.fill(frame, livery.backdrop)
    with pen.inside(frame) as inside:
        draw_sitter(inside.at(-58, 73, 0.72).at(-227, -108), rank, suit, livery)
    pen.line(frame, OLD_GOLD, 2.5)
