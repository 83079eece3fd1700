"""The `solve` command."""

import io
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess

import pytest

from reference import DATA, LAUNCHER, ROOT, UNWINNABLE
from towers.cli import solve as solve_command
from towers.cli.arguments import Arguments
from towers.rules.board import move_words
from towers.rules.board_text import format_board
from towers.rules.deals import LAST_DEAL, deal
from towers.solver import par, shortest, solve

START_METHODS = multiprocessing.get_all_start_methods()


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def screen(self):
        """The lines as they look once each carriage return has done its work."""
        lines = []
        for written in self.getvalue().split("\n"):
            shown = ""
            for part in written.split("\r"):
                shown = part + shown[len(part) :]
            lines.append(shown.rstrip())
        return lines


def solve_all(whats, depots, words, jobs, **more):
    arguments = Arguments()
    vars(arguments).update(whats=whats, depots=depots, words=words, jobs=jobs, **more)
    return solve_command.run(arguments)


def run(capsys, *whats, depots=4, words=False, jobs=1, **more):
    status = solve_all([str(what) for what in whats], depots, words, jobs, **more)
    out, err = capsys.readouterr()
    return status, out.splitlines(), err.splitlines()


def verdict(number):
    if number in UNWINNABLE:
        return f"{number} unwinnable"
    return " ".join([f"{number} winnable", *solve(deal(number))])


