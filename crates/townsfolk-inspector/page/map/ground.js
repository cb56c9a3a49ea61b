// Paints the ground once, from the kind of each tile. A kind that is unknown here is drawn as plain
// grass or wall, by whether it can be walked on. One unit is one tile.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {(dx: number, dy: number) => string} Around The kind of a tile nearby. */
/** @typedef {(pen: Pen, luck: (n: number) => number, around: Around) => void} Painter */

/** The most pixels along a side of the picture, and for one tile. */
const [SIDE, TILE] = [4096, 48];

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height @param {number | number[]} radii */
export function box(pen, colour, x, y, width, height, radii = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radii);
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} wide @param {number} high */
export function disc(pen, colour, x, y, wide, high = wide) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, wide, high, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** Fills a tile so that it runs into its like, with round outer corners. @param {string} colour @param {string[]} like @param {number} spill @returns {Painter} */
const pool = (colour, like, spill) => (pen, _, around) => {
  const joins = (/** @type {number} */ dx, /** @type {number} */ dy) => like.includes(around(dx, dy));
  const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([dx, dy]) => (joins(dx, 0) || joins(0, dy) ? 0 : joins(dx, dy) ? 0.15 : 0.55));
  box(pen, colour, -spill, -spill, 1 + 2 * spill, 1 + 2 * spill, corners);
};

/** @param {string} colour @param {number} count @param {number} wide @param {number} high @returns {Painter} */
const specks = (colour, count, wide, high) => (pen, luck) => {
  for (let n = 0; n < count; n += 1) if (luck(n + 20) < 0.6) disc(pen, colour, 0.15 + luck(n) * 0.7, 0.15 + luck(n + 9) * 0.7, wide, high);
};

/** @param {string[]} colours @param {string} gap @returns {Painter} */
const boards = (colours, gap) => (pen, luck) => {
  box(pen, gap, 0, 0, 1, 1);
  for (let n = 0; n < 3; n += 1) box(pen, colours[Math.floor(luck(n) * colours.length)], 0, n / 3, luck(n + 5) < 0.3 ? 0.97 : 1, 0.31);
};

/** @param {string} soil @param {string[]} crops @returns {Painter} */
const furrows = (soil, crops) => (pen, luck) => {
  box(pen, soil, 0, 0, 1, 1);
  for (const y of [0.25, 0.75]) {
    box(pen, "#00000018", 0, y + 0.08, 1, 0.12);
    for (let n = 0; n < 3; n += 1) disc(pen, crops[Math.floor(luck(n + y * 8) * crops.length)], (n + 0.5) / 3, y, 0.12, 0.13 + luck(n) * 0.06);
  }
};

/** @type {Painter} */
function meadow(pen, luck) {
  for (let n = 0; n < 3; n += 1) if (luck(30) < 0.3) box(pen, "#6f9a4c", 0.2 + luck(1) * 0.4 + n * 0.08, 0.2 + luck(2) * 0.5 - (n % 2) * 0.06, 0.04, 0.16, 0.02);
  if (luck(31) < 0.05) disc(pen, luck(3) < 0.5 ? "#fdf6dc" : "#f2cf5b", luck(4), luck(5), 0.07);
}

/** @type {Painter} */
function cobbles(pen, luck) {
  box(pen, "#b3a991", 0, 0, 1, 1);
  for (let n = 0; n < 4; n += 1) box(pen, `hsl(42 20% ${72 + luck(n) * 7}%)`, (n % 2) / 2 + 0.03, (n >> 1) / 2 + 0.03, 0.44, 0.44, 0.13);
}

/** @type {Painter} */
function wall(pen, luck, around) {
  box(pen, `hsl(18 22% ${33 + luck(0) * 3}%)`, 0, 0, 1, 1);
  for (const y of [0, 0.5]) box(pen, "#ffffff10", 0.04 + y / 2, y + 0.05, 0.62, 0.38, 0.05);
  if (around(0, -1) !== "wall") box(pen, "#ffffff28", 0, 0, 1, 0.08);
  if (around(0, 1) === "wall") return;
  box(pen, "#eadcbc", 0, 0.48, 1, 0.52);
  box(pen, "#00000028", 0, 0.48, 1, 0.08);
  box(pen, "#6a4a35", 0, 0.48, 0.09, 0.52);
  box(pen, "#6a4a35", 0, 0.93, 1, 0.07);
  if (luck(1) < 0.35) box(pen, "#54708a", 0.38, 0.61, 0.32, 0.24, 0.04);
}

/** @type {Painter} */
function tree(pen, luck) {
  const [x, size, hue] = [0.35 + luck(0) * 0.3, 0.55 + luck(1) * 0.2, luck(7) < 0.07 ? 48 : 100 + luck(2) * 38];
  disc(pen, "#1c301c38", x + 0.2, 0.85, size, size * 0.5);
  box(pen, "#5b4130", x - 0.09, 0.4, 0.18, 0.52);
  disc(pen, `hsl(${hue} 36% 28%)`, x, 0.15, size);
  disc(pen, `hsl(${hue} 36% 35%)`, x - 0.08, 0.04, size * 0.8);
  disc(pen, `hsl(${hue - 8} 38% 43%)`, x - 0.2, -0.12, size * 0.42);
}

/** @type {Painter} */
function fence(pen, _, around) {
  if (around(1, 0) === "fence") for (const y of [0.35, 0.58]) box(pen, "#9a7448", 0.5, y, 1, 0.09);
  if (around(0, 1) === "fence") box(pen, "#9a7448", 0.45, 0.5, 0.1, 1);
  box(pen, "#74532f", 0.41, 0.2, 0.18, 0.6, 0.05);
}

