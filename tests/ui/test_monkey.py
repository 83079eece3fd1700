"""Random input with no pause. TOWERS_MONKEY_BURSTS=500 makes a long run."""

import os
import random

import pytest

from driver import widgets_in
from helpers import TALL, Recorded, all_cards, ledger
from towers.language import tr
from towers.play.events import TableChanged
from towers.rules.board import TARGETS
from towers.solver import solve

BURSTS = int(os.environ.get("TOWERS_MONKEY_BURSTS", "10"))
KEYS = [*TARGETS, "space", "Escape", "Return", "Tab", "Left", "Right", "Up", "Down", "Shift_L"]
KEYS += [*"iklmnprstwx", "BackSpace", "Home", "End", "Prior", "Next"]
CONTROLS = ("TButton", "TCheckbutton", "TCombobox")


class Monkey:
    def __init__(self, game, rng):
        self.game, self.rng = game, rng
        for tower in ("coach", "more"):
            game.window.controls.popup(tower)
        self.items = sorted(set(game.controls.entries) - {"exit"})
        self.acts = {
            self.press: 12,
            self.move: 12,
            self.release: 12,
            self.legal_drag: 12,
            lambda: game.key(rng.choice(KEYS)): 20,
            lambda: game.ctrl(rng.choice("tttrrrzygnhhhecvos")): 12,
            lambda: self.choose(self.items): 5,
            lambda: rng.choice(list(game.controls.buttons.values())).invoke(): 2,
            lambda: game.root.geometry(f"{rng.randint(800, 1200)}x{rng.randint(480, 700)}"): 1,
            self.nearly_win: 0.7,
            self.press_a_panel: 5,
            lambda: self.choose(["review", "explore", "learn"]): 3,
            self.start_a_task: 1.5,
            game.turn_wheel_up: 1,
            lambda: game.key(f"Control-Key-{rng.choice(['plus', 'minus', '0'])}"): 0.3,
            self.let_the_solver_answer: 2,
            game.root.update: 25,
        }

    def choose(self, ids):
        """By its id, since the labels change when the monkey chooses another language."""
        menu, index = self.game.controls.entries[self.rng.choice(ids)]
        menu.invoke(index)

    def anywhere(self):
        width, height = self.game.table.layout[:2]
        return self.rng.randint(-20, width + 20), self.rng.randint(-20, height * 3 // 4)

    def press(self):
        self.game.press(self.anywhere(), self.rng.randint(1, 3), self.rng.choice([20, 900]))

    def move(self):
        self.game.event("<Motion>", self.anywhere())

    def release(self):
        self.game.release(self.anywhere(), self.rng.randint(1, 3))

    def press_a_panel(self):
        window = self.game.window
        if buttons := [*window.win_panel.buttons.values(), *window.mode_bar.buttons.values()]:
            self.rng.choice(buttons).event_generate("<ButtonRelease-1>", x=0, y=0)
        if (timeline := window.mode_bar.timeline) and timeline.winfo_exists():
            timeline.event_generate("<ButtonPress-1>", x=self.rng.randrange(900), y=5)

    def start_a_task(self):
        task = self.rng.choice([("lesson", self.rng.randint(1, 10)), ("puzzle",), ("practise",)])
        self.game.session.run(*task)

    def let_the_solver_answer(self):
        self.game.wait(lambda: not self.game.session.jobs.busy)

    def legal_drag(self):
        if moves := list(self.game.session.board.moves()):
            self.game.drag(self.rng.choice(moves))

    def nearly_win(self):
        self.game.type((solve(self.game.session.board) or [])[: self.rng.choice([20, -2, 999])])

    def in_dialog(self):
        chance, widgets = self.rng.random(), widgets_in(self.game.dialog)
        if chance < 0.3:
            self.let_the_solver_answer()
        elif chance < 0.65:
            self.game.key(self.rng.choice(KEYS))
        else:
            control = self.rng.choice([w for w in widgets if w.winfo_class() in CONTROLS])
            if control.winfo_class() == "TCombobox":
                control.current(self.rng.randrange(len(control["values"])))
                control.event_generate("<<ComboboxSelected>>")
            else:
                control.invoke()

    def burst(self):
        for act in self.rng.choices(list(self.acts), list(self.acts.values()), k=120):
            self.in_dialog() if self.game.dialog else act()
            for child in list(self.game.root.children.values()):
                if hasattr(child, "book") and self.rng.random() < 0.2:
                    child.destroy()

    def calm_down(self):
        game = self.game

        def calm():
            if game.dialog:
                game.dialog.close()
                return False
            game.press((1, 1))
            for button in (1, 2, 3):
                game.release((-99, -99), button)
            return game.table.at_rest and not game.session.jobs.busy

        game.wait(calm)
        game.session.run("set_in_use", False)  # Or Show moves and time would tick on.
        game.idle()


@pytest.mark.thorough
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_after_every_burst_the_window_the_game_and_the_disk_agree(
    open_game, folder, monkeypatch, seed
):
    monkeypatch.setattr("tkinter.Menu.tk_popup", lambda menu, x, y: None)  # It may block.
    monkeypatch.setattr("towers.play.autosave.STORE_AFTER", 0.02)
    monkeypatch.setattr("towers.ui.window.REMEMBER_MS", 20)
    for module in ("practice", "puzzles"):
        monkeypatch.setattr(f"towers.play.learn.{module}.random", random.Random(seed))
    for chooser in ("askopenfilename", "askdirectory"):  # They would wait for a person.
        monkeypatch.setattr(f"tkinter.filedialog.{chooser}", lambda **options: "")
    rng = random.Random(seed)
    for module in ("session", "dealer"):
        numbers = random.Random(f"{module}{seed}")
        monkeypatch.setattr(
            f"towers.play.{module}.random_deal_number", lambda n=numbers: n.randint(1, 10**9)
        )
    game = open_game(seed, animation="fast", automatic_moves=True)
    game.root.clipboard_clear()
    game.root.clipboard_append(TALL)
    monkey, boards = Monkey(game, rng), set()
    game.session.events.on(TableChanged, lambda event: boards.update(event.boards))
    for _ in range(BURSTS):
        monkey.burst()
        monkey.calm_down()
        game.assert_picture_is_the_game()
        assert all_cards(game.game.board) == list(range(52))
        assert (
            tr("&New game").replace("&", "") in game.enabled()
        ) or game.session.history is not game.game
        resumed = Recorded(folder)
        assert (resumed.game.boards, resumed.game.played) == (game.game.boards, game.game.played)
        assert (resumed.options, resumed.autosave.store.problems) == (game.session.options, [])
        outcomes = [past.won for past in ledger(folder).outcomes.values()]
        assert game.shown_score() == (outcomes.count(True), outcomes.count(False))
    assert len(boards) > BURSTS * 3
