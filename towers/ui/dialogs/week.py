"""Ask the system on which day its calendars begin the week."""

import ctypes
import subprocess
import sys
from calendar import MONDAY
from datetime import datetime

from towers.ui import platform

_LOCALE_IFIRSTDAYOFWEEK = 0x100C


def first_weekday() -> int:
    """0 for Monday to 6 for Sunday, as the module `calendar` counts."""
    if sys.platform == "win32":
        digit = ctypes.create_unicode_buffer("0")  # Windows counts in the same way.
        ctypes.windll.kernel32.GetLocaleInfoEx(None, _LOCALE_IFIRSTDAYOFWEEK, digit, len(digit))
        return int(digit.value)
    if sys.platform == "darwin":
        core = ctypes.CDLL(platform.CORE_FOUNDATION)
        core.CFCalendarCopyCurrent.restype = ctypes.c_void_p
        calendar = ctypes.c_void_p(core.CFCalendarCopyCurrent())
        from_sunday = int(core.CFCalendarGetFirstWeekday(calendar))  # Sunday is 1.
        core.CFRelease(calendar)
        return (from_sunday - 2) % 7
    # glibc gives a date on which its list of days begins, and a place in that list, from 1.
    command = ["locale", "week-1stday", "first_weekday"]
    try:
        origin, place = subprocess.run(command, capture_output=True).stdout.split()
        return (datetime.strptime(origin.decode(), "%Y%m%d").weekday() + int(place) - 1) % 7
    except (OSError, ValueError):  # Other C libraries do not know.
        return MONDAY
