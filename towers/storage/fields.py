"""Check stored values one by one, so that a bad one costs only itself."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Union

from towers.errors import excerpt
from towers.storage.files import Json

FORMAT = 1
MAX_LINE = 200


class Field(NamedTuple):
    default: Any
    expected: str
    """Completes "it should be ..."."""
    read: Callable[[Any], Any]
    """Returns the value to use, or raises ValueError."""


class Each(NamedTuple):
    """An object with any keys, whose values are all of one kind. A bad one is left out."""

    field: Field


Schema = Mapping[str, Union[Field, Each, "Schema"]]


def check(stored: Json, schema: Schema, problems: list[str], fallback: Json | None = None) -> Json:
    """A copy of `stored` with every key of `schema` valid, and unknown keys untouched.

    A bad value is noted in `problems`. It, or a missing one, comes from `fallback` or the default.
    """
    fallback = fallback or {}
    result = {}
    for key, field in schema.items():
        if isinstance(field, Field):
            result[key] = field.read(fallback.get(key, field.default))
            result |= _read(stored, [key] if key in stored else [], field, problems)
            continue
        inner = check(stored, {key: mapping()}, problems, fallback)[key]
        if isinstance(field, Each):
            result[key] = _read(inner, inner, field.field, problems)
        else:
            result[key] = check(inner, field, problems, fallback.get(key))
    return result | {key: value for key, value in stored.items() if key not in schema}


def _read(stored: Json, keys: Iterable[str], field: Field, problems: list[str]) -> Json:
    """The values of those keys that are valid."""
    valid = {}
    for key in keys:
        try:
            valid[key] = field.read(stored[key])
        except ValueError:
            problems.append(
                f"{excerpt(key)} is {excerpt(stored[key])}, and should be {field.expected}"
            )
    return valid


def whole(default: int | None = 0, low: int = 0, high: int = 10**15) -> Field:
    """Also takes 12.0 and "12", as a hand or another tool may write them."""

    def read(value: Any) -> int | None:
        if value is None and default is None:
            return None
        if isinstance(value, str) or (isinstance(value, float) and value.is_integer()):
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            raise ValueError
        return value

    return Field(default, f"a whole number from {low}" + f" to {high}" * (high < 10**15), read)


def flag(default: bool = False) -> Field:
    return _where(default, "true or false", lambda value: isinstance(value, bool))


def choice(*allowed: str) -> Field:
    """The first one is the default."""

    def read(value: Any) -> str:
        return allowed[allowed.index(str(value).strip().lower())]

    return Field(allowed[0], "one of " + ", ".join(allowed), read)


def text(pattern: str = "", expected: str = "text") -> Field:
    def valid(value: Any) -> bool:
        return isinstance(value, str) and bool(not pattern or re.fullmatch(pattern, value))

    return _where("", expected, valid)


def mapping() -> Field:
    """An object with any keys. Each reading is a copy, so the default is never shared."""

    def read(value: Any) -> Json:
        if not isinstance(value, dict):
            raise ValueError
        return dict(value)

    return Field({}, "an object", read)


def _where(default: Any, expected: str, valid: Callable[[Any], bool]) -> Field:
    def read(value: Any) -> Any:
        if not valid(value):
            raise ValueError
        return value

    return Field(default, expected, read)


def newer_format(stored: Json) -> int | None:
    """The format of a file that a later release wrote."""
    number: int = check(stored, {"format": whole(FORMAT, low=1)}, [])["format"]
    return number if number > FORMAT else None


def one_line(typed: str) -> str:
    """A comment or a name: any script, without line breaks or control characters."""
    whole_pairs = typed.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", whole_pairs).strip()[:MAX_LINE]
