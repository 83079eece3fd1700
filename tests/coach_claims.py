"""Checks that each sentence of the Coach is true, by reading it back and counting on the board.

The checks use the rules and the verdict alone. A sentence that none of them knows is a failure.
Each function returns a count of the kinds of sentence that it has checked.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise, takewhile

from lost_games import boards_of
from plain_reach import empty_depots, every_board, is_on_top, is_up
from plain_search import TooBig
from towers.play.coach.hints import explain_hint
from towers.play.coach.lines import tell_about, tell_best_try, tell_why_move_loses, tell_win
from towers.play.coach.losses import explain_losing_move, explain_loss, name_losing_move
from towers.play.coach.review import review_game, review_lines
from towers.play.remark import Face, MoveKind
from towers.rules.board import DEPOTS, SPOTS, STACK
from towers.rules.cards import DECK, KING, next_higher, rank_of, suit_of
from towers.rules.history import History, Mover
from towers.rules.shortcuts import automatic_move
from towers.solver import is_winnable, short_line

BY_FACE = {str(Face(card)): card for card in DECK}
A_FACE = r"\w+[♣♦♥♠]"
MOST_BOARDS = 300
"""A "never" is checked on every board that can follow, or past this many only on its line."""


def lying_on(board, card):
    return next((spot[spot.index(card) + 1 :] for spot in board.spots if card in spot), ())


def run_from(board, head):
    """`head`, and the cards that lie on it in falling order of its suit."""
    run = [head]
    for card in lying_on(board, head):
        if next_higher(card) != run[-1]:
            break
        run.append(card)
    return run


@lru_cache(maxsize=4)
def _boards_after(board):
    try:
        return every_board(board, MOST_BOARDS)
    except TooBig:
        return []


class Scene:
    """A board, the line that goes on from it, and how many of its moves a remark tells.

    Claims of "never" are about `lost`, and `tried` are the moves that show them from there.
    """

    def __init__(self, board, line=(), told=1, lost=None, tried=()):
        boards = boards_of(board, line)
        self.board, self.after = board, boards[min(told, len(line))]
        ups = len(list(takewhile(lambda move: move[1] == STACK, line[told:])))
        self.settled = boards[min(told + ups, len(line))]
        self.steps = [
            (b.top(m[0]), m[0], m[1], None if m[1] == STACK else b.top(m[1]))
            for b, m in zip(boards, line, strict=False)
        ]
        self.told, self.later = self.steps[:told], self.steps[told:]
        self.card, self.source, self.target, self.onto = self.steps[0] if line else [None] * 4
        self.lost = lost or board
        self.tried = boards_of(self.lost, tried)

    def always(self, holds):
        return not is_winnable(self.lost) and all(map(holds, self.tried + _boards_after(self.lost)))

    def never_uncovered(self, card):
        return self.always(lambda board: lying_on(board, card))

    def never_up(self, card):
        return self.always(lambda board: not is_up(board, card))

    def stays_parked(self, card):
        return self.always(lambda board: card in board.depots)

    def most_empty(self, count):
        return self.always(lambda board: empty_depots(board) <= count)

    def does(self, card, sources, targets, onto=None):
        """Whether this is the one move that is told."""
        moves = len(self.told) == 1 and self.source in sources and self.target in targets
        return moves and (self.card, self.onto) == (card, onto)

    def parks(self, card):
        return self.does(card, SPOTS, DEPOTS)

    def moves_run(self, head, spot):
        run = run_from(self.board, head)
        whole = len(self.told) == 2 * len(run) - 1 and self.board.depots == self.after.depots
        return whole and list(self.after.pile(spot)[-len(run) :]) == run

    def is_beneath(self, card):
        return card in self.board.pile(self.source)[:-1]

    def uncovers(self, card):
        return self.is_beneath(card) and is_on_top(self.after, card)

    def digs_for(self, card):
        return self.is_beneath(card) and bool(lying_on(self.after, card))

    def goes_up(self, card):
        return any(step[0] == card and step[2] == STACK for step in self.later)

    def gets_a_place(self, card, onto=None):
        """Whether `card` later lands on its next higher card, and has no such place yet."""
        higher = next_higher(card)
        lands = any(step[0] == card and step[3] == higher for step in self.later)
        return lands and onto in (None, higher) and not self.lies_in_place(card)

    def lies_in_place(self, card):
        return any((next_higher(card), card) in pairwise(spot) for spot in self.board.spots)

    def gets_a_new_place(self, card, onto=None):
        return self.gets_a_place(card, onto) and not is_on_top(self.board, next_higher(card))

    def gets_the_spot(self, spot, king):
        seated = any(pile[:1] == (king,) for pile in self.board.spots)
        return (
            spot == self.source
            and not seated
            and any(
                (card, target, onto) == (king, spot, None) for card, _, target, onto in self.later
            )
        )

    def way_out(self):
        """The place and the card that the parked card goes to."""
        return next(s[2:] for s in self.later if s[0] == self.card and s[2] not in DEPOTS)

    def gains_room(self):
        return empty_depots(self.after) > empty_depots(self.board)

    def loses(self):
        return is_winnable(self.board) and not is_winnable(self.after)

    def has_to_move(self, card):
        return not self.wins_while(lambda b, m: b.top(m[0]) != card or m[1] == STACK)

    def another_king_needs(self, spot):
        def leaves_it(board, move):
            card = board.top(move[0])
            return move[1] != spot or card == self.card or rank_of(card) != KING

        return rank_of(self.card) == KING and not self.wins_while(leaves_it)

    def wins_while(self, allowed):
        """Whether the solver's line or a short search wins with `allowed` moves alone."""
        line = short_line(self.board)
        if all(map(allowed, boards_of(self.board, line), line)):
            return True
        waiting, seen = [self.board], set()
        while waiting and len(seen) < MOST_BOARDS:
            board = waiting.pop()
            if board.won:
                return True
            forced = automatic_move(board)
            for move in [forced] if forced else board.moves():
                after = board.play(move) if allowed(board, move) else board
                if (shape := (after.spots, after.stacks)) not in seen:
                    seen.add(shape)
                    waiting.append(after)
        return False

    def is_trapped(self, card):
        """Whether a run of higher cards of its suit lies over `card`, too long for four depots."""
        board = self.lost
        for head in lying_on(board, card):
            no_place = head in lying_on(board, next_higher(head))
            run = run_from(board, head)
            if suit_of(head) == suit_of(card) and run[-1] > card and len(run) - 1 + no_place > 4:
                return True
        return False

    def needs(self, head, depots):
        """A run needs a depot for each card but its head, wherever it is spoken of."""
        return depots == len(run_from(self.board, head)) - 1 and not self.lies_in_place(head)

    def jams_with(self, count, card):
        end = self.tried[-1]
        return not empty_depots(end) and len(lying_on(end, card)) == count > 0

    def is_fewest_on(self, card):
        fewest = len(lying_on(self.tried[-1], card))
        return self.always(lambda board: len(lying_on(board, card)) >= fewest)

    def is_most_up(self):
        return self.always(lambda board: sum(board.stacks) <= sum(self.tried[-1].stacks))

    def odds_are(self, losing, total):
        board = self.board
        choices = {
            (move[0], move[1] in DEPOTS, move[1] == STACK): move
            for move in board.moves()
            if move[0] not in DEPOTS or move[1] not in DEPOTS
        }
        verdicts = [is_winnable(board.play(move)) for move in choices.values()]
        return is_winnable(self.after) and (verdicts.count(False), len(verdicts)) == (losing, total)


