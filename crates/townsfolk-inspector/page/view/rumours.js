// Any event: the tree of who told whom, and how many knew of it over time.

import { h } from "../dom.js";
import { HOUR, capital, eventLink, heading, isNarrow, moment, nothing, person, searchBox, signed, tag } from "../parts.js";
import { address, ask, chosen, state } from "../state.js";

const filter = { search: "" };

/** @param {Branch[]} branches @param {number | null} parent @returns {Child} */
function tree(branches, parent) {
  const twigs = branches.flatMap(({ parent: teller, who, how, time, moved }, n) => teller !== parent ? [] :
    h("li", {},
      h("div.knower", {}, person(who),
        h("span.quiet", {}, how === "heard" && time !== null ? moment(time) : how),
        Math.abs(moved) >= 1 && h("b", { class: moved < 0 ? "bad" : "good", title: "Change in regard for whoever did it" }, signed(moved))),
      tree(branches, n)));
  return twigs.length > 0 && h("ul", {}, twigs);
}

/** @param {Tale} tale */
function plot({ spread, undated, headline }) {
  if (!spread.length) return nothing("This spread before the inspector was watching, so there are no times to plot.");
  const [left, right, top, bottom] = [30, isNarrow() ? 320 : 626, 12, 118];
  const first = spread[0][0];
  const last = Math.max(state.status.now, first + HOUR);
  const most = Math.max(2, Math.ceil(headline.knowers / 2) * 2);
  /** @param {number} time */
  const x = (time) => left + ((time - first) / (last - first)) * (right - left);
  /** @param {number} count */
  const y = (count) => bottom - (count / most) * (bottom - top);
  const steps = `M${left} ${y(undated)}${spread.map(([time, count]) => `H${x(time)}V${y(count)}`).join("")}H${x(state.status.now)}`;
  return h("svg.plot", { viewBox: `0 0 ${right + 4} 140`, role: "img", "aria-label": `${headline.knowers} had learned of it by ${moment(spread[spread.length - 1][0])}` },
    [0, most / 2, most].map((count) => [h("path.rule", { d: `M${left} ${y(count)}H${right}` }), h("text", { x: left - 7, y: y(count) + 4, "text-anchor": "end" }, count)]),
    h("path.area", { d: `${steps}V${bottom}H${left}z` }), h("path.curve", { d: steps }),
    ["start", "middle", "end"].map((anchor, n) => h("text", { x: left + ((right - left) * n) / 2, y: 135, "text-anchor": anchor }, moment(first + ((last - first) * n) / 2))));
}

/** @param {Tale} tale */
function story(tale) {
  const { headline, place, inventor, original, versions } = tale;
  const left = headline.knowers - tale.tree.length;
  return [
    h("h3.title", {}, capital(headline.text)),
    h("p.quiet", {}, moment(headline.time), place && ` · at ${place.name}`, " · ", h("b.knowers", {}, headline.knowers), " learned of it"),
    h("div.versions", {},
      inventor && h("p", {}, tag("untrue", "bad"), " ", person(inventor), original ? [" garbled this: ", eventLink(original.event, original.text)] : " made it up."),
      versions.map((version) => h("p", {}, tag("garbled as", "warm"), " ", eventLink(version.event, version.text)))),
    h("h4", {}, "How many have heard"), plot(tale),
    h("h4", {}, "Who told whom"), h("div.tree.scrolls", { tabindex: 0 }, tree(tale.tree, null) || nothing("Nobody knows.")),
    left > 0 && nothing(`${left} more are not drawn.`),
  ];
}

export async function rumours() {
  const { rows, more } = /** @type {Listing<Headline>} */ (await ask({ look: { tales: filter } }));
  const event = Number.parseInt(chosen("event") ?? "") || rows[0]?.event;
  const tale = /** @type {Tale | null} */ (event > 0 ? await ask({ look: { tale: { event } } }) : null);
  return [
    heading("Rumours", "News travels only by being seen or told. The most talked about come first.", searchBox("Search events", filter)),
    h("div.two", {},
      h("div.card.headlines", {},
        h("ul", {}, rows.map((row) => h("li", {},
          h("a", { href: address({ event: row.event }), "aria-current": row.event === event && "true" }, capital(row.text),
            h("span.quiet", {}, `${moment(row.time)} · known to ${row.knowers} `, row.untrue && tag("untrue", "bad")))))),
        !rows.length && nothing("No such event."), more > 0 && nothing(`And ${more.toLocaleString("en")} more.`)),
      h("article.card", {}, tale ? story(tale) : nothing(event ? "That has not happened yet, or is too old to be kept." : "Nothing to follow."))),
  ];
}
