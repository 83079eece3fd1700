"""The whole running game without a screen: it takes commands, and sends events."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from towers.errors import TowersError
from towers.play import scores
from towers.play.coach import Coach
from towers.play.dealer import Dealer
from towers.play.events import Events, Notice, OptionsChanged, Question, WorkWaiting
from towers.play.explain.refusals import explain_refusal
from towers.play.jobs import Job, Jobs
from towers.play.keeper import Keeper, now
from towers.play.past import Past
from towers.play.practice import Practice
from towers.play.reviewer import Reviewer
from towers.play.saves import Saves
from towers.play.tabletop import Tabletop
from towers.play.wins import Wins
from towers.rules.board import SPOTS, Board, Move, Place
from towers.rules.cards import Card
from towers.rules.deals import random_deal_number
from towers.rules.game import Game
from towers.rules.history import History, Mover
from towers.rules.shortcuts import carry, click, run_from
from towers.storage.files import one_line
from towers.storage.folder import PAST_FILE
from towers.storage.ledger import PastGame
from towers.storage.records import Options, Placement, Profile
from towers.storage.saved_games import SavedGame
from towers.storage.store import Store

Start = int | SavedGame | PastGame | None

POLL = 0.01
NO_MOVES = "No moves are left. Take back a move, reset the game, or start a new one."


class Session:
    """A front end listens to `events`, calls `begin`, and then gives commands.

    It calls `tick` when `next_tick` says so, or `settle` after each command if it may wait.
    """

    def __init__(self, store: Store) -> None:
        self.folder, self.events, resumed = store.folder, Events(), store.resumed
        self.resumed = resumed is not None
        self.keeper, self.jobs = Keeper(store, self.events), Jobs(self.events)
        # The options are this copy's own. Another copy's changes count from the next start.
        options, game = replace(store.profile.options), resumed or Game(random_deal_number())
        self.table = table = Tabletop(game, options, self.keeper, self.events)
        parts = table, self.keeper, self.jobs, self.events
        self.dealer, self.past, self.wins = Dealer(*parts), Past(*parts), Wins(*parts)
        self.reviewer, self.practice = Reviewer(*parts), Practice(*parts)
        self.coach = Coach(table, self.jobs, self.events)
        self.saves = Saves(table, self.dealer, self.keeper, self.events)

    def begin(self, start: Start = None) -> None:
        """Go on with the game in progress, or with a deal, a saved game or a past game."""
        if isinstance(start, SavedGame):
            self.saves.open(start)
        elif isinstance(start, PastGame):
            self.past.carry_on(start)
        elif not self.resumed:
            self.table.game = Game(start) if start else self.game
            self.table.deal_first()
        elif start:
            self.dealer.choose(start)
        if self.keeper.store.problems:
            self.keeper.keep(self.game)
        if self.keeper.store.dirty:
            self.keeper.write_soon()
        self.keeper.report()
        self.coach.watch()
        self.dealer.prepare()

    # What there is to see

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def shown(self) -> History:
        """The game, or the line of a review or a practice that lies over it."""
        return self.table.shown

    @property
    def board(self) -> Board:
        return self.table.board

    @property
    def options(self) -> Options:
        return self.table.options

    @property
    def profile(self) -> Profile:
        return self.keeper.profile

    @property
    def seconds(self) -> float:
        return self.game.seconds + self.table.clock.elapsed * self.table.timed

    @property
    def no_moves_left(self) -> bool:
        return not self.board.won and next(self.board.moves(), None) is None

    # Moving cards

    def movable(self, card: Card) -> tuple[Card, ...]:
        """What the player holds who takes this card: itself, its run, or nothing."""
        run = run_from(self.board, card)
        return run if len(run) == 1 or self.options.whole_runs else ()

    def carry(self, card: Card, target: Place | None = None) -> bool:
        """Move a card to a place, or by the Click rule. A refusal says the rule."""
        board = self.board
        moves = carry(board, card, target) if target else click(board, card)
        if moves and self.movable(card):
            self.play(moves)
            return True
        self.table.say(explain_refusal(board, card, target))
        return False

    def move(self, source: Place, target: Place | None = None) -> bool:
        """The same, from a place that holds a card."""
        board, pile = self.board, self.board.pile(source)
        # Only one card of a run can fit a spot, so the target says how much of it to take.
        fits = (c for c in pile if target and target in SPOTS and board.takes(target, c))
        return self.carry(next(filter(self.movable, fits), pile[-1]), target)

    def play(self, moves: Sequence[Move]) -> None:
        """Make legal moves. In a review, the game carries on from there."""
        if moves:
            self.reviewer.carry_on()
        self.table.play(moves)

    def take_back(self) -> None:
        self.table.go_to(self.shown.played - 1)

    def take_back_turn(self) -> None:
        """The last move that was chosen, together with the automatic ones after it."""
        played, movers = self.shown.played, self.shown.movers
        chosen = (i for i in reversed(range(played)) if movers[i] is not Mover.AUTOMATIC)
        if (index := next(chosen, None)) is not None:
            self.table.go_to(index)

    def restore(self) -> None:
        self.table.go_to(self.shown.played + 1)

    def end_study(self) -> None:
        """Leave a review or a practice for the game as it was."""
        self.table.lay_study(None)

    # Options and scores

    def set_options(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self.options, name, value)
            self.keeper.put(lambda profile: profile.options, name, value)
        if "automatic_moves" in values and not self.reviewer.open:
            self.table.play([])
        if "new_games" in values:
            self.dealer.prepare()
        self.coach.watch()
        self.keeper.write()
        self.events.send(OptionsChanged())

    def remember_window(self, placement: Placement | None) -> None:
        for name in ("width", "height", "x", "y", "maximised"):
            value = getattr(placement, name, None)
            if value is not None and value != getattr(self.profile.window, name):
                self.keeper.put(lambda profile: profile.window, name, value)

    def reset_scores(self) -> None:
        def reset() -> None:
            has_past = self.keeper.write() and self.folder.find(PAST_FILE)
            self.keeper.change(partial(scores.reset, date=now()))
            if self.keeper.write() and has_past:
                text = "The scores are reset. Delete your past games too? They cannot be got back."
                delete = self.keeper.store.delete_past_games
                self.events.send(Question(text, "Delete past games", delete, "Keep them"))

        text = "Set Won and Lost back to 0, and clear the statistics?"
        self.events.send(Question(text, "Reset scores", reset))

    def register(self, name: str) -> None:
        self.keeper.put(lambda profile: profile, "registered_to", one_line(name))
        self.keeper.write()

    def take_motivator(self) -> bool:
        """Whether the Registration Motivator is due. It is so only once."""
        if self.profile.registered_to or self.profile.motivator_shown or not self.profile.won:
            return False
        self.keeper.put(lambda profile: profile, "motivator_shown", True)
        self.keeper.write()
        return True

    # Time

    def set_in_use(self, in_use: bool) -> None:
        self.table.count_time()
        self.table.clock.switch(in_use)

    def next_tick(self) -> float | None:
        """The seconds until `tick` has something to do, or None while it has nothing."""
        if self.jobs.busy:
            return POLL
        return None if self.keeper.due is None else max(0, self.keeper.due - time.monotonic())

    def tick(self) -> None:
        try:
            self.jobs.poll()
        except TowersError as error:
            self.events.send(Notice(str(error)))
        except MemoryError:
            self.events.send(Notice("There is not enough memory to work that out."))
        finally:
            if self.keeper.due is not None and self.keeper.due <= time.monotonic():
                self.keeper.write()
            self.events.send(WorkWaiting())

    def settle(self) -> None:
        """Wait for every answer, and write."""
        while self.jobs.busy:
            time.sleep(0.001)
            self.tick()
        self.keeper.write()

    def store(self, patience: float = 0.5) -> bool:
        """Write everything, before an exit. False if some of it would be lost."""
        self.table.count_time()
        if self.keeper.has_kept:  # For its time. An idle copy has nothing to say.
            self.keeper.keep(self.game)
        return self.keeper.write(patience) or self.keeper.store.newer

    def close(self) -> None:
        self.jobs.cancel(*Job)
