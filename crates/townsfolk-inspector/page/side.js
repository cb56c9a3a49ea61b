// The column beside every view: the chosen mind, or else the news and a list of people.

import { h } from "./dom.js";
import { nothing, person, searchBox } from "./parts.js";
import { address, ask, chosen, reason } from "./state.js";
import { mind } from "./view/mind.js";
import { latest } from "./view/timeline.js";

const filter = { search: "" };

async function people() {
  const [{ rows, more }, news] = await Promise.all([
    /** @type {Promise<Listing<{who: Person, place: Place | null}>>} */ (ask({ look: { people: filter } })),
    (chosen("view") ?? "village") === "village" ? latest() : null,
  ]);
  return [
    h("section", {}, news),
    h("section", {},
      h("h3", {}, "People"),
      h("p.quiet", {}, "Pick anyone to look into their mind."),
      searchBox("Find a person", filter),
      h("ul.people", {}, rows.map(({ who, place }) => h("li", {}, person(who), h("span.quiet", {}, place?.name)))),
      !rows.length && nothing("Nobody has that name."),
      more > 0 && nothing(`And ${more.toLocaleString("en")} more. Search to find them.`)),
  ];
}

/** @returns {Promise<Child>} */
export async function side() {
  const who = chosen("who");
  if (!who) return people();
  return ask({ look: { mind: { who } } }).then(mind, (error) =>
    h("section", {}, nothing(`No mind to show at this moment: ${reason(error)}.`), h("a", { href: address({ who: null }) }, "All people")));
}
