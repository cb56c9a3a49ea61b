// The built-in village, played and inspected in a real browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, reaches, serve, skipDay, type, visit, windTo } from "./visit.js";

test("a witnessed theft spreads as a rumour, and becomes the reason for a quest against the thief", async (t) => {
  const page = await visit(t, await serve(t));
  await windTo(page, 3, "10:30");
  await page.getByLabel("Your name").fill("Ash");
  await page.getByRole("button", { name: "Join the village" }).click();
  await type(page, "go market");
  await page.locator(".choices .person").first().waitFor();
  await page.locator(".choices").getByRole("button", { name: /^steal/ }).first().click();
  const told = await page.locator("#player[aria-busy=false] .transcript p", { hasText: /^You stole/ }).innerText();
  const theft = told.replace("You", "Ash").replace(/\.$/, "");

  await open(page, "Rumours");
  await page.getByLabel("Search events").fill("Ash stole");
  await page.locator(".headlines a", { hasText: theft }).click();
  await page.locator(".title", { hasText: theft }).waitFor();
  await page.locator(".knower", { hasText: /saw it|at first hand/ }).first().waitFor();
  const atFirst = await page.locator(".knower").count();
  await skipDay(page);
  await page.locator(".knower").nth(atFirst + 2).waitFor();
  assert.ok(await page.locator(".tree ul ul .knower").count(), "somebody was told");

  await skipDay(page);
  await skipDay(page);
  await open(page, "Quests");
  // A lie or a garbled tale may blame Ash for another theft too, with a quest of its own.
  const deed = theft.replace(/ from .*/, "");
  await page.getByLabel("Search quests").fill(deed);
  const quest = page.locator(".quest", { has: page.locator("h4", { hasText: /\bAsh\b/ }) }).filter({ has: page.locator("blockquote", { hasText: deed }) }).first();
  await quest.getByText("How it came about").click();
  assert.equal(await quest.locator(".chain a").first().innerText(), theft);

  await open(page, "Timeline");
  await page.getByLabel("Search the timeline").fill(theft);
  await page.locator(".entry", { hasNotText: theft }).first().waitFor({ state: "detached" });
  await page.locator(".entry").last().getByRole("button", { name: "Rewind" }).click();
  await reaches(page, "Day 3");
  await open(page, "Rumours");
  assert.ok((await page.locator(".knower").count()) <= atFirst, "rewinding takes the news back");
});

test("the keyboard alone opens a mind, joins and walks", async (t) => {
  const page = await visit(t, await serve(t));
  await windTo(page, 3, "12:10");
  await page.locator(".people .person").first().waitFor();
  await page.locator("#map").focus();
  await page.keyboard.press("n");
  await page.getByText("Why not the rest").waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await page.locator("#command:focus").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowUp");
  await page.locator(".typed", { hasText: "go " }).waitFor();
  await page.locator(".tested .cite").first().press("Enter");
  await page.locator("dialog mark").waitFor();
});

test("a fight is shown round by round, with odds for each policy", async (t) => {
  const page = await visit(t, `${await serve(t)}#view=fight`);
  await page.locator("td .tag").first().waitFor();
  await page.getByRole("slider", { name: "Round" }).press("End");
  await page.getByText(/The heroes (win|lose)|A draw/).waitFor();
  assert.match(await page.locator("table").innerText(), /fallen/);
  await page.getByRole("img", { name: /default wins \d+%.*roles wins \d+%/ }).waitFor();
  await page.getByText("Change the encounter").click();
  await page.getByLabel("The encounter").fill("distance = 3");
  await page.getByRole("button", { name: "Fight this" }).click();
  await page.getByText("needs at least one [[hero]]").waitFor();
});

test("no view is wider than a phone", async (t) => {
  const page = await visit(t, await serve(t), 380);
  await windTo(page, 3, "12:10");
  for (const view of ["Society", "Rumours", "Quests", "Timeline", "Fight", "Village"]) {
    await open(page, view);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 380, view);
  }
});

test("with 10,000 NPCs, no answer is larger than a screenful", async (t) => {
  const page = await visit(t, await serve(t, "--npcs", "10000"));
  let largest = 0;
  page.on("response", (response) => { largest = Math.max(largest, Number(response.headers()["content-length"] ?? 0)); });
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Next village" }).click();
  await page.locator(".sign", { hasText: /2 of \d{3}/ }).waitFor();
  await page.locator(".people .person").nth(50).click();
  await page.locator(".mind").waitFor();
  for (const view of ["Society", "Rumours", "Quests", "Timeline"]) await open(page, view);
  assert.ok(largest > 0 && largest < 100_000, `${largest} bytes`);
});
