"""The scoreboard's host for Python. scoreboard/src/bindings.rs says what it must do."""

import sys
from collections.abc import Callable

from townsfolk import SECOND, Pack, World

TOWN, ROOM, ACTION_SECONDS, TALK_SECONDS = 64, 8, 10, 30
NOTABLE = ["steal", "snoop", "seize", "heal"]


class Towns:
    """The towns of scoreboard/src/town.rs."""

    def __init__(self, pack: Pack, npcs: int) -> None:
        self.world = world = World(pack, seed=1)
        self.towns, self.second = npcs // TOWN, 8 * 3600
        self.ending: list[list[int]] = [[] for _ in range(ACTION_SECONDS)]
        world.advance_to(self.second * SECOND)
        for room in range(npcs // ROOM):
            world.add_place(room, "workshop", region=room * ROOM // TOWN)
        for who in range(npcs):
            world.spawn(who, "townsperson", at=who // ROOM)
            world.set_facts(who, {"home": who // ROOM, "workplace": who // ROOM})
            world.set_goal(who, "gossip", False)
        for n in range(20):
            for town in range(self.towns):
                self.happen(town, n, TOWN)
            self.step()
        for turn in range(TALK_SECONDS + 40):
            for who in range(npcs):
                if who * 7 % TALK_SECONDS == turn:
                    world.set_goal(who, "gossip", True)
            self.step()

    def happen(self, town: int, n: int, witnesses: int) -> None:
        """Reports a town's nth notable event."""
        first = town * TOWN
        seen_by = [first + k % TOWN for k in range(n, n + TOWN, TOWN // witnesses)]
        actor, target = first + n * 11 % TOWN, first + (n * 11 + 1 + n % 62) % TOWN
        self.world.report(NOTABLE[n % 4], actor, target, seen_by=seen_by)

    def step(self) -> None:
        """Plays one second."""
        self.second += 1
        for town in range(self.second % 60, self.towns, 60):
            self.happen(town, self.second // 60, ROOM)
        ending, slot = self.ending, self.second % ACTION_SECONDS
        self.world.finish_all(ending[slot])
        ending[slot].clear()
        batch = self.world.step(self.second * SECOND)
        for who, ticket in zip(batch.who, batch.tickets, strict=True):
            ending[who % ACTION_SECONDS].append(ticket)


pack, npcs = Pack.load(sys.argv[1]), int(sys.argv[2])
towns = Towns(pack, npcs)
world, save = towns.world, towns.world.save()
tasks: dict[str, Callable[[int], object]] = {
    "play": lambda _: towns.step(),
    "spawn": lambda n: world.spawn(npcs + n, "townsperson"),
    "report": lambda n: towns.happen(n % towns.towns, n, ROOM),
    "regard": lambda n: world.regard(n % npcs, n % npcs ^ 1),
    "why": lambda n: world.why(n % npcs),
    "text": lambda _: world.news(),
    "save": lambda _: world.save(),
    "load": lambda _: World.load(pack, save),
}
print("ready", flush=True)
for line in sys.stdin:
    task, start, end = line.split()
    for n in range(int(start), int(end)):
        tasks[task](n)
    print(world.state_hash() if task == "hash" else "done", flush=True)
