// Which part of the map is on screen.

export class Camera {
  /** The tile in the middle. */
  x = 0;
  y = 0;
  /** Pixels for one tile. */
  size = 24;
  map = { width: 1, height: 1 };

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** The pixel at the middle of a tile. @param {Point} tile */
  pixel({ x, y }) {
    return { x: (x - this.x) * this.size + this.screen.clientWidth / 2, y: (y - this.y) * this.size + this.screen.clientHeight / 2 };
  }

  /** @param {Point} pixel */
  tile({ x, y }) {
    return { x: (x - this.screen.clientWidth / 2) / this.size + this.x, y: (y - this.screen.clientHeight / 2) / this.size + this.y };
  }

  /** Left, top, right and bottom in tiles, with a margin for those about to walk in. */
  window() {
    const [first, last] = [this.tile({ x: 0, y: 0 }), this.tile({ x: this.screen.clientWidth, y: this.screen.clientHeight })];
    return [first.x - 3, first.y - 3, last.x + 3, last.y + 3].map(Math.round);
  }

  /** Looks at a tile, or as near as it can without showing what is off the map. @param {Point} tile */
  lookAt({ x, y }) {
    /** @param {number} at @param {number} pixels @param {number} tiles */
    const within = (at, pixels, tiles) => {
      const half = Math.min(pixels / this.size, tiles) / 2;
      return Math.max(half, Math.min(tiles - half, at + 0.5)) - 0.5;
    };
    [this.x, this.y] = [within(x, this.screen.clientWidth, this.map.width), within(y, this.screen.clientHeight, this.map.height)];
  }

  /** Zooms, no further out than shows the whole map. @param {number} factor */
  zoom(factor) {
    const whole = Math.min(this.screen.clientWidth / this.map.width, this.screen.clientHeight / this.map.height);
    this.size = Math.min(64, Math.max(whole, this.size * factor));
    this.lookAt(this);
  }
}
