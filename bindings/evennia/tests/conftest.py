from collections.abc import Iterator
from importlib.resources import files

import pytest
from mud import Mud

PACK = """
[item.loaf]
name = "a |rloaf"

[verb.ring_bell]
takes = ["who: character"]
lasts = "1s"

[goal.ring]
priority = 90
with = "who in nearby where player(who)"
every = "1d"
do = "ring_bell(who)"
"""

TEXT = """
say-shrug-work = No |rpaid|n |lclook|ltwork|le {"$"}pad(here, 20) {"{"}you{"}"} |/ <b>
"""

SETTINGS = """
AT_SERVER_STARTSTOP_MODULE = [AT_SERVER_STARTSTOP_MODULE, "townsfolk_evennia.server"]
TOWNSFOLK_PACK = GAME_DIR + "/world/pack"
TOWNSFOLK_SEED = 7
"""

OBJECT_PARENT = """
from townsfolk_evennia.objects import Townsfolk

class ObjectParent(Townsfolk):
"""

COMMANDS = """
    def at_cmdset_creation(self):
        from townsfolk_evennia.commands import TownsfolkCmdSet
        self.add(TownsfolkCmdSet)
"""

TYPECLASSES = """
from townsfolk_evennia import server

class Ringer(Character):
    def townsfolk_ring_bell(self, who):  # in place of the pack's rules for `ring_bell`
        who.msg(f"The bell tolls for {who.key}.")
        # This is the whole Python API. Characters and rooms go by their object's id.
        server.town.world.report("snoop", self.id, target=who.id)
        return None  # or why it did not work

    def at_fact_set(self, fact, value):  # a verb changed `coins`, say
        self.attributes.add(fact, value)
"""


@pytest.fixture(scope="session")
def mud(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Mud]:
    mud = Mud(tmp_path_factory.mktemp("mud"))
    # The three steps in the manual.
    mud.append("server/conf/settings.py", SETTINGS)
    mud.replace("typeclasses/objects.py", "class ObjectParent:", OBJECT_PARENT)
    key = 'key = "DefaultCharacter"\n'
    mud.replace(
        "commands/default_cmdsets.py", f"{key}\n    def at_cmdset_creation(self):", key + COMMANDS
    )
    mud.append("world/pack/pack.toml", files("townsfolk_evennia").joinpath("pack.toml").read_text())
    mud.append("world/pack/pack.toml", PACK)
    mud.append("world/pack/text/en.ftl", TEXT)
    mud.append("typeclasses/characters.py", TYPECLASSES)
    mud.evennia("migrate")
    try:
        mud.start()
        yield mud
    finally:
        mud.stop()
