"""Let the Session wait for slow work without standing still.

A job is an `async def` function. It runs on the Session's own thread, and hands each slow call to
a worker thread with `await compute(...)`. `Jobs` resumes it when the answer is there, or closes it
if it is cancelled first. That is all of `asyncio` that Towers needs, without its slow import.
"""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Coroutine, Generator, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from towers.play.events import Events, WorkWaiting

if sys.platform == "win32":
    import ctypes

T = TypeVar("T")
Job = Coroutine[Any, None, None]

SWITCH_INTERVAL = 0.001 if sys.platform == "win32" else 0.00005
"""Seconds that a worker may keep Python's interpreter lock while the window waits for it.

Each call into Tk releases that lock. At Python's default of 5 ms, a frame would wait many times.
On Windows, Python rounds less than a millisecond down to nothing, and a waiting thread then spins.
"""
GIVE_WAY = 0.006
"""Seconds for which workers rest while a frame is drawn. Sharing the lock would double its time."""
_USUAL_INTERVAL = sys.getswitchinterval()


async def compute(function: Callable[..., T], *arguments: object) -> T:
    """Call `function(*arguments, cancelled=...)` on a worker. Its exceptions are raised here."""
    return await _Worker(function, arguments)


@contextmanager
def _fine_timer() -> Iterator[None]:
    """End a wait of SWITCH_INTERVAL on time. Windows would stretch it to its tick of 15.6 ms."""
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.winmm.timeEndPeriod(1)


class _Worker(threading.Thread, Generic[T]):
    def __init__(self, function: Callable[..., T], arguments: tuple[object, ...]) -> None:
        super().__init__(daemon=True)
        self._function, self._arguments = function, arguments
        self._error: Exception | None = None
        self.cancelled = False
        self.rest_until = 0.0

    def __await__(self) -> Generator["_Worker[T]", None, T]:
        yield self
        if self._error:
            raise self._error
        return self._result

    def run(self) -> None:
        try:
            with _fine_timer():
                self._result = self._function(*self._arguments, cancelled=self._rest_and_check)
        except Exception as error:
            self._error = error

    def _rest_and_check(self) -> bool:
        if self.rest_until:
            rest, self.rest_until = self.rest_until - time.perf_counter(), 0.0
            time.sleep(max(0, rest))
        return self.cancelled


class Jobs:
    """Runs jobs, each under a name. Those of one name run in turn, and exit waits for none."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._queues: dict[Hashable, deque[Job]] = {}
        self._workers: dict[Hashable, _Worker[Any]] = {}
        """What the first job of each queue is waiting for."""
        self._optional: set[Hashable] = set()
        self._cancelled: list[_Worker[Any]] = []
        """Workers that have been told to stop, and have not done so yet."""

    @property
    def busy(self) -> bool:
        """Whether `poll` has anything left to do."""
        return bool(self._workers or self._cancelled)

    @property
    def owes_an_answer(self) -> bool:
        """Whether a job is running that is not optional."""
        return any(name not in self._optional for name in self._workers)

    def running(self, name: Hashable) -> bool:
        return name in self._workers

    def start(self, name: Hashable, job: Job, optional: bool = False) -> None:
        """Run a job in place of those of its name. Nobody has to wait for an `optional` one."""
        if optional:
            self._optional.add(name)
        self.cancel(name)
        self.enqueue(name, job)

    def enqueue(self, name: Hashable, job: Job) -> None:
        """Run a job after those of its name."""
        if name in self._queues:
            self._queues[name].append(job)
        else:
            self._queues[name] = deque([job])
            self._resume(name)

    def cancel(self, *names: Hashable) -> None:
        """Cancel the jobs of these names, unless one is executing, as when it moves the cards."""
        for name in names:
            if worker := self._workers.pop(name, None):
                worker.cancelled = True
                self._cancelled.append(worker)
                self._drop(name)

    def cancel_all(self) -> None:
        self.cancel(*self._workers)

    def give_way(self) -> None:
        """Let the workers rest for a moment, since the front end is about to draw."""
        for worker in self._workers.values():
            worker.rest_until = time.perf_counter() + GIVE_WAY

    def poll(self) -> None:
        """Resume the jobs whose answers are ready."""
        for name, worker in list(self._workers.items()):
            if not worker.is_alive() and not worker.cancelled:
                del self._workers[name]
                self._resume(name)
        self._cancelled = [worker for worker in self._cancelled if worker.is_alive()]
        if not self.busy:
            sys.setswitchinterval(_USUAL_INTERVAL)

    def _resume(self, name: Hashable) -> None:
        queue = self._queues[name]
        try:
            while queue and name not in self._workers:
                try:
                    self._workers[name] = queue[0].send(None)
                except StopIteration:
                    queue.popleft().close()
        finally:
            if name not in self._workers:  # All are done, or one has raised an error.
                self._drop(name)
        if name in self._workers:
            sys.setswitchinterval(SWITCH_INTERVAL)
            self._workers[name].start()
            self._events.send(WorkWaiting())

    def _drop(self, name: Hashable) -> None:
        for job in self._queues.pop(name):
            job.close()
