"""Run under Windows Python: start a windowed program as a prompt does, and print the console.

Arguments: `console` or `none`, then the command. With `none` it starts as Explorer would start it.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt
    import os
    from ctypes import wintypes

    def relay(mode: str, command: list[str]) -> int:
        """Hand the job to a second probe, which has a console of its own or none."""
        flags = subprocess.CREATE_NO_WINDOW if mode == "console" else subprocess.DETACHED_PROCESS
        with tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "console.txt")
            probe = [sys.executable, __file__, str(report), *command]
            status = subprocess.run(probe, creationflags=flags).returncode
            sys.stdout.buffer.write(report.read_bytes())
        return status

    def observe(report: Path, command: list[str]) -> int:
        kernel32 = ctypes.WinDLL("kernel32")
        for standard_handle in (-10, -11, -12):  # Windows passes none to a windowed program.
            kernel32.SetStdHandle(standard_handle, None)
        # Nor the console, which Wine would.
        status = subprocess.run(command, creationflags=subprocess.DETACHED_PROCESS).returncode
        text, info = "", (wintypes.SHORT * 11)()  # CONSOLE_SCREEN_BUFFER_INFO: the width is first.
        if kernel32.GetConsoleCP():
            screen = wintypes.HANDLE(msvcrt.get_osfhandle(os.open("CONOUT$", os.O_RDWR)))
            kernel32.GetConsoleScreenBufferInfo(screen, info)
            size, read = info[0] * 25, wintypes.DWORD()
            cells = ctypes.create_unicode_buffer(size + 1)
            kernel32.ReadConsoleOutputCharacterW(screen, cells, size, 0, ctypes.byref(read))
            rows = (cells.value[n : n + info[0]] for n in range(0, read.value, info[0]))
            text = "\n".join(row.rstrip() for row in rows).strip()
        report.write_text(text, encoding="utf-8")
        return status

    if __name__ == "__main__":
        _, first, *rest = sys.argv
        sys.exit(relay(first, rest) if first in ("console", "none") else observe(Path(first), rest))
