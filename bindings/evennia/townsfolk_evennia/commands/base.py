"""What every command shares."""

from typing import override

from evennia.commands.cmdhandler import InterruptCommand
from evennia.commands.default.muxcommand import MuxCommand
from evennia.objects.objects import DefaultObject
from townsfolk import Error

from .. import server
from ..register import Unsuitable
from ..text import name_of, show
from ..town import Town


class TownCommand(MuxCommand):
    """A command whose `run` gives the text to show, and may raise the engine's errors."""

    usage = ""
    switches: list[str]
    switch_options: tuple[str, ...] = ()

    def run(self, town: Town) -> str:
        """Does the command's work."""
        raise NotImplementedError

    @override
    def parse(self) -> None:
        # Evennia would warn of a mistyped switch, and then run the command without it.
        options, self.switch_options = self.switch_options, ()
        super().parse()
        self.switch_options = options
        self.switches = [switch.lower() for switch in self.switches]

    @override
    def func(self) -> None:
        try:
            if not server.town:
                raise Unsuitable("The townsfolk are not running. The server's log says why.")
            if len(self.switches) > 1 or set(self.switches) - set(self.switch_options):
                raise self.misused()
            show(self.caller, self.run(server.town))
        except (Error, Unsuitable) as error:
            show(self.caller, str(error))
        except InterruptCommand:
            pass

    def misused(self) -> Unsuitable:
        """The error for arguments that make no sense."""
        return Unsuitable(f"Usage: {self.usage}")

    def search(self, name: str, *, anywhere: bool = False) -> DefaultObject:
        """Finds an object nearby or, failing that, `anywhere`. Evennia says if it cannot."""
        if not name:
            raise self.misused()
        anywhere = anywhere and not self.caller.search(name, quiet=True)
        if not (found := self.caller.search(name, global_search=anywhere)):
            raise InterruptCommand
        return found

    def npc(self, town: Town, name: str) -> int:
        """The id of an NPC in the room."""
        found = self.search(name)
        if not town.register.is_npc(found):
            raise Unsuitable(f"{name_of(found)} does not answer.")
        return int(found.id)