/** @type {Painter} */
function stall(pen, luck) {
  box(pen, "#00000028", 0.05, 0.5, 1.1, 0.6, 0.1);
  box(pen, "#8a6238", 0, 0.4, 1, 0.55);
  for (let n = 0; n < 4; n += 1) box(pen, n % 2 ? "#f7efdc" : luck(0) < 0.5 ? "#bf4a35" : "#3a739c", n * 0.3 - 0.1, -0.15, 0.3, 0.75, [0, 0, 0.15, 0.15]);
}

/** @type {Painter} */
const well = (pen) => /** @type {const} */ ([["#00000028", 0.7], ["#7d776b", 0.62], ["#a9a293", 0.54], ["#2f5f7d", 0.36]]).forEach(([colour, size]) => disc(pen, colour, 0.5, 0.5, size));

/** @type {Painter} */
const grave = (pen) => { box(pen, "#00000028", 0.3, 0.7, 0.6, 0.2, 0.1); box(pen, "#a5a49c", 0.27, 0.15, 0.46, 0.65, [0.23, 0.23, 0, 0]); };

/** Puts a barrel or a crate in some corners of a room, and shelves along its back wall. @type {Painter} */
function furniture(pen, luck, around) {
  const [back, side] = [around(0, -1) === "wall", [-1, 1].some((dx) => around(dx, 0) === "wall")];
  if (side && (back || around(0, 1) === "wall") && luck(8) < 0.7) {
    const round = luck(9) < 0.5 ? 0.36 : 0.05;
    box(pen, "#00000028", 0.2, 0.22, 0.72, 0.72, round);
    box(pen, "#6b4728", 0.14, 0.12, 0.72, 0.72, round);
    box(pen, "#a97a45", 0.22, 0.2, 0.56, 0.56, round * 0.75);
    box(pen, "#6b472888", 0.22, 0.46, 0.56, 0.04);
  } else if (back && luck(8) < 0.4) {
    box(pen, "#6b4728", 0.03, 0, 0.94, 0.42, 0.04);
    for (let n = 0; n < 3; n += 1) box(pen, ["#c9695a", "#e8dcbb", "#6f93a8", "#d9b552"][Math.floor(luck(n) * 4)], 0.13 + n * 0.27, 0.07, 0.19, 0.24, 0.06);
  }
}

/** @type {Painter} */
const shadow = (pen) => box(pen, "#22180f30", 0.28, 0.3, 1, 1);

const WET = ["water", "ford", "bridge"];
const TRODDEN = ["path", "cobbles", "door", "bridge", "ford"];
const bank = pool("#cfc593", WET, 0.2);
const water = pool("#5b9fbd", WET, 0.03);
const planks = boards(["#d3ac78", "#cfa772", "#d7b280"], "#b88f5c");

/** Each layer is painted over the whole map before the next. @type {Record<string, Painter>[]} */
const LAYERS = [
  { grass: meadow, water: bank, ford: bank, path: pool("#b7b074", TRODDEN, 0.12) },
  { path: pool("#dcc793", TRODDEN, 0.02), water, ford: water, bridge: water },
  {
    path: specks("#c6ae79", 2, 0.06, 0.04), water: specks("#8fc4d8", 1, 0.22, 0.03), ford: specks("#d5d2c0", 5, 0.17, 0.12),
    cobbles, stall: cobbles, well: cobbles, floor: planks, door: planks, bridge: boards(["#a87d4b", "#b08552"], "#5e4428"),
    field: furrows("#b08c4f", ["#e6c65f", "#dab84f"]), garden: furrows("#7d5c3c", ["#6fa650", "#88b85c", "#6fa650", "#c9695a"]),
  },
  { wall: shadow },
  { floor: furniture, wall, fence, stall, well, grave, door: (pen) => box(pen, "#9c6b3c", 0.08, 0.6, 0.84, 0.4, 0.06) },
  { tree },
];

/** A number from 0 to 1 that is always the same for the same three. @param {number} x @param {number} y @param {number} n */
const noise = (x, y, n) => Math.abs(Math.sin(x * 127.1 + y * 311.7 + n * 74.7) * 43758.5453) % 1;

/** @param {Ground} ground */
export function paintGround({ width, height, kinds, tiles }) {
  const scale = Math.max(1, Math.min(TILE, Math.floor(SIDE / Math.max(width, height))));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const names = kinds.map(([name, open]) => (LAYERS.some((layer) => Object.hasOwn(layer, name)) ? name : open ? "grass" : "wall"));
  const kindAt = (/** @type {number} */ x, /** @type {number} */ y) => names[tiles[Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x))]];
  pen.scale(scale, scale);
  box(pen, "#8db360", 0, 0, width, height);
  for (let n = 0; n < Math.min(2000, tiles.length / 9); n += 1) disc(pen, n % 2 ? "#b4cc7018" : "#5c904614", noise(n, 1, 1) * width, noise(n, 2, 2) * height, 1 + noise(n, 3, 3) * 3, 1 + noise(n, 4, 4) * 2);
  for (const layer of LAYERS) {
    tiles.forEach((kind, at) => {
      const [x, y, painter] = [at % width, Math.floor(at / width), layer[names[kind]]];
      if (!painter) return;
      pen.setTransform(scale, 0, 0, scale, x * scale, y * scale);
      painter(pen, (n) => noise(x, y, n), (dx, dy) => kindAt(x + dx, y + dy));
    });
  }
  return canvas;
}
