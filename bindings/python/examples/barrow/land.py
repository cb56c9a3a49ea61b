"""The map: a grid of squares, each of which belongs to a zone."""

from collections import deque
from enum import IntEnum

GRID = [
    "###############",
    "#iii#..#ff....#",
    "#iii...#ff.##.#",
    "#iii#......#..#",
    "######.#####.##",
    "#......#bbbbbb#",
    "#.######bbbbbb#",
    "###############",
]

Square = tuple[int, int]


class Zone(IntEnum):
    """Where people can see and hear each other. Its number is the engine's id for the place."""

    ROAD = 1
    INN = 2
    FORGE = 3
    BARROW = 4


ZONES = {".": Zone.ROAD, "i": Zone.INN, "f": Zone.FORGE, "b": Zone.BARROW}


def zone_at(square: Square) -> Zone | None:
    """The zone of a square, or None for a wall."""
    x, y = square
    return ZONES.get(GRID[y][x])


def first_square(zone: Zone) -> Square:
    """The top left square of a zone."""
    squares = ((x, y) for y, row in enumerate(GRID) for x in range(len(row)))
    return next(square for square in squares if zone_at(square) == zone)


def walk(start: Square, zone: Zone) -> tuple[Square, int]:
    """The nearest square of a zone, and the number of steps to it."""
    queue, seen = deque([(start, 0)]), {start}
    while zone_at(queue[0][0]) != zone:
        (x, y), steps = queue.popleft()
        for square in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if zone_at(square) and square not in seen:
                seen.add(square)
                queue.append((square, steps + 1))
    return queue[0]


def draw(hero: Square) -> str:
    """The map, with `@` for the hero."""
    x, y = hero
    rows = GRID.copy()
    rows[y] = f"{rows[y][:x]}@{rows[y][x + 1 :]}"
    return "\n".join(rows)
