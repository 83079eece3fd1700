"""The cards on the table, the mode that they belong to, and each way in which they change."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import takewhile

from towers.errors import TowersError
from towers.language import tr
from towers.play import scores
from towers.play.autosave import Autosave
from towers.play.events import AdviceChanged, BarChanged, Events, Motion, TableChanged
from towers.play.jobs import Jobs
from towers.play.modes import Action, Bar, Mode
from towers.play.modes.playing import Playing
from towers.play.refusals import explain_refusal
from towers.play.remark import Remark
from towers.rules.board import SPOTS, STACK, Board, Move, Place
from towers.rules.cards import Card
from towers.rules.game import MOST_MOVES, Game
from towers.rules.history import History, Line, Mover
from towers.rules.shortcuts import automatic_move, carry, click, run_from
from towers.storage.past_games import Fact, entry_of
from towers.storage.records import ScoreFlag
from towers.storage.store import Store

LONGEST_PAUSE = 600.0
"""The most seconds that one pause adds to the time played. The player has probably left."""

ABOUT_POSITION = "position"
"""The name for jobs that are of no use once the cards have changed. They are then cancelled."""
FILLING_IN = "filling in"
"""Like ABOUT_POSITION, for slow work that the next question must not wait behind."""


class Tabletop:
    """Every part of the Session works through this one object."""

    def __init__(self, store: Store, game: Game) -> None:
        self.folder, self.events = store.folder, Events()
        self.autosave, self.jobs = Autosave(store, self.events), Jobs(self.events)
        # A copy, so that changes made by another running Towers apply only from the next start.
        self.options = replace(store.profile.options)
        self.playing = Playing(game, self.autosave, self.carry_on)
        self.mode: Mode = self.playing
        self.advice: Remark | None = None
        """What the Coach or the mode says. It stays until the cards change."""
        self.aside: Remark | None = None
        """A passing remark, such as why a move is refused. It hides `advice` until input comes."""
        self._advice_actions: Sequence[Action] = ()
        self.bar = self.playing.bar
        """The mode's bar, with the actions that belong to the advice."""
        self.move_verdicts: dict[Move, bool] = {}
        """Whether each move keeps the win, where the mode shows that."""
        self._in_use_since: float | None = time.monotonic()

    @property
    def game(self) -> Game:
        """The game in progress, even while another mode hides it."""
        return self.playing.game

    @property
    def history(self) -> History:
        return self.mode.history

    @property
    def board(self) -> Board:
        return self.history.board

    # What is said

    def advise(self, advice: Remark | None, *actions: Action) -> None:
        """Show advice with the actions that go with it, and record that the Coach has helped."""
        self.note_coaching(self.mode.helps)
        self.advice, self._advice_actions, self.aside = advice, actions, None
        self.update_bar()
        self.events.send(AdviceChanged())

    def update_bar(self) -> None:
        bar = self.mode.bar
        if self._advice_actions:
            bar = bar or Bar("", ())
            bar = bar._replace(actions=[*self._advice_actions, *bar.actions])
        self.bar = bar
        self.events.send(BarChanged())

    def tell(self, aside: Remark | None) -> None:
        if aside or self.aside:
            self.aside = aside
            self.events.send(AdviceChanged())

    def note_coaching(self, game: Game | None) -> None:
        """Record that the Coach has helped with a game that is still to be won.

        The flag goes by the game's id, so it holds for every save and past record of that game.
        """
        if game is None or game.board.won or game.shown:
            return
        game = self.game if game.id == self.game.id else game
        if game.coached:
            return
        game.coached = True
        self.flag(game, ScoreFlag.COACHED)
        if game.number:  # A later game of the same deal is then a replay.
            self.autosave.add(Fact(game.number, coached_in=game.id))
        if game is self.game:
            self.autosave.keep(game)

    def flag(self, game: Game, *flags: ScoreFlag) -> None:
        self.autosave.change(lambda profile: scores.mark(profile, game.id, *flags))

    # Modes

    def start_mode(self, module: str, *arguments: object) -> None:
        """Import a module of `towers.play.modes`, and call its function `start`."""
        import_module(f"towers.play.modes.{module}").start(self, *arguments)

    def enter(self, mode: Mode) -> None:
        """Switch to `mode`. It replaces an active one of its own class, and lies over any other."""
        self.count_time()
        if type(self.mode) is type(mode):
            self._unwind(self.mode.returns_to)
        mode.returns_to, self.mode = self.mode, mode
        self._announce(Motion.SWITCH, self.history.played)

    def leave(self, to: Mode | None = None) -> None:
        """Go back to the mode before this one, or all the way back to the mode `to`."""
        self.count_time()
        self._unwind(to or self.mode.returns_to)
        self._announce(Motion.SWITCH, self.history.played)

    def _unwind(self, to: Mode | None) -> None:
        """Leave modes until `to` is the active one, and cancel the jobs of each that is left."""
        while self.mode is not to and self.mode.returns_to:
            self.jobs.cancel(self.mode)
            self.mode = self.mode.returns_to

    # Moves

    def movable(self, card: Card) -> tuple[Card, ...]:
        """The cards that move when the player picks up `card`: itself, its run, or none."""
        run = run_from(self.board, card)
        return run if len(run) == 1 or self.options.whole_runs else ()

    def carry(self, card: Card, target: Place | None = None) -> None:
        """Move a card to `target`, or with None to where a click sends it. If refused, say why."""
        board = self.board
        moves = carry(board, card, target) if target else click(board, card)
        if moves and self.movable(card):
            self.play(moves)
        elif target or not self.mode.answer_click(card):
            refusal = explain_refusal(board, card, target)
            # In a lesson or a line, the player must not lose sight of what to do.
            standing = self.advice if self.mode is not self.playing else None
            self.tell(refusal.then(standing) if standing else refusal)

    def move(self, source: Place, target: Place | None = None) -> None:
        """Move the top card of `source`, or as much of its run as fits `target`."""
        board, pile = self.board, self.board.pile(source)
        # Only one card of a run can fit a spot, so the target says how much of the run to take.
        fits = (c for c in pile if target and target in SPOTS and board.takes(target, c))
        self.carry(next(filter(self.movable, fits), pile[-1]), target)

    def play(self, moves: Sequence[Move], mover: Mover = Mover.PLAYER) -> None:
        """Make legal moves, and the automatic ones after them."""
        if moves:
            self.mode.before_move()
        history, before = self.history, self.history.played
        if moves and before >= MOST_MOVES:
            message = tr(
                "A game ends at {limit} moves. Take some back, or reset it.", limit=MOST_MOVES
            )
            raise TowersError(message)
        self.count_time()
        for move in moves:
            history.play(move, mover)
        self._play_automatic_moves()
        if history.played > before:
            self._announce(Motion.MOVE, before + 1, before)

    def go_to(self, played: int, motion: Motion = Motion.STEP) -> None:
        """Take back or restore moves, until this many are on the table."""
        self.count_time()
        before = self.history.played
        self.history.go_to(played)
        self._announce(motion, before + 1 if motion is Motion.PLAN else self.history.played, before)

    def step(self, moves: int) -> None:
        self.go_to(self.history.played + moves)

    def take_back_turn(self) -> None:
        """Take back the last move that was chosen, together with the automatic ones after it."""
        played, movers = self.history.played, self.history.movers
        chosen = (i for i in reversed(range(played)) if movers[i] is not Mover.AUTOMATIC)
        if (index := next(chosen, None)) is not None:
            self.go_to(index)

    def reset(self) -> None:
        self.count_time()
        self.history.go_to(0)
        self._announce(Motion.DEAL, 0)

    def carry_on(self, line: Line) -> None:
        """Go back to the game, and let `line` from its deal be the moves on its table."""
        self.count_time()
        self._unwind(self.playing)
        old = self.game.played_line.moves
        pairs = zip(old, line.moves, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        self.game.follow(line)
        if len(line.moves) > shared:
            self._announce(Motion.MOVE, len(line.moves), shared)
        else:
            self._announce(Motion.STEP, len(line.moves), len(old))

    def offer_win(self, line: Sequence[Move]) -> None:
        """Make `line` the moves to restore. The game then counts as neither won nor lost."""
        self.game.offer(line)
        self.game.counts, self.game.shown = False, True
        self.flag(self.game, ScoreFlag.CLOSED, ScoreFlag.SHOWN)
        self.step(0)
        self.autosave.write()

    def _play_automatic_moves(self) -> None:
        history, wanted = self.history, self.mode.automatic_moves
        if wanted is None:
            wanted = self.options.automatic_moves
        while wanted and (move := automatic_move(history.board)):
            # Any order ends in the same position, so prefer the one that keeps moves to restore.
            if history.can_restore and history.moves[history.played].endswith(STACK):
                move = history.moves[history.played]
            history.play(move, Mover.AUTOMATIC)

    def _announce(self, motion: Motion, first_board: int, played_before: int = 0) -> None:
        boards = self.history.boards[first_board : self.history.played + 1]
        event = TableChanged(motion, boards, played_before)
        self.advice, self.aside, self._advice_actions, self.move_verdicts = None, None, (), {}
        self.jobs.cancel(ABOUT_POSITION, FILLING_IN)
        with self.events.held():  # What the mode sends is about the new cards, so it comes second.
            self.events.send(event)
            self.mode.changed(event)
            self.update_bar()

    # Replacing the game in progress with another

    def deal(self, game: Game) -> None:
        """Start `game`. The game in progress is forfeited if it counts and has unsaved play."""
        self._replace_game(game, forfeited=self.game.counts and self.game.unsaved)
        self._play_automatic_moves()
        self._arrived(Motion.DEAL, 0)

    def load(self, game: Game, motion: Motion = Motion.LOAD) -> None:
        """Put a saved game or a typed board on the table, without forfeiting the one there."""
        self._replace_game(game)
        game.own_moves = False
        game.note_saved()
        if game.number:
            self.flag(game, ScoreFlag.KEPT)
        self._arrived(motion, 0 if motion is Motion.LOAD else game.played)

    def return_to(self, game: Game, loss_stands: bool, swap: bool = False) -> None:
        """Put a game that was left back on the table, and undo its loss if `loss_stands`.

        With `swap`, or if `game` is the previous game, the one on the table becomes the previous.
        """
        previous = self.autosave.profile.previous
        self._replace_game(game, as_previous=swap or bool(previous and previous.id == game.id))
        if loss_stands:
            self.autosave.change(partial(scores.take_back_loss, game=entry_of(game)))
        self._arrived(Motion.SWITCH, game.played)

    def _replace_game(self, game: Game, forfeited: bool = False, as_previous: bool = False) -> None:
        self.count_time()
        self._unwind(self.playing)
        self.playing.leave_game(forfeited, as_previous)
        self.playing.take(game)
        self.autosave.keep(game)

    def _arrived(self, motion: Motion, first_board: int) -> None:
        self._announce(motion, first_board)
        if self.autosave.store.dirty:  # Scores and past games are written at once.
            self.autosave.write()

    # The time played

    @property
    def clock_runs(self) -> bool:
        return self._in_use_since is not None and self._timed and self._uncounted < LONGEST_PAUSE

    @property
    def seconds(self) -> float:
        return self.game.seconds + self._uncounted

    def count_time(self) -> None:
        """Add the time since the last call to the game. Call it before the table changes."""
        self.set_in_use(self._in_use_since is not None)

    def set_in_use(self, in_use: bool) -> None:
        self.game.seconds = self.seconds
        self._in_use_since = time.monotonic() if in_use else None

    @property
    def _timed(self) -> bool:
        return self.mode is self.playing and not self.game.board.won

    @property
    def _uncounted(self) -> float:
        if self._in_use_since is None or not self._timed:
            return 0
        return min(time.monotonic() - self._in_use_since, LONGEST_PAUSE)
