"""Every sentence that a player reads goes through here, so that it can be translated.

A message is a whole sentence or label in English, with named fields: `tr("Deal {number}",
number=7)`. Code never adds an article, an "s" or a capital to one, and never joins clauses.
docs/translating.md says how the catalogues are made.
"""

import re
from collections.abc import Iterable, Mapping
from gettext import GNUTranslations, NullTranslations

from towers.paths import PACKAGE

CATALOGUES = PACKAGE / "data" / "languages"
ENGLISH = "en"

_code, _catalogue = ENGLISH, NullTranslations()


def tr(message: str, /, **fields: object) -> str:
    """The message in the player's language, with its fields filled in."""
    return _fill(look_up(message), message, fields)


def trn(one: str, many: str, count: int, /, **fields: object) -> str:
    """Like `tr`, for a message whose words depend on a number. Its field is `{count}`."""
    translated = _catalogue.ngettext(one, many, count)
    return _fill(translated, one if count == 1 else many, fields | {"count": count})


def trc(context: str, message: str, /, **fields: object) -> str:
    """Like `tr`, for a short label that needs a word on where it stands to be translated."""
    return _fill(_catalogue.pgettext(context, message), message, fields)


def translatable(message: str) -> str:
    """Mark a message in a table that is built on import. Whoever shows it passes it to `tr`."""
    return message


def look_up(text: str) -> str:
    """Translate a text that has no fields, such as a paragraph of Help."""
    return text and _catalogue.gettext(text)  # For an empty text, gettext gives its file's header.


def local_number(value: float, decimals: int = 0) -> str:
    """The number with the signs that the language puts between thousands and before decimals."""
    sample = trc("how a number is written: keep the digits, and change only the signs", "1,234.5")
    return f"{value:,.{decimals}f}".translate({ord(","): sample[1:2], ord("."): sample[-2:-1]})


def _fill(translated: str, english: str, fields: Mapping[str, object]) -> str:
    try:
        return translated.format_map(fields)
    except (LookupError, ValueError, AttributeError, TypeError):  # The translation is damaged.
        return english.format_map(fields)


# Choosing the language

_OWN_NAME = translatable("(the name of this language, in this language)")


def current_language() -> str:
    return _code


def use_language(code: str) -> str:
    """Switch to one of `language_codes`. Returns "", or why Towers stays in English."""
    global _code, _catalogue
    catalogue = _read(code)
    _code, _catalogue = (code, catalogue) if catalogue else (ENGLISH, NullTranslations())
    return "" if catalogue else f"{code}.mo is damaged, so Towers stays in English."


def language_codes() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.mo"))]


def language_name(code: str) -> str:
    """What a language calls itself."""
    catalogue = _read(code)
    name = catalogue and catalogue.gettext(_OWN_NAME)
    return "English" if code == ENGLISH else name if name and name != _OWN_NAME else code


def first_known_language(wishes: Iterable[str]) -> str | None:
    """The code of the first language that Towers has, of names such as de-AT or pt_BR.UTF-8."""
    codes = {code.lower(): code for code in language_codes()}
    for wish in wishes:
        name = re.split("[.@]", wish.strip().lower().replace("-", "_"))[0]
        of_any_country = (codes[key] for key in codes if key.split("_")[0] == name.split("_")[0])
        if code := codes.get(name) or next(of_any_country, None):
            return code
    return None


def _read(code: str) -> NullTranslations | None:
    if code == ENGLISH:
        return NullTranslations()
    try:
        with (CATALOGUES / f"{code}.mo").open("rb") as file:
            return GNUTranslations(file)
    except Exception:  # gettext has no error of its own for a damaged file, and raises many kinds.
        return None
