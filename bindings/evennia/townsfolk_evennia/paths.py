"""Finds the way from room to room."""

from collections import deque

from evennia.objects.objects import DefaultExit, DefaultObject

MOST_ROOMS = 2000
"""How many rooms one search looks at before it gives up."""


def route(walker: DefaultObject, goal: DefaultObject) -> list[DefaultExit] | None:
    """The fewest exits to `goal` among those whose locks let `walker` through."""
    start = walker.location
    reached_by: dict[DefaultObject, DefaultExit] = {start: None}
    rooms = deque([start] if start else [])
    while rooms and goal not in reached_by and len(reached_by) < MOST_ROOMS:
        for way in rooms.popleft().exits:
            if way.destination not in reached_by and way.access(walker, "traverse"):
                reached_by[way.destination] = way
                rooms.append(way.destination)
    if goal not in reached_by:
        return None
    ways = []
    while way := reached_by[goal]:
        ways.append(way)
        goal = way.location
    return ways[::-1]