ANYWHERE = SPOTS + DEPOTS

# In these sentences, C stands for a card, N for a number and P for a place.
CLAIMS = {
    "(?:Play|You played) the C to its suit stack": lambda s, c: s.does(c, ANYWHERE, STACK),
    "(?:Park|You parked) the C": Scene.parks,
    "Put the C on the C": lambda s, c, onto: s.does(c, SPOTS, SPOTS, onto),
    "You put the C on the C": lambda s, c, onto: s.does(c, ANYWHERE, SPOTS, onto),
    "(?:Move|You moved) the C to (?:spot|depot) P": lambda s, c, p: s.does(c, ANYWHERE, p),
    "Bring the C down on the C": lambda s, c, onto: s.does(c, DEPOTS, SPOTS, onto),
    "Bring the C down to spot P": lambda s, c, p: s.does(c, DEPOTS, p),
    "Move the run from the C to spot P": lambda s, c, p: s.moves_run(c, p) and not s.board.pile(p),
    "Move the run from the C onto the C": lambda s, c, onto: (
        is_on_top(s.board, onto) and s.moves_run(c, s.board.place_of(onto))
    ),
    "Park N cards from spot P": lambda s, n, p: (
        len(s.told) == n and all(step[1] == p and step[2] in DEPOTS for step in s.told)
    ),
    "Bring N cards down from the depots": lambda s, n: (
        len(s.told) == n == empty_depots(s.after) - empty_depots(s.board)
    ),
    "Park the C, so that the C can go on the C": lambda s, c, head, onto: (
        s.parks(c) and s.is_beneath(head) and s.gets_a_place(head, onto)
    ),
    "Park the C until it can go to its suit stack": lambda s, c: (
        s.parks(c) and s.way_out()[0] == STACK
    ),
    "Park the C until a spot is empty for it": lambda s, c: (
        s.parks(c) and all(s.board.spots) and s.way_out() in ((spot, None) for spot in SPOTS)
    ),
    "Park the C until the C can take it": lambda s, c, onto: (
        s.parks(c) and s.way_out()[1] == onto and not is_on_top(s.board, onto)
    ),
    # The purpose of a move.
    "That never hurts": lambda s: s.target == STACK,
    "That uncovers the C": Scene.uncovers,
    "That empties spot P": lambda s, p: s.board.pile(p) and not s.after.pile(p),
    "That frees the C": lambda s, c: s.uncovers(c) and s.goes_up(c),
    "That helps to free the C": lambda s, c: s.digs_for(c) and s.goes_up(c),
    "That uncovers the C for the C": lambda s, onto, c: (
        s.uncovers(onto) and s.gets_a_new_place(c, onto)
    ),
    "That helps to uncover the C for the C": lambda s, onto, c: (
        s.digs_for(onto) and s.gets_a_new_place(c, onto)
    ),
    "That empties spot P for the C": lambda s, p, c: s.gets_the_spot(p, c) and not s.after.pile(p),
    "That helps to empty spot P for the C": lambda s, p, c: (
        s.gets_the_spot(p, c) and s.after.pile(p)
    ),
    "That way, the C can go on the C without burying the C": lambda s, c, onto, beneath: (
        s.card == onto and s.gets_a_place(c, onto) and s.is_beneath(beneath)
    ),
    "That makes a place for the C": Scene.gets_a_new_place,
    "That gains room in the depots": Scene.gains_room,
    "That gains room to dig for the C": lambda s, c: (
        s.gains_room() and lying_on(s.board, c) and s.goes_up(c)
    ),
    "That leaves N cards? on the C": lambda s, n, c: (
        len(lying_on(s.board, c)) > len(lying_on(s.settled, c)) == n
    ),
    # A lost board.
    "The game is lost, though no one card is to blame": lambda s: (
        not is_winnable(s.board)
        and (
            not (boards := _boards_after(s.board))
            or all(any(is_up(board, card) for board in boards) for card in DECK)
        )
    ),
    "The game is lost: the C is trapped under a run of its own suit": Scene.is_trapped,
    "(?:The game is lost:|After this move,) the C can never reach its suit stack": Scene.never_up,
    "(?:The game is lost:|After this move,) the C can never be uncovered": Scene.never_uncovered,
    "The depots are full, and no parked card can ever come down": lambda s: s.most_empty(0),
    "The run from the C needs N empty depots to move, and there are only four": lambda s, c, n: (
        s.needs(c, n) and n > 4
    ),
    "The C lies beneath that run, so its five cards have only four depots to go to": lambda s, c: (
        c - 4 in lying_on(s.board, c) and len(run_from(s.board, c - 4)) == 5
    ),
    "The run from the C needs N empty depots to move, and you never get more than the N you have": (
        lambda s, c, n, most: (
            s.needs(c, n) and n > most == empty_depots(s.board) and s.most_empty(most)
        )
    ),
    "The best try brings N more cards? to the suit stacks, and then jams": lambda s, n: (
        sum(s.tried[-1].stacks) - sum(s.board.stacks) == n > 0 and s.is_most_up()
    ),
    "Even the best try runs out of depots with N cards? still on the C": lambda s, n, c: (
        s.jams_with(n, c) and s.is_fewest_on(c)
    ),
    # A losing move.
    "Parking the C loses the game": lambda s, c: s.parks(c) and s.loses(),
    "This move of the C loses the game": lambda s, c: s.card == c and s.loses(),
    "Parking the C loses: it has no way down, since the C can then never be uncovered": (
        lambda s, c, onto: (
            s.parks(c) and onto == next_higher(c) and s.stays_parked(c) and s.never_uncovered(onto)
        )
    ),
    "Parking the C loses: it has no way down, since no spot can then be emptied": lambda s, c: (
        s.parks(c) and rank_of(c) == KING and s.always(lambda board: all(board.spots))
    ),
    "Parking the C loses: it has no way down, since the C stays parked too": lambda s, c, onto: (
        s.parks(c) and onto == next_higher(c) and s.stays_parked(c) and s.stays_parked(onto)
    ),
    "Parking the C loses: you need that depot first": lambda s, c: s.parks(c) and s.loses(),
    "Parking the C loses: its only way down is the C, which still has to move": lambda s, c, onto: (
        s.parks(c) and onto == next_higher(c) and is_on_top(s.board, onto) and s.has_to_move(onto)
    ),
    "Putting the C on the C loses: the C still has to move, and that now takes one more depot": (
        lambda s, c, onto, same: (
            s.does(c, SPOTS, SPOTS, onto) and same == onto and s.has_to_move(onto)
        )
    ),
    "Putting the C on the C loses: a King needs that spot, and emptying it now takes one more"
    " depot": lambda s, c, onto: (
        s.does(c, SPOTS, SPOTS, onto)
        and run_from(s.board, s.board.pile(s.target)[0])[-1] == onto
        and not s.wins_while(lambda board, _: board.pile(s.target) or is_up(board, onto))
    ),
    "Parking the C loses: its only way down is a spot that another King needs": lambda s, c: (
        s.parks(c) and s.another_king_needs(SPOTS[s.board.spots.index(())])
    ),
    "This move loses: the C takes a spot that another King needs": lambda s, c: (
        s.does(c, SPOTS, SPOTS) and s.another_king_needs(s.target)
    ),
    "That run is too long ever to move off the C": lambda s, c: (
        s.is_trapped(c) and s.card in lying_on(s.lost, c)
    ),
    "After this move, even the best try jams": lambda s: (
        s.loses() and not empty_depots(s.tried[-1])
    ),
    "There is a better move": lambda s: is_winnable(s.after),
    # The end of a line.
    "The game is won": lambda s: s.board.won,
    "The game can still be won": lambda s: is_winnable(s.board),
    "The game (?:is lost all the same|was lost already)": lambda s: not is_winnable(s.board),
    "The C is uncovered": lambda s, c: lying_on(s.lost, c) and is_on_top(s.board, c),
    "The C is out of the depots": lambda s, c: c in s.lost.depots and c not in s.board.depots,
    "The C is still parked, and no line gets it out": Scene.stays_parked,
    "The depots are full, and the C still lies on the C": lambda s, top, c: (
        s.jams_with(1, c) and lying_on(s.board, c) == (top,)
    ),
    "The depots are full, and N cards still lie on the C": Scene.jams_with,
    "The C must go up before the C": lambda s, c, higher: (
        suit_of(c) == suit_of(higher) and c < higher and not is_up(s.board, c)
    ),
    "No line does better": lambda s: s.is_fewest_on(s.last_named),
    "No line brings more cards to the suit stacks": Scene.is_most_up,
    # A review.
    "Well found: N of the N moves here loses?": lambda s, n, total: (
        s.odds_are(n, total) and 2 * n > total
    ),
    "That keeps the win, while N of the N moves here loses?": lambda s, n, total: (
        s.odds_are(n, total) and 0 < 2 * n <= total
    ),
}

