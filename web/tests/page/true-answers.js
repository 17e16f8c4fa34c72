// What is shown, copied or saved is the whole, true answer.

import assert from "node:assert/strict";
import { mazeEscape } from "exactwalk";
import { drag, field, pick, press, verdict } from "../browser.js";
import { shell } from "../cli.js";
import {
  ask,
  assertAccessible,
  command,
  copied,
  exactwalk,
  onPage,
  PHONE,
  saved,
  shown,
  steps,
  text,
  title,
} from "./harness.js";

onPage(
  "a long answer is read and copied whole, on a phone too",
  async (page) => {
    const right = mazeEscape(50, 50, 1, 1, 50, 50, 2500);
    assert.equal((await ask(page, "contests", { problem: "maze-escape", input: "50 50 1 1 50 50 2500" })).text, right);
    const box = await page.locator(".letters").evaluate((letters) => {
      letters.scrollTop = letters.scrollHeight;
      return { hidden: letters.scrollWidth - letters.clientWidth, hasScrolled: letters.scrollTop > 0 };
    });
    assert.deepEqual(box, { hidden: 0, hasScrolled: true });
    await assertAccessible(page);
    await field(page, "Your output").fill(await copied(page));
    assert.equal(await title(page), "Accepted");

    assert.equal((await ask(page, "splits", { text: `${"1 ".repeat(600)}\n`.repeat(2) })).text.length, 602);
    assert.equal((await ask(page, "walks", { steps: steps("exactly", 5000) })).text.length, 5000);
    const longer = await ask(page, "contests", { problem: "go-there-exactly", input: "0 0 0 0 200000" });
    assert.match(longer.text, /^200,000 characters: too many to show/);
    assert.equal((await copied(page)).length, 200_000);
  },
  PHONE,
);

onPage("a puzzle is offered no length that leaves it unfilled", async (page) => {
  const numbers = [{ cell: [0, 1], number: 1 }];
  const puzzle = { rows: 3, cols: 3, clues: "steps", numbers, rule: "self-avoiding" };
  const { kind, text } = await ask(page, "walks", { ...puzzle, steps: steps("all") });
  assert.equal(kind, "impossible");
  assert.doesNotMatch(text, /would work/);
  // An offer would be worked out before the file is.
  await saved(page, "SVG");
  assert.equal(await page.locator(".verdict button").count(), 0);
  assert.match((await ask(page, "walks", { ...puzzle, steps: steps("exactly", 7) })).text, /need not fill/);
  await press(page, "Fill every cell");
  assert.equal(await title(page), "Impossible");
});

onPage("landings have no goal, show the route that is tapped, and page as far as they go", async (page) => {
  await ask(page, "walks", { rows: 3, cols: 3, steps: steps("exactly", 2), ask: "reach" });
  assert.equal(await page.getByLabel("Goal", { exact: true }).count(), 0);
  await drag(page, [1, 1]);
  assert.deepEqual([await title(page), await text(page)], ["It can land on 4 cells", "The route to 1,1:DR"]);
  await drag(page, [0, 0]);
  assert.match(await text(page), /to 0,0:/);
  for (const typed of ["99", "x"]) {
    await field(page, "Number of the landing").fill(typed);
    assert.deepEqual([await text(page), await shown(page, "Number of the landing")], ["The route to 2,0:DD", "4"]);
  }
  assert.match(await saved(page, "CSV"), /^row,col,start_row,start_col,moves\n(.+\n){3}2,0,0,0,DD\n$/);
});

onPage("saved JSON is the command line's", async (page) => {
  for (const [part, fields] of [
    ["walks", {}],
    ["walks", { start: "left", steps: steps("any") }],
    ["walks", { steps: steps("exactly", 5) }],
    ["walks", { steps: steps("exactly", 5), ask: "count" }],
    ["walks", { start: "left", ask: "reach" }],
    ["splits", { text: "2 0\n1 1" }],
    ["splits", { text: "2 0\n1 2" }],
    ["splits", { text: "2 0\n1 1", direction: "west-east" }],
    ["splits", { text: "2 0\n1 1", parts: "2" }],
  ]) {
    await ask(page, part, fields);
    const asked = (await command(page)).replace(/^exactwalk \w+/, "$& --json");
    // The command line ends some messages with a flag to try.
    const lines = [(await saved(page, "JSON")).trimEnd(), shell(exactwalk, asked).replace(/; --[^"]*/, "")];
    assert.deepEqual(...lines.map((each) => each.split("\n").map((line) => JSON.parse(line))));
  }
});

onPage("“Another” gives another, or says that there is none", async (page) => {
  let last = (await ask(page, "walks", { rows: 2, cols: 2, goal: [[1, 1]], steps: steps("exactly", 2) })).text;
  for (let presses = 0; presses < 6; presses++) {
    await press(page, "Another");
    const next = await text(page);
    assert.deepEqual([last, next].sort(), ["DR", "RD"]);
    last = next;
  }
  assert.equal(shell(exactwalk, await command(page)), last);
  await drag(page, [0, 1]);
  await verdict(page);
  await press(page, "Another");
  assert.equal(await text(page), "There is no other.DR");
});

onPage("a contest shows the wrong case, its step and a right answer", async (page) => {
  await pick(page, "Contests");
  await field(page, "Problem").selectOption("maze-escape");
  await field(page, "Input").fill("2 2 1 1 2 2 2\n3 4 2 3 3 1 5\n3 3 1 2 3 3 4");
  await field(page, "Your output").fill("dr\ndlrll\nimpossible");
  assert.equal(await title(page), "Wrong answer");
  assert.equal(await shown(page, "Number of the case"), "2");
  const titles = await page.locator(".figure img").evaluateAll((images) => images.map(({ alt }) => alt));
  assert.match(titles.join("\n"), /^Case 2: .*not the least: step 3.*\nCase 2: .*dllrl/);
  assert.equal(await page.locator(".letters").innerHTML(), "dl<mark>l</mark>rl");
  assert.match(await saved(page, "SVG"), /bad step/);
  await assertAccessible(page);
  await field(page, "Number of the case").fill("9");
  await verdict(page);
  assert.equal(await shown(page, "Number of the case"), "3");
  await press(page, "Show case 2");
  await verdict(page);
  assert.equal(await shown(page, "Number of the case"), "2");
});
