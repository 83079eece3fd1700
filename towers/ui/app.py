"""Start Tk, open the window on a Session, and run it."""

import signal
import tkinter as tk

from towers.errors import TowersError
from towers.language import tr
from towers.play.remark import Remark
from towers.play.session import Opening, Session
from towers.storage.folder import DataFolder
from towers.storage.store import Store
from towers.ui import how_to_get_tk, keyboard, platform
from towers.ui.crash import Reporter
from towers.ui.languages import speak
from towers.ui.window import Window

_INTERPRETERS: list[object] = []
"""Tcl interpreters, kept until exit: Tcl aborts if one is freed on a worker thread."""


def play(folder: DataFolder, opening: Opening, cards: str | None, language: str) -> int:
    """Run the game until it is closed, and return the exit status."""
    root = open_display()
    # Let Ctrl+C kill the program at once. Python's own handler would wait for Tk's next event.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    reporter = Reporter(root, folder)
    try:
        why_english = speak(root, language)
        session = Session(Store(folder))
        Window(root, session, opening, cards)
        if why_english:
            session.run("tell", Remark(why_english))
    except Exception as error:
        reporter.report_fatal(error)
        return 1
    platform.run(root)
    return 0


def open_display() -> tk.Tk:
    """Start Tk and return its root window, still hidden. Raises TowersError if Tk fails."""
    platform.before_tk()
    try:
        root = tk.Tk(className="Towers")
    except tk.TclError as error:
        cause = str(error).partition("\n")[0]
        if "display" in cause.lower():
            message = tr(
                "there is no display ({cause}). Start Towers from a desktop or over ssh -X, "
                "or play in this terminal with: towers text",
                cause=cause,
            )
        else:
            message = tr("Tk does not start ({cause}).", cause=cause) + " " + how_to_get_tk()
        raise TowersError(message) from None
    root.withdraw()
    keyboard.prepare(root)
    _INTERPRETERS.append(root.tk)
    return root
