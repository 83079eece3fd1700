"""The `text` command: the whole game in a terminal, one line for each command."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module

from towers.cli import console
from towers.cli.arguments import Arguments
from towers.cli.narrator import Narrator, whereabouts, write
from towers.cli.sources import read_opening
from towers.errors import TowersError, excerpt
from towers.language import tr, translatable
from towers.notation.cells import read_card
from towers.play.commands import COMMANDS
from towers.play.events import Question
from towers.play.remark import Label
from towers.play.session import Session
from towers.rules.board import SOURCES, SPOTS, TARGETS
from towers.rules.cards import Card
from towers.rules.deals import parse_deal_number
from towers.storage.folder import DataFolder
from towers.storage.saved_games import SLOTS
from towers.storage.store import Store

LONGEST_LINE = 1000

HELP = translatable("""\
Bring all cards to the four suit stacks, from Ace to King. One card moves at a time.
A spot takes the next lower card of its top card's suit, an empty spot a King, a depot any card.
Spots are 1 to 9, and 0 for spot 10. Depots are a to d. The suit stack is h.
Type two places to move a card, such as 3a, or one place to send its card wherever it fits.
table: read out all the cards.
A card's name, such as 3 of hearts or KS: find it. Put find before a name like 3h, which is a move.
take back, restore, reset: undo a move, redo it, or go back to the deal.
new, or new 617: start a new game. today: play today's deal. previous: return to the last game.
save, or save 3 with a comment after it. load lists the slots, and load 3 loads one.
hint: name a good move, and play it if you ask again. back: return to where you could still win.
why: show why a game is lost. next: play on in a line that is shown. done: close it.
explore: try moves that do not count, each with its verdict. There, why 2s asks about a card.
show me the win: put a win before you, to follow with next.
review: go through your moves. par: the fewest moves that win this deal.
lessons: list the lessons. lesson 3 starts one, and lesson the next that you have not done.
puzzle, or puzzle 2 for one theme: solve a puzzle. progress: your levels and your weak point.
practise: try again where you lost an earlier game.
automatic on, automatic off: whether cards go to the suit stacks by themselves.
verdict on, verdict off: whether you hear after each move if you can still win.
quit: leave. Your game is kept.""")


class TextGame:
    def __init__(self, session: Session) -> None:
        self._session, self.narrator = session, Narrator(session)
        self._phrases: dict[str, Callable[..., object]] = {
            r"(?:help|\?)[.!]*": lambda: write(tr(HELP)),
            r"table[.!]*": self.narrator.write_table,
            r"load[.!]*": self._list_slots,
            f"([{SOURCES}])([{TARGETS}])?": self._move,
            f"(10|[{SOURCES}])(?: to | ?- ?| )(10|[{TARGETS}])": self._move,
            r"(?:new|deal) (.+)": lambda number: session.run("deal", parse_deal_number(number)),
            r"save(?: (\d+)\b)? ?((?<= ).*)?": self._save,
            r"load (\d+)": self._load,
            r"lessons[.!]*": self._list_lessons,
            r"lesson (\d{1,9})": lambda number: session.run("lesson", int(number)),
            r"puzzle ([1-4])": self._start_puzzle,
            r"(?:progress|learn)[.!]*": self._tell_progress,
            r"why (?:the )?(.+?)\??": self._ask_about,
            r"(?:next|done|before|carry on)[.!]*": lambda: write(tr("No line is being shown.")),
            r"(automatic|verdict) (on|off)": self._switch,
            r"(?:find )?(?:the )?(.*)": self._find,
        }
        """The commands that are not fixed words: each pattern, and the function for its groups."""

    def answer(self, typed: str) -> None:
        try:
            self._obey(typed)
        except TowersError as error:
            write(str(error).rstrip(".") + ".")
        self.settle()

    def settle(self) -> None:
        self._session.settle(self.narrator.write_advice)
        self.narrator.conclude()

    def _obey(self, typed: str) -> None:
        line, question = " ".join(typed.split()), self.narrator.question
        word = line.lower().rstrip(".!")
        self.narrator.question = None
        self._session.run("tell", None)
        if question and word in ("yes", "y"):
            question.accept()
        elif question and word in ("no", "n"):
            write(tr("Nothing has changed."))
        elif command := self._command_for(word):
            self._session.run(command)
        else:
            for phrase, act in self._phrases.items():
                if match := re.fullmatch(phrase, line, re.IGNORECASE):
                    act(*match.groups())
                    return

    def _command_for(self, word: str) -> str | None:
        """The id of the command that `word` names, if any. The mode's own commands come first."""
        bar = self._session.bar
        words = {action.id: action.words for action in bar.actions} if bar else {}
        words |= {id: command.words for id, command in COMMANDS.items()}
        return next((id for id in words if word in words[id]), None)

    def _move(self, source: str, target: str | None) -> None:
        source, target = source.lower()[-1], target and target.lower()[-1]  # Spot 10 is 0.
        if self._session.board.pile(source):
            self._session.run("move", source, target)
        elif source in SPOTS:
            write(tr("There is no card in spot {place}.", place=Label(source)))
        else:
            write(tr("There is no card in depot {place}.", place=Label(source)))

    def _find(self, name: str) -> None:
        write(whereabouts(self._session.board, _card(name)))

    def _ask_about(self, name: str) -> None:
        """Questions to a card are Explore's, so it opens for them."""
        card = _card(name)
        self._session.run("explore")
        self._session.run("ask", card)

    def _switch(self, name: str, state: str) -> None:
        name, on = name.lower(), state.lower() == "on"
        if on:
            write(tr("The switch {word} is now on.", word=name))
        else:
            write(tr("The switch {word} is now off.", word=name))
        self._session.run("set_options", **{name if name == "verdict" else "automatic_moves": on})

    def _list_lessons(self) -> None:
        for number, title, done in self._session.lessons:
            if done:
                write(tr("Lesson {number}: {title} (done)", number=number, title=title))
            else:
                write(tr("Lesson {number}: {title}", number=number, title=title))
        write(tr("Type lesson and a lesson's number."))

    def _start_puzzle(self, number: str) -> None:
        self._session.run("puzzle", self._session.progress.themes[int(number) - 1].kind)

    def _tell_progress(self) -> None:
        session = self._session
        session.run("judge_games")
        session.settle()
        progress = session.progress
        for number, (_, name, rule, level) in enumerate(progress.themes, start=1):
            message = tr(
                "{name}: you are at level {level}. {rule} For its puzzles, type puzzle {number}.",
                name=name,
                level=level,
                rule=rule,
                number=number,
            )
            write(message)
        write(progress.weak_point_text, *progress.count_lines)
        write(progress.next_step(session.lessons).text)

    def _list_slots(self) -> None:
        for number in SLOTS:
            write(
                tr("Slot {slot}: {comment}", slot=number, comment=self._session.slot(number).label)
            )
        write(tr("Type load and a slot's number."))

    def _load(self, number: str) -> None:
        self._session.run("load", self._session.slot(_slot_number(number)).saved_game())

    def _save(self, number: str | None, comment: str | None) -> None:
        listed = self._session.slot(_slot_number(number) if number else None)

        def save() -> None:
            write(self._session.run("save", listed.slot, comment or ""))

        if listed.question_before_saving and self._session.can("save"):
            self.narrator.question = Question(listed.question_before_saving, tr("Replace"), save)
        else:
            save()


