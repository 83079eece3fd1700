"""Colours, fonts, the ttk theme, and the look of menus."""

import math
import tkinter as tk
from tkinter import ttk

from towers.language import ENGLISH, current_language
from towers.ui import platform
from towers.ui.table import paint
from towers.ui.table.paint import INSIDE, Band, Strokes

# The felt and what lies on it. The deck's bitmaps are drawn for this felt.
FELT = "#1f6b47"
HOLLOW = "#1a5c3e"
RIM = "#6eaa8a"
DARK = "#10402a"
NIGHT = "#0a2418"
STONE = "#c4dccb"
SHADE = "#93b9a2"
CHALK = "#eaf4ec"
GOLD = "#ffcf40"
GLOW = "#ffe98a"
AMBER = "#ff9d2e"
SKY = "#38b6ff"
MINT = "#7dee8f"
AQUA = "#4fe8dc"
LILAC = "#c3a1ff"
PINK = "#ff5fc8"
WARNING = "#ff5a4d"
GOOD = "#1d7d40"
BAD = "#c62f2f"

# The colours of dialogs on X11, where Tk has no native look, and of pages of text on any system.
PANEL = "#f4f5f3"
PAPER = "#ffffff"
INK = "#1f2622"
MUTED = "#66706a"
FAINT = "#a3aba6"
EDGE = "#c9cfca"
HOVER = "#e5ede7"
LINK = "#0b5cad"

ROW_HEIGHT = 1.55  # Of a row in a list, in line heights.
TEXT_STEPS = range(-2, 7)
TEXT_SIZE_CHANGED = "<<TextSize>>"
"""The event that the main window, and each window that it opened, gets from `set_text_size`."""
_STEP = 1.125
_SCREEN_IN_LINES = 32, 25
"""The least width and height of the screen, in line heights, at which all menus and dialogs fit."""
_LONGER_IN_TRANSLATION = 1.25
_TK_FONTS = (
    "TkDefaultFont",
    "TkTextFont",
    "TkMenuFont",
    "TkHeadingFont",
    "TkFixedFont",
    "TkCaptionFont",
)
_OUR_FONT = "Towers"
# The text's sizes are kept in these Tcl variables, since each Tk interpreter has its own fonts.
_SCALE, _NORMAL_SIZE = "::towers_text_scale", "::towers_normal_size"
_NORMAL_EM = "::towers_normal_em"


def em(widget: tk.Misc) -> int:
    """The height of a line of text. Distances given in it follow the screen's density."""
    return int(widget.tk.call("font", "metrics", "TkDefaultFont", "-linespace"))


def text_scale(widget: tk.Misc) -> float:
    """How many times its normal size the player has made the text."""
    known = widget.tk.getboolean(widget.tk.call("info", "exists", _SCALE))
    return float(widget.tk.call("set", _SCALE)) if known else 1.0


def felt_font(widget: tk.Misc, pixels: float, bold: bool = False) -> tuple[str, int, str]:
    return _family(widget), -max(10, round(pixels)), "bold" if bold else "normal"


def text_font(widget: tk.Misc, scale: float = 1, style: str = "normal") -> str:
    """The name of a font of this scale and style, which follows `set_text_size`."""
    name = f"{_OUR_FONT}-{scale}-{style}"
    if name not in _font_names(widget):
        size = round(_size(widget, "TkDefaultFont") * scale)
        looks = ("-slant" if style == "italic" else "-weight", style)
        widget.tk.call("font", "create", name, "-family", _family(widget), "-size", size, *looks)
    return name


def text_scales(widget: tk.Misc) -> dict[int, float]:
    """For each step of the text's size that fits this screen, how many times normal it is."""
    across, down = _SCREEN_IN_LINES
    room = min(widget.winfo_screenwidth() / across, widget.winfo_screenheight() / down)
    largest = room / int(widget.tk.call("set", _NORMAL_EM))
    if current_language() != ENGLISH:
        largest /= _LONGER_IN_TRANSLATION
    # On a screen that is too small even for the normal size, all sizes are one step smaller.
    scales = {step: _STEP ** (step if largest >= 1 else step - 1) for step in TEXT_STEPS}
    return {step: scale for step, scale in scales.items() if step <= 0 or scale <= largest}


