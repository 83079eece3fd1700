"""Workers and Python's interpreter lock."""

import sys

from helpers import wait_until
from towers.play.events import Events
from towers.play.jobs import Jobs, compute


def test_threads_switch_quickly_during_a_job_but_never_spin_on_windows():
    jobs, seen = Jobs(Events()), []

    async def look():
        seen.append(await compute(lambda cancelled: sys.getswitchinterval()))

    jobs.start("look", look())
    wait_until(lambda: not jobs.busy, jobs.poll)
    (interval,) = seen
    assert interval < sys.getswitchinterval()
    if sys.platform == "win32":  # It waits for whole milliseconds, rounded down.
        assert int(interval * 1000) == 1
