"""How a caller stops a search whose answer it no longer needs."""

from collections.abc import Callable

Checkpoint = Callable[[], None]
"""Called throughout the work. It raises Cancelled once the caller has lost interest."""


class Cancelled(Exception):
    """The search was stopped before it had a verdict."""


def checkpoint_for(cancelled: Callable[[], bool] | None) -> Checkpoint:
    def checkpoint() -> None:
        if cancelled is not None and cancelled():
            raise Cancelled

    return checkpoint
