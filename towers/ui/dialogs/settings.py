"""The Settings dialog. Each change is stored and shown at once, so there is nothing to confirm."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk
from typing import TypeVar

from towers.language import language_codes, language_name, tr, translatable, trc
from towers.play.session import Session
from towers.storage.records import Animation
from towers.ui import theme
from towers.ui.appearance import Appearance
from towers.ui.dialogs.base import Dialog, text_width
from towers.ui.events import DeckChanged
from towers.ui.languages import can_draw

T = TypeVar("T")

SWITCHES = {
    "whole_runs": translatable("Move &whole runs"),
    "moves_and_time": translatable("Show &moves and time"),
    "hide_towers": translatable("&Hide the towers until I point at them"),
}
"""The label of each tick box, by the field of `Options` that it sets."""


class SettingsDialog(Dialog):
    def __init__(
        self,
        parent: tk.Misc,
        session: Session,
        appearance: Appearance,
        choose_deck: Callable[[tk.Misc], None],
    ) -> None:
        """`choose_deck` opens the dialog of decks over the window that it is given."""
        super().__init__(parent, tr("Settings"))
        self._session, self._appearance, self._choose_deck = session, appearance, choose_deck
        self.switches = {field: self._add_switch(field) for field in SWITCHES}
        self._rows = ttk.Frame(self.body)
        self._rows.pack(fill="x", pady=(self.unit // 2, 0))
        self._rows.columnconfigure(1, weight=1)
        speeds = {
            Animation.OFF: trc("speed of the animation", "Off"),
            Animation.FAST: trc("speed of the animation", "Fast"),
            Animation.NORMAL: trc("speed of the animation", "Normal"),
        }
        self.animation = self._add_choice(
            tr("Animation"), speeds, session.options.animation, partial(self._set, "animation")
        )
        scales = theme.text_scales(self)
        sizes = {step: tr("{percent}%", percent=round(100 * scales[step])) for step in scales}
        # A size that was chosen on a larger screen shows as the largest that fits this one.
        step = max(min(scales), min(session.options.text_size, max(scales)))
        self.text_size = self._add_choice(tr("Text size"), sizes, step, self._set_text_size)
        names = self._language_names()
        code = session.options.language if session.options.language in names else ""
        self.language = self._add_choice(tr("Language"), names, code, self._set_language)
        self.deck = self._add_deck(partial(choose_deck, self))
        session.events.on(DeckChanged, self._deck_changed)
        self.add_button(tr("Close"), self.close, default=True)
        self.show(self.switches["whole_runs"])

    def destroy(self) -> None:
        self._session.events.off(DeckChanged, self._deck_changed)
        super().destroy()

    def _add_switch(self, field: str) -> ttk.Checkbutton:
        box = ttk.Checkbutton(self.body)
        self.set_label(box, tr(SWITCHES[field]))
        self.setvar(str(box["variable"]), str(int(getattr(self._session.options, field))))
        box.configure(command=lambda: self._set(field, box.instate(["selected"])))
        box.pack(anchor="w", pady=(0, self.unit // 4))
        return box

    def _add_choice(
        self, label: str, names: Mapping[T, str], value: T, choose: Callable[[T], None]
    ) -> ttk.Combobox:
        """Add a row with a list to choose from. `names` has the text for each value."""
        box = ttk.Combobox(self._rows, values=list(names.values()), state="readonly")
        box.configure(width=text_width(self, *names.values()) // text_width(self, "0") + 2)
        box.set(names[value])
        box.bind("<<ComboboxSelected>>", lambda event: choose(list(names)[box.current()]))
        self._add_row(label, box)
        return box

    def _add_deck(self, choose: Callable[[], None]) -> ttk.Label:
        row = ttk.Frame(self._rows)
        title = ttk.Label(row, text=self._appearance.deck.title, wraplength=self.unit * 10)
        title.pack(side="left", padx=(0, self.unit))
        button = ttk.Button(row, command=choose)
        self.set_label(button, tr("Choose a dec&k…"))
        button.pack(side="right")
        self._add_row(tr("Deck"), row)
        return title

    def _add_row(self, label: str, control: tk.Widget) -> None:
        row, above = self._rows.grid_size()[1], (self.unit // 2, 0)
        ttk.Label(self._rows, text=label).grid(row=row, column=0, sticky="w", pady=above)
        control.grid(row=row, column=1, sticky="ew", padx=(self.unit, 0), pady=above)

    def _set(self, field: str, value: object) -> None:
        self._session.run("set_options", **{field: value})

    def _set_text_size(self, step: int) -> None:
        self._appearance.set_text(step)
        self.place_on_screen()

    def _language_names(self) -> dict[str, str]:
        names = {"": tr("That of the system")}
        for code in language_codes():
            name = language_name(code)
            names[code] = name if can_draw(self, name) else code
        return names

    def _set_language(self, code: str) -> None:
        """Open the dialog anew, so that it speaks the new language too."""
        self.close()
        self._appearance.choose_language(code)
        dialog = SettingsDialog(self.master, self._session, self._appearance, self._choose_deck)
        dialog.language.focus_force()

    def _deck_changed(self, event: DeckChanged) -> None:
        self.deck.configure(text=self._appearance.deck.title)
