// Making puzzles, and printing them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pick, press } from "../browser.js";
import { shell } from "../cli.js";
import { command, exactwalk, onPage, title } from "./harness.js";

onPage("a new puzzle is the command line's, prints alone, and goes on the board", async (page) => {
  await press(page, "New puzzle");
  await pick(page, "Hidato");
  await page.getByLabel("Solutions too").check();
  await page.getByAltText("The solutions").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as text")]);
  const expected = shell(exactwalk, "exactwalk puzzle hidato --size 9x9 --seed 1");
  assert.equal(readFileSync(await download.path(), "utf8"), `${expected}\n`);

  await page.emulateMedia({ media: "print" });
  const printed = [await page.locator("body").innerText(), await page.locator("img:visible, canvas:visible").count()];
  await page.emulateMedia({ media: null });
  assert.deepEqual(printed, ["", 2]);
  assert.equal((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 2);

  await press(page, "Put it on the board");
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.match(await title(page), /80 steps/);
  assert.match(await command(page), /--moves king/);
});

onPage("a board that holds no puzzle says why", async (page) => {
  await press(page, "New puzzle");
  await page.getByLabel("Rows of the puzzle").fill("1");
  await page.keyboard.press("Enter");
  await page.getByText(/two rows and two columns/).waitFor();
});
