// Small pieces that several views share.

import { h } from "./dom.js";
import { address, changed } from "./state.js";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Whether charts should be laid out for a phone. */
export const isNarrow = () => innerWidth < 600;

/** @param {number} time */
export const day = (time) => `Day ${Math.floor(time / DAY) + 1}`;
/** @param {number} time */
export const hour = (time) => new Date(time % DAY).toISOString().slice(11, 16);
/** @param {number} time */
export const moment = (time) => `${day(time)}, ${hour(time)}`;
/** @param {string} text */
export const capital = (text) => text.replace(/^./u, (first) => first.toUpperCase());
/** A pack's name for something, as words. @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");
/** @param {number} number */
export const signed = (number) => (Math.round(number) < 0 ? "−" : "+") + Math.abs(Math.round(number));

/** One of a list, always the same for the same id. @template T @param {T[]} list @param {string} id @param {number} salt */
export const pick = (list, id, salt = 1) => list[(Number(id.slice(-6)) * salt) % list.length];

const COATS = ["#b5482f", "#2f6690", "#7a4e9b", "#a8701a", "#2e7a62", "#a83a68", "#4d5b9e", "#667522", "#8a5536", "#1f7485", "#5d6470"];
/** The colour that someone wears in every view. @param {Person} who */
export const coat = (who) => (who.dead ? "#8b8880" : pick(COATS, who.id));

/** @param {Person} who */
export const initial = (who) => (who.dead ? "†" : (who.name.match(/\p{Lu}/u) ?? [...who.name])[0]);

/** @param {Person} who */
export const portrait = (who) =>
  h("svg.portrait", { viewBox: "0 0 20 20", "aria-hidden": "true" },
    h("circle", { cx: 10, cy: 10, r: 10, fill: coat(who) }),
    h("text", { x: 10, y: 13.8 }, initial(who)));

/** A link to someone's mind. @param {Person} who */
export const person = (who) => h("a.person", { href: address({ who: who.id }) }, portrait(who), h("bdi", {}, who.name), who.dead && " (dead)");

/** A link to how an event spread. @param {number | string} event @param {string} text */
export const eventLink = (event, text) => h("a", { href: address({ view: "rumours", event }) }, capital(text));

/** @param {string} text @param {string} tone */
export const tag = (text, tone = "") => h("span.tag", { class: tone }, text);

/** @param {Child[]} words */
export const nothing = (...words) => h("p.nothing", {}, words);

/** A search box that keeps its text in `holder.search`. @param {string} label @param {{search: string}} holder */
export const searchBox = (label, holder) =>
  h("input", {
    key: label, type: "search", placeholder: label, "aria-label": label, value: holder.search, maxlength: 200,
    oninput: (event) => { holder.search = event.target.value; changed(); },
  });

/** The top of a view. @param {string} title @param {Child} about @param {Child[]} tools */
export const heading = (title, about, ...tools) =>
  h("div.heading", {}, h("div", {}, h("h2", {}, title), h("p.quiet", {}, about)), h("div.tools", {}, tools));

/** A bar from `from` to `to`, both between 0 and 1. @param {number} from @param {number} to @param {string} tone */
export const bar = (from, to, tone) =>
  h("svg.bar", { viewBox: "0 0 100 6", preserveAspectRatio: "none", "aria-hidden": "true" },
    h("rect", { class: tone, x: 100 * Math.min(from, to), width: 100 * Math.abs(to - from), height: 6 }));

/** @param {string} label @param {[string | number, string][]} options @param {string | number} current @param {(value: string) => unknown} choose */
export const choice = (label, options, current, choose) =>
  h("select", { "aria-label": label, onchange: (event) => choose(event.target.value) },
    options.map(([value, text]) => h("option", { value, selected: value === current }, text)));
