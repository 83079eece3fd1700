"""The About dialog, and those that let the player register, which is only typing a name."""

import tkinter as tk
from tkinter import ttk

from towers import __version__
from towers.language import tr, translatable
from towers.paths import NOTICES, PACKAGE
from towers.play.session import Session
from towers.storage.files import one_line, read_text
from towers.ui import theme
from towers.ui.dialogs.base import Dialog, line_entry


class _Branded(Dialog):
    """A dialog with the game's icon at the left, and a heading over a column of text."""

    def __init__(self, parent: tk.Misc, title: str, heading: str) -> None:
        super().__init__(parent, title)
        name = "icon-medium.png" if self.unit < 32 else "icon.png"
        # The dialogs share one Tcl image: a tk.PhotoImage could be freed on a worker thread.
        icon = self.tk.call("image", "create", "photo", name, "-file", str(PACKAGE / "data" / name))
        ttk.Label(self.body, image=icon).pack(side="left", anchor="n", padx=(0, self.unit))
        self.paragraph(heading, ems=22).configure(font=theme.text_font(self, 1.7, "bold"))

    def section(self, text: str) -> ttk.Label:
        label = self.paragraph(text, ems=22)
        label.pack(pady=(self.unit * 2 // 3, 0))
        return label


class AboutDialog(_Branded):
    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, tr("About Towers"), "Towers")
        self._session = session
        self.paragraph(tr("Version {version}", version=__version__))
        self.section(
            tr(
                "Seahaven Towers solitaire, after Peninsula Software's program for 16-bit Windows. "
                "Free software under the MIT licence."
            )
        )
        self.registration = self.section("")
        self.section(tr("Scores and saved games are in\n{folder}", folder=session.folder.path))
        self._show_name()
        self.add_button(tr("Register…"), self._ask_for_name, left=True)
        self.add_button(tr("&Licences"), lambda: LicencesDialog(self))
        self.show(self.add_button(tr("OK"), self.close, default=True))

    def _show_name(self) -> None:
        name = one_line(self._session.profile.registered_to)
        text = tr("Registered to {name}", name=name) if name else tr("This copy is not registered.")
        self.registration.configure(text=text, font=theme.text_font(self, style="bold"))

    def _ask_for_name(self) -> None:
        dialog = RegisterDialog(self, self._session)
        dialog.bind("<<Registered>>", lambda event: self._show_name())


class LicencesDialog(Dialog):
    def __init__(self, parent: tk.Misc) -> None:
        notices = read_text(NOTICES)
        super().__init__(parent, tr("Licences"))
        lines = min(28, self.winfo_screenheight() // self.unit - 12)
        self.text = tk.Text(self.body, width=80, height=lines, wrap="word", font="TkFixedFont")
        self.text.configure(background=theme.PAPER, foreground=theme.INK, relief="flat")
        self.text.insert("end", notices)
        bar = ttk.Scrollbar(self.body, command=self.text.yview)
        self.text.configure(state="disabled", yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        self.text.pack()
        self.add_button(tr("OK"), self.close, default=True)
        self.show(self.text)


class RegisterDialog(_Branded):
    TITLE = translatable("Register")
    HEADING = translatable("Register Towers")
    ACCEPT = translatable("Register")
    DECLINE = translatable("Cancel")

    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, tr(self.TITLE), tr(self.HEADING))
        self._session = session
        self.section(
            tr(
                "If you like, type your name, and About will show it. There is no account and "
                "nothing to pay, and the name stays on this computer."
            )
        )
        self.section(tr("Your name"))
        self.name = line_entry(self.body)
        self.name.insert(0, session.profile.registered_to)
        self.name.selection_range(0, "end")
        self.name.pack(fill="x", pady=(self.unit // 4, 0))
        self.add_button(tr(self.ACCEPT), self._accept, default=True)
        self.add_button(tr(self.DECLINE), self.close)
        self.show(self.name)

    def _accept(self) -> None:
        self._session.run("register", self.name.get())
        self.event_generate("<<Registered>>")
        self.close()


class MotivatorDialog(RegisterDialog):
    """Invites the player to register. It is shown once, when the player leaves a win."""

    TITLE = translatable("Registration Motivator")
    HEADING = translatable("Put your name on this copy?")
    ACCEPT = translatable("Add my name")
    DECLINE = translatable("No, thanks")
