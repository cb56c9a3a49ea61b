"""Balance on Ray: how far does news of a theft travel as people gossip more or less often?

Run it as it is for a cluster on this machine, or with RAY_ADDRESS set for one of your own.
"""

import argparse
import heapq
import statistics

# This configures Ray, so it comes first.
from cluster import cluster

# isort: split
import ray

from townsfolk import HOUR, MINUTE, Cancel, Pack, Start, World

SETTINGS = ["12h", "2h", "20m"]
WALK = 10 * MINUTE


def variant(every: str) -> Pack:
    """The village, with one setting changed."""
    return Pack.parse(f"""
        pack = {{ name = "sweep", builds_on = ["village"] }}
        goal.gossip.every = "{every}"
    """)


def play(world: World, until: int) -> None:
    """A game with no map, in which verbs take the time and have the effects that the pack says."""
    under_way: list[tuple[int, int, Start, int | None]] = []
    cancelled, fresh_id = set(), 1_000_000
    for now in range(world.now(), until, MINUTE):
        while under_way and under_way[0][0] <= now:
            _, ticket, start, place = heapq.heappop(under_way)
            if ticket in cancelled:
                continue
            if place is not None:
                world.set_place(start.who, place)
            done = world.perform(start.who, start.verb, fresh_id, start.arguments.values())
            fresh_id += len(done.effects)
            if done.failed:
                world.fail(ticket, done.failed)
            else:
                world.finish(ticket, done.answer)
        for output in world.advance_to(now):
            match output:
                case Start(ticket, who, verb, arguments):
                    timing = world.timing(who, verb, arguments.values())
                    ends = now + (timing.lasts or WALK)
                    heapq.heappush(under_way, (ends, ticket, output, timing.walks_to))
                case Cancel(ticket):
                    cancelled.add(ticket)


def reach(pack: Pack, seed: int) -> float:
    """The share of the village that knows, by bedtime, of a theft that one person saw."""
    world = World(pack, seed)
    cast = world.populate().cast
    theft = world.report("steal", cast["wick"], target=cast["hester"], seen_by=[cast["agnes"]])
    play(world, until=22 * HOUR)
    return statistics.mean(world.knows(who, theft) for who in cast.values())


def sweep(seeds: int) -> dict[str, list[float]]:
    """Every setting with every seed, at once. Packs pickle, so Ray can send them."""
    task = ray.remote(reach)
    packs = {setting: ray.put(variant(setting)) for setting in SETTINGS}
    runs = {n: [task.remote(pack, seed) for seed in range(seeds)] for n, pack in packs.items()}
    return {setting: ray.get(pending) for setting, pending in runs.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    seeds = parser.parse_args().seeds
    if seeds < 1:
        parser.error("--seeds must be at least 1")
    with cluster():
        results = sweep(seeds)
    print("every  least   mean   most")
    for setting, shares in results.items():
        least, mean, most = min(shares), statistics.mean(shares), max(shares)
        print(f"{setting:>5} {least:6.0%} {mean:6.0%} {most:6.0%}")
