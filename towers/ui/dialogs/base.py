"""The base class of the modal dialogs, and the message box.

No dialog runs an event loop of its own: its answer comes by callback.
"""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from tkinter import ttk

from towers.language import tr
from towers.storage.files import MAX_LINE
from towers.ui import keyboard, platform, theme
from towers.ui.table.layout import Rect, pull_inside


class Dialog(tk.Toplevel):
    modal = False
    """Whether the dialog blocks the game. `show` sets it, so one that fails to open never does."""

    def __init__(self, parent: tk.Misc, title: str) -> None:
        super().__init__(parent, class_="Towers")
        self.withdraw()
        self.title(title)
        self.resizable(False, False)
        self.unit = unit = theme.em(self)
        frame = ttk.Frame(self, padding=unit * 5 // 4)
        frame.pack(fill="both", expand=True)
        self.body = ttk.Frame(frame)
        self.body.pack(fill="both", expand=True)
        self._row = ttk.Frame(frame)
        self._row.pack(fill="x", pady=(unit * 5 // 4, 0))
        self.buttons: list[ttk.Button] = []
        self._mnemonics: dict[str, ttk.Button | ttk.Checkbutton] = {}
        self._default: ttk.Button | None = None
        self._focus_before = self.tk.call("focus", "-lastfor", parent)
        self._grab_before = self.tk.call("grab", "current", parent)
        self.protocol("WM_DELETE_WINDOW", self.close)
        self.bind("<Map>", self._map_all)
        self.bind("<Option-Key>" if platform.MAC else "<Alt-Key>", self._press_mnemonic)
        self.bind("<Escape>", lambda event: self.close())
        self.bind("<ButtonPress>", self._take_focus_back)
        self.bind("<Return>", self._enter)
        self.bind("<KP_Enter>", self._enter)

    def add_button(
        self, text: str, action: Callable[[], object], default: bool = False, left: bool = False
    ) -> ttk.Button:
        """Add a button to the bottom row, at the right unless `left`. Enter presses `default`."""
        button = ttk.Button(self._row, command=action)
        self.set_label(button, text)
        self.buttons.append(button)
        self._row.columnconfigure(1, weight=1)
        gap = (0, self.unit) if left else (self.unit // 2, 0)
        button.grid(row=0, column=0 if left else len(self.buttons) + 1, padx=gap)
        if default:
            self._default = button
            button.configure(default="active")
        return button

    def set_label(self, button: ttk.Button | ttk.Checkbutton, label: str) -> None:
        """Label a button. In "&Licences", the L is underlined, and Alt+L presses the button."""
        before, _, after = platform.plain(self, label).partition("&")
        button.configure(text=before + after)
        if after:
            button.configure(underline=len(before))
            self._mnemonics[after[0].lower()] = button

    def paragraph(self, text: str, parent: tk.Misc | None = None, ems: int = 25) -> ttk.Label:
        text = platform.plain(self, text)
        label = ttk.Label(parent or self.body, text=text, wraplength=self.unit * ems)
        label.pack(anchor="w")
        return label

    def show(self, focus: tk.Misc, low: bool = False) -> None:
        """Open the dialog over its parent window: with `low` at the foot, so the cards show."""
        self.place_on_screen(low)
        self.deiconify()
        self.modal = True
        self.update_idletasks()
        with suppress(tk.TclError):  # The grab fails while another program holds the pointer.
            self.grab_set()
        # The focus is forced, so that keys typed ahead need not wait for the window manager.
        focus.focus_force()

    def place_on_screen(self, low: bool = False) -> None:
        """Call this again when the dialog has grown."""
        self.update_idletasks()
        owner = self.master.winfo_toplevel()
        width, height = self.winfo_reqwidth(), self.winfo_reqheight()
        over = Rect(0, 0, self.winfo_screenwidth(), self.winfo_screenheight())
        if owner.winfo_viewable():
            self.transient(owner)
            over = Rect(
                owner.winfo_rootx(), owner.winfo_rooty(), owner.winfo_width(), owner.winfo_height()
            )
        framed = height + 2 * self.unit  # The dialog's height with its title bar.
        down = over.height - framed if low else (over.height - height) // 3
        frame = Rect(over.x + (over.width - width) // 2, over.y + down, width, framed)
        frame = pull_inside(frame, platform.work_area(self, over))
        self.geometry(f"+{frame.x}+{frame.y}")

    def close(self) -> None:
        root = self.nametowidget(".")
        # The focus goes back first, or a key typed meanwhile would be sent to a destroyed window.
        with suppress(tk.TclError):
            self.grab_release()
            self.tk.call("focus", "-force", self._focus_before)
            if self._grab_before:
                self.tk.call("grab", self._grab_before)
        self.destroy()
        root.event_generate("<<DialogClosed>>", when="tail")

    def close_and(self, action: Callable[[], object]) -> None:
        self.close()
        action()

    def _map_all(self, event: "tk.Event[tk.Misc]") -> None:
        """Map all the widgets at once, so that a quick Tab does not skip a field.

        Tk maps one level of frames each time that it is idle, and Tab skips what is not mapped.
        """
        if event.widget is self:
            self.update_idletasks()

    def _take_focus_back(self, event: "tk.Event[tk.Misc]") -> None:
        """Take the focus back after a click on the blocked main window, which Tk sends here."""
        if event.widget is self:
            self.lift()
            self.tk.call("focus", "-force", self.tk.call("focus", "-lastfor", self))

    def _press_mnemonic(self, event: "tk.Event[tk.Misc]") -> None:
        # One binding serves all letters, as Tk cannot name every letter in an event pattern.
        if letter := keyboard.mnemonic(event, self._mnemonics):
            self._mnemonics[letter].invoke()

    def _enter(self, event: "tk.Event[tk.Misc]") -> str:
        button = event.widget if isinstance(event.widget, ttk.Button) else self._default
        if button:
            button.invoke()
        return "break"


class Message(Dialog):
    """A message box, or a question with two answers."""

    def __init__(
        self,
        parent: tk.Misc,
        text: str,
        offer: tuple[str, Callable[[], object]] | None = None,
        dismiss: str = "",
        safe: bool = False,
        title: str = "Towers",
        low: bool = False,
    ) -> None:
        """Show `text`. `offer` is the label and the action of a button that says yes.

        `dismiss` labels the button that only closes the box. With `safe`, Enter presses that one.
        """
        super().__init__(parent, title)
        self.text = text
        self.paragraph(text)
        self.minsize(self.unit * 18, 0)
        if offer:
            self.add_button(offer[0], lambda: self.close_and(offer[1]), default=not safe)
        self.add_button(dismiss or tr("OK"), self.close, default=safe or not offer)
        for arrow, button in zip(("<Left>", "<Right>"), self.buttons, strict=False):
            self.bind(arrow, f"focus {button}")
        self.show(self.buttons[-1 if safe else 0], low)


def text_width(widget: tk.Misc, *texts: str, font: str = "TkDefaultFont") -> int:
    """The width of the widest of these texts, in pixels."""
    return max(int(widget.tk.call("font", "measure", font, text)) for text in texts)


def line_entry(parent: tk.Misc) -> ttk.Entry:
    """An entry that stops at the length that can be stored. A longer paste is cut to fit."""
    entry = ttk.Entry(parent)

    def trim(new: str) -> bool:
        if len(new) > MAX_LINE:
            entry.bell()
            entry.delete(0, "end")
            entry.insert(0, new[:MAX_LINE])
        return len(new) <= MAX_LINE

    entry.configure(validate="key", validatecommand=(entry.register(trim), "%P"))
    return entry
