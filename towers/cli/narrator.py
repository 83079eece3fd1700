"""Say what a Session does in sentences that read well aloud."""

from collections.abc import Callable, Iterator

from towers.play.events import (
    AdviceChanged,
    Motion,
    Notice,
    Question,
    StudyChanged,
    TableChanged,
    WinChanged,
)
from towers.play.explain.remark import count, spoken
from towers.play.review import review_lines
from towers.play.session import NO_MOVES, Session
from towers.rules.board import DEPOTS, SPOTS, STACK, Board, move_words, place_words
from towers.rules.cards import Card, card_words
from towers.rules.history import Mover, count_moves

_SUITS = ("clubs", "diamonds", "hearts", "spades")


class Narrator:
    def __init__(self, session: Session, write: Callable[[str], object]) -> None:
        self._session, self._write = session, write
        self.question: Question | None = None
        """The one that waits for yes or no."""
        self._win_news = self._review_news = self._advice_news = False
        self._reviewing = False
        events = session.events
        events.on(TableChanged, self._table_changed)
        events.on(Notice, lambda notice: self.say(notice.text))
        events.on(Question, lambda question: setattr(self, "question", question))
        events.on(AdviceChanged, lambda event: setattr(self, "_advice_news", True))
        events.on(WinChanged, lambda event: setattr(self, "_win_news", True))
        events.on(StudyChanged, lambda event: setattr(self, "_review_news", True))

    def say(self, *lines: str) -> None:
        for line in lines:
            self._write(spoken(line.replace("\n\n", " ")))

    def conclude(self) -> None:
        """What the Session has worked out since the last command, once it has settled."""
        session, table = self._session, self._session.table
        review, win = session.reviewer.open, session.wins.latest
        if self._review_news and review and review.review:
            self.say(*review_lines(review.review, review.taken_back))
        elif self._advice_news and (said := table.remark or (table.advice and table.advice.remark)):
            self.say(said.text)
        elif (
            self._advice_news and session.options.verdict and session.coach.verdict and table.timed
        ):
            self.say("You can still win.")
        if self._win_news and win:
            minutes, seconds = divmod(int(win.seconds), 60)
            time = f"{count(minutes, 'minute')} {count(seconds, 'second')}"
            self.say(f"You won in {count(win.moves, 'move')} and {time}.")
            self.say(win.against_par, *win.details, *win.records)
        if self.question:
            self.say(f"{self.question.text} Type yes or no.")
        self._win_news = self._review_news = self._advice_news = False

    def say_title(self) -> None:
        game, profile = self._session.game, self._session.profile
        name = f"Deal {game.number}" if game.number else "A typed board"
        title = f"{name}, after {count(game.count, 'move')}." if game.count else f"{name}."
        self.say(f"{title} Your score: won {profile.won}, lost {profile.lost}.")
        if game.board.won:
            self.say("This game is won.")

    def say_table(self) -> None:
        self.say_title()
        self.say(*_table_lines(self._session.board))

    def _table_changed(self, event: TableChanged) -> None:
        session, history = self._session, self._session.shown
        before, now = event.played_before, history.played
        reviewed, self._reviewing = self._reviewing, bool(session.reviewer.open)
        if reviewed or self._reviewing:  # A review is read out whole, and the cards stay.
            return
        if event.cause is Motion.LOAD:
            self.say("The game is loaded.")
        if event.cause not in (Motion.MOVE, Motion.STEP):
            self.say_title()
        if event.cause in (Motion.MOVE, Motion.DEAL):
            for index in range(before, now):
                words = move_words(history.boards[index], history.moves[index])
                automatic = history.movers[index] is Mover.AUTOMATIC
                self.say(f"Automatic move: {words}." if automatic else f"Moved the {words}.")
        elif event.cause is Motion.STEP and abs(now - before) == 1:
            words = move_words(history.boards[min(now, before)], history.moves[min(now, before)])
            self.say(f"Took back the {words}." if now < before else f"Restored the {words}.")
        elif event.cause is Motion.STEP and now < before:
            self.say(f"Took back {count(count_moves(history.moves[now:before]), 'move')}.")
        if session.no_moves_left:
            self.say(NO_MOVES)


def _table_lines(board: Board) -> Iterator[str]:
    for suit, name in enumerate(_SUITS):
        cards = board.stacked(suit)
        top = f"up to the {card_words(cards[-1])}" if cards else "empty"
        yield f"Suit stack of {name}: {top}."
    for place in DEPOTS + SPOTS:
        cards = list(board.pile(place))
        order = ", top card first" if len(cards) > 1 else ""
        names = ", ".join(map(card_words, reversed(cards))) or "empty"
        yield f"{place_words(place).capitalize()}{order}: {names}."


def whereabouts(board: Board, card: Card) -> str:
    place, name = board.place_of(card), card_words(card)
    if place == STACK:
        return f"The {name} is on its suit stack."
    if place in DEPOTS:
        return f"The {name} is in {place_words(place)}."
    pile = board.pile(place)
    over = pile[pile.index(card) + 1 :]
    if not over:
        return f"The {name} is on top of {place_words(place)}."
    names = ", ".join(map(card_words, reversed(over)))
    return f"The {name} is in {place_words(place)}, under {count(len(over), 'card')}: {names}."
