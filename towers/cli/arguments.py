"""The grammar of the command line."""

import argparse
from functools import partial
from typing import Any, NoReturn

from towers import __version__
from towers.errors import TowersError
from towers.language import first_known_language, language_codes, language_name

_WHAT = "a deal number, a board or saved-game file, game:N for a past game, or - for standard input"


class Arguments:
    """What the command line said."""

    command = "play"
    deal: str | None = None
    open: str | None = None
    cards: str | None = None
    data_dir: str | None = None
    language = ""
    what: str | None = None
    json = False
    whats: list[str]
    depots = 4
    shortest = False
    words = False
    jobs: int | None = None


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # With a given width argparse does not import shutil, which would slow every start.
        formatter = partial(argparse.HelpFormatter, width=80)
        # SUPPRESS lets an option keep a value given before the command, or its Arguments default.
        super().__init__(formatter_class=formatter, argument_default=argparse.SUPPRESS, **settings)

    def error(self, message: str) -> NoReturn:
        raise TowersError(f"{message} (see {self.prog} --help)")


def parse(words: list[str]) -> Arguments:
    if not words:
        return Arguments()
    parser = _Parser(
        prog="towers", description="Seahaven Towers solitaire. With no command, it plays."
    )
    parser.add_argument("--version", action="version", version=f"Towers {__version__}")
    parser.add_argument("--cards", metavar="PATH", help="play with this deck, for this run")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    text = commands.add_parser("text", help="play in the terminal")
    for command in (parser, text):
        start = command.add_mutually_exclusive_group()
        start.add_argument("--deal", metavar="N", help="play the deal with this number")
        start.add_argument("--open", metavar="FILE", help="load a saved game, a board or game:N")

    show = commands.add_parser("show", help="print a position")
    review = commands.add_parser("review", help="say where and why a game was lost")
    for command in (show, review):
        command.add_argument(
            "what",
            nargs="?",
            default=None,
            metavar="WHAT",
            help=f"{_WHAT} (default: the game in progress)",
        )
    review.add_argument("--json", action="store_true", help="print JSON")
    games = commands.add_parser("games", help="print the past games as CSV")

    solve = commands.add_parser("solve", help="print a winning line, or that there is none")
    solve.add_argument("whats", nargs="+", metavar="WHAT", help=f"{_WHAT}, or a range like 1-100")
    solve.add_argument(
        "--depots",
        metavar="K",
        type=int,
        choices=range(5),
        help="allow at most K cards in the depots, 0 to 4",
    )
    solve.add_argument("--shortest", action="store_true", help="prove a shortest win")
    solve.add_argument("--words", action="store_true", help="spell the moves out")
    solve.add_argument(
        "--jobs", metavar="N", type=_positive, help="use N processes (default: one a core)"
    )

    for command in (parser, text, show, review, games, solve):
        command.add_argument("--data-dir", metavar="DIR", help="keep scores and games here")
    for command in (parser, text, review):
        command.add_argument(
            "--language", metavar="CODE", type=_language, help="speak this language, such as de"
        )

    given, rest = parser.parse_known_args(words, Arguments())
    if given.command == "solve":  # As in `solve 1 --words 2`.
        given.whats += [word for word in rest if not word.startswith("--")]
        rest = [word for word in rest if word.startswith("--")]
    if rest:
        parser.error("unrecognized arguments: " + " ".join(rest))
    starts = [value for value in (given.deal, given.open) if value is not None]
    if len(starts) > 1:
        parser.error("argument --open: not allowed with argument --deal")
    if starts and given.command not in ("play", "text"):
        parser.error(f"--deal and --open start the game, and do not go with {given.command}")
    if given.cards is not None and given.command != "play":
        parser.error(f"--cards is for the window, and does not go with {given.command}")
    return given


def _language(text: str) -> str:
    if code := first_known_language([text]):
        return code
    known = ", ".join(f"{code} ({language_name(code)})" for code in language_codes())
    raise argparse.ArgumentTypeError(f"{text!r} is not one of {known}")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)
