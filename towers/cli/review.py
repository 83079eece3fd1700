"""The `review` command: a game's review as plain text or as JSON."""

import json

from towers.cli.arguments import Arguments
from towers.cli.sources import read_game
from towers.play.coach.review import (
    LostLine,
    Moment,
    Review,
    opening_line,
    review_lines,
    whole_review,
)
from towers.play.session import Session
from towers.rules.cards import Card, card_name
from towers.rules.history import History
from towers.storage.folder import DataFolder
from towers.storage.store import Store


def run(arguments: Arguments) -> int:
    game = read_game(arguments.what, arguments.data_dir)
    print_review(game, arguments.json)
    session = Session(Store(DataFolder(arguments.data_dir)))
    # A deal number or somebody else's file is no game of this data folder, and leaves it alone.
    if game.own_moves or game.id == session.game.id or game.id in session.profile.counted:
        session.run("note_coaching", game)
        session.store()
    return 0


def print_review(history: History, as_json: bool) -> None:
    if as_json:
        print(json.dumps(_review_json(whole_review(history)), indent=2))
    else:
        print(opening_line(history), flush=True)
        for line in review_lines(whole_review(history))[1:]:
            print(line)


def _review_json(review: Review) -> dict[str, object]:
    return {
        "winnable": review.winnable,
        "losing_move": review.losing_move,
        "instead": review.instead,
        "why": review.why,
        "stuck": _name(review.stuck),
        "mistake": review.losing.kind.value if review.losing else None,
        "better_line": review.losing.better_line if review.losing else [],
        "best_try": review.best_try,
        "summary": review.summary,
        "moments": [_moment_json(moment) for moment in review.moments],
        "taken_back": [_lost_line_json(lost) for lost in review.taken_back],
    }


def _moment_json(moment: Moment) -> dict[str, object]:
    return {
        "at": moment.index + 1,
        "move": moment.move,
        "kind": moment.kind.value,
        "better": moment.better,
        "remark": moment.remark.text,
        "cost": moment.cost,
    }


def _lost_line_json(lost: LostLine) -> dict[str, object]:
    return {
        "moves": lost.line.moves,
        "losing_move": lost.moment.index + 1,
        "better": lost.moment.better,
        "remark": lost.moment.remark.text,
        "why": lost.losing.loss.text,
        "stuck": _name(lost.losing.loss.stuck),
    }


def _name(card: Card | None) -> str | None:
    return None if card is None else card_name(card)
