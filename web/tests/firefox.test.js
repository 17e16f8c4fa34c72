// Playwright drives only a Firefox of its own, so this is Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { pathOf, pointOf, serve, verdict } from "./browser.js";

const executablePath = pathOf("firefox");
const skip = !executablePath && "put firefox-esr or firefox on the PATH, or its path in FIREFOX";

test("the page's main path works in Firefox", { skip }, async (context) => {
  const site = await serve();
  context.after(site.close);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(site.url);

  const title = async () => (await verdict(page)).title;
  const press = (text) =>
    page.locator(`::-p-xpath(//*[self::button or self::label][normalize-space()="${text}"])`).click();
  const select = (name, value) => page.select(`select[aria-label="${name}"]`, value);
  const withControl = async (key) => {
    await page.keyboard.down("Control");
    await page.keyboard.press(key);
    await page.keyboard.up("Control");
  };
  const type = async (name, text) => {
    await page.focus(`[aria-label="${name}"]`);
    await withControl("a");
    await page.keyboard.type(text);
  };
  assert.equal(await title(), "A walk of 101 steps");

  await press("Longest");
  await press("Cancel");
  assert.equal(await title(), "Cancelled");

  await select("Example", "Empty board");
  await type("Length in steps", "26");
  await press("Count");
  assert.equal(await title(), "3,124,550 walks"); // 26 choose 9
  await page.mouse.click(...(await pointOf(page, [1, 2])));
  assert.equal(await title(), "1,081,575 walks"); // 25 choose 8
  await withControl("z");
  assert.equal(await title(), "3,124,550 walks");

  await press("Splits");
  await type("Table of weights", "2 0\n1 1");
  await page.reload();
  assert.equal((await verdict(page)).text, "SEES");
  await press("Contests");
  await select("Problem", "maze-escape");
  await type("Your output", "dllrl\nimpossible");
  assert.equal(await title(), "Accepted");
  assert.deepEqual(faults, []);
});
