"""Write an RGBA PNG with unfiltered rows.

Pillow always filters RGBA rows, which suits photographs and makes flat art far larger.
"""

import struct
import zlib
from pathlib import Path

from PIL import Image


def write_png(picture: Image.Image, path: Path) -> None:
    pixels = picture.convert("RGBA").tobytes()
    stride = picture.width * 4
    rows = b"".join(b"\0" + pixels[at : at + stride] for at in range(0, len(pixels), stride))
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", *picture.size, 8, 6, 0, 0, 0))
        + _chunk(b"IDAT", zlib.compress(rows, 9))
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
