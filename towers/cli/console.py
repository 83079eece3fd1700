"""Make the standard streams safe to print to, whatever started the program.

On Windows, Towers.exe and pip's `towers` are windowed programs. They start with no console, and
with no stream but those that were redirected, so they borrow the console of their caller.
"""

import io
import os
import re
import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes
    from pathlib import Path

    from towers.language import tr

_missing: set[str] = set()
"""The streams that the program started without."""
_borrowed = False


def prepare_streams(wants_console: bool) -> None:
    _missing.clear()
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            _missing.add(name)
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    _point_missing_at(os.devnull)
    if wants_console:
        _borrow()


def release() -> None:
    """Give a borrowed console back, so that closing it does not close the game."""
    global _borrowed
    if sys.platform == "win32" and _borrowed:
        for name in _missing:
            getattr(sys, name).close()
        _point_missing_at(os.devnull)
        ctypes.WinDLL("kernel32").FreeConsole()
        _borrowed = False


def borrow_input() -> None:
    """Make sure that there is something to read, for the game in a terminal.

    A windowed program opens a console of its own. A prompt does not wait for such a program, so in
    the caller's console the two would fight over each line that is typed.
    """
    global _borrowed
    if sys.stdin is not None:
        return
    device = os.devnull
    if sys.platform == "win32":
        release()
        kernel32 = ctypes.WinDLL("kernel32")
        if kernel32.AllocConsole():
            _borrowed, device = True, "CONIN$"
            kernel32.SetConsoleTitleW("Towers")
            _point_missing_at("CONOUT$")
    sys.stdin = open(device, encoding="utf-8", errors="replace")  # noqa: PTH123, SIM115


def harmless(text: str) -> str:
    """`text` without the control characters that a terminal obeys, as a file's name may hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def warn(text: str) -> None:
    """Print a message beside the output, on standard error."""
    print(harmless(f"towers: {text}"), file=sys.stderr)


def complain(text: str) -> None:
    """Print an error, or show it in a box where nothing that is printed can be seen."""
    _borrow()
    warn(text)
    # Show a box only if neither stream is redirected, since it would hold up a script.
    if sys.platform == "win32" and len(_missing) == 2 and not _borrowed:
        # Windows' own box, since the error may be that there is no tkinter.
        warning_in_front = 0x30 | 0x10000
        sentence = tr("Towers cannot start: {cause}", cause=text)
        ctypes.WinDLL("user32").MessageBoxW(None, sentence, "Towers", warning_in_front)


def _point_missing_at(device: str) -> None:
    for name in _missing:
        stream = open(device, "w", 1, "utf-8", "backslashreplace")  # noqa: PTH123, SIM115
        setattr(sys, name, stream)


def _borrow() -> None:
    global _borrowed
    if sys.platform == "win32" and _missing and not _borrowed:
        kernel32 = ctypes.WinDLL("kernel32")
        # Wine passes the console on even to a windowed program.
        _borrowed = bool(kernel32.GetConsoleCP() or kernel32.AttachConsole(_caller()))
        if _borrowed:
            _point_missing_at("CONOUT$")


if sys.platform == "win32":

    def _caller() -> int:
        """The process that started us: the nearest ancestor that is not one of our launchers.

        Towers.exe has one launcher, which unpacks it. pip's command has one, and a second in a
        venv. None of them has a console.
        """
        launchers = {Path(path).stem.lower() for path in (sys.executable, sys.argv[0])} | {"pyw"}
        processes = _processes()
        parent, _ = processes.pop(os.getpid(), (0, ""))
        while parent in processes and Path(processes[parent][1]).stem.lower() in launchers:
            parent, _ = processes.pop(parent)
        return parent

    def _processes() -> dict[int, tuple[int, str]]:
        """The parent and the file name of each running process."""

        class Entry(ctypes.Structure):  # PROCESSENTRY32W
            _fields_ = (
                ("size", wintypes.DWORD),
                ("usage", wintypes.DWORD),
                ("id", wintypes.DWORD),
                ("heap", ctypes.c_size_t),
                ("module", wintypes.DWORD),
                ("threads", wintypes.DWORD),
                ("parent", wintypes.DWORD),
                ("priority", wintypes.LONG),
                ("flags", wintypes.DWORD),
                ("name", wintypes.WCHAR * wintypes.MAX_PATH),
            )

        kernel32, all_processes = ctypes.WinDLL("kernel32"), 2
        kernel32.CreateToolhelp32Snapshot.restype = wintypes.HANDLE
        snapshot = wintypes.HANDLE(kernel32.CreateToolhelp32Snapshot(all_processes, 0))
        entry, found = Entry(ctypes.sizeof(Entry)), {}
        step = kernel32.Process32FirstW
        while step(snapshot, ctypes.byref(entry)):
            found[entry.id] = entry.parent, entry.name
            step = kernel32.Process32NextW
        kernel32.CloseHandle(snapshot)
        return found
