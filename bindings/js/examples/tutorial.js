// A theft, a witness, gossip and a refused sale.

import { HOUR, MINUTE, Pack, SECOND, World } from "townsfolk";

const [MARKET, BAKERY] = [1, 2];
const [THIEF, BAKER, WIDOW] = [1, 2, 3];

const world = new World(Pack.builtin("standard"), 7);
world.advanceTo(9 * HOUR);
world.addPlace(MARKET, { name: "the market" });
world.addPlace(BAKERY, { name: "the bakery" });
world.spawn(THIEF, { name: "Wick", archetype: "player", at: MARKET });
world.spawn(BAKER, { name: "Hester", goals: ["listen", "reflect", "keep_shop"], at: BAKERY });
world.spawn(WIDOW, { name: "Agnes", goals: ["reflect", "gossip"], at: MARKET });

// The game's loop. In this game every action is done as soon as it starts.
function playAMinute() {
  for (let now = world.now(), end = now + MINUTE; now < end; now += SECOND) {
    for (const output of world.advanceTo(now)) {
      if (output.type === "start") world.finish(output.ticket);
      if (output.type === "say") console.log(`${world.nameOf(output.line.speaker)}: ${output.text}`);
    }
  }
}

function showRegard() {
  const feels = world.regard(BAKER, THIEF) < 0 ? "thinks ill of" : "has nothing against";
  console.log(`Hester ${feels} Wick.`);
}

// Wick robs Hester's stall, and only Agnes sees it.
world.report("steal", { actor: THIEF, target: BAKER, seenBy: [WIDOW] });
playAMinute();
showRegard();

// Agnes calls at the bakery.
world.setPlace(WIDOW, BAKERY);
playAMinute();
showRegard();

// So does Wick.
world.setPlace(THIEF, BAKERY);
world.speak("ask_to_buy", THIEF, { target: BAKER });
playAMinute();
console.log(world.opinionText(BAKER, THIEF));
