"""Try Towers in the three forms that it ships in: a plain copy, pip's install and Towers.exe."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from screen import virtual_screen
from shipping import linux_checks, windows_checks
from shipping.bench import Bench
from shipping.processes import Failure, exit_on_termination
from system_packages import require

ROOT = Path(__file__).resolve().parent.parent

PARTS: dict[str, Callable[[Bench], None]] = {
    "workflow": linux_checks.workflow,
    "copy": linux_checks.plain_copy,
    "debian": linux_checks.debian,
    "pip": linux_checks.pip,
    "exe": windows_checks.exe,
    "windows-pip": windows_checks.windows_pip,
    "windows-suite": windows_checks.windows_suite,
    "suite": linux_checks.suite,
}
UNDER_WINE = ("exe", "windows-pip", "windows-suite")
PROGRAMS = {
    "git": "git",
    "Xvfb": "xvfb fonts-dejavu-core",
    "openbox": "openbox",
    "xdotool": "xdotool",
    "xwd": "x11-apps",
}


def chosen_parts() -> list[str]:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:15}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="see below (default: all)")
    parts = parser.parse_args().parts
    if unknown := [name for name in parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}. Choose from {', '.join(PARTS)}")
    if not sys.platform.startswith("linux"):
        parser.error("these checks run on Linux only")
    return list(dict.fromkeys(parts or PARTS))


def passes(name: str, bench: Bench) -> bool:
    print(f"{name}: {PARTS[name].__doc__}", flush=True)
    started = time.monotonic()
    try:
        PARTS[name](bench)
    except (Failure, OSError, subprocess.SubprocessError) as failure:
        print(f"{name} FAILS: {failure}", flush=True)
        return False
    print(f"{name} passes in {time.monotonic() - started:.0f} s", flush=True)
    return True


def failures(parts: list[str]) -> list[str]:
    """Run the parts on a new screen and in new folders, and name those that fail."""
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="towers-")))
        display = cleanup.enter_context(virtual_screen())
        try:
            bench = Bench(ROOT, scratch.resolve(), display, cleanup)
        except Failure as failure:
            sys.exit(f"These checks need a git checkout: {failure}")
        return [name for name in parts if not passes(name, bench)]


def main() -> int:
    parts = chosen_parts()
    exit_on_termination()
    require(PROGRAMS)
    failed = failures(parts)
    # Now and then Wine drops a key, or a process ends as it starts, with status 1 and no output.
    if again := [name for name in failed if name in UNDER_WINE]:
        print("Once more, in a new Wine prefix:", ", ".join(again), flush=True)
        failed = [name for name in failed if name not in again] + failures(again)
    print("Failed: " + ", ".join(failed) if failed else "All shipping checks pass.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
