// The player's panel: joining, what they perceive, and what they can do.

import { h, part, patch, submitted } from "./dom.js";
import { capital, person } from "./parts.js";
import { ask, chosen, command, order, state } from "./state.js";

/** The list of places that ends each `look`. The panel has a menu for that. */
const WAYS = /\n?^You can go to:.*/m;

/** What has been typed, for the up and down keys. @type {string[]} */
const typed = [];
let recalled = 0;
let lastLines = "";

/** @param {string} name */
const join = (name) => order({ village: { join: { name } } });

const invitation = () =>
  h("form.invitation", { key: "join", onsubmit: submitted(join) },
    h("p", {}, h("strong", {}, "Walk among them. "), "Talk, take quests, steal or fight. They will remember, and they will tell each other."),
    h("input", { name: "text", value: "Stranger", "aria-label": "Your name", required: true, maxlength: 40 }),
    h("button.primary", {}, "Join the village"));

/** @param {KeyboardEvent & {target: HTMLInputElement}} event */
function recall(event) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape") part("map").focus();
  if (!by) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + by));
  event.target.value = typed[recalled] ?? "";
}

/** @param {string} line @param {string} label */
const action = (line, label = line) => h("button", { key: line, onclick: () => command(line), "aria-label": line }, label);

/** Commands that name someone are offered once that person is picked. @param {Player} player */
function choices({ company, suggestions, place }) {
  const listener = company.find((who) => who.id === chosen("who"));
  /** @param {string} line */
  const addressee = (line) => !/^(accept|refuse|report|steal|take|drop|go) /.test(line) && company.find((who) => `${line} `.includes(` ${who.name} `));
  const ways = suggestions.filter((line) => line.startsWith("go "));
  const me = state.status.village?.player;
  return [
    h("div.row", {},
      h("button", { popovertarget: "ways" }, "go to…"),
      h("div", { id: "ways", popover: true, onclick: () => part("ways").hidePopover() },
        h("h3", {}, "Go to"), h("div.row", {}, ways.map((line) => action(line, line.slice(3))))),
      ["journal", "inventory", "recall", "wait", "help"].map((line) => action(line))),
    h("div.row", {}, listener && [
      h("span.label", {}, listener.name),
      suggestions.filter((line) => addressee(line) === listener).map((line) => action(line, line.replace(` ${listener.name}`, ""))),
    ]),
    h("div.row", {},
      me?.dead && h("button.primary", { onclick: () => join(me.name) }, "Rise again"),
      [...new Set(suggestions)].filter((line) => !ways.includes(line) && !addressee(line)).map((line) => action(line))),
    h("div.row", {}, h("span.label", {}, capital(place?.name ?? "on the way")), company.length ? company.map(person) : h("span.quiet", {}, "Nobody else is here.")),
  ];
}

export async function refreshPlayer() {
  const [panel, busy] = [part("player"), !!state.status.village?.busy];
  const player = /** @type {Player | null} */ (state.status.village?.player ? await ask({ village: "player" }) : null);
  const joining = !!panel.querySelector(".invitation:focus-within");
  panel.ariaBusy = String(busy);
  if (!player) return patch(panel, invitation());
  const send = submitted((line, form) => {
    recalled = typed.push(line);
    form.reset();
    command(line);
  });
  patch(panel,
    h("div.console", {},
      h("div.transcript", { role: "log", tabindex: 0, "aria-label": "What you see and hear" },
        player.transcript.map(([own, text]) => h("p", { class: own && "typed" }, own ? text : text.replace(WAYS, "")))),
      h("form", { onsubmit: send },
        h("input", { id: "command", name: "text", "aria-label": "Command", autocomplete: "off", maxlength: 250, onkeydown: recall, placeholder: "Click a place to walk there, or type a command" }),
        h("button.primary", {}, busy ? "…" : "Do"))),
    h("div.choices", {}, choices(player)));
  if (joining) part("command").focus();
  if (lastLines !== player.transcript.join()) panel.querySelector(".transcript")?.scrollTo(0, 1e6);
  lastLines = player.transcript.join();
}
