"""The bar at the foot of the felt. It shows what the mode declares, or what the Coach offers."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial

from towers.play.events import BarChanged, Question, TableChanged
from towers.play.modes import Action, Bar, TimelineStop
from towers.play.session import Session
from towers.ui import theme
from towers.ui.events import Interrupted, PictureChanged
from towers.ui.panels.panel import Attempt, Panel
from towers.ui.panels.timeline import Timeline, legend
from towers.ui.table.view import Table
from towers.ui.timer import Timer

REPEAT_MS = 420
LEGEND_FROM_EMS = 44
"""A window narrower than this many lines of text has no room for the timeline's legend."""


class ModeBar(Panel):
    def __init__(self, table: Table, session: Session, attempt: Attempt) -> None:
        super().__init__(table.canvas, attempt)
        self._table, self._session = table, session
        self.timeline: Timeline | None = None
        self._offer: Bar | None = None
        self._repeated = ""
        """The id of the action that `_repeater` runs."""
        self._repeater = Timer(table.canvas, lambda: self._repeat(self._repeated))
        session.events.on(Question, self._asked)
        session.events.on(TableChanged, lambda event: self._withdraw_offer())
        for kind in (BarChanged, PictureChanged):
            session.events.on(kind, lambda event: self.update())
        session.events.on(Interrupted, lambda event: self._repeater.cancel())

    def update(self) -> None:
        bar, before = self._offer or self._session.bar, self.frame
        if bar:
            self._show(bar)
        else:
            self.hide()
        if self.frame is not before:
            if self.frame:
                self.frame.place(relx=0, rely=1, relwidth=1, anchor="sw")
                self.frame.update_idletasks()
            self._table.reserve(self.frame.winfo_reqheight() if self.frame else 0)

    def _asked(self, question: Question) -> None:
        if question.is_offer:
            yes = Action("yes", question.accept, question.yes, ("Return",))
            no = Action("no", self._withdraw_offer, question.no, ("Escape",))
            self._offer = Bar(question.text, [yes, no])
            self.update()

    def _withdraw_offer(self) -> None:
        self._offer = None
        self.update()

    def _show(self, bar: Bar) -> None:
        roomy = self._table.layout.width > self.unit * LEGEND_FROM_EMS
        buttons = [(action.id, action.label) for action in bar.actions]
        if frame := self.renew(self._offer, bar.caption, buttons, bar.timeline, roomy):
            self._add_timeline(frame, bar.timeline)
            row = tk.Frame(frame, background=theme.NIGHT)
            row.pack(fill="x")
            # The buttons are packed first, so that a narrow window cuts the caption and not them.
            for action in reversed(bar.actions):
                self._add_action(row, action)
            self.text(row, bar.caption, bold=True).pack(side="left")
            if roomy and bar.timeline:
                legend(row, self.unit, self.font(0.9)).pack(side="right", expand=True)
        if self.timeline:
            self.timeline.show(self._session.history.played)

    def _add_timeline(self, frame: tk.Frame, stops: Sequence[TimelineStop]) -> None:
        self.timeline = None
        if stops:
            self.timeline = Timeline(frame, self.unit, stops, partial(self._session.run, "go_to"))
            self.timeline.pack(fill="x")

    def _add_action(self, row: tk.Frame, action: Action) -> None:
        run = partial(self._repeat if action.repeats else self._session.run, action.id)
        press = action.run if self._offer else run
        self.shortcuts |= dict.fromkeys(action.keys, press)
        if action.label:
            button = self.button(row, action.id, action.label, press)
            button.pack(side="right", padx=(self.unit // 3, 0))

    def _repeat(self, id: str) -> None:
        if self._session.can(id):
            self._repeated = id
            self._session.run(id)
            self._repeater.start(round(REPEAT_MS * (self._table.animator.pace or 1)))
