// The arena: one fight round by round, and win rates by policy. Heroes are round, enemies square.

import { h, submitted } from "../dom.js";
import { bar, capital, choice, heading, nothing, spaced, tag } from "../parts.js";
import { ask, changed, reason, state } from "../state.js";

/** @type {Record<string, string>} */
const VERDICTS = { heroes: "The heroes win", enemies: "The heroes lose" };
const bout = { encounter: /** @type {string | null} */ (null), policy: "roles", against: "default", number: 0 };
const shown = { fightOf: "", oddsOf: "", round: 0, mistake: "", fight: /** @type {Fight | null} */ (null), odds: /** @type {Odds[] | null} */ (null) };

/** @param {Partial<typeof bout>} change */
function stage(change) {
  Object.assign(bout, change);
  changed();
}

/** A fight is the same each time, so the server is asked only when the terms or the pack change. */
async function fetchFight() {
  const edits = state.status.village?.edit?.count;
  const [fightOf, oddsOf] = [JSON.stringify([bout, edits]), JSON.stringify([bout.encounter, bout.against, edits])];
  if (fightOf !== shown.fightOf) {
    const result = await ask({ village: { fight: bout } }).then((fight) => ({ fight, round: Math.min(1, fight.rounds.length - 1), mistake: "" }), (error) => ({ mistake: reason(error) }));
    Object.assign(shown, result, { fightOf });
  }
  if (oddsOf !== shown.oddsOf && !shown.mistake) {
    Object.assign(shown, { oddsOf, odds: null });
    ask({ village: { odds: bout } })
      .then((odds) => ({ odds }), (error) => ({ odds: [], mistake: reason(error) }))
      .then((result) => { if (shown.oddsOf === oddsOf) Object.assign(shown, result); changed(); });
  }
}

/** @param {Fight} fight @param {Fighter[]} fighters */
function field({ rounds, hazards }, fighters) {
  const all = rounds.flatMap(([, everyone]) => everyone);
  const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "y"]).map((axis) => [Math.min(...all.map((one) => one[axis])) - 1.5, Math.max(...all.map((one) => one[axis])) + 1.5]);
  const lines = (/** @type {number} */ from, /** @type {number} */ to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
  const aims = fighters.map((one) => {
    const foe = one.alive && one.target !== null && fighters[one.target];
    if (!foe || !foe.alive || foe === one) return null;
    const share = 1 - 0.45 / (Math.hypot(foe.x - one.x, foe.y - one.y) || 1);
    return h("path.aim", { class: one.side, d: `M${one.x} ${one.y}l${(foe.x - one.x) * share} ${(foe.y - one.y) * share}`, "marker-end": "url(#aim)" });
  });
  const tokens = fighters.map((one, n) =>
    h("g.token", { class: one.alive ? one.side : "fallen", transform: `translate(${one.x} ${one.y})` },
      h("title", {}, one.name),
      one.side === "heroes" ? h("circle", { r: 0.4 }) : h("rect", { x: -0.35, y: -0.35, width: 0.7, height: 0.7, rx: 0.08, transform: one.side === "neither" && "rotate(45)" }),
      h("text", { transform: "scale(.03)", y: 5 }, one.alive ? n + 1 : "†")));
  return h("svg.field", { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, role: "img", "aria-label": "The field. The table gives the same in words." },
    h("marker", { id: "aim", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 4, markerHeight: 4, orient: "auto" }, h("path", { d: "M0 0l8 4-8 4z" })),
    h("path.squares", { d: lines(left - 40, right + 40).map((x) => `M${x} ${top}V${bottom}`).join("") + lines(top, bottom).map((y) => `M${left - 40} ${y}H${right + 40}`).join("") }),
    hazards.map(([cx, cy, radius]) => h("circle.hazard", { cx, cy, r: radius + 0.5 })),
    h("g", {}, tokens.filter((_, n) => !fighters[n].alive)), h("g", {}, aims), h("g", {}, tokens.filter((_, n) => fighters[n].alive)));
}

