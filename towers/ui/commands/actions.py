"""What a command can do: ask the Session, open a dialog, or use the clipboard.

A dialog's module is imported when it opens, which keeps all of them out of the start.
"""

import tkinter as tk
from pathlib import Path
from typing import TYPE_CHECKING

from towers.errors import TowersError
from towers.play.explain.remark import Remark
from towers.play.session import Session
from towers.ui import placement, platform
from towers.ui.dialogs.base import Message
from towers.ui.dialogs.queue import DialogQueue
from towers.ui.events import DeckChanged
from towers.ui.looks import Looks

if TYPE_CHECKING:
    from towers.ui.dialogs.help import HelpWindow


class Actions:
    def __init__(self, root: tk.Tk, session: Session, dialogs: DialogQueue, looks: Looks) -> None:
        self._root, self.session, self._dialogs, self.looks = root, session, dialogs, looks
        self.closed = False
        self._exit_question: tk.Toplevel | None = None
        self._help: HelpWindow | None = None
        session.events.on(DeckChanged, self._deck_changed)

    # File

    def load_game(self) -> None:
        from towers.ui.dialogs.slots import LoadDialog

        LoadDialog(self._root, self.session.saves)

    def save_game(self) -> None:
        from towers.ui.dialogs.slots import SaveDialog

        SaveDialog(self._root, self.session.saves)

    def exit(self) -> None:
        session = self.session
        session.remember_window(placement.current(self._root))
        if session.store():
            self.close()
        elif not (self._exit_question and self._exit_question.winfo_exists()):
            text = f"{session.keeper.store.failure}\n\nIf you exit now, your latest play is lost."
            leave = ("Exit anyway", self.close)
            self._exit_question = Message(self._root, text, leave, "Stay", safe=True)

    def close(self) -> None:
        self.closed = True
        self.session.close()
        for timer in self._root.tk.splitlist(self._root.tk.call("after", "info")):
            self._root.tk.call("after", "cancel", timer)
        self._root.destroy()

    # Help

    def help(self) -> None:
        from towers.ui.dialogs.help import HelpWindow

        if not (self._help and self._help.winfo_exists()):
            self._help = HelpWindow(self._root, self.looks.deck, self.looks.change_text)
        self._help.raise_up()

    def _deck_changed(self, event: DeckChanged) -> None:
        if self._help and self._help.winfo_exists():
            self._help.set_deck(self.looks.deck)

    def about(self) -> None:
        from towers.ui.dialogs.about import AboutDialog

        AboutDialog(self._root, self.session)

    def motivate(self) -> None:
        from towers.ui.dialogs.about import MotivatorDialog

        if self.session.take_motivator():
            MotivatorDialog(self._root, self.session)

    # More

    def calendar(self) -> None:
        from towers.ui.dialogs.deals import CalendarDialog

        CalendarDialog(self._root, self.session)

    def choose_deal(self) -> None:
        from towers.ui.dialogs.deals import ChooseDealDialog

        ChooseDealDialog(self._root, self.session.game.number, self.session.dealer.choose)

    def past_games(self) -> None:
        from towers.ui.dialogs.past_games import PastGamesDialog

        PastGamesDialog(self._root, self.session, self._dialogs.attempt)

    def statistics(self) -> None:
        from towers.ui.dialogs.statistics import StatisticsDialog

        StatisticsDialog(self._root, self.session)

    def choose_deck(self) -> None:
        from towers.ui.dialogs.decks import DeckDialog

        looks = self.looks
        DeckDialog(self._root, looks.deck.name, self.session.options.suit_order, looks.choose_deck)

    def copy_position(self) -> None:
        self.copy(self.session.saves.position_text())
        self.session.table.say(Remark("The position is on the clipboard."))

    def copy(self, text: str) -> None:
        self._root.clipboard_clear()
        self._root.clipboard_append(text)

    def paste_position(self) -> None:
        # Not clipboard_get: after one refusal it asks again, and waits five seconds in vain.
        kind = "UTF8_STRING" if platform.is_x11(self._root) else "STRING"
        try:
            with self._dialogs.system_dialog():  # On X11, Tk handles events while it waits.
                text = str(self._root.tk.call("clipboard", "get", "-type", kind))
        except tk.TclError as error:
            if "too large" in str(error):
                raise TowersError("The clipboard holds far too much for a position.") from None
            raise TowersError("The clipboard holds no text.") from None
        self.session.saves.paste(text)

    def open_file(self) -> None:
        try:
            with self._dialogs.system_dialog():
                name = platform.choose_file(self._root, "Open a board or a saved game")
        except tk.TclError:
            if self.closed:  # The player left while it was open.
                return
            raise
        if name and not self.closed:
            self.session.saves.open_file(Path(name))

    def full_screen(self) -> None:
        placement.toggle_full_screen(self._root)
