// Builds `dist`: the engine as wasm, its glue, and the package's TypeScript.
// TOWNSFOLK_PROFILE=dev builds sooner, and gives a larger and slower engine.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const cwd = fileURLToPath(new URL(".", import.meta.url));
const target = `${cwd}../../target/tools/wasm`;
const profile = process.env.TOWNSFOLK_PROFILE ?? "release";

/** @type {(program: string, args: string[], more?: Record<string, string>) => void} */
function run(program, args, more = {}) {
  const env = { ...process.env, CARGO_TARGET_DIR: target, CARGO_PROFILE_DEV_DEBUG: "0", ...more };
  // `npm pack` keeps standard output for the tarball's name.
  execFileSync(program, args, { cwd, env, stdio: ["ignore", 2, 2] });
}

const triple = "wasm32-unknown-unknown";
const wasm = `${target}/${triple}/${profile === "dev" ? "debug" : profile}/townsfolk_wasm.wasm`;
run("cargo", ["build", "-q", "-p", "townsfolk-wasm", "--target", triple, "--profile", profile]);
run("cargo", ["run", "-q", "-p", "townsfolk-bindgen", "--features", "tool", wasm, "package/wasm"], {
  CARGO_PROFILE_DEV_OPT_LEVEL: "0",
});
rmSync(`${cwd}dist`, { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
cpSync(`${cwd}package/wasm`, `${cwd}dist/wasm`, { recursive: true });