@pytest.fixture
def start():
    """Start `solve` with two workers. Its pipes reach their end only once the workers are gone."""
    started = []

    def start(method, *arguments):
        code = (
            f"import multiprocessing, signal, sys; multiprocessing.set_start_method({method!r})\n"
            "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            "from towers.cli import main; sys.exit(main())"
        )
        command = [sys.executable, "-c", code, "solve", "--jobs", "2", *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(
            subprocess.Popen(command, cwd=ROOT, text=True, start_new_session=True, **pipes)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        if os.name == "posix":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def test_numbers_ranges_and_files_come_out_in_order(capsys, tmp_path):
    file = tmp_path / "my board.txt"
    file.write_text(format_board(deal(21)))
    expected = [*map(verdict, [3, 20, 21, 22]), f"{file} unwinnable", *map(verdict, [1000, 1001])]
    assert run(capsys, "#3", "20-22", file, "1,000\u20131,001") == (0, expected, [])


@pytest.mark.parametrize(
    ("what", "cause"),
    [
        ("5-3", "write 3-5"),
        ("0-3", f"from 1 to {LAST_DEAL}"),
        (f"1-{LAST_DEAL + 1}", f"from 1 to {LAST_DEAL}"),
        ("1-", f"from 1 to {LAST_DEAL}"),
        ("missing.txt", "missing.txt"),
        (DATA / "boards" / "bad-not-a-card.txt", "TX"),
    ],
    ids=["backwards", "zero", "too high", "open", "no file", "bad board"],
)
def test_bad_input_gets_a_message_and_the_rest_is_solved(capsys, what, cause):
    status, out, [message] = run(capsys, 1, what, 21)
    assert (status, out) == (2, [verdict(1), verdict(21)])
    assert message.startswith("towers: ")
    assert cause in message


def test_a_range_wins_over_a_file_of_its_name_unless_it_is_no_range(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("1-2", "2026-12"):
        (tmp_path / name).write_text(format_board(deal(21)))
    expected = [verdict(1), verdict(2), "./1-2 unwinnable", "2026-12 unwinnable"]
    assert run(capsys, "1-2", "./1-2", "2026-12") == (0, expected, [])


def test_deals_as_pysolfc_spells_them(capsys):
    assert run(capsys, "ms21", "MS1-ms2") == (0, [*map(verdict, [21, 1, 2])], [])


def test_the_depot_limit_is_passed_on(capsys):
    _, out, _ = run(capsys, "1-3", depots=2)
    assert [line.split()[1] for line in out] == ["unwinnable", "unwinnable", "winnable"]


def test_words(capsys):
    _, out, _ = run(capsys, 1, 21, words=True)
    line = solve(deal(1))
    assert out[:2] == ["1 winnable", f"   1. {move_words(deal(1), line[0])}"]
    assert out[-2].startswith(f"{len(line):4}. King of")
    assert out[-1] == "21 unwinnable"


@pytest.mark.parametrize("jobs", [1, 2])
def test_shortest_lines_within_a_limit(capsys, jobs):
    line = shortest(deal(3), 2)
    assert len(shortest(deal(3))) < len(line) < len(solve(deal(3), 2))
    expected = ["1 unwinnable", "2 unwinnable", " ".join(["3 winnable", *line])]
    assert run(capsys, "1-3", depots=2, jobs=jobs, shortest=True) == (0, expected, [])


def test_a_par_that_is_not_proven_gets_a_message_and_no_line(capsys, monkeypatch):
    monkeypatch.setattr(par, "MOST_ENTRIES", 1000)
    status, out, [message] = run(capsys, 4, 2, 21, shortest=True)
    assert (status, [len(line.split()) for line in out]) == (2, [2 + 61, 2])
    assert message.startswith("towers: 4: the board can be won, but its par is not proven")


def test_progress_shows_only_on_a_terminal_and_leaves_just_a_count(capsys, monkeypatch):
    _, out, err = run(capsys, "1-100", depots=2)
    assert err == []
    terminal = Terminal()
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr(sys, "stderr", terminal)
    solve_all(["1-100"], 2, False, 1)
    *verdicts, count, _ = terminal.screen()
    assert "\r1 of 100" in terminal.getvalue()
    assert verdicts == out
    assert count.startswith("92 unwinnable, 8 winnable in ")


@pytest.mark.parametrize("method", START_METHODS)
def test_workers_give_what_one_job_gives(start, method):
    process = start(method, "18-23", "0", "-", "1")
    out, err = process.communicate(format_board(deal(21)), timeout=60)
    assert out.splitlines() == [*map(verdict, range(18, 24)), "- unwinnable", verdict(1)]
    assert (process.returncode, err.count("\n")) == (2, 1)


def test_the_launcher_solves_without_tkinter():
    command = [sys.executable, "-X", "importtime", LAUNCHER, "solve", "1-4", "--jobs", "2"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.stdout.splitlines() == [*map(verdict, range(1, 5))]
    assert "towers.cli.workers" in result.stderr
    assert "tkinter" not in result.stderr


def test_workers_that_cannot_start_leave_the_work_to_one_job(capsys, monkeypatch):
    start_one = BaseProcess.start

    def start_only_one(process):
        if multiprocessing.active_children():
            raise OSError("too many processes")
        start_one(process)

    monkeypatch.setattr(BaseProcess, "start", start_only_one)
    assert run(capsys, "1-4", jobs=2) == (0, [*map(verdict, range(1, 5))], [])
    assert multiprocessing.active_children() == []


def test_the_share_of_a_worker_that_dies_is_still_solved(capsys, monkeypatch):
    start_one = BaseProcess.start

    def start_and_lose_the_second(process):
        start_one(process)
        if len(multiprocessing.active_children()) == 2:
            process.kill()

    monkeypatch.setattr(BaseProcess, "start", start_and_lose_the_second)
    assert run(capsys, "1-8", jobs=2) == (0, [*map(verdict, range(1, 9))], [])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no signal mask")
def test_ctrl_c_while_workers_start_is_not_lost(capsys, monkeypatch):
    start_one = BaseProcess.start

    def start_and_interrupt(process):
        start_one(process)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(BaseProcess, "start", start_and_interrupt)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run(capsys, "1-4", jobs=2)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("interrupted_before", [False, True])
@pytest.mark.skipif(os.name != "posix", reason="Windows holds off only a real Ctrl+C")
def test_ctrl_c_never_cuts_the_shutdown_of_the_pool_short(capsys, monkeypatch, interrupted_before):
    shut_down, finished = ProcessPoolExecutor.shutdown, []

    def interrupt(*_):
        signal.raise_signal(signal.SIGINT)

    def interrupt_and_shut_down(pool, **options):
        interrupt()
        finished.append(shut_down(pool, **options))

    monkeypatch.setattr(ProcessPoolExecutor, "shutdown", interrupt_and_shut_down)
    if interrupted_before:
        monkeypatch.setattr(Future, "result", interrupt)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run(capsys, "1-4", jobs=2)
        interrupt()  # A later one must not end the program with a traceback.
    finally:
        signal.signal(signal.SIGINT, handler)
    assert (len(finished), multiprocessing.active_children()) == (1, [])


def close_the_pipe(process):
    process.stdout.close()
    process.stdout = None


def press_ctrl_c(process):
    if os.name != "posix":
        pytest.skip("Windows sends Ctrl+C to the whole console, pytest included")
    os.killpg(process.pid, signal.SIGINT)


@pytest.mark.parametrize("method", START_METHODS)
@pytest.mark.parametrize("stop", [close_the_pipe, press_ctrl_c, subprocess.Popen.kill])
def test_an_endless_batch_streams_and_ends_quietly_with_its_workers(start, method, stop):
    process = start(method, f"1-{LAST_DEAL}")
    assert [process.stdout.readline().strip() for _ in "12"] == [verdict(1), verdict(2)]
    stop(process)
    assert process.communicate(timeout=60)[1] == ""
    assert process.returncode != 0
