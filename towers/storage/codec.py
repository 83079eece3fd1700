"""Turn records into JSON and back. Values are checked one by one, so a bad one costs only itself.

A record's annotations say what each value may be. A list of an Enum is stored as one string,
with a letter for each member.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from enum import Enum, EnumMeta
from functools import cache, partial
from types import NoneType
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

from towers.errors import excerpt
from towers.language import tr, translatable
from towers.storage.files import Json
from towers.storage.records import Record

R = TypeVar("R", bound=Record)

OUT_OF_RANGE = translatable("{key} is {value}, and should be a whole number from {least} to {most}")
_NOT_A_CHOICE = translatable("{key} is {value}, and should be one of these: {choices}")
_WRONG_TYPE = translatable("{key} is {value}, and should be of the JSON type {type}")

_COUNTS = range(10**15)
_JSON_TYPES = {bool: "boolean", str: "string", list: "array", dict: "object"}


class BadValue(NamedTuple):
    key: str
    text: str
    """Tells the player what the value is, and what it should be."""


_FieldReader = Callable[[Any, list[BadValue], Any], Any]
"""Takes a JSON value, the list of bad values so far, and the field's last good value."""


class _Refused(Exception):
    """A reader cannot use a value. Whoever knows the value's key turns this into a BadValue."""

    def __init__(self, message: str, **wanted: object) -> None:
        self._message, self._wanted = message, wanted

    def about(self, key: str, value: object) -> BadValue:
        as_in_file = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        text = tr(self._message, key=excerpt(key), value=excerpt(as_in_file), **self._wanted)
        return BadValue(key, text)


def encode(record: Record) -> Json:
    known = (field for field in fields(record) if field.name != "unknown")
    stored = {field.name: _encode(field.type, getattr(record, field.name)) for field in known}
    return stored | record.unknown


def _encode(kind: Any, value: Any) -> Any:
    if isinstance(value, Record):
        return encode(value)
    if isinstance(value, dict):
        return {key: _encode(get_args(kind)[1], item) for key, item in value.items()}
    if _is_letters(kind):
        return "".join(item.value for item in value)
    if isinstance(value, list):
        return [_encode(None, item) for item in value]
    return value.value if isinstance(value, Enum) else value


def decode(kind: type[R], stored: Json, bad: list[BadValue], last_good: R | None = None) -> R:
    """Build a record from JSON. Bad values go to `bad`; `last_good` or a default stands in."""
    record, readers = kind(), _field_readers(cast(type, kind))
    for key, value in stored.items():
        spare = getattr(last_good, key, None) if last_good else None
        try:
            if read := readers.get(key):
                setattr(record, key, read(value, bad, spare))
            else:
                record.unknown[key] = value
        except _Refused as refusal:
            bad.append(refusal.about(key, value))
            if last_good:
                setattr(record, key, spare)
    return record


@cache
def _field_readers(kind: Any) -> dict[str, _FieldReader]:
    """The reader of each field of a record type. Cached, as annotations are slow to take apart."""
    return {field.name: _reader(field.type) for field in fields(kind) if field.name != "unknown"}


def _reader(kind: Any) -> _FieldReader:
    """The function that checks and converts the values of one annotation."""
    origin, inner = get_origin(kind), get_args(kind)
    if NoneType in inner:
        read = _reader(inner[0])
        return lambda value, bad, spare: None if value is None else read(value, bad, spare)
    if kind is int or origin is Annotated:
        return lambda value, bad, spare: _whole_number(value, inner[1] if inner else _COUNTS)
    if kind in (bool, str):
        return lambda value, bad, spare: _require(value, kind)
    if isinstance(kind, EnumMeta):
        members = _members(kind)
        return lambda value, bad, spare: _choose(members, str(value).strip().lower())
    if _is_letters(kind):
        members = _members(inner[0])
        return lambda value, bad, spare: [_choose(members, char) for char in _require(value, str)]
    if origin is list:
        read = _reader(inner[0])
        return lambda value, bad, spare: [read(item, bad, None) for item in _require(value, list)]
    if origin is dict:
        return partial(_read_dict, _reader(inner[1]))
    return lambda value, bad, spare: decode(kind, _require(value, dict), bad, spare)


def _read_dict(read: _FieldReader, value: Any, bad: list[BadValue], spare: Any) -> Json:
    entries, last_good = {}, spare or {}
    for key, item in _require(value, dict).items():
        try:
            entries[key] = read(item, bad, last_good.get(key))
        except _Refused as refusal:
            bad.append(refusal.about(key, item))
            if key in last_good:
                entries[key] = last_good[key]
    return entries


def _is_letters(kind: Any) -> bool:
    return get_origin(kind) is list and isinstance(get_args(kind)[0], EnumMeta)


def _require(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise _Refused(_WRONG_TYPE, type=_JSON_TYPES[kind])
    return value


def _whole_number(value: Any, allowed: range) -> int:
    """`value` as an integer in `allowed`. It may also be written as 12.0 or "12"."""
    if type(value) is str or (type(value) is float and value.is_integer()):
        with suppress(ValueError):
            value = int(value)
    if type(value) is int and value in allowed:
        return value
    raise _Refused(OUT_OF_RANGE, least=allowed[0], most=allowed[-1])


def _members(kind: Any) -> Json:
    return {member.value: member for member in kind}


def _choose(members: Json, value: str) -> Any:
    if value not in members:
        raise _Refused(_NOT_A_CHOICE, choices=", ".join(members))
    return members[value]
