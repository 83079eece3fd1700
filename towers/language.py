"""Every sentence that a player reads goes through here, so that it can be translated.

A message is a whole sentence or label in English, with named fields: `tr("Deal {number}",
number=7)`. Code never adds an article, an "s" or a capital to one, and never joins clauses.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def tr(message: str, /, **fields: object) -> str:
    """The message in the player's language, with its fields filled in."""
    return _catalogue.gettext(message).format_map(fields)


def trn(one: str, many: str, count: int, /, **fields: object) -> str:
    """Like `tr`, for a message whose words depend on a number. Its field is `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=count, **fields)


def trc(context: str, message: str, /, **fields: object) -> str:
    """Like `tr`, for a short label that needs a word on where it stands to be translated."""
    return _catalogue.pgettext(context, message).format_map(fields)


def translatable(message: str) -> str:
    """Mark a message in a table that is built on import. Whoever shows it passes it to `tr`."""
    return message
