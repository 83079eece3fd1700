"""Small things that many tests need."""

import json
import os
import subprocess
import sys
import time

from reference import LAUNCHER, ROOT
from towers.play.controller import Controller
from towers.rules.board import DEPOTS, Board
from towers.rules.cards import DECK, card_name
from towers.storage.folder import DataFolder
from towers.storage.profile import Profile
from towers.storage.saved_games import read_slot

CARD = {card_name(card): card for card in DECK}

# Spot 1 holds as many cards as a numbered deal can ever pile up.
TALL = """Foundations: H-0 C-0 D-0 S-0
Freecells: - 2H 6H -
: AH 9D JD 4D KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS
: 2D 6D
: 9H AD 8D
: JC QC 3C TD
: 5D KH 4C 6C
: 7H 3H 5C TH 3D
: 7C 8H 8C
: 5H QH 2C TC
: KD 4H JH
: KC QD AC 7D 9C
"""


def board(*spots, depots="", stacks=(0, 0, 0, 0)):
    """A board with just the cards that matter, such as board("9H 8H", "", depots="- KS")."""
    piles = [tuple(CARD[name] for name in spot.split()) for spot in spots]
    parked = [CARD.get(name) for name in depots.split()]
    return Board(
        tuple(piles + [()] * (10 - len(piles))), tuple(parked + [None] * (4 - len(parked))), stacks
    )


def all_cards(position):
    cards = [card for spot in position.spots for card in spot]
    cards += [card for depot in DEPOTS for card in position.pile(depot)]
    return sorted(cards + [card for suit in range(4) for card in position.stacked(suit)])


def start(folder, number=None, automatic=False):
    """What a start of the program makes, without the window."""
    profile = Profile(DataFolder(folder))
    profile.put("options", "automatic_moves", value=automatic)
    return Controller(profile, number)


def slot(controller, number):
    return read_slot(controller.profile.folder, number)


def stored(folder, name="TOWERS.DAT"):
    return json.loads((folder / name).read_text(encoding="utf-8"))


def score(folder):
    data = stored(folder)
    return data["won"], data["lost"]


def wait_until(condition, pump=lambda: None, what=""):
    deadline = time.monotonic() + 60
    while True:
        pump()
        if result := condition():
            return result
        assert time.monotonic() < deadline, f"waited in vain for {what or condition}"
        time.sleep(0.001)


def settle(background):
    wait_until(lambda: not background.busy, background.poll)


def towers(*arguments, **options):
    """Run the command line, with no package within reach."""
    command = [sys.executable, "-S", LAUNCHER, *map(str, arguments)]
    options.setdefault("stdin", None if "input" in options else subprocess.DEVNULL)
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def python(code, *arguments, **options):
    """Start another process that can import the game and these helpers."""
    path = os.pathsep.join([str(ROOT), str(ROOT / "tests")])
    prelude = f"import sys; sys.path[:0] = {path!r}.split({os.pathsep!r})\n"
    command = [sys.executable, "-c", prelude + code, *map(str, arguments)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options
    )
