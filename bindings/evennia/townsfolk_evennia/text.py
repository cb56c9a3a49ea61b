"""Shows the engine's text as it is.

Names come from players and lines from packs, so neither may be read as Evennia's markup. Doubling
`|` is not enough: `||lclook||lthere||le` still makes a link. Raw messages skip colours, links and
inline functions alike, and the web client escapes their HTML.
"""

import unicodedata

from evennia.objects.objects import DefaultObject
from evennia.utils.ansi import strip_ansi


def show(reader: DefaultObject, text: str, kind: str = "townsfolk") -> None:
    """Sends text that nothing on the way will interpret."""
    # The web client runs the lines of one raw message together.
    for line in text.splitlines():
        printable = "".join(c for c in line if unicodedata.category(c) != "Cc")
        reader.msg((printable, {"type": kind}), options={"raw": True})


def name_of(thing: DefaultObject) -> str:
    """An object's name as players see it, less its colours."""
    return str(strip_ansi(thing.key))


def show_all(room: DefaultObject, text: str, kind: str = "townsfolk") -> None:
    """Sends text to everything in a room."""
    for reader in room.contents:
        show(reader, text, kind)


def plain_key(name: str) -> str:
    """A name from a pack as an object's key, which Evennia's own commands do interpret."""
    return "".join(c for c in name if c not in "|${}" and c.isprintable())
