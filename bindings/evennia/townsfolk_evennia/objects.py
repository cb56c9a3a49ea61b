"""The mixin through which the town hears of what happens to Evennia's objects."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, override

from evennia.utils import logger, make_iter
from townsfolk import Error, Item, Value

from .text import name_of

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject

    from .town import Town

    Base = DefaultObject
else:
    Base = object


def _tell(work: Callable[["Town"], None]) -> None:
    """What the engine refuses is logged, so that it never breaks the game's own commands."""
    # Typeclasses are imported before Evennia is ready for the rest of this package.
    from . import server

    if server.town:
        try:
            work(server.town)
        except Error:
            logger.log_trace("townsfolk")


class Townsfolk(Base):  # type: ignore[misc,valid-type,unused-ignore]
    """Add this to the bases of `ObjectParent`.

    An NPC's method `townsfolk_VERB` stands in for the pack's rules for that verb. It is given the
    verb's arguments by name, and returns `None`, or the reason why it did not work.
    """

    def at_fact_set(self, fact: str, value: Value) -> None:
        """Called when an NPC's verb has changed a fact of this object, such as `coins`."""

    def at_slain(self, killer: "DefaultObject") -> None:
        """Called when an NPC's verb has killed this character. A player gets up again."""
        if self.has_account:
            _tell(lambda town: town.world.revive(self.id))

    @override
    def at_db_location_postsave(self, new: bool) -> None:
        # Unlike the hooks of `move_to`, this is called however an object comes to be elsewhere.
        super().at_db_location_postsave(new)
        _tell(lambda town: town.register.moved(self))

    def at_db_key_postsave(self, new: bool) -> None:
        """Evennia calls a method of this name, if there is one, when the key has been saved."""
        _tell(lambda town: town.register.renamed(self))

    @override
    def at_post_puppet(self, **kwargs: Any) -> None:
        super().at_post_puppet(**kwargs)
        _tell(self._arrive)

    @override
    def delete(self) -> bool:
        number = self.id
        deleted: bool = super().delete()
        if deleted:
            _tell(lambda town: town.register.deleted(number))
        return deleted

    @override
    def at_get(self, getter: "DefaultObject", **kwargs: Any) -> None:
        super().at_get(getter, **kwargs)
        _tell(lambda town: self._be_taken(town, getter))

    @override
    def at_pre_give(self, giver: "DefaultObject", getter: "DefaultObject", **kwargs: Any) -> bool:
        # A quest's step "have it in hand" would be missed if it were got and given in one tick.
        if giver.has_account:
            _tell(lambda town: town.tick())
        return bool(super().at_pre_give(giver, getter, **kwargs))

    @override
    def at_give(self, giver: "DefaultObject", getter: "DefaultObject", **kwargs: Any) -> None:
        super().at_give(giver, getter, **kwargs)
        _tell(lambda town: self._be_given(town, giver, getter))

    @override
    def at_say(self, message: str, *args: Any, **kwargs: Any) -> None:
        super().at_say(message, *args, **kwargs)
        if self.has_account and self.location:
            hearers = make_iter(kwargs.get("receivers") or self.location.contents)
            _tell(lambda town: self._converse(town, message, hearers))

    def _arrive(self, town: "Town") -> None:
        town.register.enter(self)

    def _be_taken(self, town: "Town", getter: "DefaultObject") -> None:
        """Taking what is another's is theft, unless its owner asked for it."""
        item = town.register.subject(self)
        if not isinstance(item, Item) or not getter.has_account:
            return
        owner, taker = town.world.fact(item, "owner"), town.register.enter(getter).id
        asked = any(
            (quest.state, quest.giver, quest.item) == ("accepted", owner, item.id)
            for quest in town.world.quests_of(taker)
        )
        if isinstance(owner, int) and owner != taker and not asked:
            town.world.report("steal", taker, target=owner, item=item.id)

    def _be_given(self, town: "Town", giver: "DefaultObject", getter: "DefaultObject") -> None:
        if giver.has_account and getter.id in town.register.characters:
            actor, item = town.register.enter(giver), town.register.enter(self)
            if isinstance(item, Item):
                town.world.report("give", actor.id, target=getter.id, item=item.id)

    def _converse(self, town: "Town", message: str, hearers: list["DefaultObject"]) -> None:
        """Speaks to the NPC who is named, or with a keyword to the only one who is there."""
        npcs = [hearer for hearer in hearers if hearer != self and town.register.is_npc(hearer)]
        named = [n for n in npcs if re.search(rf"\b{re.escape(name_of(n))}\b", message, re.I)]
        word = town.world.keyword_in(message)
        if listeners := named or (npcs if word and len(npcs) == 1 else []):
            actor = town.register.enter(self).id
            town.world.speak("conversation", actor, target=listeners[0].id, word=word)
