"""Every command of the game, with what allows it. The window and the terminal share this table."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from towers.language import tr, translatable
from towers.play import scores
from towers.play.autosave import now
from towers.play.dealer import Dealer
from towers.play.events import Motion, OptionsChanged, Question, TableChanged
from towers.play.jobs import Job
from towers.play.modes import Permission
from towers.play.tabletop import ABOUT_POSITION, FILLING_IN, Tabletop
from towers.storage.files import one_line
from towers.storage.folder import PAST_FILE
from towers.storage.records import Placement

if TYPE_CHECKING:
    from towers.play.coach.advisor import Coach
    from towers.play.learn.teacher import Teacher
    from towers.play.past import Past
    from towers.play.saves import Saves
    from towers.play.wins import Wins


class Parts:
    """What commands work on. A part that a first move does not need loads on its first use."""

    def __init__(self, table: Tabletop) -> None:
        self.table, self.dealer = table, Dealer(table)
        table.events.on(TableChanged, lambda event: self.look_at_table(event.motion is Motion.MOVE))

    @cached_property
    def coach(self) -> Coach:
        from towers.play.coach.advisor import Coach

        return Coach(self.table)

    @cached_property
    def teacher(self) -> Teacher:
        from towers.play.learn.teacher import Teacher

        return Teacher(self.table)

    @cached_property
    def saves(self) -> Saves:
        from towers.play.saves import Saves

        return Saves(self.table, self.dealer)

    @cached_property
    def past(self) -> Past:
        from towers.play.past import Past

        return Past(self.table, self.dealer)

    @cached_property
    def wins(self) -> Wins:
        from towers.play.wins import Wins

        return Wins(self.table)

    def ask(self, question: Job) -> None:
        """Put a question to the Coach. It lapses if the cards change before it is answered."""
        self.table.jobs.enqueue(ABOUT_POSITION, question)

    def watch_verdict(self) -> None:
        if self.table.options.verdict:
            self.ask(self.coach.watch())

    def look_at_table(self, just_moved: bool = False) -> None:
        """Start what is said of a new position without being asked for."""
        table, game = self.table, self.table.game
        self.watch_verdict()
        if table.mode is not table.playing:
            return
        if game.shown and game.boards[-1].won:
            if game.can_restore:
                self.coach.tell_shown_win()
        elif game.board.won:
            self.wins.position_won(just_moved)
        elif par := table.playing.par_to_reach:
            table.jobs.start(FILLING_IN, self.coach.watch_par(par), optional=True)


class Condition(NamedTuple):
    holds: Callable[[Tabletop], bool]
    refusal: str
    """What the player is told when the condition does not hold."""


class Command(NamedTuple):
    run: Callable[..., Any]
    """Carries the command out. It gets the Parts, and then the arguments of `Session.run`."""
    needs: Permission = Permission.NONE
    when: Condition | None = None
    label: str = ""
    """The text of its menu item or button. An ampersand stands before the mnemonic."""
    keys: tuple[str, ...] = ()
    """Its shortcuts, such as "ctrl+z". A menu shows the first."""
    words: tuple[str, ...] = ()
    """What the player types for it in the terminal game."""


def start_mode(module: str) -> Callable[..., None]:
    """The command that enters the mode in this module of `towers.play.modes`."""
    return lambda parts, *arguments: parts.table.start_mode(module, *arguments)


def _set_options(parts: Parts, **values: object) -> None:
    table = parts.table
    for name, value in values.items():
        setattr(table.options, name, value)
        table.autosave.put(lambda profile: profile.options, name, value)
    if "automatic_moves" in values and table.mode is table.playing:
        table.play([])
    if "new_games" in values:
        parts.dealer.prepare()
    parts.watch_verdict()
    table.autosave.write()
    table.events.send(OptionsChanged())


def _remember_window(parts: Parts, placement: Placement | None) -> None:
    autosave = parts.table.autosave
    for name in ("width", "height", "x", "y", "maximised"):
        value = getattr(placement, name, None)
        if value is not None and value != getattr(autosave.profile.window, name):
            autosave.put(lambda profile: profile.window, name, value)


def _reset_scores(parts: Parts) -> None:
    table, autosave = parts.table, parts.table.autosave

    def reset() -> None:
        has_past = autosave.write() and table.folder.find(PAST_FILE)
        autosave.change(partial(scores.reset, date=now()))
        if autosave.write() and has_past:
            text = tr("The scores are reset. Delete your past games too? They cannot be got back.")
            delete = autosave.store.delete_past_games
            table.events.send(Question(text, tr("Delete past games"), delete, tr("Keep them")))

    text = tr("Set Won and Lost back to 0, and clear the statistics?")
    table.events.send(Question(text, tr("Reset scores"), reset))


def _store_now(parts: Parts, name: str, value: object) -> None:
    parts.table.autosave.put(lambda profile: profile, name, value)
    parts.table.autosave.write()


def _motivator_is_due(table: Tabletop) -> bool:
    profile = table.autosave.profile
    return profile.won > 0 and not (profile.registered_to or profile.motivator_shown)


_MOVE, _ADVICE, _GAME = Permission.MOVE, Permission.ADVICE, Permission.GAME
_PLAYED = Condition(
    lambda t: t.history.can_take_back, translatable("There is no move to take back.")
)
_TAKEN_BACK = Condition(
    lambda t: t.history.can_restore, translatable("There is no move to restore.")
)
_UNFINISHED = Condition(lambda t: not t.board.won, translatable("This game is won."))
_WON = Condition(lambda t: t.board.won, translatable("This game is not won yet."))
_BEGUN = Condition(lambda t: bool(t.game.moves), translatable("There is no move to review yet."))
_HAS_PREVIOUS = Condition(
    lambda t: t.autosave.profile.previous is not None, translatable("There is no previous game.")
)

COACH_MENU = {
    "hint": Command(
        lambda p: p.ask(p.coach.hint()),
        _ADVICE,
        _UNFINISHED,
        translatable("&Hint"),
        ("ctrl+h",),
        ("hint",),
    ),
    "go_back": Command(
        lambda p: p.ask(p.coach.go_back()),
        _ADVICE,
        _UNFINISHED,
        translatable("&Back to where I could win"),
        words=("back",),
    ),
    "show_win": Command(
        lambda p: p.ask(p.coach.show_win()),
        _ADVICE | _GAME,
        _UNFINISHED,
        translatable("&Show me the win"),
        words=("show me the win",),
    ),
    "explore": Command(
        start_mode("explore"), label=translatable("&Explore"), keys=("ctrl+e",), words=("explore",)
    ),
    "review": Command(start_mode("review"), _GAME, _BEGUN, translatable("&Review game")),
}
"""The window lists these in the Coach's menu, in this order."""

