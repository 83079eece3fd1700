"""Say what a Session does in sentences that read well aloud."""

from collections.abc import Iterator

from towers.cli.console import harmless
from towers.language import tr, translatable, trn
from towers.play.events import (
    AdviceChanged,
    BarChanged,
    Motion,
    Notice,
    Question,
    Report,
    TableChanged,
    WinChanged,
)
from towers.play.remark import Face, Label, spoken
from towers.play.session import Session
from towers.rules.board import DEPOTS, SPOTS, STACK, Board, Move, Place
from towers.rules.cards import Card
from towers.rules.history import History, Mover, count_moves

# The sentences for a move, by the kinds of place that it goes from and to.
_MOVED = {
    (SPOTS, SPOTS): translatable("Moved the {card} from spot {source} to spot {target}."),
    (SPOTS, DEPOTS): translatable("Moved the {card} from spot {source} to depot {target}."),
    (SPOTS, STACK): translatable("Moved the {card} from spot {source} to its suit stack."),
    (DEPOTS, SPOTS): translatable("Moved the {card} from depot {source} to spot {target}."),
    (DEPOTS, DEPOTS): translatable("Moved the {card} from depot {source} to depot {target}."),
    (DEPOTS, STACK): translatable("Moved the {card} from depot {source} to its suit stack."),
}
_AUTOMATIC = {
    SPOTS: translatable("Automatic move: {card} from spot {source} to its suit stack."),
    DEPOTS: translatable("Automatic move: {card} from depot {source} to its suit stack."),
}
_TOOK_BACK = {
    SPOTS: translatable("Took back the {card} to spot {source}."),
    DEPOTS: translatable("Took back the {card} to depot {source}."),
}
_RESTORED = {
    SPOTS: translatable("Restored the {card} to spot {target}."),
    DEPOTS: translatable("Restored the {card} to depot {target}."),
    STACK: translatable("Restored the {card} to its suit stack."),
}
_EMPTY_STACKS = (
    translatable("The suit stack of clubs is empty."),
    translatable("The suit stack of diamonds is empty."),
    translatable("The suit stack of hearts is empty."),
    translatable("The suit stack of spades is empty."),
)


class Narrator:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.question: Question | None = None
        """The question that waits for yes or no."""
        self._news: set[type] = set()
        """The kinds of event that have come since the last `conclude`."""
        self._written: set[str] = set()
        """What has been said of the position since then."""
        self._offered = ""
        """The words of the bar's actions, as they were last listed."""
        events = session.events
        events.on(TableChanged, self._table_changed)
        events.on(Notice, lambda notice: write(notice.text))
        events.on(Report, lambda report: write(*report.lines))
        events.on(Question, lambda question: setattr(self, "question", question))
        for kind in (TableChanged, AdviceChanged, BarChanged, WinChanged):
            events.on(kind, lambda event: self._news.add(type(event)))

    def write_advice(self) -> None:
        """Say what has come to be known of the position since this was last called."""
        session, news = self._session, self._news & {TableChanged, AdviceChanged, BarChanged}
        self._news -= news
        if news - {BarChanged} and session.remark:
            self._write_once(session.remark.text)
            if session.remark.move and self._is_in_a_task:
                self._write_once(tr("To make that move, type {move}.", move=session.remark.move))
        elif AdviceChanged in news and session.verdict and not session.board.won:
            self._write_once(tr("You can still win."))
        if news and session.bar and session.bar.caption not in ("", session.title):
            self._write_once(f"{session.bar.caption}.")
        if news:
            self._write_once(*_verdict_lines(session.move_verdicts))

    @property
    def _is_in_a_task(self) -> bool:
        return self._session.can("next_task")

    def _write_once(self, *lines: str) -> None:
        write(*(line for line in lines if line not in self._written))
        self._written.update(lines)

    def conclude(self) -> None:
        """Say the rest of what a command has brought, once the Session has settled."""
        self.write_advice()
        session, news, self._news = self._session, self._news, set()
        self._written.clear()
        actions = session.bar.actions if session.bar else ()
        words = ", ".join(dict.fromkeys(a.words[0] for a in actions if a.words and a.enabled))
        if words and words != self._offered:
            write(tr("You can also type: {words}.", words=words))
        self._offered = words
        if WinChanged in news and (win := session.win):
            write(win.headline, win.against_par, *win.details, *win.records)
        if self.question:
            write(f"{self.question.text} {tr('Type yes or no.')}")

    def write_title(self) -> None:
        session, count = self._session, self._session.history.count
        title = f"{session.title}."
        if count:
            title = trn(
                "{title}, after {count} move.",
                "{title}, after {count} moves.",
                count,
                title=session.title,
            )
        won, lost = session.profile.won, session.profile.lost
        write(f"{title} {tr('Your score: won {won}, lost {lost}.', won=won, lost=lost)}")
        if session.board.won:
            write(tr("This game is won."))

    def write_table(self) -> None:
        self.write_title()
        write(*_table_lines(self._session.board))

    def _table_changed(self, event: TableChanged) -> None:
        history = self._session.history
        before, now = event.played_before, history.played
        if event.motion is Motion.LOAD:
            write(tr("The game is loaded."))
        if event.motion is Motion.SWITCH and self._is_in_a_task and not history.moves:
            self.write_table()
        elif event.motion in (Motion.DEAL, Motion.LOAD, Motion.SWITCH):
            self.write_title()
        if event.motion in (Motion.MOVE, Motion.PLAN, Motion.DEAL):
            write(*(_move_sentence(history, index) for index in range(before, now)))
        elif event.motion is Motion.STEP and now == before + 1:
            write(_fill(_RESTORED[_kind(history.moves[before][1])], history, before))
        elif event.motion is Motion.STEP and now == before - 1:
            write(_fill(_TOOK_BACK[_kind(history.moves[now][0])], history, now))
        elif event.motion is Motion.STEP and now < before:
            count = count_moves(history.moves[now:before])
            write(trn("Took back {count} move.", "Took back {count} moves.", count))


