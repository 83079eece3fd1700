"""The window. Only this package imports tkinter, so `require_tk` comes before any module of it."""

import sys

from towers.errors import TowersError
from towers.language import tr


def require_tk() -> None:
    """Raise TowersError, with one line on what to do, unless this Python has a Tk that will do."""
    try:
        from tkinter import TkVersion
    except ImportError:
        raise TowersError(tr("this Python has no tkinter.") + " " + how_to_get_tk()) from None
    if TkVersion < 8.6:
        cause = tr("this Python has Tk {version}, and 8.6 is needed.", version=TkVersion)
        raise TowersError(f"{cause} {how_to_get_tk()}")


def how_to_get_tk() -> str:
    advice = {
        "win32": tr('Run the Python installer again, choose Modify, and tick "tcl/tk and IDLE".'),
        "darwin": tr("Use the Python from python.org, or run: brew install python-tk"),
    }
    return advice.get(sys.platform) or tr(
        "Install it with: sudo apt install python3-tk (Debian, Ubuntu), "
        "sudo dnf install python3-tkinter (Fedora) or sudo pacman -S tk (Arch)"
    )
