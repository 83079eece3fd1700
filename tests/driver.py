"""Drive the real window, inside the test's process, with Tk events."""

import tkinter as tk
from _tkinter import DONT_WAIT

from helpers import CARD, Recorded, opening, wait_until
from picture import assert_picture_is
from towers.notation.reader import read_board
from towers.rules.cards import suit_of
from towers.rules.game import Game
from towers.storage import codec
from towers.storage.folder import DataFolder
from towers.storage.records import Options
from towers.storage.store import Store
from towers.ui import platform
from towers.ui.app import open_display
from towers.ui.dialogs.base import Dialog
from towers.ui.table.overlay import locate
from towers.ui.window import Window


def widgets_in(parent):
    for child in parent.winfo_children():
        yield child
        yield from widgets_in(child)


def button_in(dialog, text):
    """The one button that shows this text."""
    buttons = [widget for widget in widgets_in(dialog) if widget.winfo_class() == "TButton"]
    (found,) = [each for each in buttons if str(each["text"]) == platform.plain(dialog, text)]
    return found


class Driver:
    def __init__(self, folder, start=None, cards=None, wait=True, **options):
        """A new data folder starts without automatic moves and without animation."""
        if not folder.exists():
            options = {"automatic_moves": False, "animation": "off"} | options
        if options:
            store = Store(DataFolder(folder))
            chosen = codec.decode(Options, options, [])
            store.change(lambda profile: setattr(profile, "options", chosen))
            store.flush()
        self.folder, self.errors, self.clock = folder, [], 0
        self.root = open_display()
        self.root.report_callback_exception = lambda kind, error, trace: self.errors.append(error)
        self.root.createcommand("bgerror", lambda text: self.errors.append(tk.TclError(text)))
        self._shown = set()
        """The names of the main window and the dialogs, once they have come on the screen."""
        self.root.bind_class("Towers", "<Visibility>", lambda e: self._shown.add(str(e.widget)))
        self.window = Window(self.root, Recorded(folder), opening(start), cards)
        self.session, self.canvas = self.window.session, self.window.canvas
        self.table, self.controls = self.window.table, self.window.controls.menus
        if not self.dialog:
            self.canvas.focus_force()
        if wait:
            self.wait(self.canvas.winfo_viewable)
            self.rest()

    @property
    def game(self):
        return self.session.game

    @property
    def marks(self):
        return self.window.marker.overlay.marks

    @property
    def dialog(self):
        """The innermost open dialog."""
        found = self.root
        while inner := [w for w in found.children.values() if isinstance(w, Dialog)]:
            found = inner[-1]
        return None if found is self.root else found

    def shut(self):
        if not self.window.actions.closed:
            self.root.update_idletasks()  # Or Tk would do this work in a later test, and complain.
            self.window.actions.close()
        wait_until(lambda: not self.session.jobs.busy, self.session.jobs.poll)
        return self.errors

    def exit(self):
        self.menu("Exit")
        assert self.window.actions.closed

    # Waiting

    def wait(self, condition):
        def pump():
            # One event at a time while cards move, so that the condition sees every frame.
            for _ in range(1 if self.table.animator.moving else 50):
                if not self.root.tk.dooneevent(DONT_WAIT):
                    break
            if self.errors:
                raise self.errors.pop(0)

        return wait_until(condition, pump)

    def rest(self):
        def at_rest():
            fits = self.table.layout[:2] == (self.canvas.winfo_width(), self.canvas.winfo_height())
            return fits and self.table.at_rest and not self.session.jobs.busy

        self.wait(at_rest)

    def idle(self):
        """Until no timer at all is left."""
        self.wait(lambda: not self.root.tk.call("after", "info"))

    # Input

    def event(self, sequence, at, pause=1000):
        self.clock += pause
        self.canvas.event_generate(sequence, x=at[0], y=at[1], time=self.clock)

    def point(self, what):
        """The middle of what shows of a card such as "8D", or of a place's top card."""
        layout, board = self.table.layout, self.session.board
        return (
            layout.visible(board, CARD[what]) if what in CARD else layout.top(board, what)
        ).centre

    def press(self, at, button=1, pause=1000):
        self.event(f"<ButtonPress-{button}>", self.point(at) if isinstance(at, str) else at, pause)

    def release(self, at, button=1):
        at = self.point(at) if isinstance(at, str) else at
        self.event("<Motion>", at, 1)
        self.event(f"<ButtonRelease-{button}>", at, 1)

    def click(self, at, button=1, pause=1000):
        at = self.point(at) if isinstance(at, str) else at
        self.press(at, button, pause)
        self.release(at, button)

    def drag(self, move, button=1):
        suit = suit_of(self.session.board.top(move[0]))
        target = self.table.layout.top(self.session.board, move[1], suit).centre
        self.press(move[0], button)
        self.release(target, button)

    def turn_wheel_up(self):
        if platform.is_x11(self.root) and tk.TkVersion < 9:
            self.canvas.event_generate("<ButtonPress-4>")
        else:
            self.canvas.event_generate("<MouseWheel>", delta=120)

    def key(self, *keys):
        for key in keys:
            widget = self._focus() or self.wait(self._focus)
            sequence = f"<{key}>" if "-" in key else f"<Key-{key}>"
            self.root.tk.call("event", "generate", widget, sequence)

    def _focus(self):
        """The name of the widget that has the keyboard, or None if a key would go astray.

        Tk holds the focus back until a new window shows. Windows shows it at a later event, and
        a busy window manager may take longer than the two seconds that Tk waits for it.
        """
        window = self.dialog or self.root
        if str(window) not in self._shown:
            return None
        call = self.root.tk.call
        if not str(call("focus")):  # The window manager is between two windows.
            window.focus_lastfor().focus_force()
        widget = str(call("focus"))
        # Without a dialog, a window such as Help may have it. So may a combobox's open list.
        is_right = not self.dialog or widget.startswith(str(window.focus_lastfor()))
        return widget if is_right else None

    def ctrl(self, letters):
        self.key(*(f"Control-Key-{letter}" for letter in letters))

    def type(self, moves):
        self.key(*"".join(moves))

    @property
    def entries(self):
        """The menu and the index of every item, by its label."""
        for tower in ("coach", "more"):
            self.window.controls.popup(tower)
        found = self.controls.entries.values()
        return {menu.entrycget(index, "label"): (menu, index) for menu, index in found}

    def menu(self, label):
        menu, index = self.entries[platform.plain(self.root, label)]
        menu.invoke(index)

    def panel_buttons(self, panel):
        return {button["text"]: button for button in panel.buttons.values()}

    def press_panel(self, panel, label):
        def shown():
            # Looked up anew each time: an answer of the solver replaces the panel's widgets.
            button = self.panel_buttons(panel).get(label)
            return button if button and button.winfo_viewable() else None

        button = self.wait(shown)
        for sequence in ("<ButtonPress-1>", "<ButtonRelease-1>"):
            button.event_generate(sequence, x=3, y=3)

    def marked(self, *kinds):
        """The middle of each mark of these kinds, or of all."""
        marks = [mark for mark in self.marks.marks if mark.kind in kinds or not kinds]
        return [locate(self.table.layout, self.session.board, mark).centre for mark in marks]

    def answer(self, button):
        button_in(self.wait(lambda: self.dialog), button).invoke()
        self.root.update()

    def lay(self, text):
        self.session.table.load(Game(read_board(text)))
        self.rest()

    def resize(self, width, height):
        self.root.geometry(f"{width}x{height}")
        self.wait(lambda: self.canvas.winfo_width() == width)
        self.rest()

    def zoom(self, on):
        if platform.is_x11(self.root):
            self.root.attributes("-zoomed", on)
        else:
            self.root.state("zoomed" if on else "normal")

    # Checks

    def assert_picture_is_the_game(self):
        self.rest()
        assert_picture_is(self.table, self.session.board)

    def enabled(self):
        """The names of the enabled buttons, each of which agrees with its menu item."""
        names = []
        for name, button in self.controls.buttons.items():
            menu, index = self.controls.entries[name]
            on = button.instate(["!disabled"])
            assert on == (menu.entrycget(index, "state") != "disabled")
            assert on == self.session.can(name)
            names += [button["text"]] * on
        return names

    def shown_score(self):
        return tuple(int(self.controls.scores[name]["text"]) for name in ("won", "lost"))
