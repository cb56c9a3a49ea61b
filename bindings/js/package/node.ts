// The entry for Node.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

import { Pack } from "./pack.js";
import { initSync } from "./wasm/engine.js";

initSync({ module: readFileSync(new URL("./wasm/engine_bg.wasm", import.meta.url)) });

export * from "./index.js";

/** Compiles a pack folder. It can build on built-in packs, but not on other folders. */
export function loadPack(folder: string): Pack {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths
    .filter((path) => /\.(toml|ftl|lap|tmx)$/i.test(path) && statSync(join(folder, path)).isFile())
    .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]);
  return Pack.fromFiles(Object.fromEntries(files));
}
