// Draws what moves and changes on the map: people, the light, names and speech. Units are pixels.

import { DAY, HOUR, coat, pick } from "../parts.js";
import { box, disc } from "./ground.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {[x: number, y: number, width: number, height: number]} Patch */

const SKINS = ["#f0cba4", "#dcab7e", "#b98156", "#8d5b3a"];
const HAIRS = ["#3a2a20", "#7a4a25", "#c9a04e", "#1f1c1c", "#b9b4aa", "#9c4322", "#54392a"];
const SANS = "Inter, system-ui, sans-serif";
const SERIF = "Charter, 'Charis SIL', 'Iowan Old Style', Georgia, serif";

/** @param {Pen} pen @param {Figure} figure @param {Point} at @param {number} size @param {number} stride From -1 to 1. @param {boolean} picked */
export function drawFigure(pen, { who, doing }, at, size, stride, picked) {
  pen.save();
  pen.translate(at.x, at.y);
  pen.scale(size, size);
  if (picked) for (const [colour, wide] of /** @type {const} */ ([["#22332c", 0.62], ["#ffd968", 0.54]])) disc(pen, colour, 0, 0.3, wide, wide * 0.55);
  disc(pen, "#00000038", 0, 0.32, 0.32, 0.13);
  if (who.dead || doing === "sleep") pen.rotate(-Math.PI / 2);
  box(pen, "#3b2d24", -0.17, 0.1 + stride * 0.06, 0.14, 0.24, 0.05);
  box(pen, "#3b2d24", 0.03, 0.1 - stride * 0.06, 0.14, 0.24, 0.05);
  pen.translate(0, -Math.abs(stride) * 0.04);
  box(pen, "#2a2019", -0.3, -0.37, 0.6, 0.6, [0.27, 0.27, 0.1, 0.1]);
  box(pen, coat(who), -0.26, -0.33, 0.52, 0.52, [0.23, 0.23, 0.07, 0.07]);
  box(pen, "#00000040", -0.26, 0, 0.52, 0.06);
  disc(pen, "#2a2019", 0, -0.5, 0.26);
  disc(pen, pick(HAIRS, who.id, 3), 0, -0.51, 0.23);
  disc(pen, pick(SKINS, who.id), 0, -0.44, 0.18, 0.16);
  for (const x of [-0.07, 0.07]) disc(pen, "#2a2019", x, -0.45, 0.025, who.dead || doing === "sleep" ? 0.008 : 0.03);
  pen.restore();
}

/** Tints the map for the hour, with a lamp at each place. @param {Pen} pen @param {number} time @param {Point[]} lamps @param {number} size @param {Patch} whole */
export function drawLight(pen, time, lamps, size, whole) {
  const fromNoon = Math.abs((time % DAY) / HOUR - 13);
  const dark = Math.max(0, Math.min(1, (fromNoon - 5.5) / 2.5));
  if (!dark) return;
  pen.save();
  pen.globalCompositeOperation = "multiply";
  box(pen, `rgb(255 170 110 / ${Math.sin(dark * Math.PI) * 0.45})`, ...whole);
  box(pen, `rgb(72 88 160 / ${dark * 0.88})`, ...whole);
  pen.globalCompositeOperation = "lighter";
  for (const { x, y } of lamps) {
    const glow = pen.createRadialGradient(x, y, 0, x, y, size * 4);
    glow.addColorStop(0, `rgb(255 160 50 / ${dark * 0.5})`);
    glow.addColorStop(1, "rgb(255 160 50 / 0)");
    pen.fillStyle = glow;
    pen.fillRect(x - size * 4, y - size * 4, size * 8, size * 8);
  }
  pen.restore();
}

/** Writes on the map. Whatever would cover earlier writing is left out, so write what matters first. */
export class Lettering {
  /** @type {Patch[]} */
  #taken = [];

  /** @param {Pen} pen @param {number} width */
  constructor(pen, width) {
    this.pen = pen;
    this.width = width;
    [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
  }

  /** @param {Patch} patch */
  #claim(patch) {
    const [x, y, width, height] = patch;
    const free = this.#taken.every(([a, b, wide, high]) => x >= a + wide || a >= x + width || y >= b + high || b >= y + height);
    return free && this.#taken.push(patch) > 0;
  }

  /** Keeps later writing off someone's face. @param {Point} at @param {number} size */
  spare({ x, y }, size) {
    this.#taken.push([x - size * 0.2, y - size * 0.62, size * 0.4, size * 0.5]);
  }

  /** @param {string} text @param {Point} at @param {boolean} marked */
  name(text, { x, y }, marked) {
    const pen = this.pen;
    pen.font = `600 11px ${SANS}`;
    const width = Math.min(140, pen.measureText(text).width) + 8;
    if (!this.#claim([x - width / 2, y - 7, width, 14])) return;
    box(pen, marked ? "#ffd968" : "#1d2620c8", x - width / 2, y - 7, width, 14, 4);
    pen.fillStyle = marked ? "#22332c" : "#fff";
    pen.fillText(text, x, y + 0.5, 140);
  }

  /** @param {string} text @param {Point} at */
  place(text, { x, y }) {
    const pen = this.pen;
    pen.font = `italic 700 13px ${SERIF}`;
    const width = pen.measureText(text).width;
    if (!this.#claim([x - width / 2, y - 7, width, 14])) return;
    [pen.strokeStyle, pen.lineWidth, pen.fillStyle] = ["#fbf3dee8", 4, "#46301e"];
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  /** @param {string} words @param {Point} at The tip of the bubble. */
  speech(words, at) {
    const [pen, lines] = [this.pen, [""]];
    pen.font = `13px ${SERIF}`;
    for (const word of words.slice(0, 240).split(/\s+/)) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (pen.measureText(longer).width > 190 && lines.at(-1)) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    const [width, height] = [Math.min(190, Math.max(...lines.map((line) => pen.measureText(line).width))) + 18, lines.length * 16 + 10];
    const [left, top] = [Math.max(4, Math.min(this.width - width - 4, at.x - width / 2)), at.y - height - 7];
    if (at.y < 12 || at.x < 0 || at.x > this.width || !this.#claim([left, top, width, height + 5])) return;
    pen.save();
    [pen.shadowColor, pen.shadowBlur, pen.shadowOffsetY] = ["#0006", 6, 2];
    box(pen, "#fffdf6", left, top, width, height, 9);
    pen.restore();
    pen.fillStyle = "#fffdf6";
    pen.fill(new Path2D(`M${at.x - 6} ${at.y - 8}h12l-6 8z`));
    pen.fillStyle = "#2b2620";
    lines.forEach((line, n) => pen.fillText(line, left + width / 2, top + 13.5 + n * 16, 190));
  }
}
