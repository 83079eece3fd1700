"""Undo what editors, terminals, forums and mail programs do to a text, and keep its columns."""

import re
import unicodedata

from towers.language import local_number, tr
from towers.notation.checks import BadBoard, check_length

MOST_CHARACTERS = 100_000
MOST_LINES = 2_000
"""Both limits are far above any board with its notes, yet refuse a wrong paste at once."""

_LINE_END = r"\r{0,2}\n|[\r\x85\u2028\u2029]"
_TAG = r"(?i)[\[<]/?(?:code|quote|pre|spoiler|tt|[biu]|color|font|size)(?:=[^\]>]{0,60})?[\]>]"
_BOLD = r"\*\*(\w[^*]{0,30}[\w:♣♦♥♠])\*\*"
_LOOKALIKES = {
    **dict(zip("♧♢♡♤\u2764\u25c6", "♣♦♥♠♥♦", strict=True)),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    **dict.fromkeys("\"'`\u2018\u2019\u201c\u201d", " "),
    **dict.fromkeys("\0\x1a", ""),
}


def unquoted(text: str) -> str:
    """`text` with "\\n" for line ends, and without a byte order mark or a quoted mail's ">"."""
    if re.search(r"[\r\x85\u2028\u2029]", text):
        text = re.sub(_LINE_END, "\n", text)
    return re.sub(r"(?m)^[ >]*> ?", "", text.lstrip("\ufeff")) if ">" in text else text


def plain_lines(text: str) -> list[str]:
    """The lines without colour codes, tags, quotes, invisible characters or look-alike symbols."""
    check_length(text, MOST_CHARACTERS)
    if text.count("\n") > MOST_LINES:
        raise BadBoard(
            tr("the text is too long: a board may have {most} lines", most=local_number(MOST_LINES))
        )
    text = re.sub(r"\x1b\[[0-9;]*[mK]", "", text).replace("```", "[code]")
    text = text.translate({ord(char): _plain(char) for char in set(text)})
    lines = text.split("\n")
    if not lines[-1].strip():
        lines.pop()
    return [_untagged(line) for line in lines]


def _plain(char: str) -> str:
    """A character's usual form. Normalising whole text takes quadratic time on combining marks."""
    if char in _LOOKALIKES:
        return _LOOKALIKES[char]
    if unicodedata.category(char) in ("Cf", "Mn", "Me"):
        return ""
    usual = unicodedata.normalize("NFKC", char)
    return _LOOKALIKES.get(usual, usual) if usual.isascii() or len(usual) == 1 else char


def _untagged(line: str) -> str:
    """`line` without forum tags or **bold**. Tags alone become "[code]", not an empty spot."""
    bare, tags = re.subn(_TAG, "", re.sub(_BOLD, r"\1", line))
    return "[code]" if tags and not bare.strip() else bare
