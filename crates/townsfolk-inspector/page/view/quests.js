// The quest board. Each card opens into the chain from its cause.

import { h } from "../dom.js";
import { capital, eventLink, heading, moment, nothing, person, searchBox, spaced, tag } from "../parts.js";
import { address, ask, chosen } from "../state.js";

const COLUMNS = ["Open", "Done", "Came to nothing"];
/** @type {Record<string, string>} */
const TONES = { completed: "good", failed: "bad", accepted: "warm" };
const filter = { search: "" };

/** @param {number | null} time @param {Child[]} words */
const link = (time, ...words) => h("li", {}, words, time !== null && h("p.quiet", {}, moment(time)));

/** @param {Quest} quest */
const card = (quest) =>
  h("li.card.quest", { key: quest.id },
    h("div.split", {}, h("span.quiet", {}, `${capital(spaced(quest.kind))} · #${quest.id}`), tag(quest.state, TONES[quest.state])),
    h("h4", {}, capital(quest.task)),
    h("p", {}, person(quest.giver), " asked ", person(quest.taker)),
    h("blockquote", {}, `“${capital(quest.reason)}.”`),
    h("details", { open: chosen("quest") === String(quest.id) },
      h("summary", {}, "How it came about"),
      h("ol.chain", {},
        quest.chain.map(({ time, text, event, untrue }) => link(time, event ? eventLink(event, text) : capital(text), " ", untrue && tag("untrue", "bad"))),
        link(quest.asked, `${quest.giver.name} asked ${quest.taker.name}`, quest.reward > 0 && `, promising ${Math.round(quest.reward)}`),
        quest.state !== "refused" && quest.steps.map((step, n) => link(null, n < quest.stepsDone ? "✓ " : "Not done: ", step)),
        link(null, quest.ending ? `${capital(quest.state)}: ${quest.ending}` : quest.state === "completed" ? "Completed" : `Due by ${moment(quest.deadline)}`))));

export async function quests() {
  const only = chosen("quest");
  const search = only ? `#${only}.` : filter.search;
  const { columns, counts } = /** @type {{columns: Quest[][], counts: number[]}} */ (await ask({ look: { quests: { search } } }));
  return [
    heading("Quests", "Each comes from something that its giver wants or believes.",
      only ? h("a", { href: address({ quest: null }) }, "Show all quests") : searchBox("Search quests", filter)),
    h("div.board", {}, columns.map((cards, n) =>
      h("section", {}, h("h3", {}, COLUMNS[n], " ", tag(counts[n].toLocaleString("en"))),
        cards.length ? h("ul", {}, cards.map(card)) : nothing("None."),
        counts[n] > cards.length && nothing(`The newest ${cards.length} are shown. Search for others.`)))),
  ];
}
