"""A world: the generated calls, and those that carry bytes or batches."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any, Self

from . import _native
from .batch import Batch
from .calls import Calls
from .errors import WrongTypeError
from .pack import Pack
from .records import Changes

_decode = json.JSONDecoder().raw_decode


class World(Calls):
    """The minds of a game's characters.

    Tell it the time, facts, who is where, what happened before whom, and how actions ended. It
    gives back actions to start and cancel, speech, and quest changes. A call that raises has
    changed nothing, unless it is a batch call: there, the entries before the wrong one stand.
    """

    def __init__(self, pack: Pack, seed: int = 0) -> None:
        """An empty world at time 0. The same pack, seed and calls give the same results."""
        self._adopt(_native.Session(_compiled(pack), seed))

    def _adopt(self, session: _native.Session) -> Self:
        self._session = session
        self._language: str | None = None
        return self

    def _call(self, name: str, given: dict[str, object]) -> Any:
        return _decode(self._session.call(name, given))[0]

    def set_language(self, language: str | None = None) -> None:
        """Chooses the language of all text. A pickle keeps it, and a save does not."""
        super().set_language(language)
        self._language = language

    @property
    def pack(self) -> Pack:
        """The pack that it runs on."""
        return Pack(self._session.pack())

    def switch_pack(self, pack: Pack) -> Changes:
        """Moves the world onto an edited pack, and says what that kept, restarted or dropped."""
        self._session.switch_pack(_compiled(pack))
        return Changes._read(self._call("changes", {}))

    def save(self, attachment: bytes = b"") -> bytes:
        """The whole world as bytes, with any of the game's own under the same checksum."""
        return self._session.save(attachment)

    @classmethod
    def load(cls, pack: Pack, save: bytes) -> Self:
        """Reads a save from any language. The pack may have been edited since: see `changes`.

        The next step starts again, marked as resumed, every action that was under way.
        """
        return cls.__new__(cls)._adopt(_native.Session.load(_compiled(pack), save))

    @classmethod
    def restore(cls, pack: Pack, save: bytes) -> Self:
        """`load` for a game whose own save holds the actions under way: none is started again."""
        return cls.__new__(cls)._adopt(_native.Session.restore(_compiled(pack), save))

    @staticmethod
    def attachment_of(save: bytes) -> bytes:
        """The game's own bytes in a save."""
        return _native.Session.attachment_of(save)

    def recording(self) -> bytes:
        """Every call since `record(True)`, with the pack and the world as it then was."""
        return self._session.recording()

    @classmethod
    def replay(cls, recording: bytes, calls: int | None = None) -> Self:
        """The world after the first so many calls of a recording, or after all of them."""
        return cls.__new__(cls)._adopt(_native.Session.replay(recording, calls))

    def step(self, now: int) -> Batch:
        """`advance_to` for crowds. Speech and quest changes wait in `news` until the next step."""
        return Batch(*self._session.step(now))

    def finish_all(self, tickets: Sequence[int]) -> int:
        """Says that these actions are done. Returns how many had not ended already."""
        return self._session.finish_all(tickets)

    def set_places(self, who: Sequence[int], places: Sequence[int]) -> None:
        """Says where each character now is. `NOTHING` is between places."""
        self._session.set_places(who, places)

    def set_numbers(self, fact: str, subjects: Sequence[int], values: Sequence[float]) -> None:
        """Sets a fact that is a number or a flag, for many characters, places or items."""
        self._session.set_numbers(fact, subjects, values)

    def set_ids(self, fact: str, subjects: Sequence[int], values: Sequence[int]) -> None:
        """Sets a fact that is an id or a position in `words`, for many. `NOTHING` clears it."""
        self._session.set_ids(fact, subjects, values)

    def tell_all(self, tellers: Sequence[int], listeners: Sequence[int]) -> int:
        """`tell` for many pairs. Returns how many listeners learned something."""
        return self._session.tell_all(tellers, listeners)

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[Pack, bytes], dict[str, Any]]:
        # A copy must have the same future, so nothing is started again. A subclass's attributes
        # travel too.
        state = {name: value for name, value in vars(self).items() if name != "_session"}
        return self.restore, (self.pack, self.save()), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.set_language(self._language)

    def __repr__(self) -> str:
        return f"<World of {self.pack.name!r} at {self.now()} ms>"


def _compiled(pack: Pack) -> _native.Pack:
    if not isinstance(pack, Pack):
        raise WrongTypeError(f"`pack` must be a Pack, such as Pack.builtin('standard'): {pack!r}")
    return pack._compiled
