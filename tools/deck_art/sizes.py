"""The ready-made sizes in cards/sizes/, which Tk loads when Pillow is missing."""

import json
import zlib
from pathlib import Path

from PIL import Image

from towers.ui.cards.decks import CLASSIC, WIDTHS

from .edge import with_edge
from .palette import to_palette
from .sheets import GRIDS, card_share, cropped_for, join, split
from .style import DARK_FELT


class MasterError(Exception):
    """A master sheet cannot be cut into its cards."""


def write_sizes(folder: Path) -> None:
    """Remake every size from the masters in `folder`, and record which masters those were."""
    masters = {name: _read_cells(folder / name) for name in GRIDS}
    for width in WIDTHS:
        target = folder / "sizes" / str(width)
        target.mkdir(parents=True, exist_ok=True)
        for name, (columns, _) in GRIDS.items():
            cells = [cropped_for(name, _shrink(cell, width)) for cell in masters[name]]
            sheet = join(cells, columns)
            to_palette(sheet, card_share(name)).save(target / name, optimize=True)
    record = {name: zlib.crc32((folder / name).read_bytes()) for name in GRIDS}
    text = json.dumps(record, indent=2) + "\n"
    (folder / "sizes" / "made-from.json").write_text(text, encoding="utf-8", newline="\n")


def _read_cells(path: Path) -> list[Image.Image]:
    columns, rows = GRIDS[path.name]
    with Image.open(path) as file:
        master = file.convert("RGBA")
    if master.width % columns or master.height % rows:
        raise MasterError(
            f"{path} is {master.width}x{master.height}, "
            f"which does not divide into {columns} by {rows} equal cards"
        )
    # An image editor may leave any colour under the transparent corners.
    sheet = Image.new("RGB", master.size, DARK_FELT)
    sheet.paste(master, mask=master)
    cells = split(sheet, columns, rows)
    return [_whole_card(cell) for cell in cells] if card_share(path.name) < 1 else cells


def _whole_card(band: Image.Image) -> Image.Image:
    """The band with its last row repeated, so that it is scaled and edged just as a face is."""
    last_row = band.crop((0, band.height - 1, band.width, band.height))
    card = last_row.resize((band.width, CLASSIC.height(band.width)))
    card.paste(band)
    return card


def _shrink(cell: Image.Image, width: int) -> Image.Image:
    # Scaling blurs the outline, so it is drawn again in the colour that the master gives it.
    red, green, blue = cell.crop((cell.width // 2, 0, cell.width // 2 + 1, 1)).tobytes()
    # Hamming is sharp and has no ringing, which would cost colours and bytes.
    small = cell.resize((width, CLASSIC.height(width)), Image.Resampling.HAMMING)
    return with_edge(small, (red, green, blue))
