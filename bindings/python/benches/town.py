"""`town-10k` from Python: the host in scoreboard/src/town.rs, on the batch calls.

It reads Rust's row, and prints its own against that:

    cargo run --release -p scoreboard -- town-10k --json | python bindings/python/benches/town.py
"""

import json
import sys
import time
from pathlib import Path

from townsfolk import SECOND, Pack, World

NPCS, TOWN, ROOM, ACTION_SECONDS, SECONDS = 10_240, 64, 8, 10, 300
NOTABLE = ["steal", "snoop", "seize", "heal"]
PACK = Path(__file__).parents[3] / "scoreboard/src/town.toml"


class Towns:
    def __init__(self) -> None:
        self.world = world = World(Pack.load(PACK), seed=1)
        self.second = 8 * 3600
        self.ending: list[list[int]] = [[] for _ in range(ACTION_SECONDS)]
        self.actions = self.lines = 0
        world.advance_to(self.second * SECOND)
        for room in range(NPCS // ROOM):
            world.add_place(room, "workshop", region=room * ROOM // TOWN)
        for who in range(NPCS):
            world.spawn(who, "townsperson", at=who // ROOM)
            world.set_facts(who, {"home": who // ROOM, "workplace": who // ROOM})
        for n in range(20):
            for town in range(NPCS // TOWN):
                self.happen(town, n, TOWN)
            self.step()
        for _ in range(40):
            self.step()

    def happen(self, town: int, n: int, witnesses: int) -> None:
        def someone(k: int) -> int:
            return town * TOWN + k % TOWN

        seen_by = [someone(n + k * (TOWN // witnesses)) for k in range(witnesses)]
        target = someone(n * 11 + 1 + n % 62)
        self.world.report(NOTABLE[n % 4], someone(n * 11), target=target, seen_by=seen_by)

    def step(self) -> None:
        self.second += 1
        for town in range(self.second % 60, NPCS // TOWN, 60):
            self.happen(town, self.second // 60, ROOM)
        ending, slot = self.ending, self.second % ACTION_SECONDS
        self.actions += self.world.finish_all(ending[slot])
        ending[slot].clear()
        batch = self.world.step(self.second * SECOND)
        for who, ticket in zip(batch.who, batch.tickets, strict=True):
            ending[who % ACTION_SECONDS].append(ticket)
        self.lines += batch.news


baseline_ns = json.loads(sys.stdin.read())["ns"]
towns = Towns()
towns.actions = towns.lines = 0
start = time.thread_time_ns()
for _ in range(SECONDS):
    towns.step()
ns = (time.thread_time_ns() - start) / (NPCS * SECONDS)
if min(towns.actions * 11, towns.lines * 36) < NPCS * SECONDS:
    sys.exit(f"too little work: {towns.actions} actions and {towns.lines} lines")
row = {"workload": "town-10k-python", "ns": ns, "baseline": "Rust", "baseline_ns": baseline_ns}
print(json.dumps(row))
