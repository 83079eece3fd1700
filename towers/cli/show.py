"""The `show` command: print a position."""

import sys

from towers.cli.arguments import Arguments
from towers.cli.sources import read_game


def run(arguments: Arguments) -> int:
    sys.stdout.write(str(read_game(arguments.what, arguments.data_dir).board))
    return 0
