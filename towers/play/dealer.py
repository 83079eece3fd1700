"""Find deals of the kind that the player wants, ahead of time where that is possible."""

import time
from collections.abc import Iterable
from itertools import count

from towers.play.background import Background, Cancelled
from towers.play.controller import Controller, Update
from towers.rules.deals import deal, random_deal_number

# For each kind: it can be won with this many depots, and not with that many.
KINDS = {"winnable": (4, None), "easy": (2, None), "medium": (3, 2), "hard": (4, 3)}

_NEXT, _TODAY = "find the next deal", "find today's deal"


class Dealer:
    def __init__(self, controller: Controller, background: Background) -> None:
        self._controller = controller
        self._background = background
        self._ready: int | None = None
        self._owes_a_deal = False
        controller.listeners.append(self._table_changed)

    @property
    def searching(self) -> bool:
        """Whether the player is waiting for cards."""
        return self._owes_a_deal or self._background.running(_TODAY)

    def prepare(self) -> None:
        """Start looking for the next deal, so that New game has one at once."""
        kind = self._controller.options["new_games"]
        self._ready = None
        self._background.cancel(_NEXT)
        if kind in KINDS:
            numbers = iter(random_deal_number, 0)
            self._background.submit(_NEXT, lambda stop: first_of(kind, numbers, stop), self._found)
        elif self._owes_a_deal:
            self.new_game()

    def _found(self, number: int) -> None:
        self._ready = number
        if self._owes_a_deal:
            self.new_game()

    def new_game(self) -> None:
        if self._controller.options["new_games"] in KINDS and self._ready is None:
            self._owes_a_deal = True
        else:
            self._controller.new_game(self._ready)
        if not self._background.running(_NEXT):
            self.prepare()

    def deal_today(self) -> None:
        numbers = count(int(time.strftime("%Y%m%d00")))
        self._background.submit(
            _TODAY, lambda stop: first_of("winnable", numbers, stop), self._controller.new_game
        )

    def _table_changed(self, update: Update) -> None:
        if update.kind in ("deal", "load"):
            self._owes_a_deal = False
            self._background.cancel(_TODAY)


def first_of(kind: str, numbers: Iterable[int], cancelled: Cancelled | None = None) -> int:
    from towers.solver import is_winnable

    enough, too_few = KINDS[kind]

    def fits(number: int) -> bool:
        board = deal(number)
        if too_few and is_winnable(board, too_few, cancelled):
            return False
        return is_winnable(board, enough, cancelled)

    return next(filter(fits, numbers))
