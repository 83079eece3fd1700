"""Review game: walk through a copy of a game, with what the review says of each position."""

from bisect import bisect_left, bisect_right
from functools import partial

from towers.language import tr
from towers.play.coach.losses import explain_loss, from_the_start
from towers.play.coach.review import Review, review_game
from towers.play.events import BarChanged, TableChanged
from towers.play.jobs import compute
from towers.play.modes import Action, Bar, Mode, Permission, TimelineStop
from towers.play.modes.playing import game_title
from towers.play.past import carry_on
from towers.play.remark import MoveKind, Remark, say
from towers.play.tabletop import Tabletop
from towers.rules.game import Game
from towers.rules.history import History, Line, Mover, count_moves
from towers.storage.ledger import PastGame, open_past_game


def start(table: Tabletop, past: PastGame | None = None) -> None:
    """Review a past game, or the game in progress."""
    game = open_past_game(table.folder, past) if past else table.game
    Reviewing(table, game, past, [game.line]).open(game.played)


class Reviewing(Mode):
    def __init__(
        self, table: Tabletop, game: Game, past: PastGame | None, lines: list[Line], chosen: int = 0
    ) -> None:
        """`lines` holds the game's own moves first, and then the losing lines taken back."""
        self._table, self._game, self._past = table, game, past
        self._lines, self._chosen = lines, chosen
        self.history = History(game.boards[0])
        self.history.follow(lines[chosen])
        self.allows = Permission.MOVE if past else Permission.MOVE | Permission.GAME
        self.helps = game
        self._review: Review | None = None
        self._ending: Remark | None = None
        """What there is to say of the line's last position."""

    def open(self, played: int) -> None:
        self.history.go_to(played)
        self._table.enter(self)
        self._table.jobs.start(self, self._work_out())

    @property
    def title(self) -> str:
        return game_title(self._game)

    @property
    def bar(self) -> Bar:
        stops, go_to, others = self._stops(), self._table.go_to, len(self._lines) - 1
        actions = [
            Action("back", partial(self._step, -1), keys=("Left",)),
            Action("next", partial(self._step, 1), keys=("Right",)),
            Action("first", partial(go_to, stops[0]), keys=("Home",)),
            Action("last", partial(go_to, stops[-1]), keys=("End",)),
        ]
        caption, label = tr("Review"), tr("Take&n back ({count})", count=others)
        if self._chosen:
            caption = tr("Taken back, {number} of {count}", number=self._chosen, count=others)
            label = tr("My game agai&n") if self._chosen == others else tr("&Next line")
        if others:
            actions.append(Action("next_line", partial(self._choose, 1), label, ("Down",)))
            actions.append(Action("previous_line", partial(self._choose, -1), keys=("Up",)))
        actions.append(Action("close", self._table.leave, tr("Close"), ("Escape",), ("done",)))
        kinds = {m.index: m.kind for m in self._review.moments} if self._review else {}
        timeline = [TimelineStop(at, kinds.get(at, MoveKind.WINNABLE)) for at in stops[:-1]]
        return Bar(caption, actions, [*timeline, TimelineStop(stops[-1], None)])

    def before_move(self) -> None:
        """Leave the review, and carry on the game from the position under review."""
        if self._past:
            carry_on(self._table, self._past)
        self._table.game.follow(self.history.played_line)
        self._table.leave(to=self._table.playing)

    def changed(self, event: TableChanged) -> None:
        self._table.advise(self._advice())

    async def _work_out(self) -> None:
        table, history, opened_at = self._table, self.history, self.history.played
        whole = History(history.boards[0])
        whole.follow(history.line)
        whole.abandoned = [] if self._chosen else list(self._game.abandoned)
        review = await compute(review_game, whole)
        self._ending = Remark(review.summary)
        if review.why:
            loss = await compute(explain_loss, whole.board)
            self._ending = loss if review.winnable else from_the_start(loss)
        self._review = review
        if not self._chosen:
            self._lines = [history.line, *(lost.line for lost in review.taken_back)]
        if table.mode is not self:
            return
        if history.played == opened_at and review.why:  # Unless the player has gone elsewhere.
            table.go_to(review.losing_move - 1 if review.losing_move else whole.played)
        table.advise(self._advice())
        table.events.send(BarChanged())

    def _stops(self) -> list[int]:
        """The positions that the arrows visit: before each move that counts, and the end."""
        moves = self.history.moves if self._review else []
        counted = (index for index, move in enumerate(moves) if count_moves([move]))
        return [*counted, len(self.history.moves)]

    def _step(self, direction: int) -> None:
        stops, here = self._stops(), self.history.played
        index = bisect_right(stops, here) if direction > 0 else bisect_left(stops, here) - 1
        if 0 <= index < len(stops):
            self._table.go_to(stops[index])

    def _choose(self, step: int) -> None:
        chosen = (self._chosen + step) % len(self._lines)
        played = len(self._lines[chosen].moves) if chosen else self._game.played
        Reviewing(self._table, self._game, self._past, self._lines, chosen).open(played)

    def _advice(self) -> Remark | None:
        history = self.history
        if self._review is None:
            return say("The Coach is going through the game…")
        if not history.can_restore:
            return self._ending
        for moment in self._review.moments:
            if moment.index == history.played:
                return moment.remark._replace(
                    move=moment.move, kind=moment.kind, better=moment.better
                )
        if history.movers[history.played] is Mover.COACH:
            move = history.moves[history.played]
            return say("The Coach chose this move.")._replace(move=move, kind=MoveKind.WINNABLE)
        return None
