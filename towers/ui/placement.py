"""The size and place of the main window, which are remembered, and of the Help window beside it."""

import re
import tkinter as tk

from towers.storage.records import Placement
from towers.ui import platform, theme
from towers.ui.cards.decks import WIDTHS
from towers.ui.table.layout import Rect, pull_inside, size_for

SMALLEST_CARD = 48
HELP_LEAST, HELP_MOST = 32, 48  # The Help window's width, in heights of a line of text.
Size = tuple[int, int]


def first_size(screen: Size, bar: Size, unit: int) -> Size:
    """The window's size at the first start, chosen so that the cards need no scaling."""
    # The window takes most of a large screen, and nearly all of a small one.
    widest = max(screen[0] * 0.9, min(screen[0] - 8, 900))
    tallest = max(screen[1] * 0.8, min(screen[1] - 100, 700))
    sizes = (_window_for(card_width, bar) for card_width in WIDTHS)
    fitting = [size for size in sizes if size[0] <= widest and size[1] <= tallest]
    # Prefer the second largest size if only that leaves room for the Help window beside it.
    beside_help = screen[0] - unit * (HELP_LEAST + 0.5)
    roomy = [size for size in sorted(fitting)[-2:] if size[0] <= beside_help]
    width, height = max([_window_for(SMALLEST_CARD, bar), *(roomy or fitting)])
    # Text does not shrink with the cards, so small cards get more felt under them for messages.
    return width, max(height, min(screen[1] - 80, 400))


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
    """The placement to store, if any. A maximised window gives no size, so the last one stays."""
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
    """Set the window's least size. If the bottom bar is wider than the screen, it is cut off."""
    width, height = _window_for(SMALLEST_CARD, bar)
    least = min(width, root.winfo_screenwidth()), height
    root.minsize(*least)
    return least


def _follow_bar(root: tk.Tk, height: int) -> None:
    root.update_idletasks()
    _limit_size(root, (root.winfo_reqwidth(), height))  # The bottom bar sets that width.


def share_screen(table: Rect, area: Rect, unit: int, movable: bool) -> tuple[int, int, int]:
    """Place Help beside the main window, which moves only if both then fit in `area`.

    Returns the main window's x, Help's x and Help's width. `unit` is the height of a line of text.
    """
    gap, least, most = unit // 2, unit * HELP_LEAST, unit * HELP_MOST
    left = table.x - area.x - gap
    right = area.width - table.width - (table.x - area.x) - gap
    if left > right and left >= least:
        width = min(left, most)
        return table.x, table.x - gap - width, width
    push = max(0, least - right)
    if push and not (movable and push <= table.x - area.x):
        width = min(most, area.width)
        x = area.x + area.width - width if right >= left else area.x
        return table.x, x, width
    return table.x - push, table.x - push + table.width + gap, min(right + push, most)


def place_of(window: tk.Tk) -> Rect:
    """The window's place as `wm geometry` takes it. `winfo` would be off by the window's frame."""
    match = re.fullmatch(r"(\d+)x(\d+)\+(-?\d+)\+(-?\d+)", window.geometry())
    if not match:  # The window manager gave the place from the right or the bottom edge.
        return Rect(window.winfo_x(), window.winfo_y(), window.winfo_width(), window.winfo_height())
    width, height, x, y = map(int, match.groups())
    return Rect(x, y, width, height)


def geometry(rect: Rect) -> str:
    return f"{rect.width}x{rect.height}+{rect.x}+{rect.y}"


def is_full_screen(root: tk.Tk) -> bool:
    return bool(int(root.attributes("-fullscreen")))
