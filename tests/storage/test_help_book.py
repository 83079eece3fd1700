import shutil
from itertools import pairwise

import pytest

from towers.errors import TowersError
from towers.paths import PACKAGE
from towers.play.coach.losses import mistake_name, mistake_rule
from towers.solver.mistakes import Mistake
from towers.storage.help_book import Book


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PACKAGE / "data", tmp_path / "help")


def test_every_link_leads_to_a_topic_and_every_topic_is_in_the_index():
    book = Book()
    spans = [span for t in book.topics.values() for block in t.blocks for span in block.spans]
    assert {span.link for span in spans if span.link} <= set(book.topics)
    assert not [span.text for span in spans if set(span.text) & set("*[]|")]
    assert set(book.index.values()) == set(book.topics)


def test_strategy_teaches_each_rule_under_its_name_and_in_order():
    book = Book()
    names = [mistake_name(kind) for kind in Mistake]
    texts = [block.text for block in book.topics["strategy"].blocks]
    taught = [(name, rule) for name, rule in pairwise(texts) if name in names]
    assert taught == [(mistake_name(kind), mistake_rule(kind)) for kind in Mistake]
    assert {book.index[name] for name in names} == {"strategy"}


def test_search_needs_every_word_and_ranks_keywords_first():
    book = Book()
    assert book.search("UNDO")[0] == "commands"
    assert book.search("six trapped") == ["strategy"]
    assert book.search("speaks") == ["marks"]  # Only a caption has this word.
    assert book.search("zebra") == book.search(" ") == book.search(".*") == []


def test_help_files_re_saved_by_notepad_read_the_same(folder):
    for path in list(folder.glob("TOWERS.*")):
        text = path.read_text(encoding="utf-8")
        path.unlink()
        path.with_name(path.name.lower()).write_bytes(text.replace("\n", " \r\n").encode("utf-16"))
    assert vars(Book(folder)) == vars(Book())


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("TOWERS.HLP", "", "holds no topic"),
        ("TOWERS.HLP", "= a | A\n@ XX", '"XX" names no card'),
        ("TOWERS.HLP", "= a | A\n@ AS=glow", '"glow" names no card, mark'),
        ("TOWERS.HLP", "= a | A\n@ lost 1 1h", '"1h" is not a legal move'),
        ("TOWERS.HLP", "= a | A\n@ lost one", '"one" is not a deal'),
        ("TOWERS.IDX", "Word | nowhere", '"nowhere" names no card, mark or topic'),
    ],
)
def test_a_broken_help_file_is_named(folder, name, text, cause):
    (folder / name).write_text(text)
    with pytest.raises(TowersError, match=f"{name}.*{cause}"):
        Book(folder)
