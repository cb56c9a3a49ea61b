// wasm gives what Rust gives, in Node and in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";
import { Pack, World } from "townsfolk";

import { play } from "./session.js";

const folder = process.env.TOWNSFOLK_CONFORMANCE ?? "";
const read = (/** @type {string} */ name) => readFileSync(join(folder, name));
const [tsv, hash] = [read("session.tsv").toString(), read("hash.txt").toString()];
const expected = { differing: [], hash, save: [...read("rust.save")] };

/** @param {string} said */
function assertStory(said) {
  assert.match(said, /nothing against.*\nAgnes: [^\n]*Wick stole from you.*thinks ill of/s);
  assert.match(said, /^Hester: .*You stole from me/m);
}

test("the recorded session gives the same replies, hash and save", () => {
  const played = play(tsv);
  assert.deepEqual(played, expected);
  writeFileSync(join(folder, "js.save"), Uint8Array.from(played.save));
});

test("the recording and every language's save give the same hash", () => {
  assert.equal(World.replay(read("session.recording")).stateHash(), hash);
  for (const save of readdirSync(folder).filter((name) => name.endsWith(".save"))) {
    assert.equal(World.load(Pack.builtin("village"), read(save)).stateHash(), hash, save);
  }
});

test("a world has every call that takes bytes or arrays", () => {
  for (const name of read("direct.txt").toString().split("\n")) {
    const camel = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    assert.ok(camel in World || camel in World.prototype, camel);
  }
});

test("in the tutorial, the baker hears of the theft and refuses the thief", () => {
  assertStory(execFileSync(process.execPath, ["examples/tutorial.js"], { encoding: "utf8" }));
});

test("Chromium runs the tutorial and the recorded session", async (t) => {
  const index = readFileSync("tests/index.html");
  const server = createServer(async ({ url = "/" }, response) => {
    const type = { ".js": "text/javascript", ".wasm": "application/wasm" }[extname(url)];
    const body = type ? await readFile(`.${new URL(url, "file:").pathname}`) : index;
    response.writeHead(200, { "content-type": type ?? "text/html" }).end(body);
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  t.after(() => browser.close());

  const page = await browser.newPage();
  let said = "";
  page.on("console", (message) => (said += `${message.text()}\n`));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.evaluate('import("/examples/tutorial.js")');
  const played = `import("/tests/session.js").then(({ play }) => play(${JSON.stringify(tsv)}))`;
  assert.deepEqual(await page.evaluate(played), expected);
  assertStory(said);
});