_FIELDS = {
    "C": (A_FACE, BY_FACE.get),
    "N": (r"\d+", int),
    "P": (r"\d+|[a-d]", lambda label: label[-1]),  # Spot 10 is the place "0".
}
_A_FIELD = re.compile(r"\b[CNP]\b")
_PATTERNS = {
    claim: re.compile(_A_FIELD.sub(lambda field: f"({_FIELDS[field[0]][0]})", claim))
    for claim in CLAIMS
}


def check_remark(remark, scene):
    """A remark is one point, about at most four cards. It marks them, and all of it is true."""
    named = [BY_FACE[face] for face in re.findall(A_FACE, remark.text)]
    assert len(set(named)) <= 4 and set(named) <= set(remark.cards), remark
    assert remark.stuck is None or remark.stuck in named, remark
    scene.last_named = named[-1] if named else None
    sentences = remark.text.removesuffix(".").split(". ")
    assert len(sentences) <= 3, remark
    checked = Counter()
    for sentence in sentences:
        claim = next((c for c in CLAIMS if _PATTERNS[c].fullmatch(sentence)), None)
        assert claim, f"no check knows the sentence {sentence!r}"
        words = _PATTERNS[claim].fullmatch(sentence).groups()
        fields = [_FIELDS[f][1](w) for f, w in zip(_A_FIELD.findall(claim), words, strict=True)]
        moves = " ".join(step[1] + step[2] for step in scene.steps)
        assert CLAIMS[claim](scene, *fields), (
            f"{sentence!r} in {remark.text!r} is false of\n{scene.board}{moves}"
        )
        checked[claim] += 1
    return checked


