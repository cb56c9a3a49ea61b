// All that has happened, newest first, with a way back to each moment.

import { h } from "../dom.js";
import { capital, day, heading, hour, moment, nothing, searchBox, tag } from "../parts.js";
import { address, ask, changed, seek, state } from "../state.js";

const filter = { search: "", minor: false, page: 0 };
let searched = "";

/** @param {Entry} entry */
function link({ sort, id, text }) {
  const choices = { event: address({ view: "rumours", event: id }), quest: address({ view: "quests", quest: id }), death: address({ who: id }) };
  return h("a", { href: choices[sort] }, capital(text));
}

/** The last few things of note, for beside the map. */
export async function latest() {
  const past = /** @type {Entry[]} */ (await ask({ look: "lately" }));
  return past.length > 0 && [h("h3", {}, "Lately"), h("ul.rows", {}, past.map((entry) => h("li", {}, link(entry), h("p.quiet", {}, moment(entry.time)))))];
}

/** @param {Entry} entry @param {number} n @param {Entry[]} rows */
function row(entry, n, rows) {
  const { now, clock, kind } = state.status;
  const ahead = entry.time > now;
  return [
    (n === 0 || day(rows[n - 1].time) !== day(entry.time)) && h("li.day", {}, h("h3", {}, day(entry.time))),
    h("li.entry", { class: ahead && "ahead" },
      h("time.quiet", {}, hour(entry.time)),
      h("span", {}, link(entry), " ", entry.sort !== "event" && tag(entry.sort, entry.sort === "death" ? "bad" : "warm"), ahead && tag("yet to come")),
      clock && kind !== "save" && entry.time >= clock.start && h("button", { onclick: () => seek(entry.time) }, ahead ? "Go forward" : "Rewind")),
  ];
}

export async function timeline() {
  if (searched !== filter.search + filter.minor) [searched, filter.page] = [filter.search + filter.minor, 0];
  const { rows, more } = /** @type {{rows: Entry[], more: boolean}} */ (await ask({ look: { timeline: filter } }));
  /** @param {string} label @param {number} by @param {boolean} possible */
  const turn = (label, by, possible) => h("button", { disabled: !possible, onclick: () => { filter.page += by; changed(); } }, label);
  return [
    heading("Timeline", "What happened, newest first.",
      h("label.key", {}, h("input", { type: "checkbox", checked: filter.minor, onchange: () => { filter.minor = !filter.minor; changed(); } }), "Small things too"),
      searchBox("Search the timeline", filter)),
    h("div.card", {}, rows.length ? h("ol", {}, rows.map(row)) : nothing("Nothing of the kind has happened.")),
    h("div.tools", {}, turn("Newer", -1, filter.page > 0), turn("Older", 1, more)),
  ];
}
