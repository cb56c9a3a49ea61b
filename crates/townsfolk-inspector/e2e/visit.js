// Starts a server and a browser for a test, and stops them after it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {import("playwright-core").Page} Page */

export const ROOT = join(import.meta.dirname, "../../..");
export const BUILT = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug");
export const TOWNSFOLK = join(BUILT, "townsfolk");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Runs a program that prints its address, and gives that. @param {Test} test @param {string} program @param {string[]} words */
export async function start(test, program, ...words) {
  const server = spawn(program, words, { stdio: ["ignore", "pipe", "pipe"] });
  test.after(() => server.kill());
  let complaints = "";
  server.stderr.on("data", (text) => { complaints += text; });
  const ended = once(server, "close").then(() => [""]);
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  assert.ok(url, complaints);
  return String(url);
}

/** @param {Test} test @param {string[]} words */
export const serve = (test, ...words) => start(test, TOWNSFOLK, "serve", "--port", "0", "--paused", ...words);

/** Opens a page. The test fails if a script of it throws. @param {Test} test @param {string} url */
export async function visit(test, url, width = 1440) {
  const page = await browser.newPage({ viewport: { width, height: 900 } });
  /** @type {Error[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(60_000);
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/** @param {Test} test */
export function folder(test) {
  const path = mkdtempSync(join(tmpdir(), "townsfolk-"));
  test.after(() => rmSync(path, { recursive: true }));
  return path;
}

/** Waits until the clock shows a time and has stopped there. @param {Page} page @param {string} time */
export async function reaches(page, time) {
  await page.locator(".time", { hasText: time }).waitFor();
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
}

/** Shows a view, and waits for it. @param {Page} page @param {string} name */
export async function open(page, name) {
  await page.locator("#tabs").getByRole("link", { name }).click();
  await page.locator(`#view > .${name === "Places" ? "village" : name.toLowerCase()}`).waitFor({ state: "attached" });
}

/** Types a command, and waits until the player's turn is over. @param {Page} page @param {string} line */
export async function type(page, line) {
  const before = await page.locator(".typed", { hasText: line }).count();
  await page.getByLabel("Command").fill(line);
  await page.keyboard.press("Enter");
  await page.locator("#player[aria-busy=false] .typed", { hasText: line }).nth(before).waitFor();
}

/** Waits for the village's past to be played out, then drags the slider back. @param {Page} page @param {number} day @param {string} time */
export async function windTo(page, day, time) {
  await reaches(page, "Day");
  const [hours, minutes] = time.split(":").map(Number);
  await page.getByRole("slider", { name: "Rewind" }).fill(String(((day - 1) * 24 + hours) * 60 + minutes));
  await page.getByRole("button", { name: /^Back to/ }).waitFor();
  await reaches(page, `Day ${day} ${time}`);
}

/** @param {Page} page */
export async function skipDay(page) {
  const today = Number(/\d+/.exec(await page.locator(".time").innerText()));
  await page.getByRole("button", { name: "+1 day" }).click();
  await reaches(page, `Day ${today + 1} `);
}
