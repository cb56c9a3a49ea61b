"""All that the game asks of townsfolk: opinions, gossip and roles. No character has a goal."""

from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

from land import Zone
from people import Person

from townsfolk import MINUTE, Pack, World

PACK = Path(__file__).with_name("pack")


def sentence(clause: str) -> str:
    """An event's text is a clause, so that it can be part of any sentence."""
    return f"{clause[0].upper()}{clause[1:]}."


class Minds:
    """What the people know and feel."""

    def __init__(self, people: Sequence[Person], seed: int) -> None:
        self.world = World(Pack.load(PACK), seed)
        for zone in Zone:
            self.world.add_place(zone, name=zone.name.lower())
        for person in people:
            self.world.spawn(person.id, name=person.name, at=person.zone)
        for person in people:
            if person.brother is not None:
                self.world.set_tie(person.id, person.brother, "brother")

    def wait(self, minutes: int) -> None:
        """Lets time pass. With no goals in the pack, a step has nothing for the game to do."""
        self.world.advance_to(self.world.now() + minutes * MINUTE)

    def moved(self, person: Person) -> None:
        """Keeps track of who can see whom."""
        self.world.set_place(person.id, person.zone)

    def saw(self, deed: str, actor: Person, target: Person, amount: int = 0) -> None:
        """Shows a deed to everyone in the actor's zone. They take it in at the next step."""
        self.world.report(deed, actor.id, target=target.id, amount=amount)
        self.wait(0)

    def died(self, person: Person) -> None:
        """The dead tell no tales, and the next step gives their role to another."""
        self.world.kill(person.id)
        self.wait(0)

    def gossip(self, company: Sequence[Person]) -> list[str]:
        """Has each tell each other one tale, and returns those that were news."""
        heard = []
        for teller, listener in permutations(company, 2):
            telling = self.world.tell(teller.id, listener.id)
            if telling.result == "news" and telling.event:
                event = self.world.event(telling.event)
                tale = self.world.event_told(event, teller.id, listener.id)
                heard.append(f'{teller.name} tells {listener.name}, "{sentence(tale)}"')
        return heard

    def regard(self, who: Person, other: Person) -> float:
        """Above 0 for liking, and below it for dislike."""
        return self.world.regard(who.id, other.id)

    def reason(self, who: Person, other: Person) -> str:
        """The memory that counts most in an opinion, as one would put it to the other."""
        causes = self.world.opinion(who.id, other.id).causes
        if not causes:
            return "I hardly know you."
        _, memory = causes[0]
        tale = self.world.event_told(memory.event, who.id, other.id)
        return f"{memory.source_name} says {tale}." if memory.source_name else sentence(tale)

    def assign_roles(self, band: Sequence[Person]) -> None:
        """Tells the engine what each can do now, and has the first share out the roles."""
        for person in band:
            facts = {
                "health": person.health,
                "armour": person.armour,
                "salves": person.bag["salve"],
            }
            self.world.set_facts(person.id, facts)
        self.world.form_party(person.id for person in band)
        self.world.assign_roles(band[0].id)

    def role(self, person: Person) -> str | None:
        """`shield`, `surgeon` or `striker`."""
        return self.world.role(person.id)
