"""Run with Pillow: draw two decks into a folder, each in a colour that shows which is in use."""

import sys
from pathlib import Path

SHEET, SHEET_COLOUR = "Faces.BMP", (200, 40, 160)  # By that name no guess is told on the felt.
CARD_SET, CARD_SET_COLOUR = "cardset-plain", (240, 150, 20)
_CONFIG = """\
PySolFC solitaire cardset;4;.gif;1;52;7
plain;Plain
73 97 8
14 18 7 7
back01.gif
back01.gif
"""


def draw(folder: Path) -> None:
    from PIL import Image  # The checks themselves, which read the names above, have no Pillow.

    Image.new("RGB", (923, 384), SHEET_COLOUR).save(folder / SHEET)
    cards = folder / CARD_SET
    cards.mkdir()
    (cards / "config.txt").write_text(_CONFIG, encoding="ascii")
    for name in ("back01", *(f"{rank:02}{suit}" for rank in range(1, 14) for suit in "cdhs")):
        Image.new("RGB", (73, 97), CARD_SET_COLOUR).save(cards / f"{name}.gif")


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
