// Where things are drawn, as against where they are. None of this reaches the game.

/** How far apart people like to stand, and how far from their own tile they may be drawn. */
const [ROOM, STRAY] = [1.55, 2];

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Ground} ground @param {Point} at */
function kindAt({ width, height, kinds, tiles }, at) {
  const [x, y] = [Math.round(at.x), Math.round(at.y)];
  return x >= 0 && y >= 0 && x < width && y < height ? kinds[tiles[y * width + x]] : null;
}

/** Eases a crowd apart over open ground, so that everyone can be seen and clicked. @param {Ground} ground @param {Figure[]} figures */
export function elbowRoom(ground, figures) {
  // Two on one tile need some difference to push against.
  const spots = figures.map(({ x, y, who }) => ({ x: x + Math.cos(Number(who.id.slice(-4))) / 6, y: y + Math.sin(Number(who.id.slice(-4))) / 6 }));
  for (let pass = 0; pass < 24; pass += 1) {
    spots.forEach((spot, n) => {
      const next = { ...spot };
      for (const other of spots) {
        const apart = distance(spot, other);
        if (apart === 0 || apart >= ROOM) continue;
        next.x += ((spot.x - other.x) / apart) * (ROOM - apart) * 0.3;
        next.y += ((spot.y - other.y) / apart) * (ROOM - apart) * 0.3;
      }
      if (kindAt(ground, next)?.[1] && distance(next, figures[n]) <= STRAY) spots[n] = next;
    });
  }
  return spots;
}

/** Where a place's name goes: above its middle, on its back wall or at the edge of its ground. @param {Ground} ground @param {Site} site */
export function signpost(ground, site) {
  const rise = [1, 2, 3, 4].find((up) => kindAt(ground, { x: site.x, y: site.y - up }) !== kindAt(ground, site)) ?? 4;
  const walled = !kindAt(ground, { x: site.x, y: site.y - rise })?.[1];
  return { x: site.x, y: site.y - Math.max(2, rise) + (walled ? -0.3 : 0.7) };
}
