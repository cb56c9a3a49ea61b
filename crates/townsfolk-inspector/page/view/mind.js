// One character: what it is doing and why, what it remembers, and what it thinks of others.

import { h, part, patch } from "../dom.js";
import { bar, capital, day, eventLink, moment, nothing, person, portrait, signed, spaced, tag } from "../parts.js";
import { address, ask, chosen, reason } from "../state.js";

const STAGES = { running: "▶ running", suspended: "‖ suspended", queued: "… queued" };

/** @param {Source} source */
async function showSource(source) {
  const dialog = /** @type {HTMLDialogElement} */ (part("source"));
  /** @param {[number, string][]} lines */
  const listing = (lines) => h("pre", { tabindex: 0 }, lines.map(([n, text]) => h(n === source.line ? "mark" : "div", {}, h("span", {}, n === source.line ? `▶ ${n}` : n), text)));
  const body = await ask({ look: { source } }).then(listing, (error) => nothing(reason(error)));
  patch(dialog, h("div.heading", {}, h("h3", {}, source.file), h("button", { onclick: () => dialog.close() }, "Close")), body);
  dialog.showModal();
}

/** @param {Source} source */
const cite = (source) => h("button.cite", { onclick: () => showSource(source), title: "Show these lines" }, `${source.file.split(/[\\/]/).at(-1)}:${source.line}`);

/** What a condition rests on. A long list is folded away. @param {[string, string][]} pairs */
function values(pairs) {
  const each = pairs.map(([name, value]) => `${name} ${value.startsWith("fails ") ? "" : "= "}${value}`);
  if (pairs.length > 4 || pairs.some(([, value]) => value.startsWith("fails "))) return h("details.values", {}, h("summary", {}, "what was considered"), h("ul", {}, each.map((line) => h("li", {}, line))));
  return each.length > 0 && h("p.values", {}, each.join(" · "));
}

/** @param {Tested} test */
const tested = (test) =>
  h("div.tested", {},
    h("span", { class: test.holds ? "good" : "bad", role: "img", "aria-label": test.holds ? "holds" : "does not hold" }, test.holds ? "✓" : "✗"),
    h("div", {}, h("code", {}, test.text), " ", test.remark, " ", cite(test.source), values(test.values)));

/** @param {string} rule */
const ruleName = (rule) => h("strong", {}, capital(spaced(rule).replaceAll(".", " › ")));

/** @param {Intention} intention */
const branch = (intention) =>
  h("li.intention", { class: intention.stage },
    h("div.split", {}, ruleName(intention.strategy), tag(STAGES[intention.stage], intention.stage === "running" ? "good" : "warm")),
    h("p.quiet", {}, `Priority ${intention.priority} · `, cite(intention.source)),
    h("p.step", {}, h("code", {}, intention.step), " ", cite(intention.step_source)),
    values(intention.bindings), intention.because.map(tested));

/** @param {PassedOver} rule */
const passed = (rule) =>
  h("li", {},
    h("div.split", {}, ruleName(rule.strategy), h("span.quiet", { title: "Priority" }, rule.priority)),
    rule.words !== "needs" && h("p.quiet", {}, capital(rule.words), " ", cite(rule.source)),
    rule.tests.map(tested));

/** @param {Mind} mind */
function plan({ intentions, passedOver, status, takenOver }) {
  const idle = status !== "active" ? `Is ${status}.` : takenOver ? "A script has taken over." : "Doing nothing just now.";
  /** @param {string} title @param {PassedOver[]} rules @param {boolean} open */
  const group = (title, rules, open) => rules.length > 0 && h("details", { open }, h("summary", {}, `${title} (${rules.length})`), h("ul.rows", {}, rules.map(passed)));
  return [
    intentions.length ? h("ul", {}, intentions.map(branch)) : nothing(idle),
    group("Why not the rest", passedOver.filter((rule) => !rule.waiting), true),
    group("Waiting for an event", passedOver.filter((rule) => rule.waiting), false),
  ];
}

/** @param {Memory} memory */
const provenance = (memory) =>
  h("p.quiet", {}, `${moment(memory.time)} · `, memory.source ? ["heard from ", person(memory.source)] : "at first hand", " ",
    memory.untrue && tag("untrue", "bad"), memory.refuted && tag("disproved", "warm"), memory.settled && tag("settled"));

/** @param {Mind} mind */
const memories = ({ memories }) =>
  memories.length
    ? h("ul.rows", {}, memories.map((memory) =>
      h("li", {}, eventLink(memory.event, memory.text), provenance(memory),
        h("div.gauge", {}, bar(0, memory.weight / 150, "warm"), h("span.quiet", {}, `strength ${memory.weight}, fades ${day(memory.fades).toLowerCase()}`)))))
    : nothing("Remembers nothing.");

/** @param {Opinion} opinion */
function opinion({ of, tie, regard, believedDead, feelings, causes }) {
  const felt = feelings.filter(([, strength]) => Math.abs(strength) >= 0.5).map(([name, strength]) => `${spaced(name)} ${Math.round(strength)}`);
  const tone = regard < 0 ? "bad" : "good";
  return h("li", { key: of.id },
    h("div.split", {},
      h("span", {}, person(of), " ", tie && tag(spaced(tie)), believedDead && tag("believed dead")),
      h("span.gauge", {}, bar(0.5, 0.5 + regard / 200, tone), h("b", { class: tone }, signed(regard)))),
    h("p.quiet", {}, felt.join(" · ") || "no feelings either way", !causes.length && felt.length > 0 && " · no memory of why"),
    causes.map(([moved, cause]) => h("div.tested", {}, h("b", { class: moved < 0 ? "bad" : "good" }, signed(moved)), h("div", {}, eventLink(cause.event, cause.text), provenance(cause)))));
}

/** @param {Mind} mind */
const opinions = ({ opinions }) => (opinions.length ? h("ul.rows", {}, opinions.map(opinion)) : nothing("Has no opinion of anyone."));

/** @param {Mind} mind */
const facts = ({ facts, items }) =>
  h("ul.people", {}, [["carries", items.join(", ") || "nothing"], ...facts].map(([name, value]) => h("li", {}, h("span.quiet", {}, spaced(name)), h("span", {}, value))));

/** @type {Record<string, (mind: Mind) => Child>} */
const PARTS = { plan, memories, opinions, facts };

/** @param {Mind} mind */
export function mind(mind) {
  const open = Object.keys(PARTS).find((name) => name === chosen("part")) ?? "plan";
  const about = [mind.kind && spaced(mind.kind), mind.role && spaced(mind.role), mind.place && `at ${mind.place.name}`];
  return h("section.mind", {},
    h("div.who", {}, portrait(mind.who),
      h("div", {}, h("h2", {}, mind.who.name), h("p.quiet", {}, capital(about.filter(Boolean).join(", ")))),
      h("a.close", { href: address({ who: null }), "aria-label": "Close this mind" }, "×")),
    h("nav", { "aria-label": "Parts of the mind" }, Object.keys(PARTS).map((name) => h("a", { href: address({ part: name }), "aria-current": name === open && "true" }, capital(name)))),
    h("div", { key: open }, PARTS[open](mind)));
}
