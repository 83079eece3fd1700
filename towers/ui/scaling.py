"""Scale cards with Pillow. The pixels reach Tk as PPM data, so ImageTk is not needed."""

import tkinter as tk
from pathlib import Path

from PIL import Image, PngImagePlugin

# PPM has no transparency, so the corners are cleared afterwards, in one call.
_CLEAR = "{image pixels} {foreach {x y} $pixels {$image transparency set $x $y 1}}"


class ScaledSheet:
    def __init__(self, root: tk.Misc, path: Path, source_width: int, width: int) -> None:
        self._tk = root.tk
        self._source = source_width, source_width * 4 // 3
        self._size = width, width * 4 // 3
        with path.open("rb") as stream:  # Image.open would import four more formats.
            self._sheet: Image.Image = PngImagePlugin.PngImageFile(stream)
            self._sheet.load()
        self._corners = self._find_corners()
        self._sheet.info.pop("transparency", None)

    def _find_corners(self) -> list[tuple[int, int]]:
        width, height = self._size
        alpha = self._sheet.crop((0, 0, *self._source)).convert("RGBA").getchannel("A")
        mask = alpha.resize(self._size, Image.Resampling.BILINEAR).tobytes()
        reach = range(-(width // 10), width // 10)
        pixels = ((x % width, y % height) for y in reach for x in reach)
        return [(x, y) for x, y in pixels if mask[y * width + x] < 128]

    def paint(self, image: str, column: int, row: int, top: int, bottom: int) -> None:
        (across, down), (width, height) = self._source, self._size
        cell = self._sheet.crop(
            (column * across, row * down, (column + 1) * across, (row + 1) * down)
        ).convert("RGB")
        box = (0, top * down / height, across, bottom * down / height)
        part = cell.resize((width, bottom - top), Image.Resampling.BICUBIC, box)
        data = b"P6 %d %d 255\n" % part.size + part.tobytes()
        self._tk.call(image, "put", data, "-format", "ppm", "-to", 0, top)
        corners = " ".join(f"{x} {y}" for x, y in self._corners if top <= y < bottom)
        self._tk.call("apply", _CLEAR, image, corners)

    def close(self) -> None:
        self._sheet.close()
