import pytest

from helpers import start
from reference import LOST


@pytest.fixture
def lost(tmp_path):
    """A Session in which deal 1 is played to a dead end. Its twelfth move lost the game."""
    session = start(tmp_path, 1)
    session.play(LOST)
    return session
