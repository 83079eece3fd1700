"""What the window does differently on each system or build of Tk, but for keys and locale."""

import os
import re
import sys
import tkinter as tk
from collections.abc import Callable, Mapping
from contextlib import suppress
from tkinter import filedialog

from towers.language import current_language, tr, translatable
from towers.paths import PACKAGE
from towers.ui.table.layout import Rect

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

MAC = sys.platform == "darwin"
CORE_FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"

GAME_FILES = {translatable("Boards and saved games"): ".txt .dat .csv .tsv .json .xml .md"}

_PLAIN = str.maketrans(
    {"\N{HORIZONTAL ELLIPSIS}": "...", "\N{RIGHTWARDS ARROW}": "->", "\N{LEFTWARDS ARROW}": "<-"}
    | {"\N{LATIN SMALL LIGATURE OE}": "oe", "\N{CHECK MARK}": "*"}
    | dict(zip("•„“”‘’–—♣♦♥♠", '*"""\'\'--CDHS', strict=True))  # noqa: RUF001
)
_TRACKPAD_STEP = 64  # Pixels: about the three lines that a notch of the wheel scrolls.
_POPUP_IS_OPEN = "::towers_popup_is_open"


def is_x11(widget: tk.Misc) -> bool:
    return bool(widget.tk.call("tk", "windowingsystem") == "x11")


def before_tk() -> None:
    if sys.platform == "win32":
        # Without this, Windows stretches a blurred picture of the window on a dense screen.
        with suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)


def run(root: tk.Tk) -> None:
    """Handle events until the window is closed.

    Not `mainloop`: some Pythons, such as 3.13, take Tcl 9 for a Tcl without threads, and their
    `mainloop` then wakes 50 times a second to look for events.
    """
    with suppress(tk.TclError):  # The player may have closed the window as it opened.
        root.wait_window()


def lost_clicks_warning(root: tk.Misc) -> str:
    """What to tell the player of a Mac on which this Tk misses clicks, or ""."""
    if sys.platform != "win32" and MAC:
        version, macos_14 = str(root.getvar("tk_patchLevel")), [23]  # macOS 14 runs Darwin 23.
        if _numbers(version) < [8, 6, 13] and _numbers(os.uname().release) >= macos_14:
            return tr(
                "This Python has Tk {version}, which misses some clicks on macOS 14 and later. "
                "Install the newest Python from python.org.",
                version=version,
            )
    return ""


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def can_draw_symbols(widget: tk.Misc) -> bool:
    """False where Tk is built without Xft, and shows garbage for such signs as a suit's."""
    if not is_x11(widget):
        return True
    try:
        return str(widget.tk.call("::tk::pkgconfig", "get", "fontsystem")) == "xft"
    except tk.TclError:  # Tk 8.6 has that setting only if it has Xft.
        return False


def plain(widget: tk.Misc, text: str) -> str:
    """The text, with ASCII for the signs that this Tk cannot draw. Suits become C, D, H and S."""
    return text if can_draw_symbols(widget) else text.translate(_PLAIN)


def secondary_text(colour: str) -> str:
    """The colour for less important text. On macOS, whose background may be dark, the system's."""
    return "systemLabelColor" if MAC else colour


def set_icon(root: tk.Tk) -> None:
    """Set the window's icon: a large one for the Dock of macOS. Tk keeps a copy of the pixels."""
    file = PACKAGE / "data" / ("icon.png" if MAC else "icon-small.png")
    root.iconphoto(True, tk.PhotoImage(master=root, file=file))


def answer_system_menus(
    root: tk.Tk, leave: Callable[[], None], about: Callable[[], None], guide: Callable[[], None]
) -> None:
    """Connect the close button and macOS's own menus. The menu bar must exist, with Help last."""
    root.protocol("WM_DELETE_WINDOW", leave)
    if MAC:
        root.createcommand("::tk::mac::Quit", leave)
        root.createcommand("tkAboutDialog", about)
        root.createcommand("::tk::mac::ShowHelp", guide)
        # macOS fills a menu that is named "window" with its usual items, such as Minimize.
        bar = root.nametowidget(root["menu"])
        windows = tk.Menu(bar, name="window", tearoff=False)
        bar.insert_cascade(bar.index("end"), label=tr("Window"), menu=windows)
        close = "{*}[wm protocol [winfo toplevel %W] WM_DELETE_WINDOW]"
        root.bind_all("<Command-w>", close)
        root.bind_all("<Command-W>", close)


def popup(menu: tk.Menu, x: int, y: int) -> None:
    """Post a menu. Off X11 this returns only when the menu closes, and timers run meanwhile."""
    tcl = menu.tk
    tcl.call("set", _POPUP_IS_OPEN, 1)
    try:
        menu.tk_popup(x, y)
    finally:
        tcl.call("unset", "-nocomplain", _POPUP_IS_OPEN)


def menu_is_open(root: tk.Misc) -> bool:
    """Whether a menu is open. It tests for a grab, so it is also true under a modal dialog."""
    posting = root.tk.getboolean(root.tk.call("info", "exists", _POPUP_IS_OPEN))
    return posting or bool(root.tk.call("grab", "current"))


def menu_name(menu_id: str) -> str:
    """The Tk name for a menu. macOS adds its search field only to the menu named "help"."""
    return "help" if MAC and menu_id.lower() == "help" else ""


def open_from_bar(root: tk.Misc, letter: str) -> None:
    """Open the menu of the bar in which this letter is underlined. macOS has no such letters."""
    if sys.platform == "win32":
        system_key_down, with_alt, system_command, key_menu = 0x104, 1 << 29, 0x112, 0xF100
        frame = wintypes.HWND(int(root.winfo_toplevel().frame(), 16))
        # Windows must learn that a key followed Alt, or letting go of Alt would enter the bar too.
        ctypes.windll.user32.DefWindowProcW(frame, system_key_down, 0, with_alt)
        ctypes.windll.user32.PostMessageW(frame, system_command, key_menu, ord(letter))
    elif not MAC:
        root.tk.call("tk::TraverseToMenu", root, letter)


