"""A review's timeline: a mark for each of the player's moves, and one for the end."""

import cmath
import math
import tkinter as tk
from collections.abc import Callable, Sequence

from towers.language import tr, translatable
from towers.play.modes import TimelineStop
from towers.play.remark import MoveKind
from towers.ui import theme
from towers.ui.table import paint
from towers.ui.table.paint import INSIDE, Band, Strokes

LEGEND = {
    MoveKind.WINNABLE: translatable("can win"),
    MoveKind.FOUND: translatable("well found"),
    MoveKind.LOSING: translatable("losing move"),
    MoveKind.LOST: translatable("lost"),
}
_STAR = tuple(-0.8j * cmath.exp(n * 0.8j * math.pi) for n in range(6))
_SIGNS: dict[MoveKind | None, tuple[Strokes, str, float]] = {
    MoveKind.WINNABLE: (((-0.01, 0.01),), theme.RIM, 0.28),
    MoveKind.FOUND: ((_STAR, *((0, point * 0.6) for point in _STAR)), theme.GOLD, 0.08),
    MoveKind.LOSING: (
        ((-0.7 - 0.7j, 0.7 + 0.7j), (-0.7 + 0.7j, 0.7 - 0.7j)),
        theme.WARNING,
        0.11,
    ),
    MoveKind.LOST: (((-0.5, 0.5),), theme.FAINT, 0.09),
    None: (((-0.8j, 0.8j),), theme.CHALK, 0.07),
}
"""A dot, a star, a cross, a dash, and a bar for the end: strokes, colour and width of the pen."""


class Timeline(tk.Canvas):
    """Draws a mark for each move. If not all fit, it shows those around the present one."""

    def __init__(
        self,
        parent: tk.Misc,
        unit: int,
        stops: Sequence[TimelineStop],
        go_to: Callable[[int], None],
    ) -> None:
        self._unit = unit
        super().__init__(parent, height=unit * 7 // 4, width=1, background=theme.NIGHT)
        self.configure(highlightthickness=0, cursor="hand2")
        self._stops, self._go_to = stops, go_to
        self._played = self._first = 0
        self.middles: dict[int, float] = {}
        """Where the mark of each position that shows is drawn."""
        self.bind("<Configure>", lambda event: self.show(self._played))
        self.bind("<ButtonPress-1>", self._point)
        self.bind("<B1-Motion>", self._point)

    def show(self, played: int) -> None:
        self._played = played
        unit, room = self._unit, max(1, self.winfo_width() - self._unit)
        fitting = max(3, min(len(self._stops), int(room / (unit * 0.45))))
        here = sum(stop.played < played for stop in self._stops)
        if not self._first < here < self._first + fitting - 1:
            self._first = here - fitting // 2
        self._first = max(0, min(self._first, len(self._stops) - fitting))
        stops = self._stops[self._first : self._first + fitting]
        pitch, y = min(unit * 1.7, room / len(stops)), unit * 7 // 8
        left = (self.winfo_width() - pitch * (len(stops) - 1)) / 2
        self.middles = {stop.played: left + n * pitch for n, stop in enumerate(stops)}
        self.delete("all")
        for index, kind, cost in stops:
            x, radius = self.middles[index], min(unit * 0.33, pitch * 0.36)
            if index == played:
                reach = max(radius * 1.5, min(pitch / 2, unit * 0.7))
                box = x - reach, 1, x + reach, 2 * y - 2
                self.create_rectangle(box, outline=theme.PAPER, fill=theme.DARK, width=2)
            if cost:
                self._draw_cost(cost, x, pitch)
            else:
                draw_sign(self, kind, x, y, radius)

    def _draw_cost(self, cost: int, x: float, pitch: float) -> None:
        """Draw how many moves a move cost: as a number, or where that has no room as a column."""
        unit, y = self._unit, self._unit * 7 // 8
        if pitch >= unit * 0.55 * len(f"+{cost}"):
            font = theme.felt_font(self, unit * 0.7, bold=True)
            self.create_text(x, y, text=f"+{cost}", font=font, fill=theme.AMBER, tags="cost")
        else:
            across, down = pitch * 0.3, unit * min(0.75, 0.2 + cost / 10)
            box = x - across, y - down, x + across, y + down
            self.create_rectangle(box, fill=theme.AMBER, width=0, tags="cost")

    def _point(self, event: "tk.Event[tk.Canvas]") -> None:
        nearest = min(self.middles, key=lambda index: abs(self.middles[index] - event.x))
        if nearest != self._played:
            self._go_to(nearest)


def legend(parent: tk.Misc, unit: int, font: str, stops: Sequence[TimelineStop]) -> tk.Canvas:
    """Explains the signs that these stops have."""
    canvas = tk.Canvas(parent, height=unit * 5 // 4, background=theme.NIGHT, highlightthickness=0)
    x, y = unit // 2, unit * 5 // 8

    def write(text: str, left: float, ink: str) -> int:
        label = canvas.create_text(left, y, text=text, anchor="w", font=font, fill=ink)
        return canvas.bbox(label)[2] + unit

    for kind, text in LEGEND.items():
        if any(stop.kind is kind and not stop.cost for stop in stops):
            draw_sign(canvas, kind, x, y, unit * 0.28)
            x = write(tr(text), x + unit * 0.6, theme.STONE)
    if any(stop.cost for stop in stops):
        x = write(tr("moves over par"), x, theme.AMBER)
    canvas.configure(width=max(1, x - unit))
    return canvas


def draw_sign(canvas: tk.Canvas, kind: MoveKind | None, x: float, y: float, r: float) -> None:
    """Draw the sign for a kind of move. Signs of one kind and size share one image."""
    (strokes, colour, pen), size = _SIGNS[kind], max(5, round(r * 3.2))
    image = f"timeline {kind} {size}"
    if image not in canvas.image_names():
        rows = paint.sign(size, strokes, Band(INSIDE, max(0.6, size * pen), colour))
        canvas.tk.call("image", "create", "photo", image, "-data", paint.png(rows))
    canvas.create_image(round(x), round(y), image=image, tags="sign")
