// The user's own packs, files and game, and the server's guard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { BUILT, TOWNSFOLK, folder, open, reaches, serve, start, type, visit } from "./visit.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** @param {string} condition */
const hamlet = (condition) => `
[place.yard]
name = "the yard"
exits = ["barn"]

[place.barn]
name = "the <b>barn</b>"

[cast.odd]
name = "${MARKUP}"
goals = ["ponder"]
facts = { home = "yard" }

[goal.ponder]
priority = 99
strategy = [{ name = "deeply", when = "${condition}", do = "work()" }]
`;

test("a pack with no map shows its places, takes edits as it runs, and its names stay text", async (t) => {
  const file = join(folder(t), "pack.toml");
  writeFileSync(file, hamlet("hour > 50"));
  const page = await visit(t, await serve(t, file));
  await page.getByText("Exits: the <b>barn</b>").waitFor();
  await page.locator("#side").getByRole("link", { name: MARKUP }).click();
  await page.locator(".mind code", { hasText: "hour > 50" }).waitFor();

  writeFileSync(file, hamlet("huor < 50"));
  await page.locator(".notice.bad", { hasText: "huor" }).waitFor();
  writeFileSync(file, hamlet("hour < 500"));
  await page.locator(".notice.good").waitFor();
  await page.getByRole("button", { name: "Step" }).click();
  await page.locator(".intention.running", { hasText: "Ponder › deeply" }).waitFor();

  await page.getByLabel("Your name").fill("<i>Ash</i>");
  await page.getByRole("button", { name: "Join the village" }).click();
  await type(page, `say ${MARKUP}`);
  await page.getByRole("button", { name: "Go to the <b>barn</b>" }).click();
  await page.locator(".card.here", { hasText: "The <b>barn</b>" }).waitFor();
  assert.equal(await page.locator("main img, aside img, i, h3 b").count(), 0);
});

test("a save shows who told whom, and a recording can be rewound", async (t) => {
  const [save, recording] = ["game.save", "game.record"].map((name) => join(folder(t), name));
  execFileSync(TOWNSFOLK, ["run", "--days", "3", "--quiet", "--save", save, "--record", recording]);
  const page = await visit(t, `${await serve(t, "--load", save)}#view=rumours`);
  await page.locator(".tree ul ul .knower").first().waitFor();

  await page.goto(await serve(t, "--load", recording));
  await reaches(page, "Day 4 00:00");
  await open(page, "Timeline");
  await page.getByRole("button", { name: "Rewind" }).nth(5).click();
  await page.getByText("yet to come").first().waitFor();
  await open(page, "Places");
  await page.locator(".card .person").first().click();
  await page.getByText("Why not the rest").waitFor();
});

test("a game of one's own can be attached to, and its save opened", async (t) => {
  const save = join(folder(t), "own.save");
  const page = await visit(t, `${await start(t, join(BUILT, "examples/attach"), save)}#view=rumours`);
  await page.locator(".tree ul ul").getByRole("link", { name: "Hester" }).click();
  await page.getByRole("link", { name: "Opinions" }).click();
  await page.locator(".mind .tested", { hasText: /Wick stole.*heard from.*Agnes/ }).first().waitFor();

  await assert.rejects(serve(t, "--load", save), /name its pack/);
  await page.goto(`${await serve(t, "standard", "--load", save)}#view=rumours`);
  await page.getByText("A save is one moment").waitFor();
  await page.locator(".tree ul ul").getByRole("link", { name: "Hester" }).waitFor();
});

test("another origin, a foreign host and a bad question are refused", async (t) => {
  const url = await serve(t);
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  /** @param {Record<string, string>} headers */
  const status = async (headers) => (await once(get(url, { headers, agent: false }), "response"))[0].resume().statusCode;
  assert.equal(await status({ origin: new URL(url).origin }), 200);
  assert.equal(await status({ host: "localhost:9000" }), 200);
  for (const host of ["elsewhere.example", "localhost.elsewhere.example", "127.0.0.1.example"]) assert.equal(await status({ host }), 403);
  for (const origin of ["http://elsewhere.example", "http://127.0.0.1:1", "null"]) assert.equal(await status({ origin }), 403);

  /** @param {unknown} question */
  const post = async (question, type = "application/json") =>
    (await fetch(`${url}ask`, { method: "POST", headers: { "content-type": type }, body: JSON.stringify(question) })).status;
  assert.equal(await post("status", "text/plain"), 415);
  assert.equal(await post("nonsense"), 422);
  assert.equal(await post({ look: { mind: { who: "999999" } } }), 400);
  assert.equal(await post({ look: { source: { file: "Cargo.toml", line: 1 } } }), 400);
  assert.equal(await post({ village: { command: { line: "look" } } }), 400);
  assert.equal(await post("status"), 200);
});
