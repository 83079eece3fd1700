"""What a menu item can do besides a plain command: open a dialog, or use the clipboard."""

import tkinter as tk
from importlib import import_module
from pathlib import Path
from typing import Any

from towers.errors import TowersError
from towers.language import tr
from towers.play.remark import say
from towers.play.session import Session
from towers.rules.game import Game
from towers.ui import placement, platform
from towers.ui.appearance import Appearance
from towers.ui.dialogs.base import Message
from towers.ui.dialogs.queue import DialogQueue
from towers.ui.events import DeckChanged, LanguageChanged


class Actions:
    def __init__(
        self, root: tk.Tk, session: Session, dialogs: DialogQueue, appearance: Appearance
    ) -> None:
        self._root, self._dialogs = root, dialogs
        self.session, self.appearance = session, appearance
        self.closed = False
        self._exit_question: tk.Toplevel | None = None
        self._help: Any = None
        session.events.on(DeckChanged, self._deck_changed)
        session.events.on(LanguageChanged, self._language_changed)

    def open_dialog(self, name: str, *arguments: object, over: tk.Misc | None = None) -> Any:
        """Import a class of `towers.ui.dialogs`, such as "about.AboutDialog", and open it.

        The late import keeps the start quick. It gets the window that it opens `over`, by default
        the main one, and `arguments` or the Session.
        """
        module, _, kind = name.partition(".")
        dialog = getattr(import_module(f"towers.ui.dialogs.{module}"), kind)
        return dialog(over or self._root, *(arguments or [self.session]))

    def exit(self) -> None:
        self.remember_window()
        failure = self.session.store()
        if not failure:
            self.close()
        elif not (self._exit_question and self._exit_question.winfo_exists()):
            text = failure + "\n\n" + tr("If you exit now, your latest play is lost.")
            leave = (tr("Exit anyway"), self.close)
            self._exit_question = Message(self._root, text, leave, tr("Stay"), safe=True)

    def close(self) -> None:
        self.closed = True
        self.session.close()
        for timer in self._root.tk.splitlist(self._root.tk.call("after", "info")):
            self._root.tk.call("after", "cancel", timer)
        self._root.destroy()

    def remember_window(self) -> None:
        self.session.run("remember_window", placement.current(self._root))

    def full_screen(self) -> None:
        placement.toggle_full_screen(self._root)

    def help(self) -> None:
        if not (self._help and self._help.winfo_exists()):
            deck, change_text = self.appearance.deck, self.appearance.change_text
            self._help = self.open_dialog("help.HelpWindow", deck, change_text)
        self._help.raise_up()

    def _deck_changed(self, event: DeckChanged) -> None:
        if self._help and self._help.winfo_exists():
            self._help.set_deck(self.appearance.deck)

    def _language_changed(self, event: LanguageChanged) -> None:
        if self._help and self._help.winfo_exists():
            topic = self._help.topic
            self._help.destroy()
            self.help()
            self._help.open_topic(topic)

    def motivate(self) -> None:
        if self.session.can("use_motivator"):
            self.session.run("use_motivator")
            self.open_dialog("about.MotivatorDialog")

    def learn(self) -> None:
        self.open_dialog("learn.LearnDialog", self.session, self._dialogs.attempt)

    def past_games(self) -> None:
        self.open_dialog("past_games.PastGamesDialog", self.session, self._dialogs.attempt)

    def settings(self) -> None:
        self.open_dialog("settings.SettingsDialog", self.session, self.appearance, self.choose_deck)

    def choose_deck(self, over: tk.Misc | None = None) -> None:
        appearance = self.appearance
        name, choose = appearance.deck.name, appearance.choose_deck
        self.open_dialog("decks.DeckDialog", name, appearance.open_deck, choose, over=over)

    def copy_position(self) -> None:
        history = self.session.history
        number = history.number if isinstance(history, Game) else None
        self.copy(str(history.board) + (f"# Towers, deal {number}\n" if number else ""))
        self.session.run("tell", say("The position is on the clipboard."))

    def copy(self, text: str) -> None:
        self._root.clipboard_clear()
        self._root.clipboard_append(text)
        platform.hand_over_clipboard()

    def paste_position(self) -> None:
        # Tk's clipboard_get would ask again after a refusal, and wait five seconds in vain.
        kind = "UTF8_STRING" if platform.is_x11(self._root) else "STRING"
        try:
            with self._dialogs.system_dialog():  # On X11, Tk handles events while it waits.
                text = str(self._root.tk.call("clipboard", "get", "-type", kind))
        except tk.TclError as error:
            if "too large" in str(error):
                raise TowersError(tr("The clipboard holds far too much for a position.")) from None
            raise TowersError(tr("The clipboard holds no text.")) from None
        self.session.run("paste", text)

    def open_file(self) -> None:
        try:
            with self._dialogs.system_dialog():
                name = platform.choose_file(self._root, tr("Open a board or a saved game"))
        except tk.TclError:
            if self.closed:  # The player left while it was open.
                return
            raise
        if name and not self.closed:
            self.session.run("open_file", Path(name))
