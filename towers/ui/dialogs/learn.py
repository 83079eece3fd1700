"""The Learn window: what to do next, the lessons, the puzzles, and the player's weak point."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from towers.errors import TowersError
from towers.language import tr
from towers.play.events import ProgressChanged
from towers.play.learn.teacher import ListedLesson, Progress
from towers.play.session import Session
from towers.ui import platform, theme
from towers.ui.dialogs.base import Dialog, text_width

WIDTH_IN_EMS = 32


class LearnDialog(Dialog):
    def __init__(
        self, parent: tk.Misc, session: Session, attempt: Callable[[Callable[[], object]], None]
    ) -> None:
        super().__init__(parent, tr("Learn"))
        self._session, self._attempt = session, attempt
        session.run("judge_games")
        self._lessons: list[ListedLesson] = []
        self._fault = ""
        try:
            self._lessons = session.lessons
        except TowersError as error:  # The puzzles do not need the file of lessons.
            self._fault = str(error)
        self.next_step = self._add_next_step()
        pages = ttk.Notebook(self.body)
        pages.pack(fill="both", pady=(self.unit * 2 // 3, 0))
        pages.enable_traversal()
        self._add_lessons(self._add_page(pages, tr("Lessons")))
        self._add_puzzles(self._add_page(pages, tr("Puzzles")), session.progress)
        self._add_mistakes(self._add_page(pages, tr("My mistakes")))
        self.add_button(tr("Close"), self.close)
        if self._lessons and all(lesson.done for lesson in self._lessons):
            pages.select(2 if session.progress.weak_point.kind else 1)  # type: ignore[no-untyped-call]
        session.events.on(ProgressChanged, self._progress_changed)
        self._show_progress()
        self.show(self.start)

    def close(self) -> None:
        self._session.events.off(ProgressChanged, self._progress_changed)
        super().close()

    def _run(self, id: str, *arguments: object) -> None:
        self.close()
        self._attempt(partial(self._session.run, id, *arguments))

    def _button(self, parent: tk.Misc, label: str, id: str, *arguments: object) -> ttk.Button:
        button = ttk.Button(parent, command=partial(self._run, id, *arguments))
        self.set_label(button, label)
        return button

    def _add_next_step(self) -> ttk.Label:
        row = ttk.Frame(self.body)
        row.pack(fill="x")
        self.start = ttk.Button(row, text=tr("Start"), default="active")
        self.start.pack(side="right", padx=(self.unit, 0))
        font = theme.text_font(self, 1.15, "bold")
        label = ttk.Label(row, font=font, wraplength=self.unit * (WIDTH_IN_EMS - 8))
        label.pack(side="left")
        return label

    def _add_page(self, pages: ttk.Notebook, title: str) -> ttk.Frame:
        page = ttk.Frame(pages, padding=self.unit * 2 // 3)
        pages.add(page, text=title)
        return page

    def _add_lessons(self, page: ttk.Frame) -> None:
        """The lessons stand in two columns, with a tick behind each that is done."""
        if self._fault:
            self.paragraph(self._fault, page, WIDTH_IN_EMS)
        rows, gap = (len(self._lessons) + 1) // 2, self.unit // 6
        page.columnconfigure((0, 1), weight=1, uniform="lessons")
        for index, lesson in enumerate(self._lessons):
            label = f"{lesson.number}. {lesson.title}" + ("  ✓" if lesson.done else "")
            button = self._button(page, label, "lesson", lesson.number)
            button.configure(style="Left.TButton")
            button.grid(row=index % rows, column=index // rows, sticky="ew", padx=gap, pady=gap)

    def _add_puzzles(self, page: ttk.Frame, progress: Progress) -> None:
        page.columnconfigure(1, weight=1)
        room = self.unit * (WIDTH_IN_EMS - 8) - text_width(self, *(t.name for t in progress.themes))
        for row, (kind, name, rule, level) in enumerate(progress.themes):
            button = self._button(page, name, "puzzle", kind)
            button.grid(row=row, column=0, sticky="ew", pady=self.unit // 6)
            explained = ttk.Label(page, text=rule, wraplength=room)
            explained.grid(row=row, column=1, sticky="w", padx=self.unit * 2 // 3)
            ttk.Label(page, text=tr("Level {level}", level=level)).grid(row=row, column=2)

    def _add_mistakes(self, page: ttk.Frame) -> None:
        self.weak_point = self.paragraph("", page, WIDTH_IN_EMS)
        self.counts = self.paragraph("", page, WIDTH_IN_EMS)
        self.counts.pack(pady=self.unit // 2)
        row = ttk.Frame(page)
        row.pack(side="bottom", fill="x")
        self._button(row, tr("&Practise my mistakes"), "practise").pack(side="left")
        self._weak_puzzles = self._button(row, tr("Train my &weak point"), "puzzle")
        self._weak_puzzles.pack(side="left", padx=self.unit // 2)

    def _progress_changed(self, event: ProgressChanged) -> None:
        self._show_progress()
        self.place_on_screen()

    def _show_progress(self) -> None:
        progress = self._session.progress
        self.weak_point.configure(text=platform.plain(self, progress.weak_point_text))
        self.counts.configure(text="\n".join(progress.count_lines))
        kind = progress.weak_point.kind
        self._weak_puzzles.configure(command=partial(self._run, "puzzle", kind))
        self._weak_puzzles.state(["!disabled" if kind else "disabled"])
        step = progress.next_step(self._lessons)
        self.next_step.configure(text=platform.plain(self, step.text))
        self.start.configure(command=partial(self._run, step.command, step.argument))
