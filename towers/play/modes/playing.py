"""The mode in which the game itself is played. It alone changes the scores and the past games."""

from collections.abc import Callable
from functools import partial

from towers.language import tr
from towers.play import scores
from towers.play.autosave import Autosave
from towers.play.events import Motion, TableChanged
from towers.play.modes import Action, Bar, Mode, Permission
from towers.rules.dead_end import is_dead_end
from towers.rules.game import Game
from towers.rules.history import Line, Mover
from towers.storage.game_record import to_record
from towers.storage.past_games import entry_of
from towers.storage.records import Profile, ScoreFlag


class Playing(Mode):
    allows = Permission.MOVE | Permission.ADVICE | Permission.GAME

    def __init__(self, game: Game, autosave: Autosave, carry_on: Callable[[Line], None]) -> None:
        self._autosave, self.carry_on = autosave, carry_on
        self.offers_lessons = False
        """True on a very first start, until the cards change."""
        self.take(game)

    def take(self, game: Game) -> None:
        self.game = self.history = self.helps = game
        self.par_to_reach: int | None = None
        """The fewest moves that win the deal, while the player tries to match that."""

    @property
    def title(self) -> str:
        return game_title(self.game)

    @property
    def bar(self) -> Bar | None:
        if self.offers_lessons:
            start = Action("lesson", None, tr("&Learn to play"), words=("lesson",))
            return Bar(tr("New to Towers? Ten short lessons teach the game"), [start])
        if self.game.moves and is_dead_end(self.game.board):
            return Bar("", [Action("review", None, tr("&Review game"))])
        return None

    @property
    def loss_is_taken_back(self) -> bool:
        """Whether the player has returned to a game that was counted as lost."""
        return ScoreFlag.BACK in self._autosave.profile.counted.get(self.game.id, ())

    def changed(self, event: TableChanged) -> None:
        game, self.offers_lessons = self.game, False
        if event.motion is not Motion.SWITCH:
            self._autosave.keep(game)
        if event.motion is Motion.STEP and game.played < event.played_before:
            game.take_backs += 1
        if event.motion is Motion.MOVE:
            movers = game.movers[event.played_before : game.played]
            game.own_moves |= any(mover is not Mover.AUTOMATIC for mover in movers)
            if game.board.won and not game.shown and (game.counts or game.own_moves):
                self._autosave.change(partial(scores.win, game=entry_of(game)))
                game.counts = False
                self._autosave.write()  # A win is on disk before anyone hears of it.

    def leave_game(self, forfeited: bool, as_previous: bool = False) -> None:
        """Record the game as it leaves the table, if the player moved in it or its loss was undone.

        With `as_previous`, it becomes the previous game even if it is not recorded.
        """
        record, entry = to_record(self.game), entry_of(self.game)
        touched = self.game.own_moves or self.loss_is_taken_back

        def become_previous(profile: Profile) -> None:
            profile.previous, profile.previous_lost = record, False

        if touched or as_previous:
            self._autosave.change(become_previous)
        if touched:
            self._autosave.change(partial(scores.leave, game=entry, forfeited=forfeited))


def game_title(game: Game) -> str:
    if game.number is None:
        return tr("Typed board")
    if game.day:
        return tr("Deal {deal} of {date}", deal=game.number, date=game.day)
    return tr("Deal {deal}", deal=game.number)
