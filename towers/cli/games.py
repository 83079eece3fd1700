"""The `games` command: the past games as CSV, oldest first."""

import csv
import sys

from towers.cli.arguments import Arguments
from towers.cli.console import harmless, warn
from towers.storage.folder import PAST_FILE, DataFolder
from towers.storage.ledger import read_ledger


def run(arguments: Arguments) -> int:
    ledger = read_ledger(DataFolder(arguments.data_dir))
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["game", "date", "deal", "result", "moves", "par", "seconds", "coached"])
    for game in ledger.games:
        par, coached = ledger.par.get(game.deal or 0), "yes" if game.coached else "no"
        date = _as_text(game.date)
        row = game.number, date, game.deal, game.result.value, game.moves, par, game.seconds
        out.writerow([*row, coached])
    if ledger.damaged:
        lines = ", ".join(map(str, ledger.damaged[:10]))
        if len(ledger.damaged) > 10:
            lines += ", ..."
        warn(f"{PAST_FILE} has damaged lines, which are left out: {lines}")
    return 0


def _as_text(edited: str) -> str:
    """A cell on one line. An apostrophe keeps a spreadsheet from running it as a formula."""
    cell = " ".join(harmless(edited).split())
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
