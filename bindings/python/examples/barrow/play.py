"""Plays The Barrow in a terminal. Hire a band, arm it, and clear the barrow of wights."""

import inspect
import sys

from game import Game, RuleError

COMMANDS = {name: method for name, method in vars(Game).items() if not name.startswith("_")}


def obey(game: Game, line: str) -> list[str]:
    """Carries out one line of input, and returns what to print."""
    name, *words = line.lower().split() or ["help"]
    command = COMMANDS.get(name)
    if command is None or len(words) != len(inspect.signature(command).parameters) - 1:
        return [f"{name}: {method.__doc__}" for name, method in COMMANDS.items()]
    try:
        return list(command(game, *words))
    except RuleError as refusal:
        return [str(refusal)]


def main() -> None:
    """Reads commands until the input ends, the hero dies or the wights are gone."""
    game = Game(seed=1)
    print(*obey(game, "look"), *obey(game, "help"), sep="\n")
    for line in sys.stdin:
        print(*obey(game, line), sep="\n")
        if not game.hero.health or not game.wights:
            break


if __name__ == "__main__":
    main()
