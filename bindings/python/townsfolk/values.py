"""Time, and the values that facts and events carry."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

SECOND = 1000
"""Time is a whole number of game milliseconds since midnight before day 1."""
MINUTE = 60 * SECOND
"""A game minute."""
HOUR = 60 * MINUTE
"""A game hour."""
DAY = 24 * HOUR
"""A game day."""


@dataclass(frozen=True, slots=True)
class Character:
    """A character's id, for a call that could also take a place's or an item's."""

    id: int


@dataclass(frozen=True, slots=True)
class Place:
    """A place's id, for a call that could also take a character's or an item's."""

    id: int


@dataclass(frozen=True, slots=True)
class Item:
    """An item's id, for a call that could also take a character's or a place's."""

    id: int


Holder: TypeAlias = Character | Place | Literal["nowhere"]
"""Who or what has an item."""

Subject: TypeAlias = Character | Place | Item | Literal["world"]
"""What a fact is about."""

Value: TypeAlias = bool | int | float | str | None
"""A flag, an id, a number, a word or nothing. The pack says which."""

Argument: TypeAlias = Value | Character | Place | Item | Mapping[str, int]
"""A value, or an id that says what it is of: `Place(3)`, `{"event": 3}` or `{"quest": 3}`."""

_TAGS: dict[type, str] = {Character: "character", Place: "place", Item: "item"}
_TAGGED = {tag: sort for sort, tag in _TAGS.items()}


def plain(value: Any) -> object:
    """A record, a set, one of NumPy's numbers or the like as built-in data; otherwise None."""
    if type(value) in _TAGS:
        return {_TAGS[type(value)]: value.id}
    if is_dataclass(type(value)):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value)
    return None


def read_tagged(json: str | dict[str, int]) -> Any:
    """Reads a holder or a subject."""
    if isinstance(json, str):
        return json
    [(tag, number)] = json.items()
    return _TAGGED[tag](number)