def set_text_size(root: tk.Tk, step: int) -> int:
    """Change all text at once. Step 0 is the system's size. Returns the nearest step that fits."""
    scales = text_scales(root)
    step = max(min(scales), min(step, max(scales)))
    scale = scales[step]
    if math.isclose(scale, text_scale(root)):
        return step
    root.tk.call("set", _SCALE, scale)
    for name in _TK_FONTS:
        normal = int(root.tk.call("set", f"{_NORMAL_SIZE}({name})"))
        root.tk.call("font", "configure", name, "-size", round(normal * scale))
    for name in _font_names(root):
        if name.startswith(f"{_OUR_FONT}-"):
            size = _size(root, "TkDefaultFont") * float(name.split("-")[1])
            root.tk.call("font", "configure", name, "-size", round(size))
    _set_distances(root, ttk.Style(root))
    for window in (root, *root.winfo_children()):
        if isinstance(window, tk.Wm):
            window.event_generate(TEXT_SIZE_CHANGED)
    return step


def apply(root: tk.Tk) -> None:
    """Set up the fonts and styles. X11 gets a new theme, and other systems keep their own look."""
    style = ttk.Style(root)
    if platform.is_x11(root):
        _enlarge_fonts(root)
        _tune_clam(root, style)
    for name in _TK_FONTS:
        root.tk.call("set", f"{_NORMAL_SIZE}({name})", _size(root, name))
    root.tk.call("set", _NORMAL_EM, em(root))
    root.option_add("*Menu.font", "TkMenuFont")  # Or menus on Windows would ignore the text size.
    style.configure("Score.TLabel", relief="solid", borderwidth=1)
    _set_distances(root, style)


def _family(widget: tk.Misc) -> str:
    return str(widget.tk.call("font", "configure", "TkDefaultFont", "-family"))


def _size(widget: tk.Misc, font: str) -> int:
    """A font's size in points, or in pixels if it is negative."""
    return int(widget.tk.call("font", "configure", font, "-size"))


def _font_names(widget: tk.Misc) -> list[str]:
    return [str(name) for name in widget.tk.splitlist(widget.tk.call("font", "names"))]


def _enlarge_fonts(root: tk.Tk) -> None:
    """Enlarge the fonts on a very large screen, as many X servers always report 96 dots an inch."""
    wanted = min(root.winfo_screenwidth(), root.winfo_screenheight()) / 80
    if wanted > 19 and wanted > em(root):
        for name in _TK_FONTS:
            root.tk.call("font", "configure", name, "-size", -round(wanted * 0.85))


