"""A one-shot Tk timer that is never scheduled twice."""

import tkinter as tk
from collections.abc import Callable


class Timer:
    def __init__(self, widget: tk.Misc, action: Callable[[], object]) -> None:
        self._tk = widget.tk
        self._action = action
        self._command = widget.register(self._fire)
        self._id: str | None = None

    def start(self, milliseconds: int) -> None:
        """Run the action after this delay. If it is already scheduled, nothing changes."""
        if self._id is None:
            self._id = self._tk.call("after", milliseconds, self._command)

    def cancel(self) -> None:
        if self._id is not None:
            self._tk.call("after", "cancel", self._id)
            self._id = None

    def _fire(self) -> None:
        self._id = None
        self._action()
