"""The commands for builders and for players."""

from typing import override

from evennia.commands.cmdset import CmdSet

from .building import CmdFact, CmdMind, CmdWhy
from .playing import CmdAsk, CmdBuy, CmdGossip, CmdQuest


class TownsfolkCmdSet(CmdSet):
    """Add this to `CharacterCmdSet`."""

    key = "Townsfolk"

    @override
    def at_cmdset_creation(self) -> None:
        for command in (CmdMind, CmdFact, CmdWhy, CmdBuy, CmdAsk, CmdGossip, CmdQuest):
            self.add(command)
