"""Two dialogs that choose a deal: by its number, and by a day of the calendar."""

import tkinter as tk
from calendar import Calendar
from datetime import date, timedelta
from functools import partial
from tkinter import ttk

from towers.errors import TowersError
from towers.language import tr, translatable, trc, trn
from towers.play.session import Session
from towers.play.statistics import daily_streak, days_played
from towers.rules.deals import LAST_DEAL, parse_deal_number
from towers.storage.ledger import Ledger
from towers.ui import theme
from towers.ui.dialogs.base import Dialog, Message, text_width
from towers.ui.dialogs.past_games import PastDialog
from towers.ui.dialogs.week import first_weekday
from towers.ui.table.layout import Point

FIRST_DAY = date(2000, 1, 1)
_MONTHS = (
    translatable("January"),
    translatable("February"),
    translatable("March"),
    translatable("April"),
    translatable("May"),
    translatable("June"),
    translatable("July"),
    translatable("August"),
    translatable("September"),
    translatable("October"),
    translatable("November"),
    translatable("December"),
)
_WEEKDAYS = (
    translatable("Mon"),
    translatable("Tue"),
    translatable("Wed"),
    translatable("Thu"),
    translatable("Fri"),
    translatable("Sat"),
    translatable("Sun"),
)
_DAYS_BY_KEY = {"Left": -1, "Right": 1, "Up": -7, "Down": 7}


