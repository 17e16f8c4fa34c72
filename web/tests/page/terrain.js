// Costs and arrows, from the brush to the answer.

import assert from "node:assert/strict";
import { drag, field, pick } from "../browser.js";
import { assertAccessible, onPage, open, saved, text, title } from "./harness.js";

onPage("an arrow turns with each tap, and the walk heeds it", async (page) => {
  await open(page, "room.txt", "S.G\n...\n");
  await pick(page, "Arrow");
  await drag(page, [0, 1]);
  assert.equal(await text(page), "RR");
  await drag(page, [0, 1]);
  assert.equal(await text(page), "DRRU");
});

onPage("rough ground reaches the saved map, which opens again", async (page) => {
  await open(page, "room.txt", "S.G\n.→.\n");
  await pick(page, "Rough");
  await drag(page, [0, 1]);
  await drag(page, [0, 1]);
  const map = Buffer.from(await saved(page, "TXT"), "latin1");
  assert.equal(map.toString(), "S③G\n.→.\n");
  await open(page, "again.txt", map);
  assert.equal(JSON.parse(await saved(page, "JSON")).cost, "4");
});

onPage("a unit's range is an example", async (page) => {
  await field(page, "Example").selectOption("A unit’s range");
  assert.match(await title(page), /^It can land on \d+ cells/);
  await assertAccessible(page);
});
