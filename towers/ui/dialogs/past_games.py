"""The list of past games, and the base class of every dialog that shows something of them."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from tkinter import ttk
from typing import Any

from towers.language import local_number, tr, translatable, trc
from towers.play.events import PastChanged
from towers.play.remark import clock_time
from towers.play.session import Session
from towers.storage.folder import PAST_FILE
from towers.storage.ledger import Ledger, PastGame
from towers.storage.past_games import Result
from towers.ui.dialogs.base import Dialog
from towers.ui.dialogs.long_list import Column, LongList

_RESULTS = {
    Result.WON: translatable("won"),
    Result.LOST: translatable("lost"),
    Result.UNFINISHED: translatable("unfinished"),
    Result.SHOWN: translatable("shown"),
}
_LOSSES = {True: translatable("lost, winnable"), False: translatable("lost, no win")}
"""The result of a lost game, once the solver has found whether its deal can be won."""


class PastDialog(Dialog):
    """A dialog about past games. `update_from` fills it when they have been read or change."""

    def __init__(self, parent: tk.Misc, title: str, session: Session, judge: bool = True) -> None:
        """With `judge`, the solver works on the past deals for as long as the dialog is open."""
        session.run("open_past", judge)
        super().__init__(parent, title)
        self.session = session
        session.events.on(PastChanged, self._past_changed)

    def update_from(self, ledger: Ledger) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.session.events.off(PastChanged, self._past_changed)
        self.session.run("close_past")
        super().close()

    def _past_changed(self, event: PastChanged) -> None:
        if self.session.ledger:
            self.update_from(self.session.ledger)


class PastGamesDialog(PastDialog):
    """A list to sort and filter, from which a game is reviewed, carried on or played again."""

    def __init__(
        self, parent: tk.Misc, session: Session, attempt: Callable[[Callable[[], object]], None]
    ) -> None:
        super().__init__(parent, tr("Past games"), session)
        self._attempt = attempt
        self._order, self._descending, self._filtered = "number", True, False
        self._listed = False
        rows = max(5, min(14, self.winfo_screenheight() * 2 // (3 * self.unit) - 10))
        self._narrow = self.winfo_screenwidth() < self.unit * 46
        columns = _columns(self._narrow)
        self.list: LongList[PastGame] = LongList(self.body, columns, rows, self._cells, self.sort)
        self.list.pack()
        self.filter = ttk.Checkbutton(self.body, command=self._refilter)
        self.set_label(self.filter, tr("&Only lost games that could have been won"))
        self.filter.state(["!alternate"])
        self.filter.pack(anchor="w", pady=(self.unit // 2, self.unit // 4))
        self.status = self.paragraph(tr("Reading the past games…"), ems=36)
        self._review = self.add_button(
            tr("Review"), partial(self._open, "review_past"), default=True
        )
        self._carry_on = self.add_button(tr("Carry on"), partial(self._open, "carry_on"))
        self._again = self.add_button(tr("Play again"), partial(self._open, "play_again"))
        self.add_button(tr("Close"), self.close)
        self.list.bind("<<Chosen>>", lambda event: self._review.invoke())
        self.list.bind("<<Selected>>", lambda event: self._enable())
        self.list.tree.bind("<Left>", lambda event: self._sort_beside(-1))
        self.list.tree.bind("<Right>", lambda event: self._sort_beside(1))
        self.list.tree.bind("<space>", lambda event: self.sort(self._order))
        self._enable()
        self.show(self.list.tree)

    def sort(self, column: str) -> None:
        self._descending = not self._descending if column == self._order else column == "number"
        self._order = column
        self._fill()

    def _sort_beside(self, step: int) -> None:
        names = list(self.list.columns)
        self.sort(names[(names.index(self._order) + step) % len(names)])

    def update_from(self, ledger: Ledger) -> None:
        if self._filtered or not self._listed:
            self._fill(keep_place=self._listed)
        else:
            self.list.redraw()
        self._listed = True

    def _refilter(self) -> None:
        self._filtered = self.filter.instate(["selected"])
        self._fill()

    def _fill(self, keep_place: bool = False) -> None:
        ledger = self.session.ledger
        if ledger is None:
            return
        games = ledger.games
        if self._filtered:
            games = [
                g for g in games if g.result is Result.LOST and ledger.winnable.get(g.deal or 0)
            ]
        special: dict[str, Callable[[PastGame], Any]] = {
            "deal": lambda game: game.deal or 0,
            "result": lambda game: game.result.value,
            "par": lambda game: ledger.par.get(game.deal or 0, 0),
        }
        key = special.get(self._order) or attrgetter(self._order)
        self.list.fill(sorted(games, key=key, reverse=self._descending), keep_place)
        self.list.show_order(self._order, self._descending)
        self.status.configure(text=self._status(ledger, len(games)))

    def _status(self, ledger: Ledger, listed: int) -> str:
        if not ledger.games:
            return tr(
                "A game in which you made a move comes here once it is won or leaves the table."
            )
        sentences = [
            tr(
                "Games listed: {listed} of {all}.",
                listed=local_number(listed),
                all=local_number(len(ledger.games)),
            )
        ]
        if self._filtered and self.session.judging:
            sentences.append(tr("The solver is still judging the others."))
        if damaged := len(ledger.damaged):
            sentences.append(
                tr(
                    "Damaged lines in {file}, left out: {lines}.",
                    file=PAST_FILE,
                    lines=local_number(damaged),
                )
            )
        return " ".join(sentences)

    def _cells(self, game: PastGame) -> list[object]:
        ledger, deal = self.session.ledger or Ledger(), game.deal or 0
        result = _RESULTS[game.result]
        if game.result is Result.LOST and (winnable := ledger.winnable.get(deal)) is not None:
            result = _LOSSES[winnable]
        return [
            game.number,
            game.date[:10] if self._narrow else game.date,
            game.deal or tr("typed"),
            tr(result),
            game.moves,
            ledger.par.get(deal, ""),
            clock_time(game.seconds),
            tr("yes") if game.coached else "",
        ]

    def _enable(self) -> None:
        game = self.list.selected
        buttons = {
            "review_past": self._review,
            "carry_on": self._carry_on,
            "play_again": self._again,
        }
        for command, button in buttons.items():
            button.configure(state="normal" if game and self.session.can(command) else "disabled")
        if game and game.result is Result.WON:
            self._carry_on.configure(state="disabled")

    def _open(self, command: str) -> None:
        if game := self.list.selected:
            self.close_and(partial(self._attempt, partial(self.session.run, command, game)))


def _columns(narrow: bool) -> dict[str, Column]:
    """The list's columns, by the field that sorts each. A narrow list has no time of day."""
    return {
        "number": Column(trc("column", "Game"), ["000000"], "e"),
        "date": Column(tr("Date"), ["0000-00-00" if narrow else "0000-00-00 00:00"]),
        "deal": Column(trc("column", "Deal"), ["0000000000", tr("typed")], "e"),
        "result": Column(tr("Result"), [*map(tr, [*_RESULTS.values(), *_LOSSES.values()])]),
        "moves": Column(tr("Moves"), ["0000"], "e"),
        "par": Column(tr("Par"), ["000"], "e"),
        "seconds": Column(tr("Time"), ["0:00:00"], "e"),
        "coached": Column(tr("Coach"), [tr("yes")]),
    }
