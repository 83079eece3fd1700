"""The command line. Each command has a module of its name here, with a function `run`.

Only the module of the command that is given is imported, so only `play` imports tkinter.
"""

import errno
import os
import sys
from collections.abc import Callable
from importlib import import_module

from towers.cli import console
from towers.cli.arguments import Arguments, parse
from towers.errors import TowersError
from towers.language import ENGLISH, first_known_language, tr, use_language
from towers.storage.folder import DataFolder
from towers.storage.profile_file import stored_language


def main(arguments: list[str] | None = None) -> int:
    """Run the program, and return its exit status."""
    if getattr(sys, "frozen", False) and "--multiprocessing-fork" in sys.argv:
        import multiprocessing

        multiprocessing.freeze_support()
    arguments = sys.argv[1:] if arguments is None else arguments
    console.prepare_streams(wants_console=bool(arguments))
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except TowersError as error:
        console.complain(str(error))
        return 2
    except MemoryError:
        console.complain(tr("there is not enough memory"))
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.filename is not None:
            raise
        return _output_failed(error)
    finally:
        use_language(ENGLISH)  # For a program that goes on to use the library.
    return status


def _output_failed(error: OSError) -> int:
    # Python flushes standard output once more as it exits.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows reports a pipe whose reader has left as an invalid argument.
    if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return 141
    console.complain(tr("the output cannot be written: {cause}", cause=error.strerror or error))
    return 2


def _run(words: list[str]) -> int:
    arguments = parse(words)
    # What programs read stays English. The window chooses its language once it has a display.
    code = None
    if arguments.command in ("play", "text", "review") and not arguments.json:
        arguments.language = arguments.language or stored_language(DataFolder(arguments.data_dir))
        code = first_known_language([arguments.language]) if arguments.language else None
    if (fault := use_language(code or ENGLISH)) and arguments.command != "play":
        console.complain(fault)
    run: Callable[[Arguments], int] = import_module(f"towers.cli.{arguments.command}").run
    return run(arguments)
