"""Colours, fonts and the ttk theme."""

import tkinter as tk
from tkinter import ttk

from towers.ui import platform

# The felt and what lies on it. The deck's bitmaps are drawn for this felt.
FELT = "#1f6b47"
HOLLOW = "#1a5c3e"
RIM = "#6eaa8a"
DARK = "#10402a"
STONE = "#c4dccb"
SHADE = "#93b9a2"
CHALK = "#eaf4ec"
GOLD = "#ffcf40"
SKY = "#38b6ff"
WARNING = "#ff5a4d"
GOOD = "#2a9d55"
BAD = "#c62f2f"

# Dialogs where Tk has no native look, and pages of text everywhere.
PANEL = "#f4f5f3"
PAPER = "#ffffff"
INK = "#1f2622"
MUTED = "#66706a"
FAINT = "#a3aba6"
EDGE = "#c9cfca"
HOVER = "#e5ede7"
LINK = "#0b5cad"

_STRUT = "menu strut"


def em(widget: tk.Misc) -> int:
    """The height of a line of text, by which every distance follows the screen's density."""
    return int(widget.tk.call("font", "metrics", "TkDefaultFont", "-linespace"))


def felt_font(widget: tk.Misc, pixels: float, bold: bool = False) -> tuple[str, int, str]:
    family = str(widget.tk.call("font", "configure", "TkDefaultFont", "-family"))
    return family, -max(11, round(pixels)), "bold" if bold else "normal"


def text_font(widget: tk.Misc, scale: float = 1, style: str = "normal") -> tuple[str, int, str]:
    size = int(widget.tk.call("font", "configure", "TkDefaultFont", "-size"))
    return felt_font(widget, 0)[0], round(size * scale), style


def menu_item_looks(widget: tk.Misc) -> dict[str, str]:
    """On X11 only a bevel pads a menu's rows, so an empty picture props them open instead."""
    return {"image": _STRUT, "compound": "left"} if platform.is_x11(widget) else {}


def apply(root: tk.Tk) -> None:
    """Windows and macOS keep their native look. X11's default theme is replaced."""
    style = ttk.Style(root)
    if platform.is_x11(root):
        _enlarge_fonts(root)
        _tune_clam(root, style)
    style.configure("Score.TLabel", relief="solid", borderwidth=1)
    style.configure("Treeview", rowheight=round(em(root) * 1.55))


def _enlarge_fonts(root: tk.Tk) -> None:
    """Many X servers report 96 dots an inch whatever the screen is."""
    wanted = min(root.winfo_screenwidth(), root.winfo_screenheight()) / 80
    if wanted > 19 and wanted > em(root):
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont", "TkFixedFont"):
            root.tk.call("font", "configure", name, "-size", -round(wanted * 0.85))


def _tune_clam(root: tk.Tk, style: ttk.Style) -> None:
    unit = em(root)

    def flat(colour: str) -> dict[str, str]:
        return {"background": colour, "lightcolor": colour, "darkcolor": colour}

    def flat_map(name: str, *states: tuple[str, str]) -> None:
        style.map(name, background=states, lightcolor=states, darkcolor=states)

    style.theme_use("clam")
    style.configure(".", foreground=INK, bordercolor=EDGE, troughcolor=PANEL, **flat(PANEL))
    style.configure(".", selectbackground=FELT, selectforeground=PAPER, focuscolor=FAINT)
    style.map(".", background=[], foreground=[("disabled", FAINT)])
    style.configure("TButton", padding=(unit * 2 // 3, unit // 4), width=-8, **flat(PAPER))
    flat_map("TButton", ("disabled", PANEL), ("pressed", EDGE), ("active", HOVER))
    style.map("TButton", bordercolor=[("alternate", FELT), ("focus", FELT)])
    style.configure("Score.TLabel", foreground=INK, **flat(PAPER))
    style.configure("TEntry", padding=unit // 4, fieldbackground=PAPER, **flat(PAPER))
    style.map("TEntry", bordercolor=[("focus", FELT)], lightcolor=[("focus", FELT)])
    style.configure("Treeview", fieldbackground=PAPER, **flat(PAPER))
    style.map("Treeview", background=[("selected", FELT)], foreground=[("selected", PAPER)])
    style.configure("TNotebook.Tab", padding=(unit * 2 // 3, unit // 4), **flat(HOVER))
    flat_map("TNotebook.Tab", ("selected", PANEL))
    style.map("TNotebook.Tab", padding=[])
    style.configure("TScrollbar", gripcount=0, bordercolor=PANEL, arrowsize=unit * 3 // 4)
    style.configure("TScrollbar", arrowcolor=MUTED, **flat(EDGE))
    flat_map("TScrollbar", ("disabled", PANEL), ("active", FAINT))
    root.configure(background=PANEL)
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
    root.tk.call("image", "create", "photo", _STRUT, "-width", 1, "-height", unit * 3 // 2)
    for option, value in menu.items():
        root.option_add(f"*Menu.{option}", value)
