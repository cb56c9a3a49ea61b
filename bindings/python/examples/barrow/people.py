"""People, what they carry, and how they fight. None of this knows of the engine."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from land import Zone

PRICES = {"salve": 4, "sword": 10, "mail": 16}
FULL_HEALTH = 14


@dataclass
class Person:
    """The hero, a villager or a wight."""

    id: int
    name: str
    zone: Zone
    bag: Counter[str] = field(default_factory=Counter)
    health: int = FULL_HEALTH
    wage: int | None = None
    """What it costs to hire them, if they are for hire."""
    brother: int | None = None

    @property
    def armour(self) -> int:
        """What is taken off each blow."""
        return 2 if self.bag["mail"] else 0

    def strike(self, foe: "Person", dice: Random) -> int:
        """Deals one blow, and returns the harm done."""
        harm = max(0, dice.randint(1, 6 if self.bag["sword"] else 4) - foe.armour)
        foe.health = max(0, foe.health - harm)
        return harm

    def mend(self, friend: "Person") -> None:
        """Uses up a salve."""
        self.bag["salve"] -= 1
        friend.health = min(FULL_HEALTH, friend.health + 8)

    def give(self, other: "Person", thing: str, count: int = 1) -> None:
        """Moves things from one bag to another."""
        self.bag[thing] -= count
        other.bag[thing] += count


def cast() -> list[Person]:
    """Everyone in a new game, the hero first."""
    return [
        Person(1, "Rook", Zone.INN, Counter(coin=40, sword=1)),
        Person(2, "Marl", Zone.INN, Counter(coin=12)),
        Person(3, "Edda", Zone.FORGE, Counter(salve=3, sword=2, mail=1), brother=4),
        Person(4, "Bram", Zone.INN, Counter(coin=6, mail=1), wage=6),
        Person(5, "Isa", Zone.INN, Counter(salve=2), wage=5),
        Person(6, "Tuck", Zone.INN, Counter(coin=3, sword=1), wage=4),
    ]


def wights() -> list[Person]:
    """What waits in the barrow. They have no minds, so the engine never hears of them."""
    return [Person(0, "a wight", Zone.BARROW, Counter(coin=20, sword=1)) for _ in range(3)]
