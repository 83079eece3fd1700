"""The tests read English, whatever language the machine is set to or an earlier test chose."""

import os

import pytest

from towers.language import use_language

os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language("en")
