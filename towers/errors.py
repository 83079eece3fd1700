"""The errors that are meant for the player's eyes, and how slow work is told to stop."""

from collections.abc import Callable

CancelCheck = Callable[[], bool] | None
"""The `cancelled` argument of all slow work. It returns true once the answer is not wanted."""


class Cancelled(Exception):
    """The work was stopped before it had an answer."""


class TowersError(Exception):
    """Bad input or a failed read or write. The text names the cause and is shown as it is."""


class BadArgument(TowersError, ValueError):
    """A caller of the library passed something that makes no sense."""


def stop_if(cancelled: CancelCheck) -> None:
    """Slow work calls this now and then."""
    if cancelled is not None and cancelled():
        raise Cancelled


def excerpt(value: object, limit: int = 40) -> str:
    """Quote something that a person typed, short and printable enough for a one-line message."""
    text = value if isinstance(value, str) else repr(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'
