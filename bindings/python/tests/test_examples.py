"""The examples run as a reader would run them."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(example: str, *arguments: str, typed: str = "") -> list[str]:
    command = [sys.executable, str(EXAMPLES / example), *arguments]
    return subprocess.check_output(command, input=typed, text=True, timeout=300).splitlines()


def test_the_baker_hears_of_the_theft_and_refuses_the_thief() -> None:
    said = run("tutorial.py")
    assert said.index("Hester has nothing against Wick.") < said.index("Hester thinks ill of Wick.")
    assert any(line.startswith("Agnes:") and "Wick stole from you" in line for line in said)
    assert any(line.startswith("Hester:") and "You stole from me" in line for line in said)


def play(commands: str) -> str:
    return "\n".join(run("barrow/play.py", typed=commands.replace("; ", "\n")))


def test_in_the_barrow_roles_follow_gear_and_wounds() -> None:
    said = play("hire bram; hire isa; hire tuck; go barrow" + "; fight" * 9)
    assert said.index("Bram (shield)") < said.index("Rook (shield)")
    assert "Isa (surgeon) tends" in said
    assert said.endswith("You have won.")


def test_in_the_barrow_the_smith_refuses_a_deserter_only_once_she_has_heard() -> None:
    shop = "go forge; buy salve"
    said = play(f"hire bram; go barrow; flee; {shop}; go inn; rest; {shop}")
    assert said.index("You buy the salve for 4") < said.index("Bram tells Edda")
    assert said.endswith('Edda refuses. "Bram says you ran and left Bram to the wights."')


def test_in_the_barrow_a_witness_charges_more_and_the_victim_says_why() -> None:
    said = play("rob marl; ask marl; hire isa; dance; go moon")
    assert "You robbed me of 12 coins." in said
    assert "Isa joins you for 6 coins." in said
    assert said.endswith("There is no moon on the map.")


def test_on_ray_news_travels_further_where_people_gossip_more() -> None:
    *_, seldom, _, often = (row.split() for row in run("sweep.py", "--seeds", "12"))
    assert (seldom[0], often[0]) == ("12h", "20m")
    assert 0 < int(seldom[2].rstrip("%")) < int(often[2].rstrip("%"))
