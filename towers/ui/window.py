"""The main window. It builds its parts and joins them to a Session. No part refers back to it."""

import tkinter as tk
from functools import partial

from towers.language import tr
from towers.play.events import Motion, OptionsChanged, TableChanged, WinChanged, WorkWaiting
from towers.play.modes import Action, Bar
from towers.play.session import Opening, Session
from towers.ui import placement, platform, theme
from towers.ui.appearance import Appearance
from towers.ui.commands.actions import Actions
from towers.ui.commands.controls import Controls
from towers.ui.commands.rows import ROWS
from towers.ui.dialogs.queue import DialogQueue
from towers.ui.events import DeckChanged, HandChanged, Interrupted, LanguageChanged, PictureChanged
from towers.ui.input.keys import Keys
from towers.ui.input.pointer import Pointer
from towers.ui.input.shortcuts import Shortcuts
from towers.ui.panels.bar import ModeBar
from towers.ui.panels.win import WinPanel
from towers.ui.table.layout import TOWER_COLUMNS
from towers.ui.table.marks import Marker
from towers.ui.table.view import Table
from towers.ui.timer import Timer

REMEMBER_MS = 300


class Window:
    def __init__(
        self, root: tk.Tk, session: Session, opening: Opening = None, cards: str | None = None
    ) -> None:
        self.root, self.session = root, session
        self.dialogs = dialogs = DialogQueue(root, session)
        self.appearance = Appearance(root, session, cards, dialogs.tell_soon)
        self.actions = Actions(root, session, dialogs, self.appearance)
        self.controls = Controls(root, self.actions, dialogs)
        self.controls.menus.bar.pack(side="bottom", fill="x")
        # A canvas with the focus blinks a text cursor, even with no text, and would never sleep.
        self.canvas = tk.Canvas(root, background=theme.FELT, highlightthickness=0, insertofftime=0)
        self.canvas.pack(fill="both", expand=True)
        self.table = Table(self.canvas, self.appearance.deck, session.game.boards[0], session.board)
        # Showing the window handles events, so keys can arrive before anything listens for them.
        typed_early: list[tk.Event[tk.Misc]] = []
        root.bind("<Key>", typed_early.append)
        self._show_window()

        by_key = partial(self.open_tower, by_key=True)
        self.keys = Keys(session, by_key)
        self.pointer = Pointer(self.table, session, self.open_tower, dialogs.attempt)
        session.events.on(TableChanged, self._table_changed)
        self.win_panel = WinPanel(self.table, session, dialogs.attempt, self.actions.copy)
        self.mode_bar = ModeBar(self.table, session, dialogs.attempt)
        self.marker = Marker(self.table, session, self.keys, self.pointer)
        panels = self.win_panel, self.mode_bar
        self._shortcuts = Shortcuts(
            session.events, self.controls, dialogs, self.keys, panels, by_key
        )
        self._ticker = Timer(root, session.tick)
        self._resizer = Timer(root, self._resize)
        self._rememberer = Timer(root, self.actions.remember_window)
        self._motivator_waits = False
        self._open_tower: str | None = None
        """The tower whose menu is open."""
        self._listen()
        dialogs.attempt(partial(session.begin, opening))
        # Cards of a ready-made size show at once. Pillow, which is slow to import, then fits them.
        self._resize(quickly=True)
        self._tell_guess()
        self._resizer.start(1)
        if warning := platform.lost_clicks_warning(root):
            dialogs.tell_soon(warning)
        for key in typed_early:
            self._shortcuts.pressed(key, dragging=False)

    def open_tower(self, tower: str, by_key: bool = False) -> None:
        menu = self.controls.popup(tower)
        left, _, _, bottom = self.table.layout.cell(0, TOWER_COLUMNS[tower]).corners
        self._set_open_tower(tower)
        platform.popup(menu, self.canvas.winfo_rootx() + left, self.canvas.winfo_rooty() + bottom)
        if platform.is_x11(self.root):
            menu.bind("<Unmap>", lambda event: self._set_open_tower(None))
            if by_key:
                menu.activate(0)
        else:  # On other systems the menu has closed by now.
            self._set_open_tower(None)

    def _set_open_tower(self, tower: str | None) -> None:
        self._open_tower = tower
        self._hide_towers()

    def _hide_towers(self) -> None:
        """If the player wants it, hide each tower that has no cursor on it and no open menu."""
        unused = {
            name
            for name, column in TOWER_COLUMNS.items()
            if name != self._open_tower and self.keys.cursor != (0, column)
        }
        self.table.felt.hide_towers(unused if self.session.options.hide_towers else ())

    def _show_window(self) -> None:
        root, bar = self.root, self.controls.menus.bar
        self._show_title()
        platform.set_icon(root)
        root.update_idletasks()
        bar_size = bar.winfo_reqwidth(), bar.winfo_reqheight()
        placement.restore(root, self.session.profile.window, bar_size)
        root.deiconify()
        root.update()  # The window manager has the last word on the size.
        self.canvas.focus_set()

    def _listen(self) -> None:
        root, events, table = self.root, self.session.events, self.table
        events.on(WorkWaiting, lambda event: self._schedule_tick())
        events.on(Interrupted, self._interrupted)
        events.on(DeckChanged, lambda event: table.set_deck(self.appearance.deck))
        for change in (DeckChanged, OptionsChanged):
            events.on(change, lambda event: self._tell_guess())
        events.on(LanguageChanged, lambda event: table.felt.name_towers())
        events.on(LanguageChanged, lambda event: self._show_title())
        events.on(OptionsChanged, lambda event: self._set_animation())
        events.on(OptionsChanged, lambda event: self._hide_towers())
        events.on(HandChanged, lambda event: self._hide_towers())
        events.on(WinChanged, lambda event: self._motivate())
        events.on(TableChanged, lambda event: self._motivate())
        self._set_animation()
        self._hide_towers()
        table.before_frame = self.session.give_way
        table.on_change = lambda: events.send(PictureChanged())
        # Keys are bound on the main window only, so that no shortcut fires inside a dialog.
        root.bind("<Key>", lambda event: self._shortcuts.pressed(event, self.pointer.busy))
        root.bind("<Configure>", self._configured)
        root.bind("<ButtonPress>", self._pressed_beside_the_felt)
        root.bind("<FocusIn>", lambda event: self._set_in_use(True))
        root.bind("<FocusOut>", lambda event: self._set_in_use(False))
        about, guide = (partial(self.controls.run, ROWS[id]) for id in ("about", "help"))
        platform.answer_system_menus(root, self.actions.exit, about, guide)

    def _table_changed(self, event: TableChanged) -> None:
        self._show_title()
        if event.motion is Motion.DEAL:
            self.table.deal(event.boards)
        elif event.motion is Motion.LOAD:
            self.table.replay(event.boards)
        else:
            if event.motion is Motion.SWITCH:
                self.table.set_start(self.session.history.boards[0])
            just_won = event.motion is Motion.MOVE and self.session.win is not None
            self.table.follow(event.boards, celebrate=just_won)

    def _interrupted(self, event: Interrupted) -> None:
        self.session.run("tell", None)
        self.table.hurry()

    def _tell_guess(self) -> None:
        """Say what was guessed about the deck, since a wrong guess shows wrong cards."""
        check = Action("check_deck", self.actions.choose_deck, tr("Check…"))
        accept = Action("accept_deck", self.appearance.accept_guess, tr("OK"))
        guess = self.appearance.guess
        self.mode_bar.set_notice(Bar(guess, [check, accept]) if guess else None)

    def _set_animation(self) -> None:
        self.table.set_animation(self.session.options.animation.value)

    def _schedule_tick(self) -> None:
        self._ticker.cancel()
        if (seconds := self.session.next_tick()) is not None:
            self._ticker.start(int(seconds * 1000) + 1)

    def _show_title(self) -> None:
        title = f"Towers - {self.session.title}"
        if title != self.root.title():
            self.root.title(title)

    def _motivate(self) -> None:
        """Offer to register at the first pause after a win: as its panel closes, or a game starts.

        A review, or a move that is taken back, is no pause.
        """
        session = self.session
        paused = session.history is session.game and (session.board.won or not session.game.count)
        if session.win:
            self._motivator_waits = True
        elif self._motivator_waits and paused:
            self._motivator_waits = False
            self.dialogs.add(self.actions.motivate)

    def _set_in_use(self, in_use: bool) -> None:
        self.session.run("set_in_use", in_use)
        self.session.events.send(HandChanged())

    def _pressed_beside_the_felt(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is not self.canvas:
            self.session.events.send(Interrupted())

    def _configured(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self.canvas:
            self._resizer.start(1)  # Once for a whole burst of sizes.
        elif event.widget is self.root:
            self._rememberer.start(REMEMBER_MS)

    def _resize(self, quickly: bool = False) -> None:
        self.pointer.cancel()
        self.table.resize(self.canvas.winfo_width(), self.canvas.winfo_height(), quickly)
