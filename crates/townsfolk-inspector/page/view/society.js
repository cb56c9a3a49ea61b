// A graph of who feels what about whom. Each emotion has its own line pattern as well as a colour.

import { h } from "../dom.js";
import { capital, coat, heading, initial, isNarrow, nothing, person, spaced } from "../parts.js";
import { address, ask, changed, chosen, state } from "../state.js";

const WARM = ["#2e7a62", "#2f6690", "#667522"];
const COLD = ["#b5332a", "#7a4e9b", "#a8701a"];
const DASHES = ["none", "1 5", "9 5", "3 4", "12 4 2 4", "16 8"];

/** Emotions that the user has turned on or off. @type {Map<string, boolean>} */
const switched = new Map();
let weakest = 20;
let layout = { of: "", points: /** @type {Point[]} */ ([]) };

const extent = () => (isNarrow() ? [420, 720] : [960, 600]);

/** Friends pull together and everyone else pushes apart. The same people keep the same spots. @param {Society} society */
function arrange({ people, feelings, emotions }) {
  const of = [extent(), people.map((who) => who.id)].join();
  if (layout.of === of) return layout.points;
  const points = people.map((_, n) => ({ x: Math.cos(n * 2.4) * 50 * Math.sqrt(n + 1), y: Math.sin(n * 2.4) * 50 * Math.sqrt(n + 1) }));
  /** @param {Point} a @param {Point} b @param {(distance: number) => number} pull */
  const draw = (a, b, pull) => {
    const distance = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const share = Math.max(-12, Math.min(12, pull(distance))) / distance;
    const [dx, dy] = [(b.x - a.x) * share, (b.y - a.y) * share];
    [a.x, a.y, b.x, b.y] = [a.x + dx, a.y + dy, b.x - dx, b.y - dy];
  };
  for (let heat = 1; heat > 0.02; heat *= 0.985) {
    points.forEach((a, n) => points.slice(0, n).forEach((b) => draw(a, b, (distance) => heat * (distance / 900 - 30000 / distance ** 2))));
    for (const [from, to, emotion, strength] of feelings) {
      if (emotions[emotion].valence > 0 && strength >= 25) draw(points[from], points[to], (distance) => (heat * strength * (distance - 95)) / 3000);
    }
  }
  for (const [axis, size] of /** @type {const} */ ([["x", extent()[0]], ["y", extent()[1]]])) {
    const [least, most] = [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])));
    const span = Math.min(size - 76, (most - least) * 2.5);
    for (const point of points) point[axis] = size / 2 + ((point[axis] - (least + most) / 2) / (most - least || 1)) * span;
  }
  layout = { of, points };
  return points;
}

/** A bow from one person to the rim of another. Each emotion bends by its own amount. @param {Point} a @param {Point} b @param {number} bend */
function bow(a, b, bend) {
  const middle = { x: (a.x + b.x) / 2 - (b.y - a.y) * bend, y: (a.y + b.y) / 2 + (b.x - a.x) * bend };
  const short = 19 / Math.hypot(middle.x - b.x, middle.y - b.y);
  return `M${a.x} ${a.y}Q${middle.x} ${middle.y} ${b.x + (middle.x - b.x) * short} ${b.y + (middle.y - b.y) * short}`;
}

export async function society() {
  const society = /** @type {Society} */ (await ask({ look: { society: { around: chosen("who") } } }));
  const { people, emotions } = society;
  const points = arrange(society);
  const strokes = emotions.map(({ valence }, n) => ({
    stroke: (valence > 0 ? WARM : COLD)[emotions.slice(0, n).filter((other) => other.valence > 0 === valence > 0).length % 3],
    "stroke-dasharray": DASHES[n % DASHES.length],
  }));
  // Milder good feelings mostly repeat the strongest, so they start hidden.
  const kindest = Math.max(...emotions.map(({ valence }) => valence));
  const on = emotions.map(({ name, valence }) => switched.get(name) ?? (valence <= 0 || valence === kindest));
  const focus = people.findIndex((who) => who.id === chosen("who"));
  const shown = society.feelings.filter(([, , emotion, strength]) => on[emotion] && strength >= weakest);
  const near = shown.filter(([from, to]) => focus < 0 || from === focus || to === focus).sort((a, b) => b[3] - a[3]);
  const lit = new Set([focus, ...near.flatMap(([from, to]) => [from, to])]);

  const legend = emotions.map(({ name }, n) =>
    h("label.key", {},
      h("input", { type: "checkbox", checked: on[n], onchange: () => { switched.set(name, !on[n]); changed(); } }),
      h("svg", { viewBox: "0 0 30 8", "aria-hidden": "true" }, h("path.tie", { d: "M1 4H29", "stroke-width": 2.5, ...strokes[n] })), spaced(name)));
  const threshold = h("label.key", {}, `at least ${weakest}`, h("input", { type: "range", min: 5, max: 90, step: 5, value: weakest, oninput: (event) => { weakest = Number(event.target.value); changed(); } }));
  const graph = h("svg.graph", { viewBox: `0 0 ${extent().join(" ")}`, role: "group", "aria-label": "Who feels what about whom" },
    strokes.map(({ stroke }, n) => h("marker", { id: `arrow${n}`, viewBox: "0 0 8 8", refX: 6, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto" }, h("path", { d: "M0 0l8 4-8 4z", fill: stroke }))),
    h("g", {}, shown.map((feeling) => {
      const [from, to, emotion, strength] = feeling;
      return h("path.tie", { d: bow(points[from], points[to], 0.08 + 0.03 * emotion), "stroke-width": 0.5 + strength / 36, "marker-end": `url(#arrow${emotion})`, opacity: near.includes(feeling) ? 0.75 : 0.08, ...strokes[emotion] },
        h("title", {}, `${people[from].name} → ${people[to].name}: ${emotions[emotion].name} ${strength}`));
    })),
    h("g", {}, people.map((who, n) => {
      const choose = () => { location.hash = address(n === focus ? { who: null } : { who: who.id, part: "opinions" }); };
      return h("g.node", { transform: `translate(${points[n].x} ${points[n].y})`, opacity: focus < 0 || lit.has(n) ? 1 : 0.4, tabindex: 0, role: "button", "aria-label": who.name, "aria-pressed": String(n === focus), onclick: choose, onkeydown: (event) => { if (["Enter", " "].includes(event.key)) choose(); } },
        h("circle", { r: 14, fill: coat(who) }), h("text.initial", { y: 5 }, initial(who)), h("text.name", { y: 30 }, who.name));
    })));
  const lists = emotions.map(({ name }, n) => {
    const strongest = near.filter((feeling) => feeling[2] === n).slice(0, 8);
    return strongest.length > 0 && h("li.card", {}, h("h3", {}, capital(spaced(name))),
      h("ul.people", {}, strongest.map(([from, to, , strength]) => h("li", {}, h("span", {}, person(people[from]), " → ", person(people[to])), h("b", {}, strength)))));
  });
  const partial = people.length < state.status.population ? ` Showing ${people.length} people; pick one to see their circle.` : "";
  return [
    heading("Society", `An arrow runs from whoever has the feeling.${partial}`, legend, threshold),
    people.length ? h("div.card", {}, graph) : nothing("There is nobody here."),
    h("ul.cards", {}, lists),
  ];
}
