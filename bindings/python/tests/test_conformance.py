"""Python gives what Rust gives."""

import json
from pathlib import Path
from typing import Any

import pytest

import townsfolk
from townsfolk import Pack, World
from townsfolk.errors import BY_KIND
from townsfolk.values import plain


def as_json(reply: Any) -> Any:
    """A typed reply as the contract wrote it, less the tags that became classes."""
    return json.loads(json.dumps(reply, default=plain))


def untagged(reply: Any) -> Any:
    if isinstance(reply, dict):
        return {key: untagged(value) for key, value in reply.items() if key != "type"}
    return [untagged(each) for each in reply] if isinstance(reply, list) else reply


def test_the_recorded_session_gives_the_same_replies_hash_and_save(
    conformance: Path, village: Pack
) -> None:
    world = World(village, seed=7)
    for line in (conformance / "session.tsv").read_text().splitlines():
        name, given, reply = line.split("\t")
        arguments = json.loads(given)
        if reply.startswith("!"):
            with pytest.raises(BY_KIND[reply[1:]]):
                getattr(world, name)(**arguments)
        else:
            assert as_json(getattr(world, name)(**arguments)) == untagged(json.loads(reply))
    assert world.state_hash() == (conformance / "hash.txt").read_text()
    assert world.save() == (conformance / "rust.save").read_bytes()
    (conformance / "python.save").write_bytes(world.save())


def test_the_recording_and_every_languages_save_give_the_same_hash(
    conformance: Path, village: Pack
) -> None:
    worlds = [World.load(village, save.read_bytes()) for save in conformance.glob("*.save")]
    worlds.append(World.replay((conformance / "session.recording").read_bytes()))
    assert len(worlds) >= 2
    assert {world.state_hash() for world in worlds} == {(conformance / "hash.txt").read_text()}


def test_a_world_has_every_call_that_takes_bytes_or_arrays(conformance: Path) -> None:
    assert set((conformance / "direct.txt").read_text().split()) < set(dir(World))


def test_records_have_exactly_the_fields_that_the_engine_gives(world: World, village: Pack) -> None:
    world.set_place(2, 1)
    world.spawn(99, "player", at=1)
    world.form_party([1, 2])
    for second in range(1, 30):
        world.advance_to(world.now() + second * townsfolk.SECOND)
    world.tell(4, 2)
    quest = world.quest(world.offer("kill", 2, 99, target=3))
    edited = World(Pack.parse("fact.mood = 0"))
    edited.spawn(1)
    edited.set_fact(1, "mood", 3)
    edited.switch_pack(Pack.builtin("standard"))
    fighters = World(Pack.builtin("arena"))
    fighters.spawn(1)
    asked: list[tuple[World, str, dict[str, Any]]] = [
        (world, "why", {"who": 2}),
        (world, "opinions", {"who": 2}),
        (world, "memories", {"who": 4}),
        (world, "quests", {}),
        (world, "quest_text", {"quest": quest}),
        (world, "party", {"member": 1}),
        (world, "safeguards", {"who": 1}),
        (world, "timing", {"who": 1, "verb": "drink"}),
        (world, "drops", {}),
        (world, "verbs", {}),
        (edited, "changes", {}),
        (fighters, "capabilities", {"who": 1}),
    ]
    for of, name, arguments in asked:
        typed = getattr(of, name)(**arguments)
        assert typed, name
        assert as_json(typed) == untagged(of._call(name, arguments)), name

    twin = World.load(village, world.save())
    fresh_id = 1000
    for verb, given in [("craft", []), ("put_down", [1000]), ("arrest", [99, 1]), ("use", [1000])]:
        done = world.perform(2, verb, fresh_id, given)
        raw = twin._call("perform", dict(who=2, verb=verb, first_item=fresh_id, arguments=given))
        assert as_json(done) == untagged(raw)
