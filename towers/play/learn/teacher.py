"""The commands of Learn: start a lesson, a puzzle or a practice, and say how far the player is."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from towers.errors import TowersError
from towers.language import tr, trn
from towers.play.coach.losses import mistake_name, mistake_rule
from towers.play.events import Notice, ProgressChanged
from towers.play.jobs import compute
from towers.play.learn.practice import checksum, choose_mistake
from towers.play.learn.puzzles import choose_puzzle, level_in, record_try
from towers.play.learn.tasks import lesson_task, puzzle_task, title_of
from towers.play.learn.weak_point import WeakPoint, find_weak_point, judge_recent_games
from towers.play.tabletop import ABOUT_POSITION, Tabletop
from towers.solver.mistakes import Mistake
from towers.storage.ledger import Ledger, read_ledger
from towers.storage.past_games import Practised
from towers.storage.records import Learning, Profile
from towers.storage.teaching import LESSONS, blaming, read_lessons, read_puzzles


class ListedLesson(NamedTuple):
    number: int
    title: str
    done: bool


class Theme(NamedTuple):
    """A kind of mistake, as a subject for puzzles."""

    kind: Mistake
    name: str
    rule: str
    level: int
    """The player's."""


class NextStep(NamedTuple):
    """What the player had best do next, and the command that starts it."""

    text: str
    command: str
    argument: object


class Progress(NamedTuple):
    themes: list[Theme]
    weak_point: WeakPoint
    judging: bool
    """Whether the solver is still at work on the past games, so that `weak_point` may change."""

    @property
    def weak_point_text(self) -> str:
        if self.judging and self.weak_point.kind is None:
            return tr("The Coach is going through your games…")
        return self.weak_point.text

    @property
    def count_lines(self) -> list[str]:
        """In how many recent games the player made each kind of mistake, commonest first."""
        return [
            trn("{name}: {count} game", "{name}: {count} games", count, name=mistake_name(kind))
            for kind, count in self.weak_point.counts.most_common()
        ]

    def next_step(self, lessons: list[ListedLesson]) -> NextStep:
        for number, title, done in lessons:
            if not done:
                text = tr("Next: lesson {number}, {title}", number=number, title=title)
                return NextStep(text, "lesson", number)
        if kind := self.weak_point.kind:
            text = tr("Next: a puzzle on your weak point, {name}", name=mistake_name(kind))
            return NextStep(text, "puzzle", kind)
        return NextStep(tr("Next: a puzzle at your level"), "puzzle", None)


class Teacher:
    def __init__(self, table: Tabletop) -> None:
        self._table = table

    @property
    def _learning(self) -> Learning:
        return self._table.autosave.profile.learning

    @property
    def lessons(self) -> list[ListedLesson]:
        lessons, done = read_lessons(), self._learning.lessons
        with blaming(LESSONS.name):
            return [
                ListedLesson(number, title_of(lesson), lesson.id in done)
                for number, lesson in enumerate(lessons, start=1)
            ]

    @property
    def progress(self) -> Progress:
        themes = [
            Theme(kind, mistake_name(kind), mistake_rule(kind), level_in(self._learning, kind))
            for kind in Mistake
        ]
        weak_point = find_weak_point(self._learning.judged)
        return Progress(themes, weak_point, self._table.jobs.running(self))

    def start_lesson(self, number: int | None = None) -> None:
        """Without a number, start the first lesson that is not done."""
        lessons = read_lessons()
        if number is None:
            number = next((listed.number for listed in self.lessons if not listed.done), 1)
        if not 1 <= number <= len(lessons):
            message = tr(
                "There is no lesson {number}: they go from 1 to {last}.",
                number=number,
                last=len(lessons),
            )
            raise TowersError(message)
        lesson = lessons[number - 1]

        def tick_off(profile: Profile) -> None:
            if lesson.id not in profile.learning.lessons:
                profile.learning.lessons.append(lesson.id)

        is_last = number == len(lessons)
        task = lesson_task(lesson, number)._replace(
            next=self.start_puzzle if is_last else partial(self.start_lesson, number + 1),
            solved=partial(self._store, tick_off),
        )
        self._table.start_mode("task", task)

    def start_puzzle(self, theme: Mistake | None = None) -> None:
        puzzle = choose_puzzle(read_puzzles(), self._learning, theme)

        def record(solved: bool) -> None:
            self._store(partial(record_try, puzzle=puzzle, solved=solved))

        following = partial(self.start_puzzle, theme)
        task = puzzle_task(puzzle)._replace(next=following, first_try_ended=record)
        self._table.start_mode("task", task)

    def start_practice(self) -> None:
        self._table.autosave.write()
        self._table.jobs.start(ABOUT_POSITION, self._find_practice())

    def judge_games(self, ledger: Ledger | None = None) -> None:
        """Bring the weak point up to date. `ledger` spares it reading the past games again."""
        if not self._table.jobs.running(self):
            self._table.autosave.write()
            self._table.jobs.start(self, self._judge_games(ledger))

    async def _find_practice(self) -> None:
        table = self._table
        task = await compute(choose_mistake, table.folder, table.history.boards[0])
        if task is None:
            text = tr(
                "There is nothing to practise yet. Once a move of yours has lost a game, and that "
                "game has left the table, its position comes up here."
            )
            table.events.send(Notice(text))
            return

        def record(solved: bool) -> None:
            table.autosave.add(Practised(checksum(task.start), solved))

        table.start_mode("task", task._replace(next=self.start_practice, first_try_ended=record))

    async def _judge_games(self, ledger: Ledger | None) -> None:
        table, known = self._table, dict(self._learning.judged)
        ledger = ledger or await compute(read_ledger, table.folder)
        judged = await compute(judge_recent_games, table.folder, ledger, known)
        if judged != known:
            table.autosave.put(lambda profile: profile.learning, "judged", judged)
        table.events.send(ProgressChanged())

    def _store(self, change: Callable[[Profile], None]) -> None:
        """Progress is written at once, like a win."""
        self._table.autosave.change(change)
        self._table.autosave.write()