/** @param {Fighter[]} fighters */
const roster = (fighters) =>
  h("table", {},
    h("thead", {}, h("tr", {}, ["Fighter", "Role", "Health", "Target", "Last step"].map((name) => h("th", {}, name)))),
    h("tbody", {}, fighters.map((one, n) => h("tr", { class: !one.alive && "quiet" },
      h("td", {}, h("span.number", { class: one.side, title: one.side }, n + 1), capital(one.name)),
      h("td", {}, one.role ? tag(spaced(one.role), "warm") : "–"),
      h("td", {}, h("span.gauge", {}, bar(0, one.alive ? one.health / one.full : 0, one.health * 2 > one.full ? "good" : "bad"), one.alive ? `${one.health}/${one.full}` : "fallen")),
      h("td", {}, one.alive && one.target !== null ? capital(fighters[one.target].name) : "–"),
      h("td", {}, one.alive && one.step ? h("code", { title: one.step }, one.step.split(" > ").at(-1)) : "–")))));

/** @param {Odds[]} odds */
function chart(odds) {
  const x = (/** @type {number} */ rate) => 80 + rate * 300;
  const bottom = odds.length * 34 + 4;
  return h("svg.plot.odds", { viewBox: `0 0 480 ${bottom + 20}`, role: "img", "aria-label": odds.map(({ policy, rate }) => `${policy} wins ${Math.round(rate * 100)}%`).join(", ") },
    [0, 0.25, 0.5, 0.75, 1].map((rate) => [h("path.rule", { d: `M${x(rate)} 0V${bottom}` }), h("text", { x: x(rate), y: bottom + 15, "text-anchor": "middle" }, `${rate * 100}%`)]),
    odds.map(({ policy, fights, rate, interval: [low, high] }, n) => h("g", { transform: `translate(0 ${n * 34 + 19})`, class: policy === bout.policy && "current" },
      h("text.name", { x: 72, y: 4, "text-anchor": "end" }, policy), h("rect", { x: x(0), y: -10, width: x(rate) - x(0), height: 20, rx: 2 }),
      h("path.whisker", { d: `M${x(low)} -5v10m0 -5H${x(high)}m0 -5v10` }), h("text.name", { x: x(high) + 7, y: 4 }, `${Math.round(rate * 100)}% of ${fights}`))));
}

export async function fight() {
  await fetchFight();
  const { fight, round, odds, mistake } = shown;
  if (!fight) return nothing(mistake);
  const [[story, fighters], last] = [fight.rounds[round], fight.rounds.length - 1];
  const policies = fight.policies.map((name) => /** @type {[string, string]} */ ([name, name]));
  const turn = (/** @type {number} */ to) => { shown.round = Math.max(0, Math.min(last, to)); changed(); };
  const told = story.filter((line) => line.startsWith(" "));
  return [
    heading("A fight", "The same minds in a staged battle, apart from the village.",
      h("label.key", {}, "Heroes", choice("The heroes' policy", policies, bout.policy, (policy) => stage({ policy }))),
      h("label.key", {}, "Enemies", choice("The enemies' policy", policies, bout.against, (against) => stage({ against }))),
      h("button", { onclick: () => stage({ number: bout.number + 1 }) }, "Another fight")),
    h("div.halves", {},
      h("div", {},
        h("div.card", {},
          h("div.rounds", {},
            h("h3", {}, round ? `Round ${round} of ${last}` : "Before the fight"),
            h("input", { type: "range", "aria-label": "Round", min: 0, max: last, value: round, oninput: (event) => turn(Number(event.target.value)) }),
            h("button", { onclick: () => turn(round - 1) }, "Back"), h("button.primary", { onclick: () => turn(round + 1) }, "Next round")),
          field(fight, fighters)),
        h("div.card.scrolls", { tabindex: 0 }, roster(fighters))),
      h("div", {},
        h("div.card", {}, h("h3", {}, "Win rate by the heroes' policy"),
          h("p.quiet", {}, odds?.length ? `Against “${bout.against}”, with 95% intervals. A slow policy gets fewer fights.` : "Fighting…"), !!odds?.length && chart(odds)),
        h("div.card", {},
          h("div.split", {}, h("h3", {}, "Orders and blows"), round === last && tag(VERDICTS[fight.winner ?? ""] ?? "A draw", fight.winner === "heroes" ? "good" : "bad")),
          told.length ? h("ol.story", { tabindex: 0 }, told.map((line) => h("li", {}, capital(line.trim())))) : nothing("Nothing is said.")),
        h("details.card", {}, h("summary", {}, "Change the encounter"),
          h("form", { onsubmit: submitted((encounter) => stage({ encounter })) },
            h("textarea", { name: "text", rows: 14, spellcheck: "false", "aria-label": "The encounter" }, fight.encounter),
            h("button.primary", {}, "Fight this"), !!mistake && h("pre.bad", { role: "alert" }, mistake))))),
  ];
}
