"""Make keys mean the same on every layout and system, and keep input methods to text fields."""

import sys
import tkinter as tk
from collections.abc import Container

from towers.ui import platform

if sys.platform == "win32":
    import ctypes

# Bits of an event's state. Mod1 is Alt on X11, Command on macOS and Num Lock on Windows.
_SHIFT, _CONTROL, _MOD1, _MOD2, _WINDOWS_ALT = 0x1, 0x4, 0x8, 0x10, 0x20000
_FUNCTION_KEYS = range(0xFF00, 0x10000)  # The keysyms of the keys that type nothing, such as Home.


def _numbered(rows: dict[int, str]) -> dict[int, str]:
    return {first + offset: key for first, row in rows.items() for offset, key in enumerate(row)}


# What each key is on a US keyboard, by the number that the system gives it.
_X11_KEYS = _numbered({10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"})
_MAC_KEYS = _numbered(
    {0: "asdfhgzxcv", 11: "bqweryt123465", 25: "97", 28: "80", 31: "ou", 34: "ip", 37: "lj"}
    | {40: "k", 45: "nm"}
)

_RUSSIAN = dict(
    zip("qwertyuiop[]asdfghjkl;'zxcvbnm,.", "йцукенгшщзхъфывапролджэячсмитьбю", strict=True)
)
"""The Russian letter on each key of a US keyboard, for Russian labels under a Latin layout."""

# Many layouts need Shift for the plus, so the other sign on its key counts too, as in a browser.
_ZOOM_SIGNS = {ord("+"): "plus", ord("="): "plus", ord("-"): "minus", ord("_"): "minus"}
_ZOOM_KEYPAD = {"Add": "plus", "Subtract": "minus"}

_EDITS = {
    "ctrl+x": "<<Cut>>",
    "ctrl+c": "<<Copy>>",
    "ctrl+v": "<<Paste>>",
    "ctrl+a": "<<SelectAll>>",
}


def prepare(root: tk.Tk) -> None:
    """Mend Tk's own handling of keys in all windows. Call it before the first one shows."""
    # On X11, Tk decides whether a widget gets the input method before its own FocusIn binding
    # runs. The FocusOut of the last widget, or the FocusIn of the window, comes early enough.
    platform.use_input_method(root, ".", False)
    for sequence in ("<FocusIn>", "<FocusOut>"):
        root.bind_all(sequence, lambda event: _follow_focus(root), add=True)
    # Tk's own Ctrl+V is the more specific binding, so these run only where it does not match.
    held = "<Command-Key>" if platform.MAC else "<Control-Key>"
    for field in ("TEntry", "Text"):
        root.bind_class(field, held, lambda event: _edit(root, event))
    for sequence in ("<<Cut>>", "<<Copy>>"):
        root.bind_all(sequence, lambda event: platform.hand_over_clipboard())
    if platform.is_x11(root):  # Other systems draw the menus, and read their keys, themselves.
        root.bind_class("Menu", "<Key>", lambda event: _choose_in_menu(root, event))


def accelerator(key: str) -> str:
    """How a menu shows a command's key. On macOS H keeps Ctrl, since Command+H hides the window."""
    if len(key) != 1:
        return key
    return f"Command-{key.upper()}" if platform.MAC and key != "h" else f"Ctrl+{key.upper()}"


def modifier(event: "tk.Event[tk.Misc]") -> str:
    """The modifiers held: "", "ctrl", "alt" or "ctrlalt". Command counts as Ctrl.

    Only Command+H is "command", which no shortcut has: it is how macOS hides a window.
    """
    state = _state(event)
    command = platform.MAC and state & _MOD1
    if command and _latin(event) == "h":
        return "command"
    alt = _WINDOWS_ALT if sys.platform == "win32" else _MOD2 if platform.MAC else _MOD1
    if command or state & _CONTROL:
        return "ctrlalt" if state & alt else "ctrl"
    return "alt" if state & alt else ""


def shortcut(event: "tk.Event[tk.Misc]") -> str:
    """A key with its modifiers, in Latin letters on every layout.

    Examples: "a", "3", "F1", "alt+c", "ctrl+z", "ctrl+shift+z", "ctrl+plus", "ctrl+0".
    Shift is named only with Ctrl and a letter, since layouts need it for digits and signs.
    """
    held, key = modifier(event), _latin(event)
    if held == "ctrl":
        if zoom := _ZOOM_SIGNS.get(_keysym_number(event)) or _ZOOM_KEYPAD.get(key):
            key = zoom
        elif len(key) == 1 and key.isalpha() and _state(event) & _SHIFT:
            key = f"shift+{key}"
    return f"{held}+{key}" if held else key


def mnemonic(event: "tk.Event[tk.Misc]", letters: Container[str]) -> str:
    """Which of these underlined letters, in lower case, the key stands for. "" if none.

    The typed character comes first, then the key's Latin letter, then its Russian one.
    """
    if platform.MAC and isinstance(event.widget, tk.Entry):
        return ""  # There Option with a letter types a sign, such as the @ of a German keyboard.
    # Tk on Windows gives "?" for a letter outside the system's code page, and Unicode's number.
    typed = (chr(_keysym_number(event) & 0xFFFF) if event.char == "?" else event.char).lower()
    readings = typed, _latin(event), _RUSSIAN.get(_position(event) or typed)
    return next((letter for letter in readings if letter and letter in letters), "")


def place(event: "tk.Event[tk.Misc]", places: Container[str]) -> str:
    """Which of these labels the key stands for, by its character or else its position, or ""."""
    readings = _latin(event), _position(event)
    return next((label for label in readings if len(label) == 1 and label in places), "")


def underlined(widget: tk.Misc, menu: str) -> set[str]:
    """The underlined letters of the menu with this Tk name, in lower case."""
    call, letters = widget.tk.call, set()
    last = str(call(menu, "index", "last"))
    for index in range(int(last) + 1 if last.isdecimal() else 0):
        if str(call(menu, "type", index)) not in ("separator", "tearoff"):
            label, at = (str(call(menu, "entrycget", index, o)) for o in ("-label", "-underline"))
            if at.isdecimal():
                letters.add(label[int(at) :][:1].lower())
    return letters


def _choose_in_menu(root: tk.Tk, event: "tk.Event[tk.Misc]") -> str:
    menu = str(event.widget)
    root.tk.call("tk::TraverseWithinMenu", menu, mnemonic(event, underlined(root, menu)))
    return "break"


def _edit(root: tk.Tk, event: "tk.Event[tk.Misc]") -> None:
    if edit := _EDITS.get(shortcut(event)):
        root.tk.call("event", "generate", event.widget, edit)


def _follow_focus(root: tk.Tk) -> None:
    if focus := str(root.tk.call("focus")):
        platform.use_input_method(root, focus, root.tk.call("winfo", "class", focus) == "TEntry")


def _latin(event: "tk.Event[tk.Misc]") -> str:
    """The Latin letter or the digit that a key types, or else the one that lies there in the US.

    Any other key keeps Tk's name.
    """
    name, position = event.keysym, _position(event)
    if sys.platform == "win32" and event.keycode in range(ord("A"), ord("Z") + 1):
        return chr(event.keycode).lower()  # Windows numbers a letter key by its Latin letter.
    if len(name) == 1 and name.isascii() and name.isalnum():
        return name.lower()
    if name.startswith("KP_"):
        return "Return" if name == "KP_Enter" else name.removeprefix("KP_")
    if event.char.isdecimal() and len(event.char) == 1:  # A digit of another script, such as Thai.
        return str(int(event.char))
    if position.isalpha() and _keysym_number(event) < 0x80:
        return name  # A sign, such as the semicolon that Dvorak has in place of Z.
    return position or name


def _position(event: "tk.Event[tk.Misc]") -> str:
    """The letter or digit that this key has on a US keyboard, or ""."""
    code = event.keycode if isinstance(event.keycode, int) else -1
    if sys.platform == "win32":
        if code in range(ord("0"), ord("9") + 1):  # The digit row is numbered by its digits.
            return chr(code)
        to_whole_scan_code = 4  # X11's number for a key is its scan code plus 8.
        code = ctypes.windll.user32.MapVirtualKeyW(code, to_whole_scan_code) + 8
    if _keysym_number(event) in _FUNCTION_KEYS:  # Some layouts put the arrows on letter keys.
        return ""
    if platform.MAC:  # The top byte is the key's number, and the lower ones are its character.
        return _MAC_KEYS.get(code >> 24, "")
    return _X11_KEYS.get(code, "")


def _state(event: "tk.Event[tk.Misc]") -> int:
    return event.state if isinstance(event.state, int) else 0


def _keysym_number(event: "tk.Event[tk.Misc]") -> int:
    """The key's keysym number. Its name would vary: "plus" in Tk 8.6 is "+" in Tk 9."""
    return event.keysym_num if isinstance(event.keysym_num, int) else 0
