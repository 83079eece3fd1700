"""The window's size and place: chosen at the first start, and remembered after it."""

import re
import tkinter as tk

from towers.storage.records import Placement
from towers.ui import platform, theme
from towers.ui.cards.built_in import WIDTHS
from towers.ui.table.layout import Rect, pull_inside, size_for

SMALLEST_CARD = 48
Size = tuple[int, int]


def first_size(screen: Size, bar: Size, unit: int) -> Size:
    """A window for a ready-made size of card, so that the first start scales nothing."""
    # A small screen is filled.
    widest = max(screen[0] * 0.9, min(screen[0] - 8, 900))
    tallest = max(screen[1] * 0.8, min(screen[1] - 100, 700))
    sizes = (_window_for(card_width, bar) for card_width in WIDTHS)
    fitting = [size for size in sizes if size[0] <= widest and size[1] <= tallest]
    # One size less is worth it where that leaves room for Help.
    beside_help = screen[0] - unit * (HELP_LEAST + 0.5)
    roomy = [size for size in sorted(fitting)[-2:] if size[0] <= beside_help]
    return max([_window_for(SMALLEST_CARD, bar), *(roomy or fitting)])


def restore(root: tk.Tk, stored: Placement, bar: Size) -> None:
    """Place the window before it shows. `bar` is the size of the bottom bar."""
    screen, unit = (root.winfo_screenwidth(), root.winfo_screenheight()), theme.em(root)
    least = _limit_size(root, bar)
    root.bind(theme.TEXT_SIZE_CHANGED, lambda event: _follow_bar(root, bar[1]), add=True)
    values = [v for v in (stored.x, stored.y, stored.width, stored.height) if v is not None]
    if len(values) < 4:
        width, height = first_size(screen, bar, unit)
        rect = Rect((screen[0] - width) // 2, (screen[1] - height) // 3, width, height)
    else:
        rect = Rect(*values)
        rect = rect._replace(width=max(rect.width, least[0]), height=max(rect.height, least[1]))
    area = platform.work_area(root, rect)
    frame = unit * 3  # The title bar and the menu bar come on top of the height.
    # Windows gives a window an invisible border, which may hang over the screen's edge.
    slack = unit // 2
    roomy = Rect(area.x - slack, area.y, area.width + 2 * slack, area.height - frame + slack)
    if pull_inside(rect, roomy) != rect:
        rect = pull_inside(rect, area._replace(height=area.height - frame))
    root.geometry(geometry(rect))
    if stored.maximised:
        platform.maximise(root)


def current(root: tk.Tk) -> Placement | None:
    """What to remember. A maximised window keeps the size that it returns to."""
    if root.state() not in ("normal", "zoomed") or is_full_screen(root):
        return None
    if platform.is_maximised(root):
        return Placement(maximised=True)
    x, y, width, height = place_of(root)
    return Placement(width, height, x, y)


def toggle_full_screen(root: tk.Tk) -> None:
    root.attributes("-fullscreen", not is_full_screen(root))


def _window_for(card_width: int, bar: Size) -> Size:
    width, height = size_for(card_width)
    return max(width, bar[0]), height + bar[1]


def _limit_size(root: tk.Tk, bar: Size) -> Size:
    """In large text on a small screen the bar gives way, so that no spot is off the screen."""
    width, height = _window_for(SMALLEST_CARD, bar)
    least = min(width, root.winfo_screenwidth()), height
    root.minsize(*least)
    return least


def _follow_bar(root: tk.Tk, height: int) -> None:
    root.update_idletasks()
    _limit_size(root, (root.winfo_reqwidth(), height))  # Only the bar asks for a width.


HELP_LEAST, HELP_MOST = 32, 48
"""Help's width, in lines of text."""


def share_screen(table: Rect, area: Rect, unit: int, movable: bool) -> tuple[int, int, int]:
    """The table's x, Help's x and Help's width. The table moves only if both then fit."""
    gap, least, most = unit // 2, unit * HELP_LEAST, unit * HELP_MOST
    left = table.x - area.x - gap
    right = area.width - table.width - (table.x - area.x) - gap
    if left > right and left >= least:
        width = min(left, most)
        return table.x, table.x - gap - width, width
    push = max(0, least - right)
    if push and not (movable and push <= table.x - area.x):
        width = min(most, area.width)
        return table.x, area.x + (area.width - width) * (right >= left), width
    return table.x - push, table.x - push + table.width + gap, min(right + push, most)


def place_of(window: tk.Tk) -> Rect:
    """`wm geometry` reads what it sets, where `winfo` would be off by the window's frame."""
    match = re.fullmatch(r"(\d+)x(\d+)\+(-?\d+)\+(-?\d+)", window.geometry())
    if not match:  # It counts from the right or the bottom, which Towers never asks for.
        return Rect(window.winfo_x(), window.winfo_y(), window.winfo_width(), window.winfo_height())
    width, height, x, y = map(int, match.groups())
    return Rect(x, y, width, height)


def geometry(rect: Rect) -> str:
    return f"{rect.width}x{rect.height}+{rect.x}+{rect.y}"


def is_full_screen(root: tk.Tk) -> bool:
    return bool(int(root.attributes("-fullscreen")))
