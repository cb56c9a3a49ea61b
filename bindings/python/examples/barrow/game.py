"""The rules: what each of the player's commands does."""

from collections.abc import Iterator
from random import Random

import land
from land import Zone
from minds import Minds
from people import FULL_HEALTH, PRICES, Person, cast, wights

REFUSES_BELOW = -25


class RuleError(Exception):
    """The rules do not allow a command. The message is for the player."""


class Game:
    """One playthrough. Each public method is a command, and yields what the player reads."""

    def __init__(self, seed: int) -> None:
        self.dice = Random(seed)
        self.people = cast()
        self.hero = self.people[0]
        self.band = [self.hero]
        self.wights = wights()
        self.square = land.first_square(self.hero.zone)
        self.minds = Minds(self.people, seed)

    def look(self) -> Iterator[str]:
        """Shows the map, and who is here with what."""
        yield land.draw(self.square)
        for person in self._here():
            bag = ", ".join(f"{count} {thing}" for thing, count in (+person.bag).items())
            yield f"{person.name}: health {person.health}; {bag or 'empty-handed'}"

    def go(self, where: str) -> Iterator[str]:
        """Walks to the inn, forge, road or barrow."""
        zone = Zone.__members__.get(where.upper())
        if zone is None:
            raise RuleError(f"There is no {where} on the map.")
        self.square, steps = land.walk(self.square, zone)
        self.minds.wait(5 * steps)
        for person in self.band:
            self._move(person, zone)
        yield f"After {5 * steps} minutes you are at the {zone.name.lower()}."

    def ask(self, name: str) -> Iterator[str]:
        """Asks what someone thinks of you."""
        person = self._find(name)
        yield f'{person.name} says, "{self.minds.reason(person, self.hero)}"'

    def hire(self, name: str) -> Iterator[str]:
        """Pays someone to join your band."""
        person = self._find(name)
        if person.wage is None or person in self.band:
            raise RuleError(f"{person.name} is not for hire.")
        wage = self._pay(person, person.wage)
        self.band.append(person)
        yield f"{person.name} joins you for {wage} coins."

    def buy(self, thing: str) -> Iterator[str]:
        """Buys a salve, a sword or mail from the smith."""
        smith = self._find("Edda")
        if thing not in PRICES or not smith.bag[thing]:
            raise RuleError(f"{smith.name} has no {thing} to sell.")
        price = self._pay(smith, PRICES[thing])
        smith.give(self.hero, thing)
        yield f"You buy the {thing} for {price} coins."

    def rob(self, name: str) -> Iterator[str]:
        """Takes someone's purse."""
        person = self._find(name)
        coins = person.bag["coin"]
        if not coins:
            raise RuleError(f"{person.name} has no coins.")
        person.give(self.hero, "coin", coins)
        self.minds.saw("rob", self.hero, person, coins)
        yield f"You take {coins} coins from {person.name}."

    def fight(self) -> Iterator[str]:
        """Fights one round in the barrow."""
        self._need_wights()
        self.minds.assign_roles(self.band)
        for person in self.band:
            if self.wights:
                yield from self._take_turn(person)
        for wight in self.wights:
            if self.hero.health:
                yield from self._attack(wight)
        self.minds.wait(1)
        if not self.wights:
            yield "The barrow is quiet. You have won."

    def flee(self) -> Iterator[str]:
        """Runs from the barrow, and leaves your band to find its own way back."""
        self._need_wights()
        for person in self.band[1:]:
            self.minds.saw("desert", self.hero, person)
        for person in self.band[1:]:
            self._move(person, Zone.INN)
        self.band = [self.hero]
        yield from self.go("road")

    def rest(self) -> Iterator[str]:
        """Spends the night at the inn, where the whole village comes to talk."""
        if self.hero.zone != Zone.INN:
            raise RuleError("There are beds only at the inn.")
        living = [person for person in self.people if person.health]
        yield from self.minds.gossip(living[1:])
        self.minds.wait(8 * 60)
        for person in living:
            person.health = FULL_HEALTH
        yield "You wake rested."

    def _take_turn(self, person: Person) -> Iterator[str]:
        role = self.minds.role(person)
        weakest = min(self.band, key=lambda friend: friend.health)
        if role == "surgeon" and weakest.health <= FULL_HEALTH // 2:
            person.mend(weakest)
            self.minds.saw("mend", person, weakest)
            yield f"{person.name} ({role}) tends {weakest.name}."
            return
        wight = self.wights[0]
        yield f"{person.name} ({role}) hits a wight for {person.strike(wight, self.dice)}."
        if not wight.health:
            self.wights.pop(0).give(self.hero, "coin", wight.bag["coin"])
            yield "It falls, and you take its gold."

    def _attack(self, wight: Person) -> Iterator[str]:
        victim = next((p for p in self.band if self.minds.role(p) == "shield"), self.hero)
        yield f"A wight hits {victim.name} for {wight.strike(victim, self.dice)}."
        if not victim.health:
            self.band.remove(victim)
            self.minds.died(victim)
            yield f"{victim.name} is dead."

    def _pay(self, person: Person, usual: int) -> int:
        regard = self.minds.regard(person, self.hero)
        if regard < REFUSES_BELOW:
            raise RuleError(f'{person.name} refuses. "{self.minds.reason(person, self.hero)}"')
        price = round(usual * (1 - regard / 100))
        if price > self.hero.bag["coin"]:
            raise RuleError(f"You do not have {price} coins.")
        self.hero.give(person, "coin", price)
        return price

    def _move(self, person: Person, zone: Zone) -> None:
        person.zone = zone
        self.minds.moved(person)

    def _here(self) -> list[Person]:
        return [p for p in self.people if p.health and p.zone == self.hero.zone]

    def _find(self, name: str) -> Person:
        for person in self._here():
            if person is not self.hero and person.name.lower() == name.lower():
                return person
        raise RuleError(f"{name} is not here.")

    def _need_wights(self) -> None:
        if self.hero.zone != Zone.BARROW or not self.wights:
            raise RuleError("There is nothing to fight here.")
