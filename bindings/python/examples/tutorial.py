"""A theft, a witness, gossip and a refused sale."""

from townsfolk import HOUR, MINUTE, SECOND, Pack, Say, Start, World

MARKET, BAKERY = 1, 2
THIEF, BAKER, WIDOW = 1, 2, 3

world = World(Pack.builtin("standard"), seed=7)
world.advance_to(9 * HOUR)
world.add_place(MARKET, name="the market")
world.add_place(BAKERY, name="the bakery")
world.spawn(THIEF, "player", name="Wick", at=MARKET)
world.spawn(BAKER, name="Hester", goals=["listen", "reflect", "keep_shop"], at=BAKERY)
world.spawn(WIDOW, name="Agnes", goals=["reflect", "gossip"], at=MARKET)


def play_a_minute() -> None:
    """The game's loop. In this game every action is done as soon as it starts."""
    for now in range(world.now(), world.now() + MINUTE, SECOND):
        for output in world.advance_to(now):
            match output:
                case Start(ticket=ticket):
                    world.finish(ticket)
                case Say(text=text, line=line):
                    print(f"{world.name_of(line.speaker)}: {text}")


def show_regard() -> None:
    """Says what the baker thinks of the thief."""
    feels = "thinks ill of" if world.regard(BAKER, THIEF) < 0 else "has nothing against"
    print(f"Hester {feels} Wick.")


# Wick robs Hester's stall, and only Agnes sees it.
world.report("steal", THIEF, target=BAKER, seen_by=[WIDOW])
play_a_minute()
show_regard()

# Agnes calls at the bakery.
world.set_place(WIDOW, BAKERY)
play_a_minute()
show_regard()

# So does Wick.
world.set_place(THIEF, BAKERY)
world.speak("ask_to_buy", THIEF, target=BAKER)
play_a_minute()
print(world.opinion_text(BAKER, THIEF))
