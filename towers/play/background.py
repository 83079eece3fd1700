"""Run the solver on worker threads, and hand its answers to the window's thread."""

import gc
import sys
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Cancelled = Callable[[], bool]

# Each call into Tk gives up the interpreter lock, and gets it back from a worker only after this
# long. With Python's own 5 ms, one frame would take many times that.
SWITCH_INTERVAL = 0.00005


class _Job(Generic[T]):
    result: T

    def __init__(self, work: Callable[[Cancelled], T], done: Callable[[T], None]) -> None:
        self.work, self.done = work, done
        self.cancelled = self.finished = False
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self.work(lambda: self.cancelled)
        except Exception as error:
            self.error = error.with_traceback(None) if self.cancelled else error
        self.finished = True


class Background:
    """Jobs have names, and a new job cancels the one of its name. Exit never waits for one."""

    def __init__(self) -> None:
        self._wanted: dict[str, _Job[Any]] = {}
        self._running: list[tuple[_Job[Any], Callable[[], bool]]] = []
        self._usual_interval = sys.getswitchinterval()

    @property
    def busy(self) -> bool:
        """Whether `poll` has anything left to do."""
        return bool(self._running)

    def running(self, name: str) -> bool:
        return name in self._wanted

    def submit(self, name: str, work: Callable[[Cancelled], T], done: Callable[[T], None]) -> None:
        self.cancel(name)
        # A collection could start on the worker and free a Tk object there.
        gc.disable()
        sys.setswitchinterval(SWITCH_INTERVAL)
        job = self._wanted[name] = _Job(work, done)
        thread = threading.Thread(target=job.run, name=name, daemon=True)
        self._running.append((job, thread.is_alive))
        thread.start()

    def cancel(self, name: str) -> None:
        if job := self._wanted.pop(name, None):
            job.cancelled = True

    def cancel_all(self) -> None:
        for name in list(self._wanted):
            self.cancel(name)

    def poll(self) -> None:
        """Deliver the answers that are ready and still wanted."""
        for name, job in list(self._wanted.items()):
            if job.finished and not job.cancelled:
                del self._wanted[name]
                if job.error:
                    raise job.error
                job.done(job.result)
        wanted = self._wanted.values()
        self._running = [(job, alive) for job, alive in self._running if job in wanted or alive()]
        if not self._running:
            sys.setswitchinterval(self._usual_interval)
            gc.enable()
