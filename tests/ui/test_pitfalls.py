"""The faults that other solitaire programs are known for, each tried in the real window.

Lost settings and the same deal twice need real processes, and are in test_process.py.
"""

import pytest

from helpers import CARD, score, slot
from reference import WINS
from towers.rules.board_text import format_board
from towers.rules.cards import RANKS
from towers.rules.deals import deal
from towers.solver import is_winnable
from towers.storage.records import Animation
from towers.ui import platform

# One move frees the Ace of clubs, and then every card goes up by itself.
NEARLY_WON = "Freecells: - - - -\n" + "\n".join(
    [": " + " ".join(rank + suit for rank in RANKS[:0:-1]) for suit in "CDHS"]
    + [": AD AH AS AC", *[":"] * 5]
)

INPUTS = {
    "new game": lambda game: game.ctrl("n"),
    "take back": lambda game: game.ctrl("t"),
    "drag": lambda game: (game.press("1"), game.release("d")),
    "resize": lambda game: game.resize(950, 620),
}
ANIMATIONS = {
    "deal": lambda game: game.ctrl("n"),
    "moves": lambda game: game.type(WINS[1][:20]),
    "replay": lambda game: game.session.table.load(slot(game.session, 1).saved.game),
}


@pytest.mark.parametrize("animation", ANIMATIONS)
@pytest.mark.parametrize("interruption", INPUTS)
def test_input_during_an_animation(game, animation, interruption):
    game.session.run("register", "Ada")
    game.session.run("set_options", animation=Animation.FAST)
    ANIMATIONS[animation](game)
    assert game.table.animator.moving
    INPUTS[interruption](game)
    game.assert_picture_is_the_game()


@pytest.mark.parametrize(
    "upset",
    [
        lambda game: game.ctrl("t"),
        lambda game: game.session.run("deal", 5),
        lambda game: game.key("Escape"),
        lambda game: game.release((game.point("d")[0], -500)),
        lambda game: game.release((game.point("0")[0], game.root.winfo_height() + 5)),
        lambda game: game.canvas.event_generate("<FocusOut>"),
        lambda game: game.resize(950, 620),
    ],
    ids=["take back", "new game", "escape", "above", "below", "focus lost", "resize"],
)
def test_a_command_during_a_drag_cancels_it(game, upset):
    game.type(["1a"])
    game.press("7")
    game.event("<Motion>", game.point("0"))
    assert game.table.animator.held == (CARD["8C"],)
    upset(game)
    game.release("0")
    assert "70" not in game.game.moves
    game.assert_picture_is_the_game()


def test_the_window_answers_during_a_long_automatic_finish(game):
    game.menu("Automatic moves")
    game.lay(NEARLY_WON)
    game.session.run("set_options", animation=Animation.NORMAL)
    game.drag("5a")
    assert (game.game.board.won, game.table.animator.board.won) == (True, False)
    game.wait(lambda: sum(game.table.animator.board.stacks) > 3)
    game.ctrl("t")
    assert game.game.played == 52
    game.assert_picture_is_the_game()


def test_an_automatic_move_stays_taken_back(open_game):
    game = open_game(2, automatic_moves=True, animation="fast")
    game.ctrl("t")
    game.idle()
    assert (game.game.moves, game.game.played) == (["2h", "9h"], 1)
    game.assert_picture_is_the_game()


def test_a_win_is_counted_once(open_game, folder):
    game = open_game(1)
    game.session.run("register", "Ada")
    game.type(WINS[1][:-1])
    game.session.run("save", slot(game.session, 3), "")
    game.type(WINS[1][-1:])
    game.ctrl("t")
    game.type(WINS[1][-1:])
    game.exit()
    game = open_game()
    for _ in range(2):
        game.ctrl("no")
        game.key("3", "Return")
        game.type(WINS[1][-1:])
        assert game.game.board.won
    assert game.shown_score() == score(folder) == (1, 0)


def test_the_smallest_window_fits_a_netbook(game):
    width, height = game.root.minsize()
    assert width <= 1024
    assert height + 90 <= 600  # With its title bar, its menu bar and a task bar.


def test_a_window_saved_on_a_monitor_that_is_gone_comes_back(open_game, folder):
    folder.mkdir()
    (folder / "TOWERS.DAT").write_text(
        '{"window": {"x":5000, "y":-900, "width":900, "height":600}}'
    )
    root = open_game(animation="off").root
    assert (root.winfo_width(), root.winfo_rooty() >= 0) == (900, True)
    assert 0 <= root.winfo_rootx() <= root.winfo_screenwidth() - 890


def test_ten_restarts_do_not_drift(open_game):
    places = set()
    for _ in range(10):
        game = open_game()
        layout = game.table.layout._replace(reserved=0)  # Only the first start has a bar.
        places.add((game.root.winfo_rootx(), game.root.winfo_rooty(), layout))
        game.exit()
    assert len(places) == 1


def test_a_maximised_window_returns_maximised_and_remembers_its_other_size(open_game):
    game = open_game()
    game.resize(900, 600)
    game.idle()
    game.zoom(True)
    game.wait(lambda: platform.is_maximised(game.root) and game.table.layout.width > 900)
    game.exit()
    game = open_game()
    game.wait(lambda: platform.is_maximised(game.root) and game.table.layout.width > 900)
    game.zoom(False)
    game.wait(lambda: game.table.layout.width == 900)


def test_a_card_lands_though_the_pointer_is_off_the_target(game):
    layout = game.table.layout
    card, target = layout.top(game.game.board, "7"), layout.top(game.game.board, "0")
    game.press((card.x + 3, card.y + 40))
    game.release((target.x - layout.card_width + 15, target.y + 40))
    assert game.game.moves == ["70"]


def test_no_moves_is_said_only_when_it_is_true(game):
    number = next(n for n in range(1, 999) if not any(deal(n).play("1a").play("2d").moves()))
    game.session.run("deal", number)
    game.type(["1a", "2d"])
    assert game.marks.line.startswith("No moves are left")
    game.ctrl("t")
    assert game.marks.line == ""
    after = (deal(n).play("1a").play("2d") for n in range(1, 9999))
    game.lay(format_board(next(b for b in after if {move[0] for move in b.moves()} == {"b"})))
    assert game.marks.line == ""


def test_the_verdict_is_the_tables_after_a_burst_of_moves_and_take_backs(game):
    game.menu("Tell me if I can still win")
    game.type(["1a", "2d", "70"])
    truth = ["winnable" if is_winnable(board) else "lost" for board in game.game.boards]
    assert set(truth) == {"winnable", "lost"}
    for burst in ("ttt", "rrr", "tttrrt", "t", "rrttr", "rr"):
        for key in burst:
            game.ctrl(key)
            game.root.update()
            assert game.marks.verdict in ("thinking", truth[game.game.played])
        game.rest()
        assert game.marks.verdict == truth[game.game.played]
