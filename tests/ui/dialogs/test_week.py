"""The first day of the week."""

import calendar
import subprocess
import sys

import pytest

from towers.ui.dialogs.week import first_weekday


@pytest.mark.skipif(sys.platform != "linux", reason="other systems are asked in another way")
@pytest.mark.parametrize(
    ("printed", "weekday"),
    [
        (b"19971130\n1\n", calendar.SUNDAY),  # en_US
        (b"19971130\n2\n", calendar.MONDAY),  # de_DE
        (b"19971130\n7\n", calendar.SATURDAY),  # ar_EG
        (b"19971201\n1\n", calendar.MONDAY),
        (b"", calendar.MONDAY),
    ],
)
def test_what_glibc_says_is_understood(monkeypatch, printed, weekday):
    answer = subprocess.CompletedProcess([], 0, printed)
    monkeypatch.setattr(subprocess, "run", lambda *arguments, **options: answer)
    assert first_weekday() == weekday


@pytest.mark.parametrize("first", [calendar.MONDAY, calendar.SUNDAY])
def test_the_calendar_begins_its_weeks_as_the_system_does(game, monkeypatch, first):
    monkeypatch.setattr("towers.ui.dialogs.deals.first_weekday", lambda: first)
    game.menu("Today's deal…")
    game.key("Prior")
    cells, sheet = game.dialog.cells, game.dialog.sheet
    left = min(x for x, _ in cells.values())
    assert {day.weekday() for day, (x, _) in cells.items() if x == left} == {first}
    assert sheet.itemcget(sheet.find_all()[0], "text") == {0: "Mon", 6: "Sun"}[first]
