"""Starts and stops the town with the server. Name this module in `AT_SERVER_STARTSTOP_MODULE`."""

from collections.abc import Callable

from django.conf import settings
from evennia.utils import logger
from townsfolk import Error
from twisted.internet.task import LoopingCall

from .town import Town

SAVE_EVERY = 60
"""Seconds."""

town: Town | None = None
"""The running town. There is none before the server starts, or if its pack or save was refused."""

_loops: list[LoopingCall] = []


def _logged(work: Callable[[], None]) -> None:
    # Twisted ends a loop at its first exception.
    try:
        work()
    except Exception:
        logger.log_trace("townsfolk")


def at_server_start() -> None:
    """Loads the town. If that fails the game goes on without it, and the save is left as it is."""
    global town
    try:
        town = Town()
    except Error as error:
        logger.log_err(f"townsfolk has not started: {error}")
        return
    tick = getattr(settings, "TOWNSFOLK_TICK", 1.0)
    for work, seconds in [(town.tick, tick), (town.save, SAVE_EVERY)]:
        _loops.append(LoopingCall(_logged, work))
        _loops[-1].start(seconds)
    logger.log_info(f"townsfolk has started with the pack `{town.world.pack.name}`.")


def at_server_stop() -> None:
    """Saves the town, on a reload as on a shutdown."""
    while _loops:
        _loops.pop().stop()
    if town:
        _logged(town.save)
