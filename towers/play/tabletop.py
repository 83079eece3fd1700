"""The cards on the table: the game, or a study that lies over it, and each way that they change."""

from collections.abc import Sequence
from functools import partial

from towers.errors import TowersError
from towers.play import scores
from towers.play.advice import Advice
from towers.play.clock import Clock
from towers.play.events import AdviceChanged, Events, Motion, TableChanged
from towers.play.explain.remark import Remark
from towers.play.keeper import Keeper
from towers.rules.board import STACK, Board, Move
from towers.rules.game import MOST_MOVES, Game
from towers.rules.history import History, Line, Mover
from towers.rules.shortcuts import automatic_move
from towers.storage.game_record import to_record
from towers.storage.past_games import Fact, entry_of
from towers.storage.records import Options, Profile, ScoreFlag


class Tabletop:
    def __init__(self, game: Game, options: Options, keeper: Keeper, events: Events) -> None:
        self.game, self.options = game, options
        self._keeper, self._events = keeper, events
        self.study: History | None = None
        """The line of a review or a practice. The game waits under it, unchanged."""
        self.advice: Advice | None = None
        """Stays until the cards change."""
        self.remark: Remark | None = None
        """Stays until the next input."""
        self.clock = Clock()

    @property
    def shown(self) -> History:
        return self.study or self.game

    @property
    def board(self) -> Board:
        return self.shown.board

    @property
    def timed(self) -> bool:
        """Whether time spent now is time played."""
        return self.study is None and not self.game.board.won

    def count_time(self) -> None:
        self.game.seconds += self.clock.take() * self.timed

    def advise(self, advice: Advice | None) -> None:
        self.advice, self.remark = advice, None
        self._events.send(AdviceChanged())

    def say(self, remark: Remark | None) -> None:
        if remark or self.remark:
            self.remark = remark
            self._events.send(AdviceChanged())

    # Moves

    def play(self, moves: Sequence[Move], mover: Mover = Mover.PLAYER) -> None:
        """Make legal moves, and the automatic ones after them."""
        history, game, before = self.shown, self.game, self.shown.played
        if moves and before >= MOST_MOVES:
            raise TowersError(f"A game ends at {MOST_MOVES:,} moves. Take some back, or reset it.")
        self.count_time()
        for move in moves:
            history.play(move, mover)
            game.own_moves |= history is game
        self._play_automatic_moves()
        if history.played > before:
            if history is game and game.board.won and not game.shown:
                self._count_win()
            self._changed(Motion.MOVE, before + 1, before)

    def go_to(self, played: int) -> None:
        self.count_time()
        before = self.shown.played
        self.shown.go_to(played)
        self.game.take_backs += self.study is None and self.game.played < before
        self._changed(Motion.STEP, self.shown.played, before)

    def reset(self) -> None:
        self.count_time()
        self.shown.go_to(0)
        self._changed(Motion.DEAL, 0)

    def _play_automatic_moves(self) -> None:
        history = self.shown
        while self.options.automatic_moves and (move := automatic_move(history.board)):
            # Any order ends in the same position, so keep the Restore list if it can be kept.
            if history.can_restore and history.moves[history.played].endswith(STACK):
                move = history.moves[history.played]
            history.play(move, Mover.AUTOMATIC)

    def _count_win(self) -> None:
        game = self.game
        if game.counts or game.own_moves:
            self._keeper.change(partial(scores.win, game=entry_of(game)))
            game.counts = False
            self._keeper.keep(game)
            self._keeper.write()  # A win is on disk before anyone hears of it.

    # The Coach's part in a game

    def note_coaching(self, game: Game | None = None) -> None:
        game = game or self.game
        if not game.coached:
            game.coached = True
            self.mark(game, ScoreFlag.COACHED)
            if game.number:
                self._keeper.add(Fact(game.number, coached_in=game.id))
            if game is self.game:
                self._keeper.keep(game)

    def offer_win(self, line: Sequence[Move]) -> None:
        """Make `line` the Restore list. The game then counts as neither won nor lost."""
        self.game.offer(line)
        self.game.counts, self.game.shown = False, True
        self.mark(self.game, ScoreFlag.CLOSED, ScoreFlag.SHOWN)
        self._changed(Motion.STEP, self.game.played, self.game.played)
        self._keeper.write()

    def mark(self, game: Game, *marks: ScoreFlag) -> None:
        self._keeper.change(lambda profile: scores.mark(profile, game.id, *marks))

    @property
    def loss_is_taken_back(self) -> bool:
        """Whether the player has returned to a game that was counted as lost."""
        return ScoreFlag.BACK in self._keeper.profile.counted.get(self.game.id, ())

    # One game or study for another

    def lay_study(self, study: History | None, along: Line | None = None) -> None:
        """With None the game comes back: as it was, or at the end of the line `along`."""
        self.count_time()
        self.study = study
        if along:
            self.game.follow(along)
        self._announce(TableChanged(Motion.SWITCH, [self.board]))

    def deal(self, game: Game) -> None:
        """New cards, which forfeit the game on the table."""
        self._leave(forfeited=self.game.counts and self.game.unsaved)
        self.game = game
        self.deal_first()

    def deal_first(self) -> None:
        self._play_automatic_moves()
        self._arrived(Motion.DEAL, 0)

    def load(self, game: Game, cause: Motion = Motion.LOAD) -> None:
        """A saved game or a typed board. Leaving for it is no forfeit."""
        self._leave(forfeited=False)
        self.game, game.own_moves = game, False
        game.note_saved()
        if game.number:
            self.mark(game, ScoreFlag.KEPT)
        self._arrived(cause, 0 if cause is Motion.LOAD else game.played)

    def return_to(self, game: Game, loss_stands: bool, swap: bool = False) -> None:
        """A game that was left. If it is the previous one, the two `swap` places."""
        previous = self._keeper.profile.previous
        self._leave(forfeited=False, always=swap or bool(previous and previous.id == game.id))
        self.game = game
        if loss_stands:
            self._keeper.change(partial(scores.take_back_loss, game=entry_of(game)))
        self._arrived(Motion.SWITCH, game.played)

    def _leave(self, forfeited: bool, always: bool = False) -> None:
        """A game that was never touched leaves no trace, and displaces nothing."""
        self.count_time()
        self.study = None
        record, entry = to_record(self.game), entry_of(self.game)
        touched = self.game.own_moves or self.loss_is_taken_back

        def become_previous(profile: Profile) -> None:
            profile.previous, profile.previous_lost = record, False

        if touched or always:
            self._keeper.change(become_previous)
        if touched:
            self._keeper.change(partial(scores.leave, game=entry, forfeited=forfeited))

    def _arrived(self, cause: Motion, first_board: int) -> None:
        self._changed(cause, first_board)
        if self._keeper.store.dirty:  # Scores and past games do not wait.
            self._keeper.write()

    def _changed(self, cause: Motion, first_board: int, played_before: int = 0) -> None:
        if self.study is None:
            self._keeper.keep(self.game)
        boards = self.shown.boards[first_board : self.shown.played + 1]
        self._announce(TableChanged(cause, boards, played_before))

    def _announce(self, event: TableChanged) -> None:
        self.advice = self.remark = None
        self._events.send(event)
