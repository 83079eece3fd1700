"""A bare Tk, and both ways to decode and scale."""

import tkinter as tk
from io import BytesIO

import pytest
from PIL import Image

from towers.ui.cards import files


@pytest.fixture
def root(screen):
    root = tk.Tk()
    root.withdraw()
    yield root
    root.update_idletasks()
    root.destroy()


@pytest.fixture(params=[True, False], ids=["Pillow", "no packages"])
def pillow(request, monkeypatch):
    if not request.param:
        monkeypatch.setattr(files, "pillow", lambda: None)
    return request.param


@pytest.fixture
def picture_of(root):
    """Gives the pixels of a Tk image as an RGBA picture."""

    def read(image):
        return Image.open(BytesIO(root.tk.call(image, "data", "-format", "png"))).convert("RGBA")

    return read
