"""Write an unexpected error to the log in the data folder, and show it in a dialog."""

import sys
import time
import tkinter as tk
from contextlib import suppress

from towers import __version__
from towers.language import tr
from towers.storage.files import MAX_BYTES, cause
from towers.storage.folder import DataFolder
from towers.ui.dialogs.base import Message

LOG_FILE = "TOWERS.LOG"


class Reporter:
    def __init__(self, root: tk.Tk, folder: DataFolder) -> None:
        self._root, self._folder = root, folder
        self._dialog: tk.Toplevel | None = None
        root.report_callback_exception = lambda kind, error, trace: self.report(error)

    def report(self, error: BaseException) -> None:
        """Log and show an error. Only one dialog shows, since an error may recur in every frame."""
        text = f"{tr('Towers met an unexpected error.')}\n\n{error!r:.300}\n\n{self._log(error)}"
        with suppress(tk.TclError):  # The window may be gone.
            if not (self._dialog and self._dialog.winfo_exists()):
                self._dialog = Message(self._root, text, title=tr("Unexpected error"))

    def report_fatal(self, error: BaseException) -> None:
        """Report an error that stopped the start, and wait until the player has read it."""
        with suppress(tk.TclError):
            self._root.state()  # Raises if the player closed the window early, which is no error.
            self.report(error)
            if self._dialog:
                self._root.wait_window(self._dialog)

    def _log(self, error: BaseException) -> str:
        import logging.handlers  # Slow to import, and a good run never needs it.

        path = self._folder.target(LOG_FILE)
        heading = f"Towers {__version__}, Python {sys.version.split()[0]}, Tk {tk.TkVersion}"
        log = logging.Logger("towers")
        log.addHandler(logging.StreamHandler())
        outcome = tr("The details are in {path}.", path=path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            log.addHandler(
                logging.handlers.RotatingFileHandler(
                    path, "a", MAX_BYTES, 1, "utf-8", errors="backslashreplace"
                )
            )
        except OSError as failure:
            outcome = tr("{path} cannot be written: {cause}.", path=path, cause=cause(failure))
        log.error(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {heading}, {sys.platform}", exc_info=error)
        for handler in log.handlers:
            handler.close()
        return outcome