def _set_distances(root: tk.Tk, style: ttk.Style) -> None:
    unit = em(root)
    style.configure("Treeview", rowheight=round(unit * ROW_HEIGHT))
    if platform.is_x11(root):
        style.configure("TButton", padding=(unit * 2 // 3, unit // 4))
        style.configure("Bar.TButton", padding=(0, unit // 4))  # The bottom bar stretches them.
        style.configure("Bar.TButton", justify="center")
        style.configure("TEntry", padding=unit // 4)
        style.configure("Left.TButton", anchor="w")
        style.configure("TNotebook.Tab", padding=(unit * 2 // 3, unit // 4))
        style.configure("TCombobox", padding=unit // 4)
        if tk.TkVersion < 9:
            for name in ("TRadiobutton", "TCheckbutton"):
                style.configure(name, indicatorsize=unit * 3 // 4)
        if tk.TkVersion < 9.1:  # Later versions scale the arrows themselves, in another unit.
            for name in ("TScrollbar", "TCombobox"):
                style.configure(name, arrowsize=unit * 3 // 4)


def _tune_clam(root: tk.Tk, style: ttk.Style) -> None:
    """Give ttk's theme "clam" flat, light colours."""

    def flat(colour: str) -> dict[str, str]:
        return {"background": colour, "lightcolor": colour, "darkcolor": colour}

    def flat_map(name: str, *states: tuple[str, str]) -> None:
        style.map(name, background=states, lightcolor=states, darkcolor=states)

    style.theme_use("clam")
    style.configure(".", foreground=INK, bordercolor=EDGE, troughcolor=PANEL, **flat(PANEL))
    style.configure(".", selectbackground=FELT, selectforeground=PAPER, focuscolor=FAINT)
    style.map(".", background=[], foreground=[("disabled", FAINT)])
    style.configure("TButton", width=-8, **flat(PAPER))
    # The default button has a green edge. The one with the focus is green all over.
    flat_map("TButton", ("disabled", PANEL), ("pressed", EDGE), ("focus", STONE), ("active", HOVER))
    style.map("TButton", bordercolor=[("alternate", FELT), ("focus", FELT)])
    style.configure("TButton", focuscolor=INK)
    style.configure("Score.TLabel", foreground=INK, **flat(PAPER))
    style.configure("TEntry", fieldbackground=PAPER, **flat(PAPER))
    style.map("TEntry", bordercolor=[("focus", FELT)], lightcolor=[("focus", FELT)])
    style.configure("TCombobox", arrowcolor=INK, **flat(PAPER))
    flat_map("TCombobox", ("disabled", PANEL), ("active", HOVER))
    style.map("TCombobox", fieldbackground=[("disabled", PANEL), ("readonly", PAPER)])
    style.map("TCombobox", foreground=[("disabled", FAINT)], arrowcolor=[("disabled", FAINT)])
    style.map("TCombobox", bordercolor=[("focus", FELT)])
    for name in ("TRadiobutton", "TCheckbutton"):
        style.configure(name, indicatorbackground=PAPER, indicatorforeground=FELT)
        style.configure(name, upperbordercolor=MUTED, lowerbordercolor=MUTED)
    style.configure("Treeview", fieldbackground=PAPER, **flat(PAPER))
    style.map("Treeview", background=[("selected", FELT)], foreground=[("selected", PAPER)])
    style.configure("TNotebook.Tab", **flat(HOVER))
    flat_map("TNotebook.Tab", ("selected", PANEL))
    style.map("TNotebook.Tab", padding=[])
    style.configure("TScrollbar", gripcount=0, gripsize=0, bordercolor=PANEL)
    style.configure("TScrollbar", arrowcolor=MUTED, **flat(EDGE))
    flat_map("TScrollbar", ("disabled", PANEL), ("active", FAINT))
    root.configure(background=PANEL)
    # Tk's file dialog is always white, but takes its text colour from the desktop, dark or not.
    root.option_add("*Canvas.foreground", INK)
    menu = {
        "background": PANEL,
        "foreground": INK,
        "activeBackground": STONE,
        "activeForeground": INK,
        "disabledForeground": FAINT,
        "selectColor": INK,
        "activeBorderWidth": 0,
        "borderWidth": 1,
        "relief": "raised",
    }
    for option, value in menu.items():
        root.option_add(f"*Menu.{option}", value)


_BLANK = "menu blank"
_SIGNS: dict[str, tuple[Strokes, float]] = {
    "checkbutton": (((-0.66 + 0.06j, -0.22 + 0.5j, 0.66 - 0.5j),), 0.075),
    "radiobutton": (((0, 0),), 0.25),
}
"""For each kind of menu entry, the strokes of its sign, and half their width in line heights."""


def add_menu_signs(menu: tk.Menu) -> None:
    """Give a finished menu on X11 ticks and dots that grow with the text, unlike Tk's own.

    A submenu keeps Tk's small arrow, which no option turns off.
    All menus share the images by name, so all follow when the images are painted anew.
    """
    if not platform.is_x11(menu):
        return
    if _BLANK not in map(str, menu.image_names()):
        root = menu.nametowidget(".")
        _blank_menu_signs(root)
        root.bind(TEXT_SIZE_CHANGED, lambda event: _blank_menu_signs(root), add=True)
        # The signs are painted only when a menu opens, so that the game starts sooner.
        root.bind_class(
            "Menu", "<Map>", lambda event: _paint_menu_signs(root, str(event.widget)), add=True
        )
    for index in range((menu.index("end") or 0) + 1):
        kind = menu.type(index)
        if kind in ("checkbutton", "radiobutton"):
            menu.entryconfigure(index, indicatoron=False, selectimage=f"menu {kind}")
        if kind != "separator":
            menu.entryconfigure(index, image=_BLANK, compound="left")


def _blank_menu_signs(root: tk.Misc) -> None:
    unit = em(root)
    for name in (_BLANK, *(f"menu {kind}" for kind in _SIGNS)):
        root.tk.call(
            "image", "create", "photo", name, "-width", unit * 3 // 2, "-height", unit * 7 // 5
        )


def _paint_menu_signs(root: tk.Misc, menu: str) -> None:
    if str(root.tk.call(menu, "cget", "-type")) == "menubar":
        return
    unit = em(root)
    for kind, (strokes, half_width) in _SIGNS.items():
        rows = paint.sign(unit, strokes, Band(INSIDE, unit * half_width, INK))
        root.tk.call(f"menu {kind}", "blank")
        root.tk.call(f"menu {kind}", "put", paint.png(rows), "-to", unit // 4, unit // 5)
