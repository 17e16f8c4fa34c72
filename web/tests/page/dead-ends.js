// Each message is in the page's words, and has a way on.

import assert from "node:assert/strict";
import { drag, field, openFile, pick, pointOf, press, verdict } from "../browser.js";
import { ask, onPage, open, shown, steps, text, title } from "./harness.js";

onPage("each value with no data is one press", async (page) => {
  await pick(page, "Splits");
  await field(page, "Table of weights").fill("5,1,7\n2,,3\n4,4,6");
  await press(page, "No data: empty cells");
  assert.equal(await title(page), "A border with equal sums");
  await field(page, "Table of weights").fill("2,1,1\nNA,1,-\n1,1,1");
  await press(page, "No data: NA");
  await press(page, "No data: -");
  assert.equal(await title(page), "A border with equal sums");
});

onPage("hexes set fences aside, and squares bring them back", async (page) => {
  await open(page, "room.txt", "SG\n..\n");
  await pick(page, "Fence");
  await drag(page, [0, 0.45]);
  assert.equal(await pick(page, "Hexes").then(() => text(page)), "R");
  await page.getByText("The fences are set aside").waitFor();
  assert.equal(await pick(page, "Squares").then(() => text(page)), "DRU");
});

onPage("any map opens into a walk, or into buttons that settle it", async (page) => {
  for (const [place, map] of ["#####\n#S..#\n#####", "#####\n#...#\n#####", "#####\n#G..#\n#####", "...#."].entries()) {
    await open(page, `walled-${place}.txt`, map);
    assert.equal(await title(page), "A walk of 2 steps", map);
  }
  await openFile(page, "puzzle.csv", "0,0,3\n0,1,0\n0,0,5\n");
  await press(page, "Its numbers: Give the step");
  await page.getByText("as in Numbrix").waitFor();
  assert.equal(await text(page), "URDDLLUU");
  const layer = (name, data) => ({ type: "tilelayer", name, width: 2, height: 2, data });
  const layers = [layer("Ground", [1, 1, 1, 1]), layer("Rocks", [0, 1, 0, 0])];
  const level = { type: "map", orientation: "orthogonal", width: 2, height: 2, layers };
  await openFile(page, "level.tmj", JSON.stringify(level));
  await press(page, "Layer: Rocks");
  await page.getByText("Read 2 rows").waitFor();
  assert.equal(await title(page), "A walk of 1 step");
});

onPage("an edited example can be picked again", async (page) => {
  for (const [part, name] of [
    ["Walks", "Length in steps"],
    ["Splits", "Target"],
    ["Contests", "Your output"],
  ]) {
    await pick(page, part);
    const [example, first] = [await shown(page, "Example"), await verdict(page)];
    await field(page, name).fill("3");
    assert.notEqual(await shown(page, "Example"), example);
    await field(page, "Example").selectOption(example);
    assert.deepEqual(await verdict(page), first);
  }
});

onPage("a table of 20,000 rows is split, and a billion letters are refused", async (page) => {
  await pick(page, "Splits");
  await page.evaluate(() => navigator.clipboard.writeText("1 1\n".repeat(20_000)));
  await field(page, "Table of weights").selectText();
  await page.keyboard.press("Control+V");
  assert.equal((await text(page)).length, 20_002);
  const refusal = await ask(page, "contests", { problem: "go-there-exactly", input: "0 0 0 0 1000000000" });
  assert.equal(refusal.kind, "bad");
  assert.doesNotMatch(refusal.text, /--|\(\)/);
});

onPage("messages use the page's words, and the cells that they name are ringed", async (page) => {
  assert.equal((await ask(page, "walks", { seed: "x" })).text, "Seed: expected a whole number, 0 or more.");
  assert.match((await ask(page, "walks", { steps: steps("all") })).text, /such as “Rule: Never revisits a cell”/);
  await ask(page, "walks", { steps: steps("any"), ask: "count" });
  await press(page, "Length: At most 20");
  assert.equal((await verdict(page)).kind, "found");
  await open(page, "rooms.txt", "+--+--+\n|S  G |\n+--+--+\n");
  assert.match(await page.getByLabel("Notes").textContent(), /with fences/);

  const numbers = [
    { cell: [0, 0], number: 7 },
    { cell: [2, 2], number: 9 },
  ];
  const puzzle = { rows: 3, cols: 3, clues: "steps", numbers, rule: "self-avoiding", steps: steps("all") };
  assert.match((await ask(page, "walks", puzzle)).text, /^Clue 7 and clue 9 are 4 steps apart/);
  const isRinged = async ([row, col]) => {
    const colour = await page.locator("canvas").evaluate(
      async (canvas, [x, y]) => {
        await new Promise(requestAnimationFrame);
        const { left, top } = canvas.getBoundingClientRect();
        return canvas
          .getContext("2d")
          .getImageData(x - left, y - top, 1, 1)
          .data.join();
      },
      await pointOf(page, [row + 0.5, col]),
    );
    return colour === "184,35,47,255";
  };
  assert.deepEqual([await isRinged([0, 0]), await isRinged([2, 2]), await isRinged([0, 2])], [true, true, false]);
});
