"""Commands that give minds, set facts and ask why."""

from typing import override

import townsfolk as tf
from evennia.objects.objects import DefaultObject

from ..actions import SORTS
from ..register import Unsuitable
from ..text import name_of
from ..town import Town
from .base import TownCommand

FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class BuilderCommand(TownCommand):
    """A command for builders, who can name objects in any room."""

    locks = "cmd:perm(Builder)"
    help_category = "Building"

    def editable(self, name: str) -> DefaultObject:
        """Finds an object that the builder may change."""
        thing = self.search(name, anywhere=True)
        if not (thing.access(self.caller, "control") or thing.access(self.caller, "edit")):
            raise Unsuitable(f"You may not edit {name_of(thing)}.")
        return thing

    def minded(self, town: Town, thing: DefaultObject) -> int:
        """The id of an object that must have a mind."""
        if thing.id not in town.register.characters:
            raise Unsuitable(f"{name_of(thing)} has no mind. Give it one with `mind`.")
        return int(thing.id)


class CmdMind(BuilderCommand):
    """
    give an object a mind, or change its goals

    Usage:
      mind <object> = <archetype>[, <goal>, ...]
      mind <object>
      mind/add <object> = <goal>
      mind/drop <object> = <goal>
      mind/off <object>
      mind/on <object>

    Example:
      mind Hester = townsperson, keep_shop

    A mind that is off keeps its memories. Turning one on also revives it.
    """

    key = "mind"
    switch_options = ("add", "drop", "off", "on")
    usage = "mind[/add|/drop|/off|/on] <object> [= <archetype>, <goal>, ...]"

    @override
    def run(self, town: Town) -> str:
        world, thing = town.world, self.editable(self.lhs)
        if self.rhs and not self.switches:
            if thing.id in town.register.characters:
                raise Unsuitable(f"{name_of(thing)} has a mind already. See `help mind`.")
            town.register.add_character(thing, self.rhslist[0], self.rhslist[1:])
        who = self.minded(town, thing)
        match self.switches:
            case ["add" | "drop" as switch]:
                if not self.rhs:
                    raise self.misused()
                world.set_goal(who, self.rhs, switch == "add")
            case ["off"]:
                world.unload(who)
            case ["on"]:
                (world.revive if world.status(who) == "dead" else world.reload)(who)
        town.save()
        goals = ", ".join(world.goals(who)) or "none"
        return f"{name_of(thing)} ({world.kind_of(who)}, {world.status(who)}) has goals: {goals}."


class CmdFact(BuilderCommand):
    """
    tell the townsfolk a fact about a character, room or thing

    Usage:
      fact <object>/<fact> = <value>
      fact <object>

    Examples:
      fact Hester/workplace = Bakery
      fact Agnes/nosy = true
      fact ring/owner = Hester

    The value `nothing` clears a fact. NPCs ignore a thing until it has a fact.
    """

    key = "fact"
    usage = "fact <object>/<fact> = <value>, or fact <object>"

    @override
    def run(self, town: Town) -> str:
        if self.rhs is None:
            return self._list(town, self.search(self.lhs, anywhere=True))
        name, _, fact = (part.strip() for part in self.lhs.rpartition("/"))
        thing, sort = self.editable(name), town.world.fact_type(fact)
        value = self._value(town, sort, self.rhs)
        subject = town.register.enter(thing)
        town.world.set_fact(subject, fact, value)
        town.save()
        return f"{name_of(thing)}: {self._shown(town, fact, town.world.fact(subject, fact))}"

    def _list(self, town: Town, thing: DefaultObject) -> str:
        if not (subject := town.register.subject(thing)):
            return f"The townsfolk know nothing of {name_of(thing)}."
        facts = town.world.facts(subject).items()
        shown = [self._shown(town, fact, value) for fact, value in facts if value]
        return f"{name_of(thing)}: {', '.join(shown) or 'no facts are set'}"

    def _value(self, town: Town, sort: str, text: str) -> tf.Argument:
        if text == "nothing":
            return None
        if sort in SORTS:
            # An exit often has the name of its room, and is found first.
            found = self.search(text, anywhere=True)
            return town.register.enter(found.destination or found)
        # Text that does not fit is passed on, and the engine says what the fact takes.
        try:
            return (
                float(text) if sort == "number" else FLAGS[text.lower()] if sort == "flag" else text
            )
        except (ValueError, KeyError):
            return text

    def _shown(self, town: Town, fact: str, value: tf.Value) -> str:
        sort = town.world.fact_type(fact)
        if sort in SORTS and isinstance(value, int):
            value = town.world.name_of(SORTS[sort](value))
        elif isinstance(value, float):
            value = f"{value:g}"
        elif not isinstance(value, str):
            value = "nothing" if value is None else str(value).lower()
        return f"{fact} = {value}"


class CmdWhy(BuilderCommand):
    """
    ask why an NPC does what it does, or feels what it feels

    Usage:
      why <npc>               what it is doing, and why not everything else
      why <npc> = <other>     what it thinks of someone, and who told it
      why/memories <npc>      what it remembers
    """

    key = "why"
    switch_options = ("memories",)
    usage = "why[/memories] <npc> [= <other>]"

    @override
    def run(self, town: Town) -> str:
        world, who = town.world, self.minded(town, self.search(self.lhs, anywhere=True))
        if self.switches:
            lines = (
                f"{world.event_text(memory.event)} ({memory.source_name or 'at first hand'})"
                for memory in world.memories(who)
            )
            return "\n".join(lines) or "It remembers nothing."
        if self.rhs:
            return world.opinion_text(who, self.minded(town, self.search(self.rhs, anywhere=True)))
        return world.why_text(who)
