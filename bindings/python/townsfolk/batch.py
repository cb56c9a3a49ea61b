"""The actions of one step, as parallel lists."""

from dataclasses import dataclass, field

from ._native import ARGUMENTS, NOTHING


@dataclass(frozen=True, slots=True)
class Batch:
    """What `World.step` gives. Handle the cancels first, then the starts."""

    cancels: list[int]
    """The tickets of actions to stop."""
    cancelled: list[int]
    """Whose each of those is."""
    tickets: list[int]
    """The tickets of actions to start. `who`, `verbs` and `resumed` run parallel to this."""
    who: list[int]
    """Who acts."""
    verbs: list[int]
    """A position in `World.verbs()`."""
    resumed: bytes
    """1 if the action was begun before and interrupted."""
    _packed: bytes = field(repr=False)
    news_count: int
    """How many lines and quest changes `World.news()` has from this step."""

    @property
    def arguments(self) -> "memoryview[int]":
        """`ARGUMENTS` for each start: an id, 0 or 1, a position in `World.words()` or `NOTHING`."""
        return memoryview(self._packed).cast("Q")

    def argument(self, start: int, position: int = 0) -> int | None:
        """One argument that is not a number, of the start at an index in `tickets`."""
        bits = self.arguments[_index(start, position)]
        return None if bits == NOTHING else bits

    def number(self, start: int, position: int = 0) -> float:
        """One argument that is a number."""
        return memoryview(self._packed).cast("d")[_index(start, position)]


def _index(start: int, position: int) -> int:
    if not 0 <= position < ARGUMENTS:
        raise IndexError(f"a verb has at most {ARGUMENTS} arguments")
    return start * ARGUMENTS + position
