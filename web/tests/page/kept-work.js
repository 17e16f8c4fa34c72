// Nothing loses or changes the question unseen.

import assert from "node:assert/strict";
import { drag, field, openFile, pick, pointOf, press, verdict } from "../browser.js";
import { ask, onPage, open, PHONE, saved, shown, steps, text, title, type } from "./harness.js";

onPage("another reading of a map keeps the edits made since, and so does another map the settings", async (page) => {
  await open(page, "room.txt", ".....\nS...G\n.....\n.....\n");
  await drag(page, [1, 2], [2, 2]);
  await field(page, "Rule").selectOption("self-avoiding");
  await page.getByText("How to read it").click();
  // The reading on the way has no room for the walls.
  for (const [skipped, rows] of [
    ["3", 1],
    ["1", 3],
  ]) {
    await field(page, "Skip rows").fill(skipped);
    await page.getByText(`Read ${rows} row`).waitFor();
  }
  assert.equal(await saved(page, "TXT"), "S.#.G\n..#..\n.....\n");
  assert.equal(await shown(page, "Rule"), "Never revisits a cell");

  await press(page, "Undo");
  assert.equal(await shown(page, "Skip rows"), "");
  assert.equal(await saved(page, "TXT"), ".....\nS.#.G\n..#..\n.....\n");
  await open(page, "other.txt", "S.G\n");
  assert.equal(await shown(page, "Rule"), "Never revisits a cell");
  for (let edits = 0; edits < 4; edits++) await press(page, "Undo");
  assert.equal(await title(page), "A walk of 101 steps");
  assert.equal(await page.getByLabel("File").count(), 0);
});

onPage("another problem or file keeps what was pasted or typed", async (page) => {
  await pick(page, "Contests");
  await field(page, "Input").fill("2 2 1 1 2 2 2");
  await field(page, "Your output").fill("dr");
  await field(page, "Problem").selectOption("maze-escape");
  assert.equal(await title(page), "Accepted");

  await pick(page, "Splits");
  await field(page, "Table of weights").fill("1.5 0\n1 1");
  await field(page, "Decimals").fill("1");
  await field(page, "Target").fill("1.5");
  await openFile(page, "grid.asc", "ncols 2\nnrows 1\n2.5 1.5\n");
  await page.getByText("grid.asc").waitFor();
  assert.equal(await text(page), "ESE");
  await press(page, "Close the file");
  assert.equal(await text(page), "SEES");
});

onPage("a setting that does not apply for a while comes back", async (page) => {
  const first = await text(page);
  for (const cells of ["Hexes", "Squares"]) await pick(page, cells);
  assert.equal(await shown(page, "Rule"), "Never touches itself");
  assert.equal(await text(page), first);
  await field(page, "Moves").selectOption("king");
  for (const cells of ["Hexes", "Squares"]) await pick(page, cells);
  assert.equal(await shown(page, "Moves"), "Diagonals too");

  await field(page, "Length in steps").fill("55");
  for (const kind of ["at-most", "any", "at-least", "between", "at-most", "exactly"]) {
    await field(page, "Length").selectOption(kind);
    if (kind.startsWith("at") || kind === "exactly") assert.equal(await shown(page, "Length in steps"), "55", kind);
  }
});

onPage("a smaller board keeps its goal, and says what it changed", async (page) => {
  await ask(page, "walks", { rows: 4, cols: 4, goal: [[3, 3]], steps: steps("any") });
  await type(page, "Rows", "2");
  assert.equal(await text(page), "DRRR");
  assert.match(await page.locator(".notice").textContent(), /moved the goal/);
  await field(page, "Example").selectOption("Numbrix");
  await type(page, "Columns", "8");
  assert.match(await page.locator(".notice").textContent(), /dropped 3 clues/);
});

onPage("a suggestion goes with its table, and is in view while it stays", async (page) => {
  await pick(page, "Splits");
  await field(page, "Table of weights").fill("0,1,2\n5,1,7\n2,8,3");
  await press(page, "Skip rows: 1");
  await page.keyboard.press("Tab");
  await field(page, "Table of weights").press("Control+End");
  await page.keyboard.type("\n1,1,2");
  await page.getByText("3 × 3").waitFor();
  assert.match(await page.locator("summary").textContent(), /Skip rows: 1/);
  await field(page, "Table of weights").fill("2 0\n1 1");
  assert.equal(await text(page), "SEES");
});

onPage("more time keeps the walk's number", async (page) => {
  await ask(page, "walks", { ask: "list", index: "2" });
  await page.getByText("More settings").click();
  await field(page, "Time limit").selectOption("60");
  assert.match(await title(page), /^Walk 3/);
});

onPage(
  "Undo, Escape and a pinch take back only what they should",
  async (page) => {
    await ask(page, "walks", { rows: 3, cols: 3, steps: steps("any") });
    await field(page, "Rule").selectOption("no-u-turn");
    for (const key of ["Control+Z", "Escape"]) {
      await field(page, "Rows").fill("30");
      await page.keyboard.press(key);
      assert.deepEqual([await shown(page, "Rows"), await shown(page, "Rule")], ["3", "Never turns straight back"]);
    }

    await press(page, "Undo");
    const touch = await page.context().newCDPSession(page);
    const [x, y] = await pointOf(page, [1, 1]);
    const fingers = [0, 1].map((id) => ({ x: x + 50 * id, y, id }));
    for (const touchPoints of [fingers.slice(0, 1), fingers, []])
      await touch.send("Input.dispatchTouchEvent", { type: touchPoints[0] ? "touchStart" : "touchEnd", touchPoints });
    await press(page, "Redo");
    assert.equal(await shown(page, "Rule"), "Never turns straight back");

    await field(page, "Example").selectOption("Numbrix");
    await verdict(page);
    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await pointOf(page, [2, 2])));
    await page.keyboard.type("77");
    await page.keyboard.press("Escape");
    assert.equal(await shown(page, "Example"), "Numbrix");
  },
  PHONE,
);

onPage("a saved map opens again with its marks, fences or clues", async (page) => {
  for (const fields of [
    {
      rows: 2,
      cols: 3,
      cells: [2, 1, 0, 5],
      start: [[0, 0]],
      goal: [
        [0, 1],
        [1, 2],
      ],
    },
    {
      rows: 2,
      cols: 3,
      clues: "steps",
      numbers: [
        { cell: [0, 1], number: 1 },
        { cell: [0, 2], number: 6 },
      ],
    },
    {
      rows: 3,
      cols: 3,
      clues: "order",
      numbers: [
        { cell: [0, 0], number: 1 },
        { cell: [1, 1], number: 2 },
      ],
    },
  ]) {
    const rules = fields.clues ? { rule: "self-avoiding", steps: steps("all") } : { steps: steps("any") };
    const answer = await ask(page, "walks", { ...fields, ...rules, seed: "" });
    assert.equal(answer.kind, "found");
    const map = await saved(page, "TXT");
    await field(page, "Example").selectOption("Empty board");
    await open(page, "saved.txt", map);
    assert.deepEqual(await verdict(page), answer, map);
  }
});
