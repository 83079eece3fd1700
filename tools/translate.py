"""Bring the catalogues up to date with the source, and compile them. A new CODE starts a language.

python tools/translate.py [CODE]
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from towers import __version__  # noqa: E402
from towers.language import CATALOGUES  # noqa: E402
from towers.storage.help_book import Book  # noqa: E402
from towers.storage.saved_games import DEMONSTRATIONS, read_game_file  # noqa: E402
from towers.storage.teaching import read_lessons  # noqa: E402

_PLAIN_FUNCTIONS = dict.fromkeys(("tr", "translatable", "say"))
FUNCTIONS = _PLAIN_FUNCTIONS | {"trn": (1, 2), "say_n": (1, 2), "trc": ((1, "c"), 2)}
"""Which arguments of each function are messages, in Babel's notation."""


def english_messages() -> Catalog:
    """Every text for a player: those of the source, the lessons, Help and the demonstrations."""
    messages = Catalog()
    for path in sorted((ROOT / "towers").rglob("*.py")):
        place = [(path.relative_to(ROOT / "towers").as_posix(), 0)]
        with path.open("rb") as file:
            for _, message, _, context in extract(_calls, file, FUNCTIONS):  # type: ignore[arg-type]
                messages.add(message, locations=place, context=context)
    data = {"lessons.json": _lesson_texts(), "TOWERS.HLP": _help_texts()}
    for path in DEMONSTRATIONS.values():
        data[path.name] = [read_game_file(path).comment]
    for name, texts in data.items():
        for text in filter(None, texts):
            messages.add(text, locations=[(f"data/{name}", 0)])
    for entry in messages:
        entry.flags.discard("python-format")  # Babel takes any percent sign for a field.
    return messages


def _calls(
    file: IO[bytes], *_: object, **__: object
) -> Iterator[tuple[int, str, object, list[str]]]:
    """Find the calls for Babel. Its own reader misses one inside another, or inside an f-string."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in FUNCTIONS:
            texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]
            yield call.lineno, call.func.id, tuple(texts), []


def _lesson_texts() -> Iterator[str]:
    for lesson in read_lessons():
        yield from (lesson.title, *(step.say for step in lesson.steps), lesson.end)


def _help_texts() -> list[str]:
    texts = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    Book(translate=collect)
    return texts


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write_catalogue(path: Path, catalogue: Catalog) -> None:
    """Write the .po file, and beside it the .mo file that Towers reads."""
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def new_catalogue(code: str) -> Catalog:
    heading = f"# Towers in {Locale.parse(code).english_name}.\n#\n# Glossary:"
    nobody = dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), "none")
    catalogue = Catalog(code, None, heading, "Towers", __version__, fuzzy=False, **nobody)
    catalogue.revision_date = catalogue.creation_date
    return catalogue


def main(new_codes: list[str]) -> None:
    english = english_messages()
    for path in sorted({*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{c}.po" for c in new_codes)}):
        catalogue = read_catalogue(path) if path.exists() else new_catalogue(path.stem)
        catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(path, catalogue)
        missing = [entry for entry in catalogue if entry.id and not is_translated(entry.string)]
        print(f"{path.name}: {len(missing)} of {len(catalogue)} messages are not translated")


def is_translated(forms: object) -> bool:
    return all(forms) if isinstance(forms, (tuple, list)) else bool(forms)


if __name__ == "__main__":
    main(sys.argv[1:])
