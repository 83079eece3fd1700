"""Spread a long list of tasks over a pool of processes, and get the results back in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from towers.errors import CancelCheck

if sys.platform == "win32":
    import ctypes
if TYPE_CHECKING:  # Some systems have no semaphores, and then lack this module.
    from multiprocessing.synchronize import Semaphore

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")
_Work = Callable[[_Input, CancelCheck], _Output]
"""Does one task. It may stop with any exception once the CancelCheck returns true."""

_MOST_WORKERS = 61
"""Windows allows no more workers than this in a pool."""
_CHUNKS_AHEAD = 16
"""The chunks of tasks under way for each worker. The cap keeps memory flat for any list."""

_stop: "Semaphore"
"""In a worker: the main process releases this when it wants no more results."""


def map_in_order(
    work: _Work[_Input, _Output], tasks: Iterable[_Input], jobs: int, chunk_size: int
) -> Generator[_Output, None, None]:
    """Like `map`, with `chunk_size` tasks to a worker at a time. Closing it ends the workers.

    `work` and the tasks must bear pickling, and each pass over `tasks` must give the same ones.
    """
    done = 0
    try:
        with closing(
            _from_pool(work, iter(tasks), min(jobs, _MOST_WORKERS), chunk_size)
        ) as results:
            for result in results:
                yield result
                done += 1
    except (BrokenExecutor, OSError, EOFError, NotImplementedError):
        # A worker has died or could not start, so the rest is done here.
        for task in islice(tasks, done, None):
            yield work(task, None)


def _from_pool(
    work: _Work[_Input, _Output], tasks: Iterator[_Input], jobs: int, chunk_size: int
) -> Generator[_Output, None, None]:
    under_way: deque[Future[list[_Output]]] = deque()
    with _only_the_first_ctrl_c(), _pool(jobs) as pool:
        while some := list(islice(tasks, chunk_size)):
            with _ctrl_c_held_off():  # This may start a worker.
                under_way.append(pool.submit(_do, work, some))
            if len(under_way) == _CHUNKS_AHEAD * jobs:
                yield from under_way.popleft().result()
        for future in under_way:
            yield from future.result()


@contextmanager
def _pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    # If we are killed, Python's resource tracker frees the semaphores. Silence its warning.
    sys.warnoptions.append("ignore:resource_tracker")
    others = set(multiprocessing.active_children())
    stop = multiprocessing.Semaphore(0)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(stop,))
    try:
        yield pool
    finally:
        with _ctrl_c_held_off():
            for _ in range(jobs):
                stop.release()
            pool.shutdown(cancel_futures=True)
            # A pool that fails to start all its workers forgets those that it has started.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
                worker.join()


def _start_worker(stop: "Semaphore") -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _do(work: _Work[_Input, _Output], tasks: list[_Input]) -> list[_Output]:
    return [work(task, _cancelled) for task in tasks]


def _cancelled() -> bool:
    if stopped := _stop.acquire(block=False):
        _stop.release()
    return stopped


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _only_the_first_ctrl_c() -> Iterator[None]:
    """Ignore every Ctrl+C after one in this block. A pool hangs if its shutdown is interrupted."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, lambda *_: None)
        raise KeyboardInterrupt

    is_main_thread = threading.current_thread() is threading.main_thread()
    if is_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def _ctrl_c_held_off() -> Iterator[None]:
    """Block Ctrl+C. A new worker inherits that, and so prints no traceback while it starts."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
