"""The marks that highlight cards, and how each looks: a frame, often with a badge at its corner.

No two kinds share both frame and badge, so a player need not tell colours apart. A dark edge sets
each mark off from a white card, and a bright colour sets it off from the felt.
"""

from enum import Enum, auto
from typing import NamedTuple

from towers.rules.board import Place
from towers.rules.cards import Card
from towers.ui import theme
from towers.ui.table import paint
from towers.ui.table.paint import INSIDE, Band, Rows, Strokes


class MarkKind(Enum):
    HINT = auto()
    HINT_TARGET = auto()
    LOSING = auto()
    LOSING_TARGET = auto()
    PLAYED = auto()
    """In a review, the card that the player moved."""
    PLAYED_TARGET = auto()
    STUCK = auto()
    NAMED = auto()
    """A card that the message names, and that has no other mark."""
    KEEPS_WIN = auto()
    """In Explore, a card all of whose moves keep the win, or the target of one such move."""
    LOSES = auto()
    DEPENDS = auto()
    """In Explore, a card with some moves that keep the win and some that lose."""
    PICKED = auto()
    CURSOR = auto()
    HIGHER = auto()
    LOWER = auto()


class Mark(NamedTuple):
    """One highlight. Set one of `card`, `place` (for its top card, if it has any) and `cell`."""

    kind: MarkKind
    card: Card | None = None
    place: Place | None = None
    suit: int = 0
    """Which suit stack is meant, where the place is STACK."""
    cell: tuple[int, int] | None = None
    """A row and a column of the table's grid."""


class Marks(NamedTuple):
    """Everything that is drawn over the cards at one moment."""

    marks: tuple[Mark, ...] = ()
    labels: frozenset[Place] = frozenset()
    """The places that are labelled with the key that selects them."""
    verdict: str | None = None
    """What the solver says of the game: "winnable", "lost", "won", or "thinking" until it knows."""
    line: str = ""
    """A message of up to three sentences."""
    banner: str = ""
    status: str = ""
    """A short text for a bottom corner, such as the number of moves and the time."""


class Border(Enum):
    SOLID = auto()
    DASHED = auto()
    DOUBLE = auto()
    THIN = auto()
    CORNERS = auto()


class Look(NamedTuple):
    colour: str
    border: Border
    sign: Strokes = ()


_TICK = ((-0.42 + 0.04j, -0.12 + 0.34j, 0.42 - 0.3j),)
_CROSS = ((-0.32 - 0.32j, 0.32 + 0.32j), (-0.32 + 0.32j, 0.32 - 0.32j))
_ARROW = ((-0.42, 0.4), (0.06 - 0.36j, 0.42, 0.06 + 0.36j))
_ALARM = ((-0.44j, 0.08j), (0.46j, 0.46j))
_FORK = ((0.45j, 0.02j, -0.36 - 0.36j), (0.02j, 0.36 - 0.36j))
_UP = ((-0.38 + 0.16j, -0.26j, 0.38 + 0.16j),)
_DOWN = ((-0.38 - 0.16j, 0.26j, 0.38 - 0.16j),)

LOOKS = {
    MarkKind.HINT: Look(theme.GOLD, Border.SOLID, _TICK),
    MarkKind.HINT_TARGET: Look(theme.GOLD, Border.DASHED, _TICK),
    MarkKind.LOSING: Look(theme.WARNING, Border.SOLID, _CROSS),
    MarkKind.LOSING_TARGET: Look(theme.WARNING, Border.DASHED, _CROSS),
    MarkKind.PLAYED: Look(theme.LILAC, Border.SOLID, _ARROW),
    MarkKind.PLAYED_TARGET: Look(theme.LILAC, Border.DASHED, _ARROW),
    MarkKind.STUCK: Look(theme.AMBER, Border.DOUBLE, _ALARM),
    MarkKind.NAMED: Look(theme.AMBER, Border.THIN),
    MarkKind.KEEPS_WIN: Look(theme.MINT, Border.THIN, _TICK),
    MarkKind.LOSES: Look(theme.WARNING, Border.THIN, _CROSS),
    MarkKind.DEPENDS: Look(theme.GLOW, Border.THIN, _FORK),
    MarkKind.PICKED: Look(theme.SKY, Border.DOUBLE),
    MarkKind.CURSOR: Look(theme.PINK, Border.CORNERS),
    MarkKind.HIGHER: Look(theme.AQUA, Border.THIN, _UP),
    MarkKind.LOWER: Look(theme.AQUA, Border.THIN, _DOWN),
}


def stroke(card_width: int) -> int:
    """The thickness of a frame's line, in pixels."""
    return max(3, round(card_width / 26))


def frame(look: Look, width: int, height: int, radius: float, line: int) -> Rows:
    """The frame for a card of this size. Most of it lies outside, clear of the rank and suit."""
    edge = max(1, line // 4)
    spans = {
        Border.DOUBLE: [(0, line * 2 // 3), (line * 2 // 3 + edge, line * 2 // 3 * 2 + edge)],
        Border.THIN: [(0, line * 2 // 3)],
        Border.CORNERS: [(0, line * 3 // 2)],
    }.get(look.border, [(0, line)])
    bands = (
        Band(-edge, spans[-1][1] + edge, theme.NIGHT),
        *(Band(inner, outer, look.colour) for inner, outer in spans),
    )
    if look.border is Border.SOLID:
        bands = (Band(line, line * 1.6, look.colour, 0.55, blur=line * 3), *bands)
    rows = paint.box(width, height, radius, bands)
    across, down = len(rows[0]) // 4, len(rows)
    if look.border is Border.DASHED:
        return paint.with_gaps(rows, _dash_gaps(across, line), _dash_gaps(down, line))
    if look.border is Border.CORNERS:
        arm = min(across, down) * 3 // 10
        return paint.with_gaps(rows, [range(arm, across - arm)], [range(arm, down - arm)])
    return rows


def clear_of_indices(rows: Rows, width: int, covered: bool) -> Rows:
    """Erase a frame's top edge, and a covered card's bottom one, where they would hide ranks."""
    out = (len(rows[0]) // 4 - width) // 2
    opened = paint.with_gaps(rows, [range(out + width // 16, out + width - width // 16)], [])
    end = len(rows) if covered else len(rows) // 2
    return [*opened[:end], *rows[end:]]


def tint(look: Look, width: int, height: int, radius: float) -> Rows:
    """A see-through wash over a card, to mark it clearly where its frame is mostly erased."""
    return paint.box(width, height, radius, (Band(INSIDE, 0, look.colour, 0.24),))


def badge(look: Look, card_width: int) -> Rows:
    size = max(15, card_width * 2 // 9)
    disc = (Band(INSIDE, -0.5, theme.NIGHT), Band(INSIDE, -0.5 - max(1, size / 16), look.colour))
    return paint.sign(size, look.sign, Band(INSIDE, size * 0.07, theme.NIGHT), disc)


def _dash_gaps(length: int, line: int) -> list[range]:
    """The gaps along one side of a dashed frame, spread so that there is a dash at each corner."""
    count, gap = max(1, round(length / (line * 6))), line * 2
    starts = (round((n + 1) * length / (count + 1) - gap / 2) for n in range(count))
    return [range(start, start + gap) for start in starts]
