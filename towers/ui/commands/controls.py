"""Run the commands that the player chooses, and keep the menus in step with the game."""

import tkinter as tk

from towers.play.commands import COMMANDS
from towers.play.events import OptionsChanged, ScoresChanged, TableChanged
from towers.ui.commands.actions import Actions
from towers.ui.commands.menus import Menus
from towers.ui.commands.rows import ROWS, Option, Row
from towers.ui.dialogs.queue import DialogQueue
from towers.ui.events import Interrupted, LanguageChanged


class Controls:
    def __init__(self, root: tk.Tk, actions: Actions, dialogs: DialogQueue) -> None:
        self._actions, self._dialogs = actions, dialogs
        self._session = session = actions.session
        self.menus = menus = Menus(root, self.run, lambda: session.events.send(Interrupted()))
        session.events.on(TableChanged, lambda event: self._show_enabled())
        session.events.on(OptionsChanged, lambda event: menus.show_options(session.options))
        session.events.on(ScoresChanged, lambda event: menus.show_scores(session.profile))
        session.events.on(LanguageChanged, lambda event: menus.show_labels())
        menus.show_options(session.options)
        menus.show_scores(session.profile)
        self._show_enabled()

    def run(self, row: Row | Option) -> None:
        session = self._session
        if isinstance(row, Option):
            value = row.value or not getattr(session.options, row.field)
            session.events.send(Interrupted())
            session.run("set_options", **{row.field: value})
        elif self._is_on(row) and not self._dialogs.showing:
            session.events.send(Interrupted())
            self._dialogs.attempt(lambda: row.run(self._actions))

    def popup(self, tower: str) -> tk.Menu:
        menu = self.menus.popup(tower)
        self.menus.show_options(self._session.options)
        self._show_enabled()
        return menu

    def _show_enabled(self) -> None:
        for row in ROWS.values():
            self.menus.enable(row.id, self._is_on(row))

    def _is_on(self, row: Row) -> bool:
        return row.id not in COMMANDS or self._session.can(row.id)
