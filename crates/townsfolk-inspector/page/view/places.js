// Places, their exits and who is in them, for a world with no map.

import { h } from "../dom.js";
import { capital, heading, nothing, person, tag } from "../parts.js";
import { ask, chosen, command, state } from "../state.js";

/** @param {Room} room */
function card({ place, people, more, exits }) {
  const player = state.status.village?.player;
  const here = people.some((who) => who.id === player?.id);
  return h("li.card", { class: here && "here" },
    h("div.split", {}, h("h3", {}, capital(place.name)),
      here ? tag("you are here", "warm") : player && h("button", { onclick: () => command(`go ${place.name}`), "aria-label": `Go to ${place.name}` }, "Go")),
    h("div.row", {}, people.map(person), more > 0 && `and ${more} more`, !people.length && h("span.quiet", {}, "Nobody")),
    h("p.exits.quiet", {}, exits.length ? `Exits: ${exits.map((exit) => exit.name).join(", ")}` : "No exits"));
}

export async function places() {
  const around = chosen("who") ?? state.status.village?.player?.id;
  const { rows, more } = /** @type {Listing<Room>} */ (await ask({ look: { places: { around } } }));
  return [
    heading("Places", more ? `The nearest ${rows.length} of ${(rows.length + more).toLocaleString("en")}. Pick a person to see those around them.` : "Who is where, and the ways between."),
    rows.length ? h("ul.cards", {}, rows.map(card)) : nothing("This world has no places. Its people are listed alongside."),
  ];
}
