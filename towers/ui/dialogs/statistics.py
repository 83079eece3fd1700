"""The Statistics window: the figures, and charts that show whether the player is improving.

A deal's *par* is the fewest moves that can win it.
"""

import tkinter as tk
from collections.abc import Sequence
from statistics import fmean
from tkinter import ttk

from towers.language import local_number, tr, trn
from towers.play.events import ProgressChanged
from towers.play.session import Session
from towers.play.statistics import CHARTED, Statistics, summarise
from towers.storage.ledger import Ledger
from towers.ui import platform, theme
from towers.ui.dialogs.past_games import PastDialog
from towers.ui.table import paint
from towers.ui.table.canvas_items import Layer
from towers.ui.table.paint import INSIDE, Band

AVERAGED = 10
"""How many games a running average covers."""


class StatisticsDialog(PastDialog):
    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, tr("Statistics"), session)
        grid = ttk.Frame(self.body)
        grid.pack(fill="x")
        grid.columnconfigure(1, weight=1)
        self.figures: list[ttk.Label] = []
        empty = figures(summarise(session.profile, Ledger()), judging=False)
        for row, (name, _) in enumerate(empty):
            ttk.Label(grid, text=name, wraplength=self.unit * 24).grid(row=row, sticky="w")
            self.figures.append(ttk.Label(grid, font=theme.text_font(self, style="bold")))
            self.figures[row].configure(wraplength=self.unit * 13, justify="right")
            self.figures[row].grid(row=row, column=1, sticky="e")
        charts = ttk.Frame(self.body)
        charts.pack(pady=(self.unit * 2 // 3, 0))
        room = self.winfo_screenwidth() // 2 - 2 * self.unit
        self.win_chart = Chart(charts, tr("Win rate: higher is better"), room)
        self.par_chart = Chart(charts, tr("Moves over par: lower is better"), room)
        self.win_chart.pack(side="left", fill="y", padx=(0, self.unit // 2))
        self.par_chart.pack(side="left", fill="y")
        self.trend = self.paragraph("", ems=36)
        self.trend.pack(pady=(self.unit // 3, 0))
        self.weak_point = self.paragraph("", ems=36)
        self._asked_for_weak_point = False
        session.events.on(ProgressChanged, self._progress_changed)
        self.show(self.add_button(tr("OK"), self.close, default=True))

    def close(self) -> None:
        self.session.events.off(ProgressChanged, self._progress_changed)
        super().close()

    def _progress_changed(self, event: ProgressChanged) -> None:
        self.weak_point["text"] = platform.plain(self, self.session.progress.weak_point_text)
        self.place_on_screen()

    def update_from(self, ledger: Ledger) -> None:
        summary = summarise(self.session.profile, ledger)
        for row, (_, text) in enumerate(figures(summary, self.session.judging)):
            self.figures[row].configure(text=text)
        self.win_chart.draw([100 if won else 0 for won in summary.outcomes], 100, "%")
        highest = max([5, *summary.over_par[-CHARTED - AVERAGED :]])
        self.par_chart.draw(summary.over_par, highest + -highest % 10, "")
        self.trend.configure(text=trend(summary.over_par))
        if not self._asked_for_weak_point:
            self._asked_for_weak_point = True
            self.session.run("judge_games", ledger)


def figures(summary: Statistics, judging: bool) -> list[tuple[str, str]]:
    """Each row's name and value. `judging` says that the solver has more deals to look at."""
    games, over, fewest = summary.won + summary.lost, summary.over_par, summary.fewest_moves
    rate = tr("{percent}%", percent=round(100 * summary.won / games)) if games else "-"
    streak = "-"
    if summary.streak > 0:
        streak = trn("{count} won", "{count} won", summary.streak)
    elif summary.streak < 0:
        streak = trn("{count} lost", "{count} lost", -summary.streak)
    score = tr("{won} won, {lost} lost", won=summary.won, lost=summary.lost)
    longest = tr("{won} won, {lost} lost", won=summary.best_streak, lost=summary.worst_streak)
    share = {"part": summary.forfeits_winnable, "all": summary.forfeits_judged}
    forfeits = tr("{part} of {all} so far", **share) if judging else tr("{part} of {all}", **share)
    return [
        (tr("Games"), f"{games} ({score})"),
        (tr("Win rate"), rate),
        (tr("Current streak"), streak),
        (tr("Longest streaks"), longest),
        (tr("Wins without the Coach"), str(summary.won_alone)),
        (tr("Fewest moves in a win"), "-" if fewest is None else str(fewest)),
        (tr("Moves over par, on average"), local_number(fmean(over), 1) if over else "-"),
        (tr("Forfeited deals that could have been won"), forfeits),
    ]


def trend(over_par: Sequence[int]) -> str:
    """Compare the last wins with those before. With too few wins, explain the charts instead."""
    wins = min(AVERAGED, len(over_par) // 2)
    if wins < 3:
        return tr("Each dot is a game, and the line is the average of the last {n}.", n=AVERAGED)
    return trn(
        "Your last win was {last} over par, and the one before it {before}.",
        "Your last {count} wins were {last} over par, and the {count} before them {before}.",
        wins,
        last=local_number(fmean(over_par[-wins:]), 1),
        before=local_number(fmean(over_par[-2 * wins : -wins]), 1),
    )


class Chart(ttk.Frame):
    """Under a title, a dot for each recent game, and a line for the running average."""

    def __init__(self, parent: tk.Misc, title: str, room: int) -> None:
        super().__init__(parent)
        self._unit = unit = theme.em(parent)
        width = min(unit * 17, room - 2)  # Its border takes two pixels.
        height = max(unit * 4, min(unit * 8, parent.winfo_screenheight() - unit * 27))
        self._size = width, height
        self.plot = tk.Canvas(self, width=width, height=height, background=theme.PAPER)
        self.plot.configure(highlightthickness=1, highlightbackground=theme.EDGE)
        self.plot.pack(side="bottom", pady=(unit // 5, 0))
        ttk.Label(self, text=title, wraplength=width).pack(side="bottom", anchor="w")
        self._layer = Layer(self.plot, "plot")
        self._drawn: Sequence[int] | None = None

    def destroy(self) -> None:
        self._layer.clear()
        super().destroy()

    def draw(self, values: Sequence[int], highest: int, sign: str) -> None:
        values = list(values[-CHARTED - AVERAGED :])
        if values == self._drawn:
            return
        self._drawn = values
        plot, layer, unit = self.plot, self._layer, self._unit
        left, right = unit * 3, self._size[0] - unit * 2 // 3
        top, floor = unit * 3 // 4, self._size[1] - unit * 3 // 4
        layer.clear()

        def height(value: float) -> float:
            return floor - (floor - top) * value / highest

        for level in (0, highest // 2, highest):
            y, text = height(level), f"{level}{sign}"
            plot.create_line(left, y, right, y, fill=theme.HOVER, tags=layer.tag)
            plot.create_text(
                left - unit // 4, y, text=text, anchor="e", fill=theme.MUTED, tags=layer.tag
            )
        across = max(5, unit // 3)
        dot = paint.box(across, across, across / 2, (Band(INSIDE, 0, theme.SHADE),))
        recent, line = range(max(0, len(values) - CHARTED), len(values)), []
        for index in recent:
            x = left + (right - left) * (index - recent.start + 0.5) / max(len(recent), AVERAGED)
            plot.addtag_withtag("dot", layer.centre(dot, x, height(values[index])))
            line.append(complex(x, height(fmean(values[max(0, index + 1 - AVERAGED) : index + 1]))))
        pen = Band(INSIDE, unit / 15, theme.FELT)
        layer.put(layer.image(paint.curve(*self._size, line, pen)), (0, 0))
