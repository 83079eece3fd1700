"""Small things that many tests need."""

import json
import os
import subprocess
import sys
import time

from reference import LAUNCHER, ROOT
from towers.play.events import Notice, Question
from towers.play.session import Session
from towers.play.statistics import summarise
from towers.rules.board import DEPOTS, Board
from towers.rules.cards import DECK, card_name
from towers.rules.game import Game
from towers.solver import is_winnable
from towers.storage.folder import DataFolder
from towers.storage.ledger import read_ledger
from towers.storage.store import Store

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


class Recorded(Session):
    """A Session that remembers what it said and asked, and lets a test behind its door."""

    def __init__(self, folder):
        super().__init__(Store(DataFolder(folder)))
        self.table = self._table
        self.jobs, self.autosave = self.table.jobs, self.table.autosave
        self.play, self.write = self.table.play, self.autosave.write
        self.notices, self.questions = [], []
        self.events.on(Notice, lambda notice: self.notices.append(notice.text))
        self.events.on(Question, self.questions.append)

    @property
    def mode(self):
        return self.table.mode

    def ask(self, command, *arguments):
        """Run a command, wait for its answers, and return what is then said."""
        self.run(command, *arguments)
        self.settle()
        return self.remark

    def say_yes(self):
        self.questions.pop().accept()
        self.settle()

    def deal(self, number):
        """A new game, even of the deal that is on the table."""
        self.table.deal(Game(number))

    def save(self, number, comment=""):
        return self.run("save", slot(self, number), comment)

    def load(self, number):
        self.table.load(slot(self, number).saved.game)


def opening(start):
    """What --deal or --open would ask for, given a deal number or a saved game."""
    return start and ("deal" if isinstance(start, int) else "load", start)


def start(folder, begin=None, automatic=False):
    """What a start of the program makes, without the window."""
    session = Recorded(folder)
    session.options.automatic_moves = automatic
    session.begin(opening(begin))
    return session


def state(game):
    """What a mode must leave as it is in the game under it."""
    return game.id, game.line, game.played, list(game.abandoned), game.take_backs


def slot(session, number):
    return session.slot(number).slot


def ledger(folder):
    return read_ledger(DataFolder(folder))


def results(folder):
    return [(game.deal, game.result.value, game.moves) for game in ledger(folder).games]


def figures(session):
    session.write()
    return summarise(session.profile, read_ledger(session.folder))


def lose(session, rng):
    """Play at random to a few moves past the losing one. Returns how many moves came before it."""
    while True:
        session.table.reset()
        while is_winnable(session.board):
            session.play([rng.choice(list(session.board.moves()))])
        before = session.game.played - 1
        for _ in range(4):
            session.play(list(session.board.moves())[:1])
        if session.game.played > before + 2:
            return before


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
