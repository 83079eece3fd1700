"""What a player does, the same in every form of Towers."""

import csv
import json
import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from operator import eq
from pathlib import Path
from typing import NamedTuple

from . import plain_decks
from .bench import VERSIONS
from .player import Player, playing
from .processes import Command, expect, run
from .pythons import bare_python, python_with

PAR_OF_DEAL_1 = 23
COMMENT = "Before tea, 5 pm"


class Form(NamedTuple):
    """One way to start Towers."""

    command: Command
    env: Mapping[str, str]
    cwd: Path
    data: Path
    """Where it should keep its files."""

    def start(self, *arguments: str) -> AbstractContextManager[Player]:
        return playing([*self.command, *arguments], self.env, self.cwd, self.data)

    def ask(self, *arguments: str, typed: str = "") -> str:
        return run([*self.command, *arguments], self.env, self.cwd, typed=typed)

    def expect_no_log(self) -> None:
        log = self.data / "TOWERS.LOG"
        expect(not log.exists(), log.read_text(encoding="utf-8") if log.exists() else "")


def play_and_resume(form: Form, source: Path, pillow: bool) -> None:
    """Moves, a hint, a saved game, Exit; then the same game, Help and a demonstration."""
    with form.start("--deal", "1") as player:
        player.sees("Towers - Deal 1")
        player.press("7", "0", "0", "a")
        player.wait("the moves 70 0a", lambda: {"70", "0a"} <= set(player.moves()))
        before = len(player.moves())
        player.press("ctrl+h", "ctrl+h")
        player.wait("a hint that is played", lambda: len(player.moves()) > before)
        _save(player)
        if pillow:
            _scale(player, source)
    moves = player.moves()
    with form.start() as player:
        player.sees("Towers - Deal 1")
        player.press("ctrl+t")
        player.wait("a resumed move taken back", lambda: player.moves() == moves[:-1])
        player.press("ctrl+r")
        player.wait("that move restored", lambda: player.moves() == moves)
        player.press("F1")
        player.sees("Towers Help")
        player.dismiss()
        _load_demonstration(player, source)
    form.expect_no_log()


def use_the_commands(form: Form, source: Path) -> None:
    """A game in the terminal, which then shows among the past games and is reviewed; the solver."""
    said = form.ask("text", "--deal", "1", typed="70\n0a\ntable\nnew 2\nquit\n")
    expect("Depot a: 8 of clubs." in said and "Deal 2" in said, f"text printed:\n{said}")
    listed = form.ask("games")
    past = list(csv.DictReader(listed.splitlines()))
    expect(past and (past[-1]["deal"], past[-1]["moves"]) == ("1", "2"), f"games printed {listed}")
    review = json.loads(form.ask("review", f"game:{past[-1]['game']}", "--json"))
    moves = [moment["move"] for moment in review["moments"]]
    expect(review["winnable"] and moves == ["70", "0a"], f"review printed {review}")

    expect_hundred_verdicts(form.ask("solve", "1-100", "--jobs", "2"))
    line = form.ask("solve", "--shortest", "1")
    counted = [move for move in line.split()[2:] if not move.endswith("h")]
    expect(len(counted) == PAR_OF_DEAL_1, f"solve --shortest 1 printed {line}")

    boards = source / "tests" / "data" / "more-boards"
    name = "kpatience-save.xml"  # The one form that needs a library of its own.
    shown = form.ask("show", "-", typed=(boards / name).read_text(encoding="utf-8"))
    right = json.loads((boards / "expected.json").read_bytes())[name]["board"]
    expect(shown == right, f"show printed:\n{shown}")


