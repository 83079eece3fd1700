"""`games`, `game:N` and `review`."""

import csv
import json
import sys

import pytest

from helpers import start
from reference import DATA, LOST, WINS
from towers.cli import main
from towers.rules.deals import deal
from towers.rules.game import MOST_MOVES
from towers.rules.history import count_moves


@pytest.fixture
def run(tmp_path, capsys):
    session = start(tmp_path, 1)
    session.play(LOST)
    session.deal(2)
    session.run("note_coaching", session.game)
    session.play(WINS[2])
    session.settle()
    session.deal(3)
    session.play(["1a"])
    session.store()

    def command(*arguments):
        return main([*arguments, "--data-dir", str(tmp_path)]), *capsys.readouterr()

    return command


def test_games_prints_csv_oldest_first(run, tmp_path):
    with (tmp_path / "TOWERS.GMS").open("a") as file:
        file.write("torn")
    status, out, err = run("games")
    assert out.startswith("game,date,deal,result,moves,par,seconds,coached\n")
    rows = [[row[0], *row[2:6], row[7]] for row in csv.reader(out.splitlines()[1:])]
    won = ["2", "2", "won", str(count_moves(WINS[2])), "9", "yes"]
    assert (status, rows) == (0, [["1", "1", "lost", "11", "", "no"], won])
    assert "damaged lines" in err


def test_a_past_game_is_a_what(run):
    assert run("solve", "game:1", "GAME:2")[1] == "game:1 unwinnable\nGAME:2 winnable\n"
    assert run("show", "game:2")[1].startswith("Foundations: H-K C-K D-K S-K")
    assert json.loads(run("review", "game:1", "--json")[1])["losing_move"] == 12


@pytest.mark.parametrize("number", ["0", "3", "x", "9" * 5000], ids=range(4))
def test_a_past_game_that_is_not_there(run, number):
    status, out, err = run("show", f"game:{number}")
    assert (status, out, "from game:1 to game:2" in err) == (2, "", True)


def test_a_review_of_the_game_in_progress_is_use_of_the_coach(run, tmp_path):
    run("review", "game:1")
    assert not start(tmp_path).game.coached
    assert run("review")[0] == 0
    assert (start(tmp_path).game.coached, start(tmp_path).game.moves) == (True, ["1a"])


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr("towers.cli.show.read_game", lambda *given: bytes(2**62))
    assert main(["show", "1"]) == 2
    assert capsys.readouterr().err == "towers: there is not enough memory\n"


@pytest.mark.parametrize(
    ("date", "cell"),
    [("=1+1", "'=1+1"), ("\t@A1", "'@A1"), ("\x1b[2J\x9b1\r\n2", "?[2J?1? 2"), ("1 May", "1 May")],
)
def test_an_edited_date_is_printed_as_mere_text(run, tmp_path, date, cell):
    path = tmp_path / "TOWERS.GMS"
    path.write_text(json.dumps(json.loads(path.read_text().splitlines()[0]) | {"date": date}))
    assert list(csv.reader(run("games")[1].splitlines()))[1][1] == cell


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_no_escape_character_in_a_files_name_reaches_the_terminal(run, tmp_path):
    path = tmp_path / "a\x1b[2J.txt"
    said = [run("show", str(path))[2], run("solve", str(path))[2]]
    path.write_text(str(deal(21)))
    said.append(run("solve", str(path))[1])
    assert all("a?[2J.txt" in text and "\x1b" not in text for text in said)


@pytest.mark.parametrize("command", ["review", "show"])
def test_a_file_of_format_2_past_the_limit_of_moves_is_refused(run, tmp_path, command):
    moves = " ".join(["1a", *["ad", "da"] * (MOST_MOVES // 2)])
    (tmp_path / "long").write_text(json.dumps({"format": 2, "deal": 1, "moves": moves}))
    status, out, err = run(command, str(tmp_path / "long"))
    assert (status, out, "a game may have 50,000 moves" in err) == (2, "", True)


def test_a_choice_of_the_board_reader_is_told_on_standard_error_and_on_the_felt(run, tmp_path):
    path, choice = (
        DATA / "more-boards" / "depots-on-next-line.txt",
        "Line 3 was read as the depots.",
    )
    assert run("show", str(path))[::2] == (0, f"towers: {path}: {choice}\n")
    session = start(tmp_path / "other", automatic=True)
    session.run("set_options", verdict=True)
    assert session.ask("paste", path.read_text()).text == choice
