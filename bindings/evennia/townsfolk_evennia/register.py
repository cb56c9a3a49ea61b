"""Keeps the engine's characters, places and items in step with Evennia's objects.

A character or a place has its object's number as its id. Nothing is entered until it matters, so
NPCs never touch an object that no builder has told them of.
"""

import re

from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject, DefaultRoom
from townsfolk import Character, Holder, Item, Place, World

from .text import name_of

LONGEST_NAME = 64
"""Characters, which is at most the engine's 256 bytes."""
ARTICLE = re.compile(r"(an?|the|some) ")


def find(number: int | None) -> DefaultObject | None:
    """The object with a number, if it is still there."""
    return ObjectDB.objects.get_id(number) if number else None


class Register:
    """Which objects the engine knows, and as what."""

    def __init__(self, world: World, items: dict[int, int]) -> None:
        self.world = world
        self.items = items
        """Item ids by object number. They differ for items that a verb made."""
        self.characters = set(world.characters())
        self.places = set(world.places())

    def subject(self, thing: DefaultObject) -> Character | Place | Item | None:
        """What the engine knows an object as, if it does."""
        if thing.id in self.characters:
            return Character(thing.id)
        if thing.id in self.items:
            return Item(self.items[thing.id])
        return Place(thing.id) if thing.id in self.places else None

    def object_of(self, subject: Character | Place | Item | str) -> DefaultObject | None:
        """The reverse of `subject`."""
        if isinstance(subject, Item):
            return find(next((n for n, item in self.items.items() if item == subject.id), None))
        return None if isinstance(subject, str) else find(subject.id)

    def enter(self, thing: DefaultObject) -> Character | Place | Item:
        """Enters a room as a place, a player as a character, and anything else as an item."""
        if known := self.subject(thing):
            return known
        if isinstance(thing, DefaultRoom):
            return Place(self._place(thing))
        if thing.has_account:
            self.add_character(thing, "player")
            return Character(thing.id)
        if "object" not in thing._content_types:
            raise Unsuitable(
                f"{name_of(thing)} is not a room, a player or a thing, and has no mind."
            )
        self.world.add_item(thing.id, "thing", self._holder(thing))
        self.items[thing.id] = thing.id
        self.renamed(thing)
        return Item(thing.id)

    def add_character(
        self, thing: DefaultObject, archetype: str | None, goals: list[str] | None = None
    ) -> None:
        """Gives an object a mind. Its Attribute `gender` is used in text, if it has one."""
        if self.subject(thing) or {"room", "exit"} & set(thing._content_types):
            raise Unsuitable(f"{name_of(thing)} cannot be given a mind.")
        gender = thing.db.gender if thing.db.gender in ("male", "female") else None
        self.world.spawn(thing.id, archetype, gender=gender, goals=goals)
        self.characters.add(thing.id)
        self.renamed(thing)
        self.moved(thing)
        for carried in thing.contents:
            self.moved(carried)

    def is_npc(self, thing: DefaultObject) -> bool:
        """Whether an object has a mind that is at work."""
        known = thing.id in self.characters
        return (
            known and self.world.status(thing.id) == "active" and bool(self.world.goals(thing.id))
        )

    def moved(self, thing: DefaultObject) -> None:
        """Tells the engine where an object now is."""
        match self.subject(thing):
            case Character(who):
                self.world.set_place(who, thing.location and self._visit(thing.location))
            case Item(item) if (holder := self._holder(thing)) != self.world.holder_of(item):
                self.world.move_item(item, holder)

    def renamed(self, thing: DefaultObject) -> None:
        """Tells the engine what an object is now called."""
        if subject := self.subject(thing):
            name = name_of(thing)
            if (
                not isinstance(subject, Character)
                and name[:1].islower()
                and not ARTICLE.match(name)
            ):
                name = f"the {name}"
            self.world.rename(subject, name[:LONGEST_NAME])

    def deleted(self, number: int) -> None:
        """Tells the engine that an object is gone. A place stays, since memories name it."""
        if number in self.characters:
            self.characters.remove(number)
            self.world.remove(number)
        elif number in self.items:
            self.world.destroy_item(self.items.pop(number))

    def catch_up(self) -> None:
        """Takes in what has changed since the save, as after a crash."""
        for number in sorted({*self.characters, *self.items}):
            if thing := find(number):
                self.moved(thing)
            else:
                self.deleted(number)

    def _place(self, room: DefaultObject) -> int:
        number: int = room.id
        if number not in self.places:
            self.world.add_place(number)
            self.places.add(number)
            self.renamed(room)
        return number

    def _visit(self, room: DefaultObject) -> int:
        """Enters a room and its neighbours, with its exits as they now are."""
        place = self._place(room)
        exits = {self._place(way.destination) for way in room.exits if way.destination}
        for changed in sorted(exits ^ set(self.world.exits(place))):
            self.world.set_exit(place, changed, changed in exits)
        return place

    def _holder(self, thing: DefaultObject) -> Holder:
        if isinstance(thing.location, DefaultRoom):
            return Place(self._place(thing.location))
        carried = thing.location and thing.location.id in self.characters
        return Character(thing.location.id) if carried else "nowhere"


class Unsuitable(Exception):
    """An object cannot be what it was asked to be."""