def study(form: Form, source: Path, pillow: bool) -> None:
    """After `use_the_commands`: other decks, Past games, Review game and the licences."""
    decks = Path(tempfile.mkdtemp(dir=form.cwd))
    run([python_with(VERSIONS[-1], "Pillow"), plain_decks.__file__, decks])
    with form.start("--cards", f"{decks.name}/{plain_decks.CARD_SET}") as player:
        player.sees_much("the cards of a GIF card set", partial(eq, plain_decks.CARD_SET_COLOUR))
        player.press("alt+m", "g")
        player.sees("Past games")
        player.sees_much("a selected game", lambda colour: max(colour) - min(colour) > 40)
        player.press("Return")
        player.sees("Towers - Deal 1")
        player.press("Escape")
        player.sees("Towers - Deal 2")
        player.press("alt+m", "e")
        player.sees("Settings")
        player.press("alt+k")
        player.sees("Choose a deck")
        player.press("Escape")
        player.sees("Settings")
        player.dismiss()
    sheet = ("--cards", f"{decks.name}/{plain_decks.SHEET}") if pillow else ()
    with form.start("--deal", "1", *sheet) as player:
        if pillow:
            player.sees_much("the cards of a BMP sheet", partial(eq, plain_decks.SHEET_COLOUR))
        player.press("7", "0", "alt+c", "r")
        plate = _ask_source(source, "from towers.ui.theme import NIGHT; print(NIGHT[1:])")
        player.sees_much("the review's timeline", partial(eq, tuple(bytes.fromhex(plate))))
        player.wait("the review's result", lambda: player.game().get("coached"))
        player.press("Escape", "alt+h", "a")
        player.sees("About Towers")
        player.press("alt+l")
        player.sees("Licences")
        player.press("Escape")
        player.sees("About Towers")
        player.dismiss()
    shutil.rmtree(decks)
    form.expect_no_log()


def expect_hundred_verdicts(output: str) -> None:
    lines = output.splitlines()
    names = [line.partition(" ")[0] for line in lines]
    in_order = names == [str(number) for number in range(1, 101)]
    right = in_order and lines[0].startswith("1 winnable ") and lines[20] == "21 unwinnable"
    expect(right, f"solve 1-100 printed:\n{output[:2000]}")


def survive_a_fault(form: Form, package: Callable[[], Path]) -> None:
    """The program's icons vanish as it runs, as if a disk cleaner had taken them."""
    with form.start("--deal", "2") as player:
        icons = {path: path.read_bytes() for path in package().glob("data/*.png")}
        for path in icons:
            path.unlink()
        try:
            player.press("alt+h", "a")
            player.sees("Unexpected error")
        finally:
            for path, picture in icons.items():
                path.write_bytes(picture)
        log = (form.data / "TOWERS.LOG").read_text(encoding="utf-8")
        expect("Traceback" in log and ".png" in log, f"the log does not name the fault:\n{log}")
        player.dismiss()


def _save(player: Player) -> None:
    player.press("ctrl+s")
    player.sees("Save game")
    player.press("Tab")
    player.enter(COMMENT)
    player.sees("Towers")
    saved = json.loads((player.data / "TOWERS3.DAT").read_bytes())
    right = (saved["deal"], saved["comment"]) == (1, COMMENT) and saved["moves"].startswith("70 0a")
    expect(right, f"slot 3 holds {saved}")
    player.dismiss()


def _load_demonstration(player: Player, source: Path) -> None:
    demonstration = json.loads((source / "towers" / "data" / "TOWERS1.DAT").read_bytes())
    player.press("ctrl+o")
    player.sees("Load game")
    player.press("Return")
    player.sees(f"Towers - Deal {demonstration['deal']}")
    player.wait("the demonstration", lambda: player.moves() == demonstration["moves"].split())


def _scale(player: Player, source: Path) -> None:
    """The game quietly does without a Pillow that is broken, so ask for a size that needs it."""
    sizes = (source / "cards" / "sizes").iterdir()
    ready_made = [int(path.name) for path in sizes if path.name.isdecimal()]
    wanted = max(range(90, 120, 3), key=lambda width: min(abs(width - n) for n in ready_made))
    code = (
        "from towers.ui.table.layout import widest_card\n"
        f"print(next(w for w in range(9999) if widest_card(w, 9999) > {wanted}))"
    )
    player.resize(int(_ask_source(source, code)), 980)
    player.wait(
        f"cards scaled to {wanted} pixels", lambda: abs((player.card_width() or 0) - wanted) <= 2
    )


def _ask_source(source: Path, code: str) -> str:
    return run([bare_python(VERSIONS[-1]), "-B", "-c", code], cwd=source)
