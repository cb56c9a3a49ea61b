"""The package as a Python programmer meets it."""

import copy
import pickle
from array import array
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import Any

import pytest

import townsfolk as tf
from townsfolk import HOUR, NOTHING, Pack, World

ENDLESS: list[object] = []
ENDLESS.append(ENDLESS)

WRONG_CALLS: list[tuple[Callable[[Any], object], type[Exception], str]] = [
    (lambda w: w.set_fact(1, "coinz", 1), tf.UnknownNameError, "did you mean `coins`"),
    (lambda w: w.report("steal", 1, targte=2), TypeError, "targte"),
    (lambda w: w.regard(tf.Place(1), 2), tf.WrongTypeError, "character's id, not .*place"),
    (lambda w: w.event_text(1), tf.WrongTypeError, "such as the call `event` gives"),
    (lambda w: w.form_party(ENDLESS), tf.WrongTypeError, "plain data"),
    (lambda w: Pack("village"), TypeError, "use Pack.load"),  # type: ignore[arg-type]
    (lambda w: w.regard(1, 999), tf.UnknownIdError, "never spawned"),
    (lambda w: w.spawn(1), tf.IdTakenError, "never reused"),
    (lambda w: w.advance_to(0), ValueError, "cannot go back"),
    (lambda w: w.advance_to(1.5), TypeError, "whole number.*not 1.5"),
    (lambda w: w.set_fact(1, "coins", "many"), tf.WrongTypeError, "finite number"),
    (lambda w: w.set_fact(1, "coins", float("nan")), tf.WrongTypeError, "finite number, not nan"),
    (lambda w: w.set_fact(1, "coins", object()), tf.WrongTypeError, "plain data"),
    (lambda w: w.spawn(-1), tf.WrongTypeError, "id"),
    (lambda w: w.spawn(2**64), tf.WrongTypeError, "64 bits"),
    (lambda w: w.spawn(99, goals="gossip"), tf.WrongTypeError, "a list"),
    (lambda w: w.spawn(99, name="\ud800"), tf.WrongTypeError, "`name` must be valid"),
    (lambda w: w.evaluate(1, "1 +"), tf.PackError, "formula"),
    (lambda w: w.finish_all([-1]), OverflowError, "negative"),
    (lambda w: w.set_places([1, 2], [1]), tf.BadCallError, "2 and 1"),
    (lambda w: w.recording(), tf.ImpossibleError, "record"),
    (lambda w: w.switch_pack("village"), TypeError, "must be a Pack"),
    (lambda w: World.load(w.pack, w.save()[:-9]), tf.SaveError, "."),
]


@pytest.mark.parametrize(("call", "error", "message"), WRONG_CALLS)
def test_a_wrong_call_raises_and_changes_nothing(
    world: World, call: Callable[[World], object], error: type[Exception], message: str
) -> None:
    before = world.state_hash()
    with pytest.raises(error, match=message):
        call(world)
    assert world.state_hash() == before


def test_a_mistake_in_a_pack_names_its_file_and_line(tmp_path: Path) -> None:
    (tmp_path / "pack.toml").write_text('[goal.nap]\npriority = 1\ndo = "slep()"\n')
    with pytest.raises(tf.PackError, match=r"pack\.toml:3") as raised:
        Pack.load(tmp_path)
    assert pickle.loads(pickle.dumps(raised.value)).args == raised.value.args


def test_a_pickled_or_copied_world_has_the_same_future(world: World) -> None:
    worlds = [world, pickle.loads(pickle.dumps(world)), copy.deepcopy(world)]
    first, *others = (each.advance_to(12 * HOUR) for each in worlds)
    assert others == [first, first]
    assert len({each.state_hash() for each in worlds}) == 1


def test_a_pickle_keeps_the_pack_and_the_language() -> None:
    world = World(Pack.from_files({"pack.toml": "", "text/fr.ftl": "bell = La cloche sonne"}))
    world.set_language("fr")
    assert pickle.loads(pickle.dumps(world)).message("bell") == "La cloche sonne"


