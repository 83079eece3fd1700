"""The Statistics window: the figures, and a chart of recent games."""

import tkinter as tk
from tkinter import ttk

from towers.play.background import Background
from towers.play.statistics import JOB, Statistics, judge_forfeits, summarise
from towers.storage.profile import Profile
from towers.ui import theme
from towers.ui.dialogs.base import Dialog

CHARTED = 40
AVERAGED = 10


class StatisticsDialog(Dialog):
    def __init__(self, parent: tk.Misc, profile: Profile, background: Background) -> None:
        super().__init__(parent, "Statistics")
        self._profile, self._background = profile, background
        summary, bold = summarise(profile.data), theme.text_font(self, style="bold")
        grid = ttk.Frame(self.body)
        grid.pack(fill="x")
        grid.columnconfigure(1, weight=1)
        self.figures: dict[str, ttk.Label] = {}
        for row, name in enumerate(figures(summary)):
            ttk.Label(grid, text=name).grid(row=row, column=0, sticky="w", pady=self.unit // 8)
            self.figures[name] = ttk.Label(grid, font=bold)
            self.figures[name].grid(row=row, column=1, sticky="e")
        caption = f"Recent games, and the win rate over the last {AVERAGED}"
        self.paragraph(caption).pack(pady=(self.unit, self.unit // 3))
        self.chart = _Chart(self.body, self.unit, summary.outcomes)
        self.chart.pack()
        self._update()
        judge_forfeits(profile, background, self._update)
        self.show(self.add_button("OK", self.close, default=True))

    def _update(self) -> None:
        for name, text in figures(summarise(self._profile.data)).items():
            self.figures[name].configure(text=text)

    def close(self) -> None:
        self._background.cancel(JOB)
        super().close()


def figures(summary: Statistics) -> dict[str, str]:
    games, streak = summary.won + summary.lost, summary.streak
    forfeits = f"{summary.forfeits_winnable} of {summary.forfeits_judged}"
    return {
        "Games": f"{games} ({summary.won} won, {summary.lost} lost)",
        "Win rate": f"{summary.won / games:.0%}" if games else "-",
        "Current streak": f"{abs(streak)} {'won' if streak > 0 else 'lost'}" if streak else "-",
        "Longest winning streak": str(summary.best_streak),
        "Longest losing streak": str(summary.worst_streak),
        "Wins without the Coach": str(summary.won_alone),
        "Fewest moves in a win": str(summary.fewest_moves or "-"),
        "Forfeited deals that could have been won": forfeits + " so far" * summary.judging,
    }


class _Chart(tk.Canvas):
    """A bar for each game, as high as the win rate then was, over a row of wins and of losses."""

    def __init__(self, parent: tk.Misc, unit: int, outcomes: list[bool]) -> None:
        pitch, left = unit * 2 // 3, unit * 3
        right, top, floor = left + pitch * CHARTED, unit, unit * 6
        super().__init__(parent, width=right + unit, height=unit * 19 // 2, background=theme.PAPER)
        self.configure(highlightthickness=1, highlightbackground=theme.EDGE)
        rows = {True: floor + unit * 3 // 2, False: floor + unit * 5 // 2}
        levels = {"100%": top, "50%": (top + floor) // 2, "0%": floor}
        for y in levels.values():
            self.create_line(left, y, right, y, fill=theme.HOVER)
        for text, y in (levels | {"Won": rows[True], "Lost": rows[False]}).items():
            self.create_text(left - unit // 3, y, text=text, anchor="e", fill=theme.MUTED)
        if not outcomes:
            middle = ((left + right) // 2, (top + floor) // 2 - unit)
            self.create_text(middle, text="No game has been won or lost yet.", fill=theme.MUTED)
        first, side = max(0, len(outcomes) - CHARTED), pitch - max(2, unit // 8)
        for index in range(first, len(outcomes)):
            won, x = outcomes[index], left + (index - first) * pitch
            last = outcomes[max(0, index + 1 - AVERAGED) : index + 1]
            y = floor - round((floor - top) * sum(last) / len(last))
            self.create_rectangle(x, y, x + side, floor, fill=theme.SHADE, width=0)
            y = rows[won] - side // 2
            colour, tag = (theme.GOOD, "won") if won else (theme.BAD, "lost")
            self.create_rectangle(x, y, x + side, y + side, fill=colour, width=0, tags=tag)
