"""The panel after a win."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from towers.language import tr
from towers.play.events import TableChanged, WinChanged
from towers.play.session import Session
from towers.ui import theme
from towers.ui.events import PictureChanged
from towers.ui.panels.panel import Attempt, Panel
from towers.ui.table.view import Table

if TYPE_CHECKING:  # The Session imports it at the first win.
    from towers.play.wins import Win


class WinPanel(Panel):
    def __init__(
        self,
        table: Table,
        session: Session,
        attempt: Attempt,
        copy: Callable[[str], None],
    ) -> None:
        super().__init__(table.canvas, attempt)
        self._table, self._session, self._copy = table, session, copy
        for kind in (TableChanged, WinChanged, PictureChanged):
            session.events.on(kind, lambda event: self.update())

    def update(self) -> None:
        session, win = self._session, self._session.win
        if win is None or self._table.animator.moving:
            self.hide()
            return
        free = self._table.layout.free_area(session.board)
        frame = self.renew(win.headline, win.against_par, win.details, win.records, free)
        if frame is None:
            return
        unit = self.unit
        room = free.width - 3 * unit
        write_summary(self, frame, win)
        for line in frame.pack_slaves():
            line["wraplength"] = room
        foot = tk.Frame(frame, background=theme.NIGHT)
        foot.pack(pady=(unit * 2 // 3, 0))
        labels = {"review": tr("&Review")}
        if win.par is not None and win.par < win.moves:
            labels["try_for_par"] = tr("&Try for par")
        labels |= {"copy": tr("Cop&y result"), "new": tr("&New game"), "dismiss_win": tr("Close")}
        for id, label in labels.items():
            press = partial(self._copy_result, win) if id == "copy" else partial(session.run, id)
            self.button(foot, id, label, press)
        self.shortcuts["Escape"] = partial(session.run, "dismiss_win")
        for row in self.wrap(foot, list(self.buttons.values()), room):
            row.pack()
        frame.update_idletasks()
        spare = free.height - frame.winfo_reqheight()
        frame.place(relx=0.5, y=free.y + min(spare // 2, spare - unit // 2), anchor="n")

    def _copy_result(self, win: Win) -> None:
        self._copy(win.result)
        self.buttons["copy"].configure(text=tr("Copied"), underline=-1)


def write_summary(panel: Panel, frame: tk.Frame, win: Win) -> None:
    unit = panel.unit
    frame.configure(padx=unit, pady=unit, highlightthickness=2, highlightbackground=theme.GOLD)
    panel.text(frame, win.headline, 1.6, bold=True, ink=theme.GOLD).pack()
    panel.text(frame, win.against_par, 1.2).pack(pady=(unit // 4, unit // 3))
    for line in win.details:
        panel.text(frame, line, ink=theme.STONE).pack()
    for line in win.records:
        panel.text(frame, line, bold=True, ink=theme.GLOW).pack()
