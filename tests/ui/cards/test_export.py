"""Our deck saved as three bitmaps."""

from pathlib import Path

import pytest
from PIL import ImageChops, ImageStat

from towers.errors import TowersError
from towers.ui.cards import files, open_deck
from towers.ui.cards.custom import save_bitmaps
from towers.ui.cards.decks import CLASSIC
from towers.ui.cards.images import DeckImages


def test_the_saved_folder_opens_as_the_same_deck(root, picture_of, pillow, tmp_path):
    assert save_bitmaps(tmp_path) == tmp_path
    ending = ".bmp" if pillow else ".png"
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"faces" + ending, "suits" + ending, "back" + ending}
    saved, ours = (DeckImages(root, open_deck(name), 120) for name in (str(tmp_path), "classic"))
    assert saved.deck.shape == CLASSIC
    for part in (lambda images: images.card(45), DeckImages.back, lambda images: images.suit(2)):
        one, other = picture_of(part(saved)), picture_of(part(ours))
        assert max(ImageStat.Stat(ImageChops.difference(one, other)).mean) < 6
        assert one.getpixel((0, 0))[3] == 0


def test_nothing_is_ever_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "pillow", lambda: None)
    (tmp_path / "faces.png").write_bytes(b"mine")
    folders = [save_bitmaps(tmp_path).name for _ in range(2)]
    assert folders == ["Towers cards", "Towers cards 2"]
    assert (tmp_path / "faces.png").read_bytes() == b"mine"


def test_a_full_disk_gives_a_message_and_leaves_no_half_deck(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "pillow", lambda: None)
    real_open = Path.open

    def open_until_full(path, *mode, **options):
        if path == tmp_path / "back.png":
            raise OSError(28, "No space left on device")
        return real_open(path, *mode, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    with pytest.raises(TowersError, match="No space left"):
        save_bitmaps(tmp_path)
    assert list(tmp_path.iterdir()) == []
