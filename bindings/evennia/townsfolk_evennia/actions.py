"""Carries out what NPCs set out to do: walks them there, waits, and applies the verb."""

from dataclasses import dataclass

import townsfolk as tf
from evennia import create_object
from evennia.objects.objects import DefaultObject
from evennia.utils import logger

from .paths import route
from .register import ARTICLE, Register, find
from .text import name_of, plain_key, show, show_all

STRIDE = 20 * tf.SECOND
"""The game time that it takes to cross a room."""
USUAL_LENGTH = tf.MINUTE
"""How long a verb lasts if the pack does not say."""
FIRST_MADE_ITEM = 2**48
"""Items that verbs make are numbered from here, clear of every object's number."""
SORTS: dict[str, type[tf.Character | tf.Place | tf.Item]] = {
    "character": tf.Character,
    "place": tf.Place,
    "item": tf.Item,
}


@dataclass
class Action:
    """An action under way."""

    start: tf.Start
    due: int
    """When the next stride is taken, or else when it ends."""
    bound_for: int | None
    lasts: int


class Actions:
    """Every action under way."""

    def __init__(self, register: Register, next_item: int) -> None:
        self.register, self.world, self.next_item = register, register.world, next_item
        self.under_way: dict[int, Action] = {}
        self.parameters = {verb.name: verb.parameters for verb in self.world.verbs()}
        self.untold: list[tuple[tf.Happening, str, DefaultObject]] = []

    def begin(self, start: tf.Start) -> None:
        """Takes on a `Start`."""
        timing = self.world.timing(start.who, start.verb, start.arguments.values())
        walks = timing.walks_to is not None
        lasts = timing.lasts if timing.lasts is not None else 0 if walks else USUAL_LENGTH
        due = self.world.now() + (STRIDE if walks else lasts)
        self.under_way[start.ticket] = Action(start, due, timing.walks_to, lasts)

    def carry_on(self, now: int) -> None:
        """Moves on every action that is due."""
        for action in [action for action in self.under_way.values() if action.due <= now]:
            # The game's own hooks run in here, and one NPC's trouble must not stop the town.
            try:
                self._carry_on(action, now)
            except Exception as error:
                logger.log_trace(f"townsfolk: `{action.start.verb}` raised")
                self._end(action, f"it raised {type(error).__name__}")

    def narrate(self) -> None:
        """Tells players of the events that they noticed, once the engine has settled who did."""
        untold, self.untold = self.untold, []
        for event, text, room in untold:
            for player in room.contents:
                if not player.has_account or player.id not in self.register.characters:
                    continue
                if player.id in (event.actor, event.target) or self._noticed(player.id, event.id):
                    show(player, f"{text[:1].upper()}{text[1:]}.")

    def _noticed(self, who: int, event: int) -> bool:
        try:
            return self.world.knows(who, event)
        except tf.UnknownIdError:
            return False

    def _carry_on(self, action: Action, now: int) -> None:
        start, npc = action.start, find(action.start.who)
        if not npc or not self.register.is_npc(npc):
            self._end(action, "it can no longer act")
        elif action.bound_for is not None:
            self._stride(action, npc, now)
        elif own := getattr(npc, f"townsfolk_{start.verb}", None):
            self._end(action, own(**self._objects(start)))
        else:
            done = self.world.perform(npc.id, start.verb, self.next_item, start.arguments.values())
            self.next_item += sum(isinstance(each, tf.ItemCreated) for each in done.effects)
            self._mirror_all(npc, done.effects)
            self._end(action, done.failed, done.answer)

    def _stride(self, action: Action, npc: DefaultObject, now: int) -> None:
        goal, origin = find(action.bound_for), npc.location
        ways = route(npc, goal) if goal else None
        if ways is None:
            return self._end(action, "there is no way there")
        if ways:
            ways[0].at_traverse(npc, ways[0].destination)
            if npc.location == origin:
                return self._end(action, "the way is barred")
        action.due = now + STRIDE
        if npc.location == goal:
            action.bound_for, action.due = None, now + action.lasts

    def _end(self, action: Action, failure: str | None, answer: tf.Value = None) -> None:
        self.under_way.pop(action.start.ticket, None)
        if failure:
            self.world.fail(action.start.ticket, failure[:64])
        else:
            self.world.finish(action.start.ticket, answer)

    def _objects(self, start: tf.Start) -> dict[str, object]:
        arguments: dict[str, object] = dict(start.arguments)
        for name, sort in self.parameters[start.verb].items():
            if sort in SORTS and isinstance(number := arguments[name], int):
                arguments[name] = self.register.object_of(SORTS[sort](number))
        return arguments

    def _mirror_all(self, npc: DefaultObject, effects: list[tf.Effect]) -> None:
        # An event's own text tells of the items that it moves.
        quiet = any(isinstance(effect, tf.Reported) for effect in effects)
        for effect in effects:
            self._mirror(npc, effect, quiet)

    def _mirror(self, npc: DefaultObject, effect: tf.Effect, quiet: bool) -> None:
        """Does to Evennia's objects what the engine has done to its own."""
        object_of = self.register.object_of
        match effect:
            case tf.FactSet(subject, fact, value) if thing := object_of(subject):
                thing.at_fact_set(fact, value)
            case tf.ItemMoved(item, holder) if thing := object_of(tf.Item(item)):
                moved = thing.move_to(object_of(holder), quiet=True, to_none=True)
                # If one of the game's hooks refused, the engine must hear of it.
                self.register.moved(thing)
                if moved and not quiet and npc.location:
                    does = {npc: "picks up", npc.location: "puts down"}.get(thing.location)
                    what = self.world.name_of(tf.Item(item))
                    show_all(npc.location, f"{name_of(npc)} {does or 'hands over'} {what}.")
            case tf.ItemCreated(item, _, holder):
                name = self.world.name_of(tf.Item(item))
                key = plain_key(name[article.end() :] if (article := ARTICLE.match(name)) else name)
                self.register.items[create_object(key=key, location=object_of(holder)).id] = item
            case tf.ItemDestroyed(item) if thing := object_of(tf.Item(item)):
                del self.register.items[thing.id]
                thing.delete()
            case tf.Killed(who) if victim := find(who):
                victim.at_slain(npc)
            case tf.Brought(who, place) if brought := find(who):
                brought.move_to(find(place), move_type="teleport")
                self.register.moved(brought)
            case tf.Reported(event, kind) if npc.location:
                if self.world.message(f"event-{kind}") is not None:
                    happening = self.world.event(event)
                    self.untold.append((happening, self.world.event_text(happening), npc.location))
