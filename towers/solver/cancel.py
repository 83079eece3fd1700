"""How a caller stops a search whose answer it no longer needs."""

from collections.abc import Callable

from towers.errors import Cancelled

Checkpoint = Callable[[], None]
"""Called throughout the work. It raises Cancelled once the caller has lost interest."""


def checkpoint_for(cancelled: Callable[[], bool] | None) -> Checkpoint:
    def checkpoint() -> None:
        if cancelled is not None and cancelled():
            raise Cancelled

    return checkpoint
