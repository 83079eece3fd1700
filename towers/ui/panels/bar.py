"""The bar at the foot of the felt. It shows what the mode declares, or what the Coach offers."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial

from towers.play.events import BarChanged, Question, TableChanged
from towers.play.modes import Action, Bar, TimelineStop
from towers.play.session import Session
from towers.ui import platform
from towers.ui.events import Interrupted, PictureChanged
from towers.ui.panels.panel import Attempt, Panel
from towers.ui.panels.timeline import Timeline, legend
from towers.ui.table.view import Table
from towers.ui.timer import Timer

PAUSE_MS, MS_A_LETTER = 700, 35
"""How long Play waits between two plans: a pause, and the time to read the sentence."""


class ModeBar(Panel):
    def __init__(self, table: Table, session: Session, attempt: Attempt) -> None:
        super().__init__(table.canvas, attempt)
        self._table, self._session = table, session
        self.timeline: Timeline | None = None
        self._offer: Question | None = None
        self._notice: Bar | None = None
        self._repeated = ""
        """The id of the action that `_repeater` runs."""
        self._repeater = Timer(table.canvas, lambda: self._repeat(self._repeated))
        session.events.on(Question, self._asked)
        session.events.on(TableChanged, lambda event: self._withdraw_offer())
        for kind in (BarChanged, PictureChanged):
            session.events.on(kind, lambda event: self.update())
        platform.bind_wheel(table.canvas.winfo_toplevel(), self._wheel_turned)
        session.events.on(Interrupted, lambda event: self._repeater.cancel())

    def update(self) -> None:
        bar, before = self._with_offer(self._session.bar) or self._notice, self.frame
        if bar:
            self._show(bar)
        else:
            self.hide()
        if self.frame is not before:
            if self.frame:
                self.frame.place(relx=0, rely=1, relwidth=1, anchor="sw")
                self.frame.update_idletasks()
            self._table.reserve(self.frame.winfo_reqheight() if self.frame else 0)

    def set_notice(self, notice: Bar | None) -> None:
        """Show a line of the window's own whenever the game has no use for the bar."""
        self._notice = notice
        self.update()

    def _asked(self, question: Question) -> None:
        if question.is_offer:
            self._offer = question
            self.update()

    def _with_offer(self, bar: Bar | None) -> Bar | None:
        """An offer takes the place of the mode's bar. Only Show me why stays beside it."""
        if self._offer is None:
            return bar
        why = [action for action in bar.actions if action.id == "why"] if bar else []
        yes = Action("yes", self._accept_offer, self._offer.yes, ("Return",))
        no = Action("no", self._withdraw_offer, self._offer.no, ("Escape",))
        return Bar(self._offer.text, [*why, yes, no])

    def _accept_offer(self) -> None:
        offer = self._offer
        self._withdraw_offer()
        if offer:
            offer.accept()

    def _withdraw_offer(self) -> None:
        self._offer = None
        self.update()

    def _show(self, bar: Bar) -> None:
        room = self._table.layout.width - self.unit
        buttons = [(action.id, action.label, action.enabled) for action in bar.actions]
        if frame := self.renew(self._offer, bar.caption, buttons, bar.timeline, room):
            frame.configure(pady=self.unit // 6)
            self._add_timeline(frame, bar.timeline)
            for action in bar.actions:
                self._add_action(frame, action)
            caption = self.text(frame, bar.caption, bold=True)
            caption.configure(wraplength=room - self.unit, justify="left")
            rows = self.wrap(frame, [caption, *self.buttons.values()], room)
            caption.pack_configure(side="left")
            for row in rows:
                row.pack(fill="x")
            if bar.timeline:
                self._add_legend(rows[0], bar.timeline, room)
        if self.timeline:
            self.timeline.show(self._session.history.played)

    def _add_timeline(self, frame: tk.Frame, stops: Sequence[TimelineStop]) -> None:
        self.timeline = None
        if stops:
            self.timeline = Timeline(frame, self.unit, stops, partial(self._session.run, "go_to"))
            self.timeline.pack(fill="x")

    def _add_legend(self, row: tk.Frame, stops: Sequence[TimelineStop], room: int) -> None:
        """Explain the timeline's signs, if this row has room left for that."""
        taken = sum(part.winfo_reqwidth() + self.unit // 2 for part in row.pack_slaves())
        signs = legend(row, self.unit, self.font(0.9), stops)
        if taken + signs.winfo_reqwidth() <= room:
            signs.pack(side="right", expand=True)

    def _add_action(self, frame: tk.Frame, action: Action) -> None:
        run = partial(self._repeat if action.repeats else self._run, action.id)
        is_ours = self._offer or not self._session.bar
        press = action.run if is_ours and action.run else run
        self.shortcuts |= dict.fromkeys(action.keys, press)
        if action.label:
            button = self.button(frame, action.id, action.label, press)
            button.configure(state="normal" if action.enabled else "disabled")

    def _run(self, id: str) -> None:
        if self._session.can(id):
            self._session.run(id)

    def _repeat(self, id: str) -> None:
        if self._session.can(id):
            self._repeated = id
            self._session.run(id)
            letters = len(self._session.remark.text) if self._session.remark else 0
            self._repeater.start(PAUSE_MS + MS_A_LETTER * letters)

    def _wheel_turned(self, steps: int) -> None:
        if step := self.shortcuts.get("WheelDown" if steps > 0 else "WheelUp"):
            self._session.events.send(Interrupted())
            self._attempt(step)
