"""Try Towers in the three forms that it ships in: a plain copy, pip's install and Towers.exe."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import IO, NamedTuple

from check import LINUX_PROGRAMS
from screen import SCREEN_PROGRAMS, virtual_screen
from shipping import linux_checks, suites, tk9, windows_checks, wine
from shipping.bench import Bench
from shipping.processes import Failure, exit_on_termination
from system_packages import require

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = SCREEN_PROGRAMS | {"git": "git", "xwd": "x11-apps"}


class Part(NamedTuple):
    check: Callable[[Bench], None]
    programs: Mapping[str, str] = {}


# The longest come first, so that none is left to run alone at the end.
PARTS = {
    "windows-suite": Part(suites.windows, wine.PROGRAMS),
    "windows-tk9": Part(suites.windows_tk9, wine.PROGRAMS | tk9.WINDOWS_PROGRAMS),
    "newest": Part(suites.newest, LINUX_PROGRAMS),
    "exe": Part(windows_checks.exe, wine.PROGRAMS),
    "exe-tk9": Part(windows_checks.exe_tk9, wine.PROGRAMS | tk9.WINDOWS_PROGRAMS),
    "oldest": Part(suites.oldest, LINUX_PROGRAMS),
    "tk9": Part(suites.tk9, LINUX_PROGRAMS | tk9.LINUX_PROGRAMS),
    "windows-pip": Part(windows_checks.windows_pip, wine.PROGRAMS),
    "pip": Part(linux_checks.pip),
    "copy": Part(linux_checks.plain_copy),
    "debian": Part(linux_checks.debian, linux_checks.DEBIAN_PROGRAMS),
    "workflow": Part(linux_checks.workflow),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:15}{part.check.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="see below (default: all)")
    parser.add_argument(
        "--jobs",
        type=int,
        default=(os.cpu_count() or 1) + 1,  # A part spends some of its time waiting.
        help="how many parts run side by side (default: %(default)s)",
    )
    given = parser.parse_args()
    if unknown := [name for name in given.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}. Choose from {', '.join(PARTS)}")
    if given.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if not sys.platform.startswith("linux"):
        parser.error("these checks run on Linux only")
    return given


def passes(name: str) -> bool:
    """Run one part, on a screen and in folders of its own."""
    print(f"{name}: {PARTS[name].check.__doc__}", flush=True)
    started = time.monotonic()
    try:
        with ExitStack() as cleanup:
            scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="towers-")))
            display = cleanup.enter_context(virtual_screen())
            PARTS[name].check(Bench(ROOT, scratch.resolve(), display, cleanup))
    except (Failure, OSError, subprocess.SubprocessError) as failure:
        print(f"{name} FAILS: {failure}")
        return False
    print(f"{name} passes in {time.monotonic() - started:.0f} s")
    return True


def failures(names: list[str], jobs: int) -> list[str]:
    """Run each part as a process, and print what it says in one piece when it ends."""
    waiting, failed = list(names), []
    running: dict[str, tuple[subprocess.Popen[bytes], IO[str]]] = {}
    with ExitStack() as cleanup:
        while waiting or running:
            while waiting and len(running) < jobs:
                name = waiting.pop(0)
                log: IO[str] = cleanup.enter_context(tempfile.TemporaryFile("w+"))
                process = subprocess.Popen([sys.executable, __file__, name], stdout=log, stderr=log)
                cleanup.enter_context(process)
                cleanup.callback(process.terminate)
                running[name] = process, log
            time.sleep(0.2)
            for name, (process, log) in list(running.items()):
                if process.poll() is not None:
                    log.seek(0)
                    print(log.read(), end="", flush=True)
                    failed += [name] if process.returncode else []
                    del running[name]
    return failed


def main() -> int:
    given = parse_arguments()
    names = [name for name in PARTS if name in given.parts or not given.parts]
    exit_on_termination()
    require(PROGRAMS | {key: value for n in names for key, value in PARTS[n].programs.items()})
    if len(names) == 1:
        return 0 if passes(names[0]) else 1
    failed = failures(names, given.jobs)
    print("Failed: " + ", ".join(failed) if failed else "All shipping checks pass.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