def _card(name: str) -> Card:
    card = read_card(name)
    if card is None:
        message = tr(
            "{word} is no move, card or command. Type help for a list.", word=excerpt(name)
        )
        raise TowersError(message)
    return card


def _slot_number(text: str) -> int:
    if int(text) not in SLOTS:
        raise TowersError(tr("There is no slot {slot}: they go from 1 to 10.", slot=excerpt(text)))
    return int(text)


def _typed_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    for line in _edited_lines() if _start_line_editing() else _plain_lines():
        line = line.removeprefix("\ufeff").removesuffix("\n").removesuffix("\r")
        if len(line) > LONGEST_LINE:
            write(tr("That line is ignored, since it has over 1,000 characters."))
        elif line.strip():
            yield line


def _start_line_editing() -> bool:
    """Give `input` the arrow keys and a history, by importing readline. False if it cannot."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself.
            return bool(import_module("readline"))
    return False


def _edited_lines() -> Iterator[str]:
    with suppress(EOFError):
        while True:
            yield input()


def _plain_lines() -> Iterator[str]:
    """Each line of the input. One far over the limit is cut, but stays over the limit."""
    while line := sys.stdin.readline(2 * LONGEST_LINE):
        yield line
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(2 * LONGEST_LINE)


def run(arguments: Arguments) -> int:
    opening = read_opening(arguments)
    console.borrow_input()
    session = Session(Store(DataFolder(arguments.data_dir)))
    game = TextGame(session)
    try:
        write(tr("Towers. Type help for the commands, or table for the cards."))
        if session.resumed and opening is None:
            game.narrator.write_title()
        session.begin(opening)
        game.settle()
        for line in _typed_lines():
            if line.strip().lower().rstrip(".!") in ("quit", "exit", "q"):
                break
            game.answer(line)
    finally:
        stored = session.store(patience=3) is None
        session.close()
        write(tr("Your game is kept.") if stored else tr("Your latest play could not be stored."))
    return 0