def check_hint(board, line):
    hint = explain_hint(board, line)
    assert hint.move == line[0]
    return check_remark(hint, Scene(board, line))


def check_told(told):
    """The line is legal, each plan does what its remark says, and the ending is true."""
    checked, board, rest = Counter(), told.start, told.moves
    lost, tried = told.start, told.moves
    for plan in told.plans:
        if plan.remark.kind is MoveKind.LOSING:
            lost, tried = board.play(rest[0]), rest[1:]
        # The moves to the suit stacks at a plan's end are not told.
        count = max(1, sum(move[1] != STACK for move in plan.moves))
        assert all(move[1] == STACK for move in plan.moves[count:])
        checked += check_remark(plan.remark, Scene(board, rest, count, lost, tried))
        board, rest = boards_of(board, plan.moves)[-1], rest[len(plan.moves) :]
    return checked + check_remark(told.ending, Scene(board, lost=lost, tried=tried))


def check_lost_board(board):
    remark, told = explain_loss(board), tell_best_try(board)
    return check_remark(remark, Scene(board, tried=told.moves)) + check_told(told)


def check_losing_move(before, move):
    losing, why = explain_losing_move(before, move), tell_why_move_loses(before, move)
    assert why.plans[0].remark == losing.remark
    assert losing.loss == explain_loss(before.play(move))
    return (
        check_remark(name_losing_move(before, move), Scene(before, [move]))
        + check_told(why)
        + check_remark(losing.instead, Scene(before, losing.better_line))
        + check_told(tell_win(before, losing.better_line))
        + check_lost_board(before.play(move))
    )


