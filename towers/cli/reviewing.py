"""The `review` command: find the game that is meant, and print its review."""

from towers.cli.given import Given
from towers.cli.review import print_review
from towers.cli.sources import game_in_progress, read_game
from towers.play.session import Session
from towers.storage.folder import DataFolder
from towers.storage.store import Store


def run(given: Given) -> int:
    folder = DataFolder(given.data_dir)
    game = game_in_progress(folder) if given.what is None else read_game(given.what, given.data_dir)
    print_review(game, given.json)
    if given.what is None and not game.board.won:
        session = Session(Store(folder))
        session.table.note_coaching()
        session.store()
    return 0