def test_load_starts_actions_again_and_restore_does_not(world: World) -> None:
    world.order(1, "pay", [2, 2.5])
    batch = world.step(world.now())
    ticket, save = batch.tickets[batch.who.index(1)], world.save()
    assert ticket in World.load(world.pack, save).step(world.now()).tickets
    restored = World.restore(world.pack, save)
    assert ticket not in restored.step(world.now()).tickets
    assert restored.finish(ticket)


def test_the_chronicle_is_typed(world: World) -> None:
    world.keep_chronicle(True)
    world.advance_to(10 * HOUR)
    world.tell(tf.Character(4), 2)
    world.advance_to(11 * HOUR)
    entries = world.take_chronicle()
    assert any(isinstance(each, tf.Happened) and each.witnesses == [4] for each in entries)
    assert any(isinstance(each, tf.Learned) and each.source == 4 for each in entries)


def test_a_save_carries_the_games_own_bytes(world: World) -> None:
    assert World.attachment_of(world.save(b"\0map")) == b"\0map"


def test_ids_that_say_their_sort_go_in_and_come_out(world: World) -> None:
    world.add_item(2**64 - 2, "loaf", tf.Place(1))
    assert world.holder_of(2**64 - 2) == tf.Place(1)
    world.rename(tf.Item(2**64 - 2), "{ $x } 🍞")
    assert world.name_of(tf.Item(2**64 - 2)) == "{ $x } 🍞"
    assert world.evaluate(1, "tie(who) == 'sister'", {"who": tf.Character(2)}) is True


def test_any_iterable_and_any_real_number_will_do(world: World) -> None:
    event = world.report("attack", 1, target=2, seen_by=(who for who in {5}))
    world.set_fact(1, "coins", Fraction(1, 2))  # type: ignore[arg-type]
    world.advance_to(10 * HOUR)
    assert world.knows(5, event)
    assert world.fact(1, "coins") == 0.5


def test_a_line_goes_back_to_the_engine_as_it_came(world: World) -> None:
    world.set_place(2, 1)
    world.spawn(99, "player", at=1)
    world.speak("greet", 99, target=2)
    said = [out for out in world.advance_to(10 * HOUR) if isinstance(out, tf.Say)]
    assert said
    assert [world.line_text(say.line) for say in said] == [say.text for say in said]


def test_batches_do_what_single_calls_do(village: Pack) -> None:
    single, batched = World(village, 3), World(village, 3)
    single.populate()
    batched.populate()
    verbs = [verb.name for verb in batched.verbs()]
    for now in range(8 * HOUR, 10 * HOUR, 10 * tf.MINUTE):
        outputs, batch = single.advance_to(now), batched.step(now)
        starts = [out for out in outputs if isinstance(out, tf.Start)]
        starts = [start for start in starts if start.ticket not in batch.cancels]
        assert [(s.ticket, s.who, s.verb) for s in starts] == [
            (ticket, who, verbs[verb])
            for ticket, who, verb in zip(batch.tickets, batch.who, batch.verbs, strict=True)
        ]
        assert batched.news() == [o for o in outputs if isinstance(o, tf.Say | tf.QuestChange)]
        for n, start in enumerate(starts):
            if start.verb == "go_to":
                place = batch.argument(n)
                assert place == start.arguments["place"]
                single.set_place(start.who, place)
                batched.set_places([start.who], [place or NOTHING])
        for start in starts:
            single.finish(start.ticket)
        assert batched.finish_all(array("Q", batch.tickets)) == len(starts)
    single.set_fact(1, "coins", 2.5)
    single.set_fact(1, "home", None)
    single.tell(4, 1)
    batched.set_numbers("coins", [1], [2.5])
    batched.set_ids("home", [1], [NOTHING])
    batched.tell_all([4], [1])
    assert single.state_hash() == batched.state_hash()


def test_a_batch_gives_numbers_and_nothing(world: World) -> None:
    world.order(1, "pay", [2, 2.5])
    batch = world.step(10 * HOUR)
    start = batch.who.index(1)
    assert (batch.argument(start), batch.number(start, 1), batch.argument(start, 2)) == (
        2,
        2.5,
        None,
    )


def test_threads_can_share_a_world(world: World) -> None:
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(world.spawn, range(1000, 1200)))
    assert set(range(1000, 1200)) <= set(world.characters())
