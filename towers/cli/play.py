"""With no command: play in the window."""

from towers.cli import console
from towers.cli.arguments import Arguments
from towers.storage.folder import DataFolder
from towers.ui import require_tk


def run(arguments: Arguments) -> int:
    opening = None
    if arguments.deal is not None or arguments.open is not None:
        from towers.cli.sources import read_opening  # A plain start reads no saved or past game.

        opening = read_opening(arguments)
    console.release()
    require_tk()
    from towers.ui.app import play  # Only now is it known that this import finds tkinter.

    return play(DataFolder(arguments.data_dir), opening, arguments.cards, arguments.language)
