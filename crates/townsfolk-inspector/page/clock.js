// The bar at the foot of the page: the time, and the means to change it.

import { h, part, patch } from "./dom.js";
import { DAY, HOUR, MINUTE, choice, day, hour, moment } from "./parts.js";
import { changed, order, seek, state } from "./state.js";

/** @type {[number, string][]} */
const SPEEDS = [[10, "10 s a second"], [30, "30 s a second"], [120, "2 min a second"], [600, "10 min a second"], [3600, "1 hour a second"]];
const ICONS = {
  play: "M6 3l11 7-11 7z",
  pause: "M5 4h4v12H5zM11 4h4v12h-4z",
  sun: "M10 6a4 4 0 100 8 4 4 0 000-8zM9 1h2v3H9zM9 16h2v3H9zM1 9h3v2H1zM16 9h3v2h-3zM3 4.4L4.4 3l2 2L5 6.4zM13.6 15l1.4-1.4 2 2-1.4 1.4zM15.6 3L17 4.4l-2 2L13.6 5zM5 13.6L6.4 15l-2 2L3 15.6z",
  moon: "M9 2a8 8 0 109 10A7 7 0 019 2z",
};

let speed = 30;
/** Where the slider is being held. @type {number | null} */
let dragged = null;

/** @param {keyof typeof ICONS} name */
const icon = (name) => h("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));
const isRunning = () => !!state.status.clock?.speed || typeof state.status.clock?.goal === "number";
const toggle = () => order({ clock: { speed: isRunning() ? 0 : speed } });
/** @param {number} by */
const skip = (by) => order({ clock: { skip: by } });

/** @param {NonNullable<Status["clock"]>} clock */
function controls({ start, frontier, goal }) {
  const { now, village } = state.status;
  return [
    h("div.transport", {},
      h("button.primary", { onclick: toggle, title: "P" }, icon(isRunning() ? "pause" : "play"), isRunning() ? "Pause" : "Play"),
      h("button", { onclick: () => skip(10_000), title: "Ten seconds (full stop)" }, "Step"),
      h("button", { onclick: () => skip(HOUR) }, "+1 hour"),
      h("button", { onclick: () => skip(DAY) }, "+1 day"),
      choice("Speed", SPEEDS, speed, (value) => {
        speed = Number(value);
        if (state.status.clock?.speed) order({ clock: { speed } });
      })),
    village && h("label.key", { title: "Speed up while nobody is walking or talking" },
      h("input", { type: "checkbox", checked: village.skipsLulls, onchange: (event) => order({ village: { skip_lulls: event.target.checked } }) }), "Skip lulls"),
    h("div.scrubber", {},
      h("input", {
        type: "range", "aria-label": "Rewind", "aria-valuetext": moment(now), step: 1,
        min: Math.floor(start / MINUTE), max: Math.ceil(frontier / MINUTE), value: Math.ceil((goal ?? now) / MINUTE),
        oninput: (event) => { dragged = event.target.value * MINUTE; changed(); },
        onchange: (event) => { dragged = null; seek(Math.min(frontier, event.target.value * MINUTE)); },
      }),
      goal !== null
        ? h("span", {}, `Going to ${moment(goal)}…`)
        : now < frontier && h("button", { onclick: () => seek(frontier) }, `Back to ${moment(frontier)}`)),
  ];
}

export function drawClock() {
  const { clock, kind } = state.status;
  const now = dragged ?? state.status.now;
  const daytime = now % DAY >= 6 * HOUR && now % DAY < 20 * HOUR;
  patch(part("clock"),
    h("p.time", {}, icon(daytime ? "sun" : "moon"), `${day(now)} `, h("b", {}, hour(now))),
    clock && kind !== "save" ? controls(clock) : h("p", {}, kind === "save" ? "A save is one moment. Open a recording to play and rewind." : "The game keeps its own clock."));
}

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input:not([type=range]), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !state.status.clock) return;
  if (event.key === "p") toggle();
  if (event.key === ".") skip(10_000);
});
