"""Open the window, or say in one line what this system lacks."""

from __future__ import annotations

import signal
import sys
from typing import TYPE_CHECKING

from towers.errors import TowersError
from towers.play.controller import Controller, Update
from towers.storage.folder import DataFolder
from towers.storage.profile import Profile
from towers.storage.saved_games import SavedGame

if TYPE_CHECKING:
    import tkinter as tk

    from towers.ui.window import Window

_GET_TK = {
    "win32": 'Run the Python installer again, choose Modify, and tick "tcl/tk and IDLE".',
    "darwin": "Use the Python from python.org, or run: brew install python-tk",
}
_GET_TK_ELSEWHERE = (
    "Install it with: sudo apt install python3-tk (Debian, Ubuntu), "
    "sudo dnf install python3-tkinter (Fedora) or sudo pacman -S tk (Arch)"
)


def play(folder: DataFolder, number: int | None, saved: SavedGame | None) -> int:
    """Run the game until it is closed, and return the exit status."""
    root = open_display()
    from towers.ui.crash import Reporter

    # Tk sleeps through Python's own handler until the next event, and no more is lost this way.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    reporter = Reporter(root, folder)
    try:
        open_window(root, folder, number, saved)
    except Exception as error:
        reporter.report_fatal(error)
        return 1
    root.mainloop()
    return 0


def open_display() -> tk.Tk:
    """The root window, still hidden."""
    advice = _GET_TK.get(sys.platform, _GET_TK_ELSEWHERE)
    try:
        import tkinter as tk
    except ImportError:
        raise TowersError(f"this Python has no tkinter. {advice}") from None
    if tk.TkVersion < 8.6:
        raise TowersError(f"this Python has Tk {tk.TkVersion}, and 8.6 is needed. {advice}")
    from towers.ui import platform

    platform.before_tk()
    try:
        root = tk.Tk(className="Towers")
    except tk.TclError as error:
        reason = str(error).partition("\n")[0]
        if "display" in reason.lower():
            advice = "Start Towers from a desktop, or over ssh -X. Only show and solve need none."
            raise TowersError(f"there is no display ({reason}). {advice}") from None
        raise TowersError(f"Tk does not start ({reason}). {advice}") from None
    root.withdraw()
    return root


def open_window(
    root: tk.Tk, folder: DataFolder, number: int | None = None, saved: SavedGame | None = None
) -> Window:
    from towers.ui.window import Window

    controller = Controller(Profile(folder), number)
    window = Window(root, controller)
    if saved:
        window.actions.open_game(saved)
    elif controller.fresh:
        game = controller.game
        window.table.show(Update("deal", game.boards[: game.played + 1]), game.boards[0])
    for warning in window.bitmaps.warnings:
        window.actions.tell(warning)
    window.refresh()
    root.update_idletasks()  # The cards come first, and the solver after them.
    window.coach.watch()
    window.dealer.prepare()
    window.refresh()
    return window
