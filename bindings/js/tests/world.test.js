// The package as a JavaScript programmer meets it.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { ARGUMENTS, HOUR, MINUTE, NOTHING, Pack, World } from "townsfolk";
import { loadPack } from "townsfolk/node";

const village = Pack.builtin("village");

/** The village at nine. Character 4 saw 3 rob 2. */
function robbed() {
  const world = new World(village, 7);
  world.populate();
  world.advanceTo(9 * HOUR);
  world.report("steal", { actor: 3, target: 2, seenBy: [4] });
  return world;
}

test("a wrong call throws and changes nothing", () => {
  const world = robbed();
  const before = world.stateHash();
  /** @type {[() => unknown, import("townsfolk").ErrorKind, RegExp][]} */
  const calls = [
    [() => world.setFact(1, "coinz", 1), "unknown_name", /did you mean `coins`/],
    [() => world.setFact(1, "coins", NaN), "wrong_type", /finite/],
    [() => world.regard(1, 999), "unknown_id", /never spawned/],
    [() => world.advanceTo(0), "time_went_back", /back/],
    [() => world.step(-1), "wrong_type", /whole number/],
    [() => world.step(1.5), "wrong_type", /whole number/],
    [() => world.finishAll([2 ** 60]), "wrong_type", /whole number/],
    [() => world.spawn(2 ** 60), "wrong_type", /bigint/],
    [() => world.setPlaces([1, 2], [1]), "bad_call", /2 and 1/],
    [() => World.load(village, world.save().slice(0, -9)), "save", /./],
    [() => Pack.parse('[goal.nap]\npriority = 1\ndo = "slep()"'), "pack", /pack\.toml:3/],
    // @ts-expect-error -- a mistyped option
    [() => world.spawn(99, { nmae: "Ann" }), "bad_call", /did you mean `name`/],
    // @ts-expect-error -- a mistyped detail
    [() => world.report("steal", { actor: 1, targte: 2 }), "bad_call", /mean `target`/],
    // @ts-expect-error -- options that are not an object
    [() => world.report("steal", 1), "wrong_type", /an object/],
    // @ts-expect-error -- not a pack
    [() => new World("village"), "wrong_type", /a Pack/],
    // @ts-expect-error -- not bytes
    [() => World.load(village, "save"), "wrong_type", /Uint8Array/],
    // @ts-expect-error -- not a name
    [() => Pack.builtin(7), "wrong_type", /string/],
  ];
  for (const [call, kind, message] of calls) {
    assert.throws(call, { name: "TownsfolkError", kind, message }, String(call));
  }
  assert.equal(world.stateHash(), before);
});

test("what has been freed is an error to use, and a world outlives its pack", () => {
  const pack = Pack.fromBytes(village.toBytes());
  const world = new World(pack);
  pack.free();
  assert.throws(() => new World(pack), { kind: "stale_handle" });
  assert.equal(world.packName(), "village");
  world.free();
  world.free();
  assert.throws(() => world.now(), { kind: "stale_handle" });
});

test("an id too large for a number is not rounded", () => {
  const [world, id] = [robbed(), 2n ** 64n - 3n];
  world.spawn(id, { archetype: "player" });
  const event = world.event(world.report("attack", { actor: id, target: 1, seenBy: [] }));
  assert.equal(event.actor, id.toString());
  world.rename(id, "{ $x } 🍞");
  assert.equal(world.eventText(event), "{ $x } 🍞 attacked Bram");
});

test("records are in camel case and go back as they came, and a pack's names stay", () => {
  const world = robbed();
  world.setPlace(2, 1);
  world.spawn(99, { archetype: "player", at: 1 });
  world.speak("greet", 99, { target: 2 });
  const said = world.advanceTo(10 * HOUR).filter((output) => output.type === "say");
  assert.notEqual(said.length, 0);
  for (const { text, line } of said) assert.equal(world.lineText(line), text);
  const quest = world.quest(world.offer("kill", 2, 1, { target: 3, reward: 5 }));
  assert.equal(quest.stepsDone, 0);
  assert.match(world.questText(quest).task, /Wick/);
  assert.equal(world.why(2).takenOver, false);
  assert.equal(world.facts(1).hot_tempered, true);
});

test("a save carries the game's own bytes, and a pack can be switched", () => {
  const world = robbed();
  assert.deepEqual(World.attachmentOf(world.save(Uint8Array.of(0, 9))), Uint8Array.of(0, 9));
  assert.ok(world.switchPack(Pack.builtin("standard")).changed.length > 0);
});

test("load starts actions again, and restore does not", () => {
  const world = robbed();
  world.order(1, "pay", { args: [2, 2.5] });
  const { tickets, who } = world.step(world.now());
  const [ticket, save] = [tickets[who.indexOf(1n)], world.save()];
  assert.ok(World.load(world.pack, save).step(world.now()).tickets.includes(ticket));
  const restored = World.restore(world.pack, save);
  assert.ok(!restored.step(world.now()).tickets.includes(ticket));
  assert.ok(restored.finish(ticket));
});

test("Node reads a pack folder", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "pack"));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "text"));
  writeFileSync(join(folder, "pack.toml"), 'pack.name = "belfry"');
  writeFileSync(join(folder, "text/en.ftl"), "bell = The bell rings");
  assert.equal(new World(loadPack(folder)).message("bell"), "The bell rings");
});

test("batches do what single calls do", () => {
  const [single, batched] = [robbed(), robbed()];
  const verbs = batched.verbs();
  for (const world of [single, batched]) world.order(1, "pay", { args: [2, 2.5] });
  for (let now = 9 * HOUR; now < 11 * HOUR; now += 10 * MINUTE) {
    const [outputs, batch] = [single.advanceTo(now), batched.step(now)];
    const starts = outputs
      .filter((output) => output.type === "start")
      .filter((start) => !batch.cancels.includes(BigInt(start.ticket)));
    assert.deepEqual([...batch.who].map(Number), starts.map((start) => start.who));
    assert.equal(batched.news().length, batch.newsCount);
    for (const [n, start] of starts.entries()) {
      assert.equal(verbs[batch.verbs[n]].name, start.verb);
      if (start.verb === "pay") assert.equal(batch.numbers[n * ARGUMENTS + 1], start.args.sum);
      if (start.verb !== "go_to") continue;
      single.setPlace(start.who, Number(start.args.place));
      batched.setPlaces([start.who], [batch.args[n * ARGUMENTS]]);
    }
    for (const start of starts) single.finish(start.ticket);
    assert.equal(batched.finishAll(batch.tickets), starts.length);
  }
  single.setFact(1, "coins", 2.5);
  single.setFact(1, "home", null);
  single.tell(4, 1);
  batched.setNumbers("coins", [1], [2.5]);
  batched.setIds("home", [1], [NOTHING]);
  batched.tellAll([4], [1]);
  assert.equal(single.stateHash(), batched.stateHash());
});
