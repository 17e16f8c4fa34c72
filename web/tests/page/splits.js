// Splits in any direction, and into many parts.

import assert from "node:assert/strict";
import { field, pick, press, verdict } from "../browser.js";
import { shell } from "../cli.js";
import { ask, command, exactwalk, onPage, saved, shown, text, title } from "./harness.js";

onPage("a split takes a direction, a band, a share, a tolerance or parts", async (page) => {
  await pick(page, "Splits");
  for (const name of ["Four zones", "A quarter to the west"]) {
    await field(page, "Example").selectOption(name);
    assert.equal((await verdict(page)).kind, "found");
    assert.equal(await text(page), shell(exactwalk, await command(page)));
  }

  await field(page, "Table of weights").fill("1 1 1 1\n1 1 1 1");
  await field(page, "Band").fill("0");
  assert.equal(await text(page), "0,1 SS");
  assert.equal(await page.locator("dl").textContent(), "Grid2 × 4Total8West2East6Gap0");
  await field(page, "Target").fill("3");
  assert.equal(await title(page), "Impossible");
  await field(page, "Tolerance").fill("1");
  assert.equal(await title(page), "A border within the tolerance");

  // Parts set the band and the target aside, and a border brings them back.
  await field(page, "Parts").fill("4");
  assert.equal(await title(page), "4 parts, with equal sums");
  assert.equal(await saved(page, "CSV"), "1,2,3,4\n1,2,3,4\n");
  await field(page, "Parts").fill("");
  assert.deepEqual([await shown(page, "Band"), await shown(page, "Target")], ["0", "3"]);
});

onPage("a search for parts that stalls offers the tolerance that accepts them", async (page) => {
  const weights = "900 17 305 48\n71 640 9 222\n133 58 777 31";
  assert.equal((await ask(page, "splits", { text: weights, parts: "3", direction: "sw-ne" })).kind, "undecided");
  await press(page, "Take the closest");
  assert.equal(await title(page), "Undecided: the best parts found");
  const best = await page.locator(".letters").textContent();
  assert.equal(await saved(page, "CSV"), `${best}\n`);
  await page.getByRole("button", { name: /^Tolerance: / }).click();
  assert.match(await title(page), /^3 parts, at most \d+ apart/);
});
