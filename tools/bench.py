"""Measure Towers: python tools/bench.py [PART] [options]. Without a part, it runs them all."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks import coach, past_games, puzzles, solver, starts, window


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "part", nargs="?", choices=["solver", "coach", "start", "window", "past", "puzzles"]
    )
    solver.add_options(parser)
    coach.add_options(parser)
    starts.add_options(parser)
    options = parser.parse_args()
    sound = True
    if options.part in (None, "solver"):
        sound = solver.run(options.deals, options.baseline)
    if options.part in (None, "coach"):
        sound &= coach.run(options.every, options.checks)
    if options.part in (None, "start"):
        starts.run(options.checkout, options.starts)
    if options.part in (None, "window"):
        window.run()
    if options.part in (None, "past"):
        past_games.run()
    if options.part in (None, "puzzles"):
        sound &= puzzles.run()
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
