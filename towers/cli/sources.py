"""Turn an argument that names a game, such as a deal number or a file, into that game."""

import os
import re
import sys
from pathlib import Path

from towers.cli.arguments import Arguments
from towers.cli.console import warn
from towers.errors import TowersError, excerpt
from towers.language import tr
from towers.rules.board import Board
from towers.rules.deals import parse_deal_number
from towers.rules.game import Game
from towers.storage.files import cannot_read, read_stream
from towers.storage.folder import DataFolder
from towers.storage.ledger import PastGame, open_past_game, read_ledger
from towers.storage.saved_games import SavedGame, parse_game, read_game_file
from towers.storage.store import Store

_PAST_GAME = r"(?i) *game: *(.*)"


def read_opening(arguments: Arguments) -> tuple[str, object] | None:
    """The Session's command for --deal or --open, with its argument."""
    if arguments.deal is not None:
        return "deal", parse_deal_number(arguments.deal)
    if arguments.open is None:
        return None
    past = _past_game(arguments.open, arguments.data_dir)
    return ("carry_on", past) if past else ("load", _read_file(arguments.open))


def read_position(what: str, data_dir: str | None = None) -> Board:
    return read_game(what, data_dir).board


def read_game(what: str | None, data_dir: str | None) -> Game:
    """Read the game that `what` names: a deal number, a file, game:N, or "-" for standard input.

    With None, read the game in progress.
    """
    if what is None:
        return _game_in_progress(DataFolder(data_dir))
    if past := _past_game(what, data_dir):
        return open_past_game(DataFolder(data_dir), past)
    try:
        return Game(parse_deal_number(what))
    except TowersError as not_a_deal:
        if what != "-" and not os.path.lexists(what):
            if not any(map(str.isalpha, what)):
                raise
            if not set(what) & set("./\\"):
                message = tr("There is no file of that name either")
                raise TowersError(f"{not_a_deal}. {message}") from None
    saved = _read_file(what)
    if saved.warning:
        warn(saved.warning)
    if saved.choice:
        warn(f"{_title(what)}: {saved.choice}")
    return saved.game


def _game_in_progress(folder: DataFolder) -> Game:
    store = Store(folder)
    if store.newer:
        raise TowersError(tr("TOWERS.DAT comes from a newer Towers"))
    game = store.resumed
    trouble = store.damage or store.failure
    if game is None:
        raise TowersError(trouble or tr("no game is in progress in {folder}", folder=folder.path))
    if trouble:
        warn(trouble)
    return game


def _past_game(what: str, data_dir: str | None) -> PastGame | None:
    """The past game that `what` names, as in game:12. None for other text, or a file's name."""
    match = re.fullmatch(_PAST_GAME, what)
    if not match or os.path.lexists(what):
        return None
    folder, number = DataFolder(data_dir), match[1].strip()
    games = {game.number: game for game in read_ledger(folder).games}
    wanted = int(number) if number.isdecimal() and len(number) < 20 else 0
    if wanted in games:
        return games[wanted]
    if not games:
        raise TowersError(tr("there are no past games in {folder}", folder=folder.path))
    if 0 < wanted < max(games):
        raise TowersError(tr("game {number} of TOWERS.GMS is damaged or gone", number=wanted))
    message = tr(
        "{what} is no past game: they go from game:1 to game:{last}",
        what=excerpt(what),
        last=max(games),
    )
    raise TowersError(message)


def _read_file(name: str) -> SavedGame:
    """Read a game from a file, a pipe, or standard input if `name` is "-"."""
    path = Path(name)
    if name != "-" and (os.path.isfile(name) or not os.path.exists(name)):  # noqa: PTH110, PTH113
        return read_game_file(path)
    title = _title(name)
    try:
        if name != "-":
            with path.open("rb") as stream:
                return parse_game(read_stream(stream), title)
        if sys.stdin is None:
            raise TowersError(tr("it is empty"))
        return parse_game(read_stream(sys.stdin.buffer), title)
    except OSError as error:
        raise TowersError(cannot_read(title, error)) from None
    except TowersError as error:
        raise TowersError(f"{title}: {error}") from None


def _title(name: str) -> str:
    return tr("standard input") if name == "-" else name
