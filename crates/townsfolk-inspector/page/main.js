// Asks the server how things stand, and redraws whatever that has changed.

import { drawClock } from "./clock.js";
import { h, part, patch } from "./dom.js";
import { refreshMap } from "./map/stage.js";
import { capital } from "./parts.js";
import { refreshPlayer } from "./player.js";
import { side } from "./side.js";
import { address, ask, changed, chosen, reason, state } from "./state.js";
import { fight } from "./view/fight.js";
import { places } from "./view/places.js";
import { quests } from "./view/quests.js";
import { rumours } from "./view/rumours.js";
import { society } from "./view/society.js";
import { timeline } from "./view/timeline.js";

/** @type {Record<string, () => Promise<Child>>} */
const VIEWS = { village: places, society, rumours, quests, timeline, fight };
/** Milliseconds between looks at the map, and between redrawings of text while the clock runs. */
const BRISK = 90;
const CALM = 700;

let dismissedEdit = 0;
const drawn = { changes: -1, moment: "", at: 0, view: "", who: "" };

/** @param {string} tone @param {string} title @param {string} text @param {(() => void)} [dismiss] */
const notice = (tone, title, text, dismiss) =>
  h("div.notice", { class: tone },
    h("div", {}, h("strong", {}, title), h("pre", {}, text)),
    dismiss && h("button", { onclick: () => { dismiss(); changed(); } }, "Dismiss"));

/** @param {string} trouble */
function drawNotices(trouble) {
  const { failure, village } = state.status;
  const edit = village?.edit;
  patch(part("notices"),
    !!trouble && notice("bad", "No answer from the server. Trying again.", trouble),
    !!failure && notice("bad", "The game has stopped.", failure),
    !!state.complaint && notice("bad", "That could not be done.", state.complaint, () => { state.complaint = ""; }),
    edit && !edit.ok && notice("bad", "The edit has mistakes, so the pack as it was goes on.", edit.text),
    edit?.ok && edit.count !== dismissedEdit && notice("good", "The edit is now in the running world.", edit.text, () => { dismissedEdit = edit.count; }));
}

/** @param {string[]} names @param {string} view */
function drawHeader(names, view) {
  const { village, kind, name, population } = state.status;
  patch(part("tabs"), names.map((each) =>
    h("a", { href: address({ view: each, quest: null }), "aria-current": each === view && "page" }, each === "village" && !village ? "Places" : capital(each))));
  patch(part("about"), `${name}${village ? "" : ` (${kind})`} · ${population.toLocaleString("en")} people`);
}

async function refresh() {
  const changes = state.changes;
  const status = (state.status = /** @type {Status} */ (await ask("status")));
  const names = Object.keys(VIEWS).filter((name) => name !== "fight" || status.village);
  const view = names.find((name) => name === chosen("view")) ?? "village";
  const mapped = view === "village" && !!status.village?.mapped;
  const playable = view === "village" && !!status.village;
  drawHeader(names, view);
  drawClock();
  document.body.dataset.view = view;
  [part("stage").hidden, part("view").hidden, part("player").hidden] = [!mapped, mapped, !playable];
  if (mapped) await refreshMap();

  const moment = [status.now, status.village?.acts].join();
  const running = !status.clock || status.clock.speed > 0 || status.clock.goal !== null || !!status.village?.busy;
  const stale = moment !== drawn.moment && (!running || performance.now() - drawn.at > CALM);
  if (playable && (moment !== drawn.moment || changes !== drawn.changes || part("player").ariaBusy === "true")) await refreshPlayer();
  if (stale || changes !== drawn.changes) {
    const who = chosen("who") ?? "";
    const [main, beside] = await Promise.all([mapped ? null : VIEWS[view](), view === "fight" ? null : side()]);
    patch(part("view"), h("div", { key: view, class: view }, main));
    patch(part("side"), h("div", { key: who }, beside));
    if (view !== drawn.view) part("view").scrollTo(0, 0);
    if (who !== drawn.who) part("side").scrollTo(0, 0);
    // The keys, and a narrow screen, go to a mind that has just been opened, unless the user is playing.
    if (who && who !== drawn.who && drawn.view && !document.activeElement?.closest("#map, #player")) {
      part("side").focus({ preventScroll: true });
      part("side").scrollIntoView();
    }
    Object.assign(drawn, { changes, moment, at: performance.now(), view, who });
  }
  return running ? BRISK : 250;
}

addEventListener("hashchange", changed);
addEventListener("resize", changed);
for (;;) {
  const changes = state.changes;
  const [pause, trouble] = document.hidden
    ? [500, ""]
    : await refresh().then((pause) => /** @type {const} */ ([pause, ""]), (error) => /** @type {const} */ ([1000, reason(error)]));
  drawNotices(trouble);
  if (changes === state.changes) {
    await new Promise((resolve) => {
      state.wake = () => resolve(null);
      setTimeout(resolve, pause);
    });
  }
}
