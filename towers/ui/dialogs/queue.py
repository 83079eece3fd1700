"""Open dialogs one at a time, and never over an open menu."""

import tkinter as tk
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from towers.errors import TowersError
from towers.language import tr
from towers.play.events import Notice, Question
from towers.play.session import Session
from towers.ui import platform
from towers.ui.dialogs.base import Message
from towers.ui.timer import Timer

RETRY_MS = 100  # Tk does not say when a menu closes.


class DialogQueue:
    def __init__(self, root: tk.Tk, session: Session) -> None:
        self._root, self._session = root, session
        self._waiting: deque[Callable[[], object]] = deque()
        self._system_dialog = False
        self._retry = Timer(root, self._open_next)
        session.events.on(Notice, lambda notice: self.add(partial(Message, root, notice.text)))
        session.events.on(Question, self._asked)
        root.bind("<<DialogClosed>>", lambda event: self._open_next())

    @property
    def showing(self) -> bool:
        ours = (getattr(child, "modal", False) for child in self._root.children.values())
        return self._system_dialog or any(ours)

    def add(self, open_dialog: Callable[[], object]) -> None:
        self._waiting.append(open_dialog)
        self._open_next()

    def tell_soon(self, text: str) -> None:
        """Show a message a moment later, for a caller that is in the middle of drawing."""
        self._waiting.append(partial(Message, self._root, text))
        self._retry.start(RETRY_MS)

    def attempt(self, action: Callable[[], object]) -> None:
        """Do what the player asked for, or say why it cannot be done."""
        try:
            action()
        except TowersError as error:
            self.add(partial(Message, self._root, str(error)))

    def bring_forward(self) -> None:
        """Give the focus back to the dialog that waits for an answer."""
        call = self._root.tk.call
        for dialog in self._root.tk.splitlist(call("grab", "current")):
            call("raise", dialog)
            call("focus", "-force", call("focus", "-lastfor", dialog))

    @contextmanager
    def system_dialog(self) -> Iterator[None]:
        """Hold back the waiting dialogs while a system dialog runs its own event loop."""
        self._system_dialog = True
        try:
            yield
        finally:
            self._system_dialog = False
        self._open_next()

    def _asked(self, question: Question) -> None:
        if not question.is_offer:  # An offer shows in the main window, not in a dialog.
            self.add(partial(self._ask, question))

    def _ask(self, question: Question) -> None:
        if question.about in (None, self._session.board):
            offer = question.yes, partial(self.attempt, question.accept)
            title = tr("Coach") if question.about else "Towers"
            low = question.about is not None
            no = question.no or tr("Cancel")
            Message(self._root, question.text, offer, no, question.risky, title, low)

    def _open_next(self) -> None:
        while self._waiting and not self.showing:
            if platform.menu_is_open(self._root):
                self._retry.start(RETRY_MS)
                return
            self._waiting.popleft()()
