"""The terminal game, played through its standard input."""

import io
import os
import re
import subprocess
import sys

import pytest

from helpers import TALL, python, results, score, start, towers, wait_until
from reference import LAUNCHER, LOST, WINS
from towers import deal, shortest
from towers.cli import main


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def run(*lines, arguments=("--deal", "1")):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["text", "--data-dir", str(tmp_path), *arguments]) == 0
        said = capsys.readouterr().out
        assert not set(said) & set("♣♦♥♠")
        return said

    return run


def by_hand(line):
    return [move for move in line if move[1] != "h"]


def test_a_deal_is_won_with_no_packages_and_no_tkinter(tmp_path):
    moves = "\n".join(by_hand(shortest(deal(1))))
    done = towers("text", "--deal", 1, "--data-dir", tmp_path, input=moves)
    assert (done.returncode, done.stderr, score(tmp_path)) == (0, "", (1, 0))
    assert re.search(r"Won in 23 moves and \d+:\d\d\.\nThat is par", done.stdout)
    assert done.stdout.count("Automatic move: ") == 52
    code = "from towers.cli import main; main(sys.argv[1:]); print('tkinter' in sys.modules)"
    said = python(code, "text", "--data-dir", tmp_path).communicate("hint\n", timeout=60)[0]
    assert said.endswith("False\n")


ANSWERS = [
    (["70"], "Moved the 8 of clubs from spot 7 to spot 10."),
    (["  3 A\r"], "Moved the 8 of diamonds from spot 3 to depot a."),
    (["7 to 10"], "Moved the 8 of clubs from spot 7 to spot 10."),
    (["10 a"], "Moved the 9 of clubs from spot 10 to depot a."),
    (["load 1", "back"], "This game is won.\nThis game is won."),
    (["7"], "Moved the 8 of clubs from spot 7 to spot 10."),
    (["31"], "9 of diamonds"),
    (["a"], "There is no card in depot a."),
    (["70", "Take  Back"], "Took back the 8 of clubs to spot 7."),
    (["70", "undo", "restore"], "Restored the 8 of clubs to spot 10."),
    (["take back"], "There is no move to take back."),
    (["70", "reset", "restore"], "Restored the 8"),
    (["ace of hearts"], "The Ace of hearts is in spot 3, under 2 cards: 8 of diamonds, 3 of"),
    (["find 2h"], "The 2 of hearts is in depot b."),
    (["table"], "Spot 1, top card first: 6 of diamonds, 4 of diamonds, Jack of spades, 9"),
    (["help"], "take back, restore, reset"),
    (["xyzzy", "70"], '"xyzzy" is no move, card or command. Type help for a list.\nMoved'),
    (["70" + " " * 5000 + "x", "3a"], "over 1,000 characters.\nMoved the 8 of diamonds"),
    (["70".ljust(1001), "undo"], "over 1,000 characters.\nThere is no move to take back."),
    (["\ufeff" + "70".ljust(1000) + "\r"], "Moved the 8 of clubs"),
    (["new 0"], "deals go from 1 to"),
    (["70", "new 2"], "Deal 2. Your score: won 0, lost 1."),
    (["70", "new", "previous"], "Deal 1, after 1 move"),
    (["save 11"], "There is no slot"),
    (["load 5"], "Slot 5 is empty."),
    (["par"], "Par is 23 moves."),
    (["hint", "hint"], "Moved the"),
    (["verdict on", "70"], "spot 10.\nYou can still win."),
    (["quit", "70"], "lost 0.\nYour game is kept."),
]


@pytest.mark.parametrize(("lines", "sentence"), ANSWERS, ids=range(len(ANSWERS)))
def test_each_line_gets_its_answer(play, lines, sentence):
    assert sentence in play(*lines)


def test_the_end_of_input_keeps_the_game_for_the_window_too(play, tmp_path):
    play("70", "3a")
    assert "Deal 1, after 2 moves" in play("take back", arguments=())
    assert (start(tmp_path).game.moves, start(tmp_path).game.played) == (WINS[1][:2], 1)


def test_saving_and_loading_ask_before_they_replace(play, tmp_path):
    said = play("70", "save Before the Ace", "3a", "save 3 x", "no", "load", "load 3", "yes")
    assert "The game is saved in slot 3." in said
    assert "Slot 3: Before the Ace" in said
    assert said.count("Type yes or no.") == 2
    assert (start(tmp_path).game.moves, results(tmp_path)) == (["70"], [(1, "unfinished", 2)])


def test_the_coach_gives_reasons_and_a_review(play, tmp_path):
    said = play(*by_hand(LOST), "review", "hint", "yes", "21")
    assert "Move 9 of 11 lost the game" in said
    assert "The game is lost: the " in said
    assert "Took back 3 moves.\nThis is 3 moves back." in said
    assert start(tmp_path).game.moves[:12] == [*LOST[:11], "21"]


def test_open_takes_a_board_and_a_past_game(play, tmp_path):
    (tmp_path / "board.txt").write_text(TALL)
    play("70", "new")
    assert "Typed board" in play(arguments=("--open", str(tmp_path / "board.txt")))
    said = play(arguments=("--open", "game:1"))
    assert re.search(r"Deal 1, after 1 move. Your score: won 0, lost 0", said)


def test_a_game_that_was_not_stored_is_not_said_to_be_kept(play, tmp_path):
    (tmp_path / "TOWERS.DAT").write_text('{"format": 9}')
    assert play("no", "70").endswith("Your latest play could not be stored.\n")


def test_both_reviews_open_with_the_table_and_then_name_what_was_taken_back(play, tmp_path, capsys):
    said = play(*by_hand(LOST), "back", "review")
    assert main(["review", "--data-dir", str(tmp_path)]) == 0
    review = capsys.readouterr().out
    assert review in said
    assert review.startswith("After 8 moves, this game can still be won.")
    assert "taken back:\n  9. 92" in review


def test_lines_and_explore_work_by_words(play, tmp_path):
    said = play(*by_hand(LOST), "back", "why", "next", "done", "explore", "why as", "next", "done")
    assert "You can also type: why, next.\n" in said
    assert "Why it loses.\n" in said
    assert "These moves keep the win: " in said
    assert "About the Ace of spades.\n" in said
    assert (start(tmp_path).game.moves, start(tmp_path).game.played) == (LOST, 11)


def test_a_hint_does_not_wait_for_par(play, monkeypatch):
    def never(board, cancelled):
        wait_until(cancelled)

    monkeypatch.setattr("towers.play.coach.advisor.shortest", never)
    assert "Moved the" in play("hint", "hint", arguments=("--deal", "673"))


def test_the_up_arrow_repeats_a_line_at_a_terminal(tmp_path):
    pytest.importorskip("readline")
    keyboard, terminal = os.openpty()
    command = [sys.executable, LAUNCHER, "text", "--deal", "1", "--data-dir", tmp_path]
    environment = os.environ | {"TERM": "xterm", "INPUTRC": os.devnull}
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, env=environment) as game:
        os.write(keyboard, b"70\n3a\nundo\n\x1b[A\nquit\n")
        assert game.wait(60) == 0
    said = os.read(keyboard, 10_000).decode()
    os.close(keyboard)
    os.close(terminal)
    assert said.count("Took back") == 2
