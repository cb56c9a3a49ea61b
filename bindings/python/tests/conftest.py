import os
from pathlib import Path

import pytest

from townsfolk import HOUR, Pack, World


@pytest.fixture(scope="session")
def conformance() -> Path:
    """The folder that the contract's example `conformance` wrote."""
    return Path(os.environ["TOWNSFOLK_CONFORMANCE"])


@pytest.fixture(scope="session")
def village() -> Pack:
    return Pack.builtin("village")


@pytest.fixture
def world(village: Pack) -> World:
    """The village at nine. Characters 1, 2 and 3 are Bram, Hester and Wick; 4 saw 3 rob 2."""
    world = World(village, seed=7)
    world.populate()
    world.advance_to(9 * HOUR)
    world.report("steal", 3, target=2, seen_by=[4])
    return world