class ChooseDealDialog(Dialog):
    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, tr("Choose a deal"))
        self._session = session
        self.paragraph(tr("Deal number, from 1 to {last}", last=LAST_DEAL))
        self.number = ttk.Entry(self.body)
        self.number.insert(0, str(session.game.number or ""))
        self.number.selection_range(0, "end")
        self.number.pack(fill="x", pady=(self.unit // 4, 0))
        self.add_button(trc("button that deals the cards", "Deal"), self._accept, default=True)
        self.add_button(tr("Cancel"), self.close)
        self.show(self.number)

    def _accept(self) -> None:
        try:
            number = parse_deal_number(self.number.get())
        except TowersError as error:
            self.number.selection_range(0, "end")
            Message(self, str(error))
        else:
            self.close_and(lambda: self._session.run("deal", number))


class CalendarDialog(PastDialog):
    """A month of days, each with a deal of its own, and the streak of days won."""

    def __init__(self, parent: tk.Misc, session: Session) -> None:
        super().__init__(parent, tr("Today's deal"), session, judge=False)
        self.today = self.day = date.today()
        self._calendar = Calendar(first_weekday())
        self._played: dict[str, bool] = {}
        """For each day whose deal was begun, by its ISO date: whether it was won."""
        self.cells: dict[date, tuple[int, int]] = {}
        """The centre on the canvas of each day that can be chosen."""
        pitch = min(self.unit * 5 // 2, self.winfo_screenheight() // 14)
        self._pitch = pitch = max(pitch, text_width(self, *map(tr, _WEEKDAYS)))
        top = ttk.Frame(self.body)
        top.pack(fill="x")
        for text, step, key in (("<", -1, "Prior"), (">", 1, "Next")):
            turn = ttk.Button(top, text=text, width=2, takefocus=0)
            turn.configure(command=partial(self._turn, step))
            turn.pack(side="left" if step < 0 else "right")
            self.bind(f"<{key}>", f"{turn} invoke")
        self._month = ttk.Label(top, anchor="center", font=theme.text_font(self, 1.2, "bold"))
        self._month.pack(fill="both", expand=True)
        self.sheet = tk.Canvas(self.body, width=7 * pitch, height=pitch * 27 // 4, takefocus=1)
        self.sheet.configure(background=theme.PAPER, highlightthickness=0, insertofftime=0)
        self.sheet.pack(pady=self.unit // 2)
        self.sheet.bind("<ButtonPress-1>", self._pressed)
        self.sheet.bind("<Double-ButtonPress-1>", partial(self._pressed, twice=True))
        for key, days in _DAYS_BY_KEY.items():
            self.sheet.bind(f"<{key}>", partial(self._step, days))
        self.streak = self.paragraph("", ems=17)
        self.streak.configure(font=theme.text_font(self, style="bold"))
        self.paragraph(tr("A day's deal is the same for everyone, and can be won."), ems=17)
        self.add_button(tr("Play"), self._play, default=True)
        self.add_button(tr("Cancel"), self.close)
        self.choose(self.today)
        self.show(self.sheet)

    def update_from(self, ledger: Ledger) -> None:
        game = self.session.game
        self._played = ({game.day: False} if game.own_moves else {}) | days_played(ledger)
        streak = daily_streak({day for day, won in self._played.items() if won}, self.today)
        self.streak["text"] = trn(
            "Your streak is {count} day.", "Your streak is {count} days.", streak
        )
        self.choose(self.day)

    def choose(self, day: date) -> None:
        self.day = day = max(FIRST_DAY, min(day, self.today))
        self._month.configure(
            text=tr("{month} {year}", month=tr(_MONTHS[day.month - 1]), year=day.year)
        )
        sheet, pitch = self.sheet, self._pitch
        sheet.delete("all")
        self.cells = {}
        for column, weekday in enumerate(self._calendar.iterweekdays()):
            name = tr(_WEEKDAYS[weekday])
            sheet.create_text((column + 0.5) * pitch, pitch * 0.4, text=name, fill=theme.MUTED)
        for row, week in enumerate(self._calendar.monthdatescalendar(day.year, day.month)):
            for column, each in enumerate(week):
                if each.month == day.month:
                    self._draw(each, round((column + 0.5) * pitch), round((row + 1.25) * pitch))

    def _draw(self, day: date, x: int, y: int) -> None:
        won = self._played.get(day.isoformat())
        draw_day(self.sheet, (x, y), self._pitch, day, self.today, won, chosen=day == self.day)
        if day <= self.today:
            self.cells[day] = x, y

    def _turn(self, months: int) -> None:
        year, month = divmod(self.day.year * 12 + self.day.month - 1 + months, 12)
        self.choose(date(year, month + 1, min(self.day.day, 28)))

    def _step(self, days: int, event: "tk.Event[tk.Misc]") -> None:
        self.choose(self.day + timedelta(days))

    def _pressed(self, event: "tk.Event[tk.Misc]", twice: bool = False) -> None:
        for day, (x, y) in self.cells.items():
            if max(abs(event.x - x), abs(event.y - y)) <= self._pitch / 2:
                self.choose(day)
                if twice:
                    self._play()
                return

    def _play(self) -> None:
        self.close_and(partial(self.session.run, "today", self.day.isoformat()))


def draw_day(
    sheet: tk.Canvas, at: Point, pitch: int, day: date, today: date, won: bool | None, chosen: bool
) -> None:
    """Draw a day in a square of side `pitch`: filled if won, and underlined if only begun.

    `won` is None for a day that was not played.
    """
    (x, y), half = at, pitch // 2
    ink = theme.PAPER if won else theme.FAINT if day > today else theme.INK
    if chosen:
        box = x - half + 1, y - half + 1, x + half - 1, y + half - 1
        sheet.create_rectangle(box, outline=theme.FELT, fill=theme.HOVER, width=2)
    if won:
        box = x - half + 5, y - half + 5, x + half - 5, y + half - 5
        sheet.create_rectangle(box, fill=theme.GOOD, width=0, tags="won")
    elif won is not None:
        foot = y + half * 3 // 5
        sheet.create_line(x - half // 2, foot, x + half // 2, foot, fill=theme.AMBER, width=3)
    font = theme.text_font(sheet, style="bold" if day == today else "normal")
    sheet.create_text(x, y, text=day.day, fill=ink, font=font)
