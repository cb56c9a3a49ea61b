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

TYPECLASSES = """
class Ringer(Character):
    def townsfolk_ring_bell(self, who):
        who.msg(f"The bell tolls for {who.key}.")
"""


@pytest.fixture(scope="session")
def mud(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Mud]:
    mud = Mud(tmp_path_factory.mktemp("mud"))
    # The three steps in the manual.
    mud.append(
        "server/conf/settings.py",
        "AT_SERVER_STARTSTOP_MODULE = [AT_SERVER_STARTSTOP_MODULE, 'townsfolk_evennia.server']\n",
    )
    mud.replace(
        "typeclasses/objects.py",
        "class ObjectParent:",
        "from townsfolk_evennia.objects import Townsfolk\n\nclass ObjectParent(Townsfolk):",
    )
    mud.replace(
        "commands/default_cmdsets.py",
        'key = "DefaultCharacter"\n\n    def at_cmdset_creation(self):',
        'key = "DefaultCharacter"\n\n    def at_cmdset_creation(self):\n'
        "        self.add(TownsfolkCmdSet)",
    )
    mud.append(
        "commands/default_cmdsets.py", "from townsfolk_evennia.commands import TownsfolkCmdSet\n"
    )
    mud.append("server/conf/settings.py", "TOWNSFOLK_PACK = GAME_DIR + '/world/pack'\n")
    mud.append("server/conf/settings.py", "TOWNSFOLK_SEED = 7\n")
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
