// `town-10k` from wasm: the host in scoreboard/src/town.rs, on the batch calls. After `npm pack`,
// it reads Rust's row, and prints its own against that:
//
//     cargo run --release -p scoreboard -- town-10k --json | node bindings/js/benches/town.js

import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";

import { Pack, SECOND, World } from "townsfolk";

const [NPCS, TOWN, ROOM, ACTION_SECONDS, SECONDS] = [10_240, 64, 8, 10, 300];
const NOTABLE = ["steal", "snoop", "seize", "heal"];

const { ns: baseline } = await json(process.stdin);
const pack = readFileSync(new URL("../../../scoreboard/src/town.toml", import.meta.url), "utf8");
const world = new World(Pack.parse(pack), 1);
// An NPC can start several actions before the first of them is due.
const ending = Array.from({ length: ACTION_SECONDS }, () => new BigUint64Array(2 * NPCS));
const counts = new Uint32Array(ACTION_SECONDS);
let [second, actions, lines] = [8 * 3600, 0, 0];

function happen(town, n, witnesses) {
  const someone = (k) => town * TOWN + (k % TOWN);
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
  actions += world.finishAll(ending[slot].subarray(0, counts[slot]));
  counts[slot] = 0;
  const { who, tickets, news } = world.step(second * SECOND);
  for (let n = 0; n < who.length; n++) {
    const own = Number(who[n]) % ACTION_SECONDS;
    ending[own][counts[own]++] = tickets[n];
  }
  lines += news;
}

world.advanceTo(second * SECOND);
for (let room = 0; room < NPCS / ROOM; room++) {
  world.addPlace(room, { kind: "workshop", region: Math.floor((room * ROOM) / TOWN) });
}
for (let who = 0; who < NPCS; who++) {
  const at = Math.floor(who / ROOM);
  world.spawn(who, { archetype: "townsperson", at });
  world.setFacts(who, { home: at, workplace: at });
}
for (let n = 0; n < 20; n++) {
  for (let town = 0; town < NPCS / TOWN; town++) happen(town, n, TOWN);
  step();
}
for (let n = 0; n < 40; n++) step();

[actions, lines] = [0, 0];
// The whole process's time, so the collector's and the compiler's threads count against us.
const start = process.cpuUsage();
for (let n = 0; n < SECONDS; n++) step();
const { user, system } = process.cpuUsage(start);
if (Math.min(actions * 11, lines * 36) < NPCS * SECONDS) {
  throw new Error(`too little work: ${actions} actions and ${lines} lines`);
}
const ns = ((user + system) * 1000) / (NPCS * SECONDS);
console.log(JSON.stringify({ workload: "town-10k-wasm", ns, baseline: "Rust", baseline_ns: baseline }));
