"""The examples run as a reader would run them."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(example: str, *arguments: str) -> list[str]:
    command = [sys.executable, str(EXAMPLES / example), *arguments]
    return subprocess.check_output(command, text=True, timeout=300).splitlines()


def test_the_baker_hears_of_the_theft_and_refuses_the_thief() -> None:
    said = run("tutorial.py")
    assert said.index("Hester has nothing against Wick.") < said.index("Hester thinks ill of Wick.")
    assert any(line.startswith("Agnes:") and "Wick stole from you" in line for line in said)
    assert any(line.startswith("Hester:") and "You stole from me" in line for line in said)


def test_on_ray_news_travels_further_where_people_gossip_more() -> None:
    *_, seldom, _, often = (row.split() for row in run("sweep.py", "--seeds", "12"))
    assert (seldom[0], often[0]) == ("12h", "20m")
    assert 0 < int(seldom[2].rstrip("%")) < int(often[2].rstrip("%"))
