"""Play the program as a separate process, through the X server's own pointer and keyboard."""

import json
import re
import subprocess
import sys
from contextlib import suppress

from PIL import Image, ImageChops, ImageGrab

from helpers import stored, wait_until
from reference import LAUNCHER
from towers.paths import CARDS
from towers.rules.board import SOURCES
from towers.ui.cards.decks import WIDTHS
from towers.ui.table.layout import Layout


def xdotool(*words):
    result = subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True)
    return result.stdout.strip()


class Player:
    def __init__(self, folder, arguments, packages, cwd):
        self.folder = folder
        self.others = xdotool("search", "--onlyvisible", "--name", "^Towers").split()
        python = [sys.executable] if packages else [sys.executable, "-S"]
        command = [*python, LAUNCHER, "--data-dir", folder, *map(str, arguments)]
        self.process = subprocess.Popen(command, cwd=cwd, stderr=subprocess.PIPE, text=True)

    def wait_for_window(self):
        self.wait_for_title("Towers - ")
        self.id = xdotool("getactivewindow")
        # The window has its title and the focus a moment before it listens to keys.
        wait_until(self._shows_cards, what="cards on the felt")

    def _shows_cards(self):
        place = re.findall(r"-?\d+", xdotool("getwindowgeometry", "--shell", self.id))
        x, y, width, height = map(int, place[1:5])
        middle = (x + width // 10, y + height // 8, x + width * 9 // 10, y + height * 2 // 3)
        pixels_by_brightness = ImageGrab.grab(middle).convert("L").histogram()
        felt, paper = sum(pixels_by_brightness[40:130]), sum(pixels_by_brightness[246:])
        return min(felt, paper) > 1000

    def wait_for_title(self, start):
        def shows():
            assert self.process.poll() is None, self.process.stderr.read()
            mine = xdotool("getactivewindow") not in self.others
            return mine and xdotool("getactivewindow", "getwindowname").startswith(start)

        wait_until(shows, what=start)

    def data(self):
        with suppress(FileNotFoundError, json.JSONDecodeError):
            return stored(self.folder)
        return {"game": {}, "options": {}}

    def wait_for(self, condition):
        def holds():
            with suppress(KeyError):
                return condition(self.data())
            return False

        wait_until(holds, what="TOWERS.DAT")

    def look(self, scaled=False):
        """Find the table's layout from the screen alone, once each spot has its first card.

        With `scaled`, wait until Pillow's cards have replaced the ready-made ones of the start.
        """

        def found():
            measured = self._measure(ImageGrab.grab().convert("RGB"))
            return measured and not (scaled and self.layout.card_width in WIDTHS)

        wait_until(found, what="the table")

    def wait_to_see(self, board):
        """Until each top card shows in its place, pixel for pixel, as its ready-made bitmap.

        Then no card is in flight. A press would take a card that is only flying past.
        """
        piles = (*map(board.pile, SOURCES), *map(board.stacked, range(4)))
        width, height, edge = self.layout.card_width, self.layout.card_height, 12
        inner = (edge, edge, width - edge, height - edge)  # Without the corners and any ring.

        def card_in(picture, x, y):
            card = picture.crop((x, y, x + width, y + height))
            return card.crop(inner).convert("RGB").tobytes()

        with Image.open(CARDS / "sizes" / str(width) / "faces.png") as sheet:
            tops = [pile[-1] for pile in piles if pile]
            faces = {card: card_in(sheet, card // 4 * width, card % 4 * height) for card in tops}
        at, (left, top) = self.layout.positions(board), self.origin

        def shows():
            felt = ImageGrab.grab((left, top, left + self.layout.width, top + self.layout.height))
            return all(card_in(felt, *at[card]) == face for card, face in faces.items())

        wait_until(shows, what="the cards to lie in their places")

    def _measure(self, picture):
        red, green, blue = picture.split()
        greenness = ImageChops.subtract(green, ImageChops.lighter(red, blue))
        felt = greenness.point(lambda value: 255 * (value > 12))
        # Wide bands of green, unlike a detail of an icon in the title bar.
        wide = felt.resize((1, felt.height), Image.Resampling.BOX).point(lambda v: 255 * (v > 20))
        _, top, _, bottom = wide.getbbox() or (0, 0, 0, 0)
        left, _, right, _ = felt.crop((0, top, felt.width, bottom)).getbbox() or (0, 0, 0, 0)
        felt = felt.crop((left, top, right, bottom))
        for width in range(48, felt.width // 10):
            layout = Layout(*felt.size, width)
            spots = [layout.cell(1, column) for column in range(10)]
            y = spots[0].y + width // 8
            row = felt.crop((0, y, felt.width, y + 1)).tobytes()
            edges = {(row[x - 1], row[x], row[x + width - 1], row[x + width]) for x, *_ in spots}
            if edges == {(255, 0, 0, 255)}:  # Felt, card, card, felt.
                self.origin, self.layout = (left, top), layout
                return True
        return False

    def at(self, rect):
        return self.origin[0] + rect.centre[0], self.origin[1] + rect.centre[1]

    def close_window(self):
        """As the button in its title bar does, wherever the focus is."""
        subprocess.run(["wmctrl", "-i", "-c", self.id], check=True)

    def kill(self):
        """End it as a crash would, and return what it wrote to standard error."""
        if self.process.stderr.closed:
            return self.said
        self.process.kill()
        self.said = self.process.communicate()[1]
        return self.said