def write(*lines: str) -> None:
    for line in lines:
        print(harmless(spoken(line.replace("\n\n", " "))), flush=True)


def whereabouts(board: Board, card: Card) -> str:
    place = board.place_of(card)
    fields = {"card": Face(card), "place": Label(place)}
    if place == STACK:
        return tr("The {card} is on its suit stack.", **fields)
    if place in DEPOTS:
        return tr("The {card} is in depot {place}.", **fields)
    pile = board.pile(place)
    over = pile[pile.index(card) + 1 :]
    if not over:
        return tr("The {card} is on top of spot {place}.", **fields)
    return trn(
        "The {card} is in spot {place}, under {count} card: {cards}.",
        "The {card} is in spot {place}, under {count} cards: {cards}.",
        len(over),
        cards=_top_first(over),
        **fields,
    )


def _verdict_lines(verdicts: dict[Move, bool]) -> Iterator[str]:
    """The moves that keep the win and those that lose. Of several empty depots one is named."""
    moves: dict[tuple[Place, str], Move] = {}
    for move in verdicts:
        moves.setdefault((move[0], _kind(move[1])), move)
    keep = ", ".join(move for move in moves.values() if verdicts[move])
    lose = ", ".join(move for move in moves.values() if not verdicts[move])
    if keep:
        yield tr("These moves keep the win: {moves}.", moves=keep)
    if keep and lose:
        yield tr("These moves lose: {moves}.", moves=lose)


def _kind(place: Place) -> str:
    return next(kind for kind in (SPOTS, DEPOTS, STACK) if place in kind)


def _move_sentence(history: History, index: int) -> str:
    source, target = map(_kind, history.moves[index])
    automatic = history.movers[index] is Mover.AUTOMATIC and target == STACK
    return _fill(_AUTOMATIC[source] if automatic else _MOVED[source, target], history, index)


def _fill(sentence: str, history: History, index: int) -> str:
    move = history.moves[index]
    card = history.boards[index].pile(move[0])[-1]
    return tr(sentence, card=Face(card), source=Label(move[0]), target=Label(move[1]))


def _top_first(cards: tuple[Card, ...]) -> str:
    return ", ".join(str(Face(card)) for card in reversed(cards))


def _table_lines(board: Board) -> Iterator[str]:
    for suit, empty in enumerate(_EMPTY_STACKS):
        cards = board.stacked(suit)
        yield tr("Suit stack, up to the {card}.", card=Face(cards[-1])) if cards else tr(empty)
    for place in DEPOTS + SPOTS:
        fields = {"place": Label(place), "cards": _top_first(board.pile(place))}
        if place in DEPOTS and fields["cards"]:
            yield tr("Depot {place}: {cards}.", **fields)
        elif place in DEPOTS:
            yield tr("Depot {place}: empty.", **fields)
        elif fields["cards"]:
            yield tr("Spot {place}, top card first: {cards}.", **fields)
        else:
            yield tr("Spot {place}: empty.", **fields)
