"""Choose the window's language: the one asked for, or the system's, if Tk can draw its letters."""

import os
import sys
import tkinter as tk

from towers.language import ENGLISH, first_known_language, language_name, use_language
from towers.ui import platform

if sys.platform in ("win32", "darwin"):
    import ctypes

_NO_LETTER = "\u0378"
"""A number that Unicode does not use, so that no font has a letter for it."""


def speak(root: tk.Tk, wanted: str) -> str:
    """Switch to the language `wanted`, or the system's. Returns "", or why it stays English."""
    code = first_known_language([wanted, *system_languages()]) or ENGLISH
    if code != ENGLISH and not can_draw(root, language_name(code)):
        use_language(ENGLISH)
        return f"Towers stays in English: this Tk has no font for the letters of language {code}."
    return use_language(code)


def can_draw(widget: tk.Misc, text: str) -> bool:
    """Whether Tk has the letters of `text`. Windows and macOS always bring fonts for ours.

    For a letter that it lacks, Tk draws a box, or without Xft the letter's number. It does not
    tell, so the letters are measured against those two.
    """

    def width(letters: str) -> int:
        return int(widget.tk.call("font", "measure", "TkDefaultFont", letters))

    def is_missing(letter: str) -> bool:
        return width(letter) in (width(_NO_LETTER), width(f"\\u{ord(letter):04x}"))

    beyond_latin = [letter for letter in text if ord(letter) > 0xFF]
    return not (platform.is_x11(widget) and beyond_latin and all(map(is_missing, beyond_latin)))


def system_languages() -> list[str]:
    """The languages that the player has told the system they read, best first."""
    if sys.platform == "win32":
        by_name, count, size = 0x8, ctypes.c_ulong(), ctypes.c_ulong(1000)
        names = ctypes.create_unicode_buffer(size.value)
        ask = ctypes.windll.kernel32.GetUserPreferredUILanguages
        ask(by_name, ctypes.byref(count), names, ctypes.byref(size))
        return ctypes.wstring_at(names, len(names)).split("\0")[: count.value]
    if sys.platform == "darwin":  # A start from the Finder has no LANG.
        core, utf_8 = ctypes.CDLL(platform.CORE_FOUNDATION), 0x08000100
        core.CFLocaleCopyPreferredLanguages.restype = ctypes.c_void_p
        core.CFArrayGetValueAtIndex.restype = ctypes.c_void_p
        array, found = ctypes.c_void_p(core.CFLocaleCopyPreferredLanguages()), []
        for index in range(core.CFArrayGetCount(array)):
            item = ctypes.c_void_p(core.CFArrayGetValueAtIndex(array, ctypes.c_long(index)))
            name = ctypes.create_string_buffer(100)
            core.CFStringGetCString(item, name, ctypes.c_long(len(name)), utf_8)
            found.append(name.value.decode())
        core.CFRelease(array)
        return found
    settings = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, settings), "").split(":")