COMMANDS = COACH_MENU | {
    # Moving cards
    "carry": Command(lambda p, card, target=None: p.table.carry(card, target), _MOVE),
    "move": Command(lambda p, source, target=None: p.table.move(source, target), _MOVE),
    "go_to": Command(lambda p, played: p.table.go_to(played), _MOVE),
    "take_back": Command(
        lambda p: p.table.step(-1),
        _MOVE,
        _PLAYED,
        translatable("&Take back move"),
        ("ctrl+t", "ctrl+z"),
        ("take back", "undo", "takeback", "take back move"),
    ),
    "take_back_turn": Command(
        lambda p: p.table.take_back_turn(), _MOVE, _PLAYED, keys=("BackSpace",)
    ),
    "restore": Command(
        lambda p: p.table.step(1),
        _MOVE,
        _TAKEN_BACK,
        translatable("&Restore move"),
        ("ctrl+r", "ctrl+y", "ctrl+shift+z"),
        ("restore", "redo", "restore move"),
    ),
    "reset": Command(
        lambda p: p.table.reset(),
        _MOVE,
        _PLAYED,
        translatable("Reset &game"),
        ("ctrl+g",),
        ("reset", "reset game"),
    ),
    # Another game
    "new": Command(
        lambda p: p.dealer.new_game(),
        _GAME,
        label=translatable("&New game"),
        keys=("ctrl+n",),
        words=("new", "new game"),
    ),
    "deal": Command(lambda p, number: p.dealer.choose(number), _GAME),
    "today": Command(lambda p, day="": p.past.play_day(day), _GAME, words=("today",)),
    "previous": Command(
        lambda p: p.saves.previous_game(),
        _GAME,
        _HAS_PREVIOUS,
        translatable("P&revious game"),
        words=("previous",),
    ),
    "save": Command(lambda p, slot, comment: p.saves.save(slot, comment), _GAME),
    "load": Command(lambda p, saved: p.saves.load(saved), _GAME),
    "open_file": Command(lambda p, path: p.saves.open_file(path), _GAME),
    "paste": Command(lambda p, text: p.saves.paste(text), _GAME),
    # Past games
    "open_past": Command(lambda p, judge=True: p.past.open(judge)),
    "close_past": Command(lambda p: p.past.close()),
    "review_past": Command(start_mode("review")),
    "carry_on": Command(lambda p, past: p.past.carry_on(past), _GAME),
    "play_again": Command(lambda p, past: p.past.play_again(past), _GAME),
    # Learn
    "lesson": Command(lambda p, number=None: p.teacher.start_lesson(number), words=("lesson",)),
    "puzzle": Command(lambda p, theme=None: p.teacher.start_puzzle(theme), words=("puzzle",)),
    "practise": Command(lambda p: p.teacher.start_practice(), words=("practise", "practice")),
    "judge_games": Command(lambda p, ledger=None: p.teacher.judge_games(ledger)),
    # The Coach in the terminal, and after a win
    "report": Command(lambda p: p.ask(p.coach.report()), words=("review",)),
    "why": Command(lambda p: p.ask(p.coach.why()), words=("why",)),
    "par": Command(lambda p: p.ask(p.coach.tell_par()), words=("par",)),
    "note_coaching": Command(lambda p, game: p.table.note_coaching(game)),
    "try_for_par": Command(lambda p: p.wins.try_for_par(), _GAME, _WON, words=("try for par",)),
    "dismiss_win": Command(lambda p: p.wins.dismiss()),
    # The rest
    "tell": Command(lambda p, aside: p.table.tell(aside)),
    "update_bar": Command(lambda p: p.table.update_bar()),
    "set_options": Command(_set_options),
    "set_in_use": Command(lambda p, in_use: p.table.set_in_use(in_use)),
    "remember_window": Command(_remember_window),
    "reset_scores": Command(_reset_scores, label=translatable("Reset &scores")),
    "register": Command(lambda p, name: _store_now(p, "registered_to", one_line(name))),
    "use_motivator": Command(
        lambda p: _store_now(p, "motivator_shown", True), when=Condition(_motivator_is_due, "")
    ),
}
