"""Commands with which players deal with NPCs. What they say is shown at the next tick."""

import re
from typing import Any, override

import townsfolk as tf
from evennia.utils.search import search_object

from ..register import Unsuitable
from ..town import Town
from .base import TownCommand


class PlayerCommand(TownCommand):
    """A command that has the player say something to an NPC."""

    locks = "cmd:all()"
    help_category = "Townsfolk"

    def speak(self, town: Town, speech: str, listener: int, **details: Any) -> str:
        """Has the player say something. There is nothing to show until the next tick."""
        town.world.speak(speech, town.register.enter(self.caller).id, target=listener, **details)
        return ""

    def topic(self, town: Town) -> tuple[int, tf.Character | tf.Item]:
        """Reads `<npc> about <someone or something>`."""
        name, about, topic = self.args.partition(" about ")
        if not about:
            raise self.misused()
        listener = self.npc(town, name)
        for thing in search_object(topic.strip(), use_dbref=False):
            if isinstance(subject := town.register.subject(thing), tf.Character | tf.Item):
                return listener, subject
        raise Unsuitable(f"Nobody here has heard of {topic}.")


class CmdBuy(PlayerCommand):
    """
    ask a shopkeeper to sell to you

    Usage:
      buy from <npc>
      buy <thing> from <npc>
    """

    key = "buy"
    usage = "buy [<thing>] from <npc>"

    @override
    def run(self, town: Town) -> str:
        if not (parts := re.fullmatch(r"(?:(.+) )?from (.+)", self.args)):
            raise self.misused()
        seller = self.npc(town, parts[2])
        if not parts[1]:
            return self.speak(town, "ask_to_buy", seller)
        stock = self.search(parts[2]).contents + self.caller.location.contents
        for ware in self.caller.search(parts[1], candidates=stock, quiet=True):
            if isinstance(item := town.register.subject(ware), tf.Item):
                return self.speak(town, "ask_to_buy", seller, item=item.id)
        raise Unsuitable("Nothing like that is for sale here.")


class CmdAsk(PlayerCommand):
    """
    ask what someone knows of a person or a thing

    Usage:
      ask <npc> about <name>
    """

    key = "ask"
    usage = "ask <npc> about <name>"

    @override
    def run(self, town: Town) -> str:
        listener, topic = self.topic(town)
        detail = "item" if isinstance(topic, tf.Item) else "other"
        return self.speak(town, "enquire", listener, **{detail: topic.id})


class CmdGossip(PlayerCommand):
    """
    pass on the weightiest thing that you have seen or heard of a person or a thing

    Usage:
      gossip <npc> about <name>
    """

    key = "gossip"
    usage = "gossip <npc> about <name>"

    @override
    def run(self, town: Town) -> str:
        listener, topic = self.topic(town)

        def concerns(event: tf.Happening) -> bool:
            named = [event.item] if isinstance(topic, tf.Item) else [event.actor, event.target]
            return topic.id in named

        memories = town.world.memories(town.register.enter(self.caller).id)
        tales = [memory for memory in memories if concerns(memory.event)]
        if not tales:
            return "You have nothing to tell of that."
        return self.speak(
            town, "gossip", listener, about=max(tales, key=lambda t: t.weight).event.id
        )


class CmdQuest(PlayerCommand):
    """
    see your quests, or answer for one to its giver

    Usage:
      quest
      quest/accept <number>
      quest/decline <number>
      quest/report <number>
      quest/abandon <number>
    """

    key = "quest"
    aliases = ["quests"]
    switch_options = ("accept", "decline", "report", "abandon")
    usage = "quest, or quest/accept|/decline|/report|/abandon <number>"

    @override
    def run(self, town: Town) -> str:
        me = town.register.enter(self.caller).id
        quests = {str(quest.id): quest for quest in town.world.quests_of(me) if quest.taker == me}
        if not self.switches:
            return "\n".join(map(town.journal_entry, quests.values())) or "You have no quests."
        if not (quest := quests.get(self.args)):
            raise Unsuitable("You have no quest with that number. `quest` lists them.")
        speech = "refuse" if self.switches == ["decline"] else self.switches[0]
        return self.speak(town, speech, quest.giver, quest=quest.id)
