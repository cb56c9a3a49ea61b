// The map view: asks who is on screen, glides them between answers, and takes the mouse and keys.

import { h, part, patch } from "../dom.js";
import { capital } from "../parts.js";
import { address, ask, changed, chosen, command, state } from "../state.js";
import { Camera } from "./camera.js";
import { distance, elbowRoom, signpost } from "./spacing.js";
import { Lettering, drawFigure, drawLight } from "./figures.js";
import { box, paintGround } from "./ground.js";

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

const canvas = /** @type {HTMLCanvasElement} */ (part("map"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const camera = new Camera(canvas);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let town = 0;
/** @type {{of: string, ground: Ground, picture: HTMLCanvasElement} | null} */
let land = null;
/** Those on screen, each with where it is drawn on its way to where it is. @type {(Figure & {drawn: Point})[]} */
let figures = [];
/** Whom the camera keeps in view, until the user moves it, and where they are. */
const follow = { who: /** @type {string | undefined} */ (undefined), at: /** @type {Point | null} */ (null), picked: "", player: "", acts: 0 };
/** What the last frame showed, so that a still map costs nothing. */
const last = { time: 0, picture: "" };

const player = () => state.status.village?.player?.id;

/** @template T @param {T[]} all @param {(one: T) => number} cost @param {number} most @returns {T | undefined} */
const cheapest = (all, cost, most) => all.filter((one) => cost(one) <= most).sort((a, b) => cost(a) - cost(b))[0];

function letGo() {
  [follow.who, follow.at] = [undefined, null];
}

/** The camera turns to whoever was last picked, or to the player when they act. */
function chooseWhomToFollow() {
  const now = { picked: chosen("who") ?? "", player: player() ?? "", acts: state.status.village?.acts ?? 0 };
  if (now.picked !== follow.picked) follow.who = now.picked || player();
  if (now.player && (now.player !== follow.player || now.acts !== follow.acts)) follow.who = now.player;
  Object.assign(follow, now);
}

/** @param {Ground} ground */
function drawTools({ name }) {
  const towns = state.status.village?.towns ?? 1;
  /** @param {string} label @param {string} sign @param {() => void} act */
  const tool = (label, sign, act) => h("button", { "aria-label": label, title: label, onclick: () => { act(); changed(); } }, sign);
  const visit = (/** @type {number} */ by) => () => { town = (town + by + towns) % towns; letGo(); };
  patch(part("map-tools"),
    h("div.sign", {}, h("h2", {}, name), towns > 1 && [tool("Previous village", "‹", visit(-1)), `${town + 1} of ${towns}`, tool("Next village", "›", visit(1))]),
    h("div.zoom", {}, tool("Zoom in", "+", () => camera.zoom(1.3)), tool("Zoom out", "−", () => camera.zoom(1 / 1.3)), tool("Show the whole map", "All", () => camera.zoom(0))));
}

export async function refreshMap() {
  town %= state.status.village?.towns || 1;
  const of = [town, state.status.village?.edit?.count].join();
  if (land?.of !== of) {
    const ground = /** @type {Ground} */ (await ask({ village: { ground: { town } } }));
    camera.map = ground;
    if (!land) [camera.size, camera.x, camera.y] = [Math.max(24, canvas.clientWidth / 40), ground.sites[0]?.x ?? 0, ground.sites[0]?.y ?? 0];
    camera.zoom(1);
    land = { of, ground, picture: paintGround(ground) };
  }
  chooseWhomToFollow();
  drawTools(land.ground);
  const linger = Math.max(150_000, Math.min(600_000, (state.status.clock?.speed ?? 0) * 4000));
  const scene = /** @type {Scene} */ (await ask({ village: { scene: { town, tiles: camera.window(), linger, follow: follow.who } } }));
  const before = new Map(figures.map((figure) => [figure.who.id, figure.drawn]));
  const spots = elbowRoom(land.ground, scene.figures);
  figures = scene.figures.map((figure, n) => {
    const drawn = before.get(figure.who.id);
    return { ...figure, ...spots[n], drawn: drawn && distance(drawn, spots[n]) < 12 ? drawn : spots[n] };
  });
  follow.at = follow.who ? scene.followed : null;
  town = (follow.who ? scene.followed?.town : null) ?? town;
}

/** @param {number} time */
function frame(time) {
  requestAnimationFrame(frame);
  const share = calm.matches ? 1 : 1 - Math.exp((last.time - time) / 170);
  last.time = time;
  if (!land || part("stage").hidden) return;
  /** @param {Point} from @param {Point} to */
  const glide = (from, to) => (distance(from, to) < 0.02 ? { x: to.x, y: to.y } : { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  camera.lookAt(follow.at ? glide(camera, follow.at) : camera);
  for (const figure of figures) figure.drawn = glide(figure.drawn, figure);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const picture = JSON.stringify([land.of, camera.x, camera.y, camera.size, width, height, figures, state.status.now, chosen("who")]);
  if (picture !== last.picture) draw(land.ground, land.picture, width, height, time);
  last.picture = picture;
}

/** @param {Ground} ground @param {HTMLCanvasElement} picture @param {number} width @param {number} height @param {number} time */
function draw(ground, picture, width, height, time) {
  const [wide, high] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== wide || canvas.height !== high) [canvas.width, canvas.height] = [wide, high];
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  box(pen, "#2c4033", 0, 0, width, height);
  const [corner, size] = [camera.pixel({ x: -0.5, y: -0.5 }), Math.max(14, camera.size * 1.2)];
  pen.drawImage(picture, corner.x, corner.y, ground.width * camera.size, ground.height * camera.size);
  drawLight(pen, state.status.now, ground.sites.map((site) => camera.pixel(site)), camera.size, [0, 0, width, height]);
  const marked = (/** @type {Figure} */ { who }) => who.id === chosen("who") || who.id === player();
  for (const figure of figures.toSorted((a, b) => a.drawn.y - b.drawn.y)) {
    drawFigure(pen, figure, camera.pixel(figure.drawn), size, distance(figure, figure.drawn) > 0.05 ? Math.sin(time / 70) : 0, marked(figure));
  }

  const lettering = new Lettering(pen, width);
  const beside = (/** @type {Point} */ tile, /** @type {number} */ down) => ({ x: camera.pixel(tile).x, y: camera.pixel(tile).y + down });
  const name = (/** @type {typeof figures[0]} */ figure) => {
    const note = figure.who.dead ? " †" : figure.who.id === player() ? " (you)" : "";
    lettering.name(figure.who.name + note, beside(figure.drawn, size * 0.4 + 8), marked(figure));
  };
  figures.filter(marked).forEach(name);
  for (const { drawn } of figures.filter(marked)) lettering.spare(camera.pixel(drawn), size);
  // Where there is no room for all, the longest speech is likeliest to be the news.
  for (const { said, drawn } of figures.toSorted((a, b) => (b.said?.[1].length ?? 0) - (a.said?.[1].length ?? 0))) {
    if (said?.[1]) lettering.speech(said[1], beside(drawn, -size * 0.8));
  }
  for (const { drawn } of figures) lettering.spare(camera.pixel(drawn), size);
  for (const site of ground.sites) lettering.place(capital(site.place.name), camera.pixel(signpost(ground, site)));
  if (camera.size >= 14) figures.filter((figure) => !marked(figure)).forEach(name);
}

/** Who or what is under the pointer. @param {MouseEvent} event */
function under(event) {
  const tile = camera.tile({ x: event.offsetX, y: event.offsetY });
  const figure = cheapest(figures, ({ drawn }) => distance({ x: drawn.x, y: drawn.y - 0.2 }, tile), Math.max(0.9, 14 / camera.size));
  return { figure, site: player() ? cheapest(land?.ground.sites ?? [], (site) => distance(site, tile), 6) : undefined };
}

/** How far the pointer has moved since it was pressed. */
let dragged = 0;
canvas.addEventListener("pointerdown", (event) => { dragged = 0; canvas.setPointerCapture(event.pointerId); });
canvas.addEventListener("pointermove", (event) => {
  const { figure, site } = under(event);
  canvas.title = figure ? figure.who.name : site ? `Go to ${site.place.name}` : "";
  canvas.style.cursor = figure || site ? "pointer" : "grab";
  if (!event.buttons) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  if (dragged < 5) return;
  letGo();
  camera.lookAt({ x: camera.x - event.movementX / camera.size, y: camera.y - event.movementY / camera.size });
});
canvas.addEventListener("click", (event) => {
  const { figure, site } = under(event);
  if (dragged >= 5) return;
  if (figure) location.hash = address({ who: figure.who.id });
  else if (site) command(`go ${site.place.name}`);
});
canvas.addEventListener("wheel", (event) => { event.preventDefault(); camera.zoom(Math.exp(-event.deltaY / 500)); }, { passive: false });

/** Walks to the nearest place that lies more or less that way. @param {Point} way */
async function walk(way) {
  // The player may be off the screen.
  const { followed: me } = /** @type {Scene} */ (await ask({ village: { scene: { town, tiles: [0, 0, 0, 0], linger: 0, follow: player() } } }));
  if (!me) return;
  const site = cheapest(land?.ground.sites ?? [], ({ x, y }) => {
    const [along, across] = [(x - me.x) * way.x + (y - me.y) * way.y, Math.abs((x - me.x) * way.y - (y - me.y) * way.x)];
    return along > 3 ? along + 2 * across : Infinity;
  }, Number.MAX_VALUE);
  if (site) command(`go ${site.place.name}`);
}

canvas.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (way && player() && !event.shiftKey) walk(way);
  else if (way) { letGo(); camera.lookAt({ x: camera.x + way.x * 3, y: camera.y + way.y * 3 }); }
  else if (["+", "=", "-"].includes(event.key)) camera.zoom(event.key === "-" ? 1 / 1.3 : 1.3);
  else if (event.key === "n" && figures.length) location.hash = address({ who: figures[(figures.findIndex(({ who }) => who.id === chosen("who")) + 1) % figures.length].who.id });
  else if (event.key === "Enter") part("player").querySelector("input")?.focus();
  else return;
  event.preventDefault();
});

requestAnimationFrame(frame);
