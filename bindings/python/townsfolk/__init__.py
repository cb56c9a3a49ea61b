"""Minds for the characters of RPGs and MUDs. Start with `Pack` and `World`."""

from . import _native, errors, records
from ._native import ARGUMENTS, NOTHING
from .batch import Batch
from .errors import *  # noqa: F403
from .pack import Pack
from .records import *  # noqa: F403
from .values import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Argument,
    Character,
    Holder,
    Item,
    Place,
    Subject,
    Value,
)
from .world import World

__version__ = _native.VERSION
__all__ = [
    "ARGUMENTS",
    "DAY",
    "HOUR",
    "MINUTE",
    "NOTHING",
    "SECOND",
    "Argument",
    "Batch",
    "Character",
    "Holder",
    "Item",
    "Pack",
    "Place",
    "Subject",
    "Value",
    "World",
]
__all__ += errors.__all__
__all__ += records.__all__
