"""Compiled content."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from os import PathLike

from . import _native
from .errors import WrongTypeError


class Pack:
    """Checked facts, verbs, plans, quests, cast and lines. Any number of worlds can share one.

    Each way to get one raises `PackError`, with the file and line of each mistake.
    """

    def __init__(self, compiled: _native.Pack) -> None:
        """Use `load`, `builtin`, `parse`, `from_files` or `from_bytes` to get a pack."""
        if not isinstance(compiled, _native.Pack):
            raise WrongTypeError(f"to read a pack, use Pack.load({compiled!r}) or Pack.builtin")
        self._compiled = compiled

    @staticmethod
    def builtin(name: str) -> "Pack":
        """A pack that ships with townsfolk, such as `"standard"` or `"village"`."""
        return Pack(_native.Pack.builtin(name))

    @staticmethod
    def load(path: str | PathLike[str]) -> "Pack":
        """Reads a pack folder, a single `.toml` file or a POSH `.lap` plan."""
        return Pack(_native.Pack.load(path))

    @staticmethod
    def parse(toml: str) -> "Pack":
        """Compiles a pack from the text of its one file."""
        return Pack.from_files({"pack.toml": toml})

    @staticmethod
    def from_files(files: Mapping[str, str | bytes]) -> "Pack":
        """Compiles a pack from contents by path, for games that keep files in archives."""
        encoded = {path: c.encode() if isinstance(c, str) else c for path, c in files.items()}
        return Pack(_native.Pack.from_files(encoded))

    @staticmethod
    def from_bytes(bundle: bytes) -> "Pack":
        """Compiles a bundle from `to_bytes`, or raises `SaveError`."""
        return _unbundle(bundle)

    def to_bytes(self) -> bytes:
        """Its text, and that of the packs it builds on, as one bundle."""
        return self._compiled.to_bytes()

    @property
    def name(self) -> str:
        """The name that the pack gives itself."""
        return self._compiled.name()

    def __reduce__(self) -> tuple[Callable[[bytes], "Pack"], tuple[bytes]]:
        return Pack.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<Pack {self.name!r}>"


# A worker that is sent a thousand pickled worlds compiles their pack once.
@lru_cache(maxsize=4)
def _unbundle(bundle: bytes) -> Pack:
    return Pack(_native.Pack.from_bytes(bundle))
