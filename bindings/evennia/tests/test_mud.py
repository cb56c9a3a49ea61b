"""Two players and a builder on a real server. The tests are one story, and run in order."""

from pathlib import Path

import pytest
from mud import Mud, Player

TUTORIAL = Path(__file__).parents[1] / "examples/tutorial.ev"
REFUSAL = r'Hester says to wick, ".*(not sell|elsewhere).* You stole the silver ring from me'


@pytest.fixture(scope="module")
def builder(mud: Mud) -> Player:
    builder = mud.log_in("builder")
    mud.append("world/tutorial.ev", TUTORIAL.read_text())
    builder.do("batchcommands tutorial", "Batchfile 'tutorial' applied")
    return builder


@pytest.fixture(scope="module")
def wick(mud: Mud, builder: Player) -> Player:
    return mud.log_in("wick", new=True)


@pytest.fixture(scope="module")
def tam(mud: Mud, builder: Player) -> Player:
    return mud.log_in("tam", new=True)


def reload(mud: Mud, builder: Player) -> None:
    builder.do("reload", "Server restarted")


def test_the_baker_serves_a_thief_of_whom_she_has_not_heard(wick: Player, tam: Player) -> None:
    wick.do("get silver ring", "You pick up")
    wick.do("north", "Hester")
    wick.do("buy from Hester", "You can have .*salve for 4 coins")
    wick.expect("Wick bought .*salve from Hester")
    wick.do("inventory", "pot of salve")
    wick.do("south", "Agnes")


def test_the_witness_tells_her_and_then_she_refuses_and_says_why(
    builder: Player, wick: Player, tam: Player
) -> None:
    tam.do("north", "Hester")
    builder.do("fact Agnes/workplace = Bakery", "workplace = Bakery")
    wick.expect("Agnes is leaving")
    tam.expect("Agnes says to Hester, .*stole the silver ring")
    # It takes her a moment to take it in.
    builder.until("why Hester = wick", "heard from Agnes")
    wick.do("north", "Hester")
    wick.do("buy from Hester", REFUSAL)
    builder.until("why/memories Hester", r"stole the silver ring from Hester \(Agnes\)")


def test_the_other_player_is_offered_a_quest_about_it(tam: Player) -> None:
    tam.do("say Any work, Hester?", r"Quest \d+ from Hester, offered: .*the silver ring")


def test_it_all_survives_a_reload(mud: Mud, builder: Player, wick: Player, tam: Player) -> None:
    reload(mud, builder)
    wick.do("buy from Hester", REFUSAL)
    builder.do("why Hester = wick", "Agnes")
    builder.do("why Hester", r"keep_shop")
    quest = tam.do("quest", r"Quest \d+(?= from Hester, offered: .*silver ring)").split()[-1]
    tam.do(f"quest/accept {quest}", f"Quest {quest} from Hester, accepted")
    wick.do("drop silver ring", "You drop")
    tam.do("get silver ring", "You pick up")
    tam.do("give silver ring = Hester", f"Quest {quest} from Hester, completed")
    tam.expect("Hester paid tam")


def test_names_and_lines_are_not_read_as_markup(builder: Player) -> None:
    builder.do("dig/tel Belfry", "Belfry.*\n[^$]*Belfry")
    builder.do("create/drop Odd{you}$pad(x) ||rne;odd:characters.Ringer", "You create")
    builder.do("mind odd = townsperson", "has goals")
    said = builder.do("say work", "<b>")
    assert "Odd{you}$pad(x) |rne says to builder" in said
    assert "No |rpaid|n |lclook|ltwork|le $pad(here, 20) {you} |/ <b>" in said
    builder.do("fact odd/makes = loaf", "makes = loaf")
    builder.do("mind/add odd = keep_shop", "keep_shop")
    builder.do("buy from odd", r"bought a \|rloaf")
    builder.do("inventory", "a rloaf")


def test_a_typeclass_hears_of_the_facts_that_a_verb_sets(builder: Player) -> None:
    builder.do("set odd/coins", r"coins.* = \d+")


def test_a_typeclass_can_perform_a_verb_itself(builder: Player) -> None:
    builder.do("create/drop Sexton:characters.Ringer", "You create")
    builder.do("mind Sexton = townsperson, ring", "The bell tolls for builder")
    builder.until("why/memories builder", "Sexton")


def test_mistakes_get_an_answer(builder: Player, wick: Player) -> None:
    builder.do("create/drop Cat:characters.Character", "You create")
    for command, answer in [
        ("mind Cat = townsperson, gosip", "did you mean `gossip`"),
        ("why Cat", "Cat has no mind"),
        ("mind here = townsperson", "cannot be given a mind"),
        ("mind Sexton = townsperson", "has a mind already"),
        ("mind/of Sexton", "Usage"),
        ("mind", "Usage"),
        ("fact Sexton/coins = many", "must be a finite number"),
        ("fact Sexton/coins = nan", "finite number, not nan"),
        ("fact Sexton/home = Hester", "must be"),
        ("fact Sexton", "coins = 20"),
        ("why Nobody", "Could not find"),
        ("buy from Cat", "Cat does not answer"),
        ("ask Sexton about dragons", "Nobody here has heard"),
        ("quest/accept x", "no quest with that number"),
    ]:
        builder.do(command, answer)
    wick.do("why Hester", "is not available")


def test_players_ask_and_gossip(builder: Player, tam: Player) -> None:
    builder.do("tel Sexton = Bakery", "Teleported")
    tam.do("ask Agnes about wick", r"Agnes says to tam, .*[Ww]ick")
    tam.do("gossip Sexton about wick", "tam says to Sexton, .*stole the silver ring")


def test_minds_can_be_switched_off_renamed_and_deleted(mud: Mud, builder: Player) -> None:
    builder.do("mind/off Sexton", "unloaded")
    builder.do("mind/on Sexton", "active")
    builder.do("tel Bakery", "Hester")
    builder.do("name Agnes = Annis", "changed")
    builder.do("why Hester = wick", "Annis")
    builder.do("destroy/force Annis", "destroyed")
    builder.do("why Hester = wick", "Annis")
    assert "Traceback" not in mud.log()


def test_a_broken_pack_stops_the_town_but_not_the_game_and_loses_nothing(
    mud: Mud, builder: Player, wick: Player
) -> None:
    mud.replace("world/pack/pack.toml", 'do = "ring_bell', 'do = "rung_bell')
    reload(mud, builder)
    builder.do("why Hester", "not running")
    assert "rung_bell" in mud.log()
    mud.replace("world/pack/pack.toml", 'do = "rung_bell', 'do = "ring_bell')
    reload(mud, builder)
    wick.do("buy from Hester", REFUSAL)