def check_questions(board, every=1):
    """Ask about each covered or parked card, or about `every` so many of them."""
    cards = [card for card in DECK if card in board.depots or lying_on(board, card)]
    return sum((check_told(tell_about(board, card)) for card in cards[::every]), Counter())


def history_of(start, moves):
    history = History(start)
    for move in moves:
        history.play(move, Mover.AUTOMATIC if move[1] == STACK else Mover.PLAYER)
    return history


def check_game(start, moves):
    """Run each function of the Coach on a game, and check all that it says."""
    boards, review = boards_of(start, moves), review_game(history_of(start, moves))
    assert all(line.isascii() for line in review_lines(review))
    checked = Counter()
    for moment in review.moments:
        board, onward = boards[moment.index], moves[moment.index :]
        if moment.kind is MoveKind.LOSING:
            checked += check_losing_move(board, moment.move)
            checked += check_questions(boards[moment.index + 1], every=8)
        else:
            checked += check_remark(moment.remark, Scene(board, onward))
    if review.told_try:
        return checked + check_told(review.told_try) + check_lost_board(boards[-1])
    middle = boards[len(moves) // 3]
    line = short_line(middle)
    for index, board in enumerate(boards_of(middle, line)[:-1]):
        checked += check_hint(board, line[index:])
    return (
        checked
        + check_told(tell_win(start, moves) if boards[-1].won else tell_win(middle, line))
        + check_questions(middle, every=16)
    )