def use_input_method(root: tk.Misc, focus: str, wanted: bool) -> None:
    """Let an input method, such as a Korean one, take the keys of the widget `focus`, or not.

    Tk on macOS gives one only to text fields anyway.
    """
    if sys.platform == "win32":
        # Windows sees the focus on the whole window, whichever widget has it in Tk.
        window = root.tk.call("winfo", "id", root.tk.call("winfo", "toplevel", focus))
        context = 0x10 if wanted else 0  # IACE_DEFAULT, or none.
        ctypes.windll.imm32.ImmAssociateContextEx(wintypes.HWND(int(window, 16)), None, context)
    elif not MAC:
        root.tk.call("tk", "useinputmethods", wanted)


def hand_over_clipboard() -> None:
    """Make the text that was just copied outlive the program on Windows.

    Tk only promises the text, and delivers it when someone asks Windows for it. So this asks.
    """
    if sys.platform == "win32":
        user32, unicode_text = ctypes.windll.user32, 13
        if user32.OpenClipboard(None):
            user32.GetClipboardData(unicode_text)
            user32.CloseClipboard()


def is_wheel(event: "tk.Event[tk.Misc]") -> bool:
    """Whether a button event comes from the wheel, which Tk 8.6 on X11 reports as 4 to 7."""
    return event.num in (4, 5, 6, 7) and is_x11(event.widget)


def bind_wheel(widget: tk.Misc, scroll: Callable[[int], object]) -> None:
    """Call `scroll` with whole steps of the wheel or the trackpad: positive ones go down.

    A notch of the wheel is one step. Finer movements add up until they make one.
    """
    rest = 0.0

    def turn(steps: float) -> str:
        nonlocal rest
        rest = steps if rest * steps < 0 else rest + steps
        if whole := int(rest):
            rest -= whole
            scroll(whole)
        return "break"

    def swipe(event: "tk.Event[tk.Misc]") -> str:
        pixels_up = (event.delta + 0x8000) % 0x10000 - 0x8000  # The low 16 bits, with their sign.
        return turn(-pixels_up / _TRACKPAD_STEP)

    notch = 1 if MAC and tk.TkVersion < 9 else 120
    widget.bind("<MouseWheel>", lambda event: turn(-event.delta / notch))
    if tk.TkVersion >= 9:
        widget.bind("<TouchpadScroll>", swipe)
    elif is_x11(widget):
        widget.bind("<Button-4>", lambda event: turn(-1))
        widget.bind("<Button-5>", lambda event: turn(1))


def choose_file(parent: tk.Misc, title: str, kinds: Mapping[str, str] = GAME_FILES) -> str:
    """Ask for a file, and return "" on Cancel. `kinds` maps each filter's name to its endings."""

    kinds = {tr(name): endings for name, endings in kinds.items()}
    if is_x11(parent):  # Tk's own dialog matches endings by letter case, so list both.
        kinds = {name: f"{endings} {endings.upper()}" for name, endings in kinds.items()}
    _prepare_file_dialog(parent)
    chosen = filedialog.askopenfilename(
        parent=parent, title=title, filetypes=[*kinds.items(), (tr("All files"), "*")]
    )
    return chosen or ""


def choose_folder(parent: tk.Misc, title: str) -> str:

    _prepare_file_dialog(parent)
    return filedialog.askdirectory(parent=parent, title=title) or ""


def _prepare_file_dialog(widget: tk.Misc) -> None:
    """Make Tk's own file dialogs, which X11 uses, speak our language and hide hidden files."""
    if is_x11(widget):
        widget.tk.call("::msgcat::mclocale", current_language())
        widget.tk.eval("auto_load ::tk::dialog::file::")
        widget.tk.eval("set ::tk::dialog::file::showHiddenBtn 1")
        widget.tk.eval("set ::tk::dialog::file::showHiddenVar 0")


def is_maximised(root: tk.Tk) -> bool:
    return bool(int(root.attributes("-zoomed"))) if is_x11(root) else root.state() == "zoomed"


def maximise(root: tk.Tk) -> None:
    if is_x11(root):
        root.attributes("-zoomed", True)
    else:
        root.state("zoomed")


def work_area(root: tk.Misc, near: Rect) -> Rect:
    """The part of the screens that a window near this rectangle may use."""
    if sys.platform == "win32":
        user32, nearest = ctypes.WinDLL("user32"), 2
        user32.MonitorFromRect.restype = wintypes.HANDLE
        monitor = user32.MonitorFromRect(ctypes.byref(wintypes.RECT(*near.corners)), nearest)
        info = (wintypes.LONG * 10)(40)  # MONITORINFO: its size, two rectangles and flags.
        if user32.GetMonitorInfoW(wintypes.HANDLE(monitor), info):
            left, top, right, bottom = info[5:9]
            return Rect(left, top, right - left, bottom - top)
    if MAC:
        # Tk gives the main screen's size, and `maxsize` gives that of all screens together.
        # Neither says on which side the other screens lie, so allow for every side.
        width, height = root.winfo_screenwidth(), root.winfo_screenheight()
        together = root.winfo_toplevel().maxsize()
        across, down = max(0, together[0] - width), max(0, together[1] - height)
        return Rect(-across, -down, width + 2 * across, height + 2 * down)
    # X11 joins all monitors into one screen.
    return Rect(
        root.winfo_vrootx(), root.winfo_vrooty(), root.winfo_vrootwidth(), root.winfo_vrootheight()
    )
