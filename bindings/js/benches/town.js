// The scoreboard's host for JavaScript. scoreboard/src/bindings.rs says what it must do.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { Pack, SECOND, World } from "townsfolk";

const [TOWN, ROOM, ACTION_SECONDS, TALK_SECONDS] = [64, 8, 10, 30];
const NOTABLE = ["steal", "snoop", "seize", "heal"];
const NPCS = Number(process.argv[3]);

const pack = Pack.parse(readFileSync(process.argv[2], "utf8"));
const world = new World(pack, 1);
// An NPC can start several actions before the first of them is due.
const ending = Array.from({ length: ACTION_SECONDS }, () => new BigUint64Array(2 * NPCS));
const counts = new Uint32Array(ACTION_SECONDS);
let second = 8 * 3600;

/** @type {(town: number, n: number, witnesses: number) => void} */
function happen(town, n, witnesses) {
  const someone = (/** @type {number} */ k) => town * TOWN + (k % TOWN);
  const seenBy = Array.from({ length: witnesses }, (_, k) => someone(n + k * (TOWN / witnesses)));
  const [actor, target] = [someone(n * 11), someone(n * 11 + 1 + (n % 62))];
  world.report(NOTABLE[n % 4], { actor, target, seenBy });
}

function step() {
  second += 1;
  for (let town = second % 60; town < NPCS / TOWN; town += 60) {
    happen(town, Math.floor(second / 60), ROOM);
  }
  const slot = second % ACTION_SECONDS;
  world.finishAll(ending[slot].subarray(0, counts[slot]));
  counts[slot] = 0;
  const { who, tickets } = world.step(second * SECOND);
  for (let n = 0; n < who.length; n++) {
    const own = Number(who[n]) % ACTION_SECONDS;
    ending[own][counts[own]++] = tickets[n];
  }
}

world.advanceTo(second * SECOND);
for (let room = 0; room < NPCS / ROOM; room++) {
  world.addPlace(room, { kind: "workshop", region: Math.floor((room * ROOM) / TOWN) });
}
for (let who = 0; who < NPCS; who++) {
  const at = Math.floor(who / ROOM);
  world.spawn(who, { archetype: "townsperson", at });
  world.setFacts(who, { home: at, workplace: at });
  world.setGoal(who, "gossip", false);
}
for (let n = 0; n < 20; n++) {
  for (let town = 0; town < NPCS / TOWN; town++) happen(town, n, TOWN);
  step();
}
for (let turn = 0; turn < TALK_SECONDS; turn++) {
  for (let who = 0; who < NPCS; who++) {
    if ((who * 7) % TALK_SECONDS === turn) world.setGoal(who, "gossip", true);
  }
  step();
}
for (let n = 0; n < 40; n++) step();

const save = world.save();
/** @type {Record<string, (n: number) => unknown>} */
const tasks = {
  play: step,
  spawn: (n) => world.spawn(NPCS + n, { archetype: "townsperson" }),
  report: (n) => happen(n % (NPCS / TOWN), n, ROOM),
  regard: (n) => world.regard(n % NPCS, n % NPCS ^ 1),
  why: (n) => world.why(n % NPCS),
  text: () => world.news(),
  save: () => world.save(),
  load: () => World.load(pack, save).free(),
};
console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const [task, start, end] = line.split(" ");
  for (let n = Number(start); n < Number(end); n++) tasks[task](n);
  console.log(task === "hash" ? world.stateHash() : "done");
}
