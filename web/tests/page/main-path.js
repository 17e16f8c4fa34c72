// What most people do.

import assert from "node:assert/strict";
import { Board } from "exactwalk";
import { drag, field, openFile, pick, pointOf, press, verdict } from "../browser.js";
import { shell } from "../cli.js";
import { assertAccessible, command, exactwalk, onPage, open, PHONE, picture, saved, title, type } from "./harness.js";

onPage("every example is solved, as its command solves it", async (page) => {
  assert.equal((await verdict(page)).kind, "found");
  for (const name of (await field(page, "Example").locator("option").allTextContents()).slice(1)) {
    await field(page, "Example").selectOption(name);
    const { kind, title, text } = await verdict(page);
    assert.equal(kind, "found", name);
    const lines = shell(exactwalk, await command(page)).split("\n");
    if (/land/.test(title)) assert.equal(title, `It can land on ${lines.length} cells`);
    else if (/walks$/.test(title)) assert.equal(title.replace(/\D/g, ""), lines[0]);
    else assert.equal(text, lines[0], name);
  }
});

onPage("the answer follows walls and marks, and each edit is undone and redone", async (page) => {
  await open(page, "room.txt", "S...G\n.....\n.....\n");
  const answers = [(await verdict(page)).text];
  const edits = [
    () => drag(page, [0, 2], [1, 2]),
    () => drag(page, [0, 4], [2, 4]),
    () => pick(page, "Waypoint").then(() => drag(page, [0, 3])),
    () => pick(page, "Start").then(() => drag(page, [1, 3])),
    () => field(page, "Moves").selectOption("king"),
    () =>
      field(page, "Rows")
        .fill("2")
        .then(() => page.keyboard.press("Tab")),
  ];
  for (const edit of edits) answers.push((await edit().then(() => verdict(page))).text);
  assert.deepEqual(answers, ["RRRR", "DDRRRRUU", "DDRRRR", "DDRRRUUDDR", "1,3 UDDR", "1,3 UD[DR]", "1,3 U[DR]"]);
  for (const answer of answers.slice(0, -1).reverse())
    assert.equal((await press(page, "Undo").then(() => verdict(page))).text, answer);
  for (const answer of answers.slice(1))
    assert.equal((await page.keyboard.press("Control+Shift+Z").then(() => verdict(page))).text, answer);
});

onPage("a start on a side can be dragged to a cell of its own", async (page) => {
  await open(page, "room.txt", "....\n....\n");
  assert.equal((await verdict(page)).text, "0,0 RRR");
  await drag(page, [0, 0], [1, 2]);
  assert.equal((await verdict(page)).text, "R");
});

onPage("fences and walls reach the saved map and the command", async (page) => {
  await open(page, "room.txt", "S.G\n..#\n");
  await pick(page, "Fence");
  await drag(page, [0, 0.45]);
  assert.equal((await verdict(page)).text, "DRUR");
  assert.equal(shell(exactwalk, await command(page)), "DRUR");
  assert.deepEqual([...Board.read(await saved(page, "TXT")).cells], [2, 0, 0, 0, 0, 1]);
});

onPage("a Tiled level is saved with its track, which keeps the margin", async (page) => {
  const ends = '<object name="start" x="4" y="4"/><object name="goal" x="28" y="4"/>';
  const tiles = `<layer width="4" height="3"><data>${Array(12).fill(0)}</data></layer>`;
  await open(page, "level.tmx", `<map tilewidth="8" tileheight="8">${tiles}<objectgroup>${ends}</objectgroup></map>`);
  await field(page, "Moves").selectOption("king");
  await type(page, "Edge margin", "1");
  assert.equal((await verdict(page)).text, "[DR]R[UR]");
  assert.equal(shell(exactwalk, await command(page)), "[DR]R[UR]");
  assert.match(`${await saved(page, "TMX")}`, /name="goal".*points="0,0 8,8 16,8 24,0"/s);
});

onPage("an impossible length gives its reason, and a button that works", async (page) => {
  await field(page, "Example").selectOption("Empty board");
  for (const [steps, reason, offer] of [
    ["61", /parity/, 62],
    ["3", /too far/, 26],
    ["999", /parity|room/, undefined],
  ]) {
    await field(page, "Length in steps").fill(steps);
    const { kind, text } = await verdict(page);
    assert.equal(kind, "impossible");
    assert.match(text, reason);
    await page
      .getByRole("button", { name: offer ? `Use ${offer} steps` : /^Use/ })
      .first()
      .click();
    assert.equal((await verdict(page)).kind, "found");
  }
  await field(page, "Length in steps").fill("many");
  assert.match((await verdict(page)).text, /^Length: expected a whole number/);
});

onPage("it gives another, the longest, the count, the list and the landings", async (page) => {
  const first = await verdict(page);
  await press(page, "Another");
  assert.notEqual((await verdict(page)).text, first.text);
  await open(page, "box.txt", "S..\n...\n..G\n");
  await field(page, "Rule").selectOption("self-avoiding");
  assert.equal(await pick(page, "Longest").then(() => title(page)), "The longest has 8 steps");
  assert.equal(await pick(page, "Count").then(() => title(page)), "12 walks"); // OEIS A007764
  assert.equal(await pick(page, "Landings").then(() => title(page)), "It can land on 9 cells");
  await pick(page, "One by one");
  await press(page, "Next walk");
  assert.equal((await verdict(page)).text, "DRDR");
  await field(page, "Number of the walk").fill("12");
  assert.equal(await title(page), "Walk 12, the last");

  const whole = await picture(page);
  await field(page, "Step").fill("3");
  assert.notEqual(await picture(page), whole);
  await press(page, "Play the walk");
  await page.getByText("8 / 8").waitFor();
  assert.equal(await picture(page), whole);
});

onPage("the Numbrix is sound, and its clues can be edited", async (page) => {
  await field(page, "Example").selectOption("Numbrix");
  await pick(page, "Count");
  assert.equal(await title(page), "1 walk");
  await drag(page, [0, 0]);
  await page.keyboard.type("2");
  assert.equal(await title(page), "Impossible");
  await page.keyboard.press("Backspace");
  assert.equal(await title(page), "1 walk");
});

onPage("long work hides the old answer, can be cancelled, and ends undecided", async (page) => {
  await verdict(page);
  await page.getByText("More settings").click();
  await field(page, "Time limit").selectOption("None");
  await pick(page, "Longest");
  await page.getByRole("progressbar").waitFor();
  assert.doesNotMatch(await page.locator(".answer").textContent(), /A walk of/);
  await press(page, "Cancel");
  assert.equal(await title(page), "Cancelled");
  await field(page, "Time limit").selectOption("2");
  assert.equal((await verdict(page)).kind, "undecided");
  await assertAccessible(page);
  await press(page, "Try for a minute");
  await pick(page, "A walk");
  assert.match(await title(page), /^A walk of/);
});

onPage("a file's error has buttons that settle it, and its text stays text", async (page) => {
  await openFile(page, "<img src=x onerror=alert(1)>.csv", "0,1,2\n0,0,1\n1,0,0\n");
  await page.getByText("Not opened").waitFor();
  await assertAccessible(page);
  await press(page, "Skip rows: 1");
  await page.getByText("Read 2 rows and 3 columns.").waitFor();
  assert.equal(await page.locator("main img").count(), 0);

  await pick(page, "Splits");
  await field(page, "Table of weights").fill("END $(echo 9) `echo 9` '\n2 0\n1 1\n");
  assert.equal((await verdict(page)).text, "SEES");
  assert.equal(shell(exactwalk, await command(page)), "SEES");
});

onPage("a walk is saved in each form", async (page) => {
  await open(page, "room.txt", "S.\n#G\n");
  assert.equal(await saved(page, "CSV"), "step,row,col\n0,0,0\n1,0,1\n2,1,1\n");
  assert.deepEqual(JSON.parse(await saved(page, "JSON")), { status: "found", moves: "RD" });
  assert.match(await saved(page, "SVG"), /<svg.*2 steps/s);
  assert.equal((await saved(page, "PNG")).slice(1, 4), "PNG");
});

onPage("a table or a raster is split, at a target or as closely as can be", async (page) => {
  await pick(page, "Splits");
  for (const name of ["Halve three towns", "A third of the harvest"]) {
    await field(page, "Example").selectOption(name);
    assert.equal((await verdict(page)).text, shell(exactwalk, await command(page)));
  }
  await field(page, "Example").selectOption("No exact border");
  assert.equal(await title(page), "Impossible");
  await press(page, "Take the closest");
  assert.equal(await title(page), "The closest border");

  const raster = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n2.2 -9\n1 1\n";
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "grid.asc"));
    return transfer;
  }, raster);
  await page.dispatchEvent(".figure", "drop", { dataTransfer });
  await press(page, "Decimals: 1");
  await field(page, "Decimals").fill("0");
  assert.equal((await verdict(page)).text, "SEES");
  assert.match(await page.getByLabel("Notes").textContent(), /4\.2 before rounding/);
  assert.equal(await saved(page, "CSV"), "1,1\n0,0\n");
  assert.ok(await page.locator(".figure img").evaluate((image) => image.decode().then(() => image.naturalWidth)));
  await page.waitForURL(/#1\./);
  await page.reload();
  assert.equal((await verdict(page)).text, "SEES");
});

onPage("a contest's input is solved, and an output is judged", async (page) => {
  await pick(page, "Contests");
  await field(page, "Problem").selectOption("maze-escape");
  assert.equal((await verdict(page)).text, "dllrl");
  assert.equal(shell(exactwalk, await command(page)), "dllrl\nimpossible");
  await field(page, "Your output").fill("dllrl\nddrr");
  assert.equal(await title(page), "Wrong answer");
  assert.match(await page.locator(".figure img").first().getAttribute("alt"), /^Case 2: .*step 4 leaves/);
  await field(page, "Your output").fill('"dllrl"\n"impossible"');
  assert.equal(await title(page), "Accepted");
  await field(page, "Input").fill("3 4 x");
  assert.match((await verdict(page)).text, /^Line 1, column/);
});

onPage("it works by keyboard alone", async (page) => {
  await open(page, "room.txt", "S.G\n...\n...\n");
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
    return (await verdict(page)).text;
  };
  while (!(await page.evaluate(() => document.activeElement.matches("canvas")))) await keys("Tab");
  assert.equal(await keys("ArrowRight", "Shift+ArrowDown"), "DDRRUU");
  await page.getByText("Row 1, column 1 · wall").waitFor();
  assert.equal(await keys("Space"), "DRRU");
  assert.equal(
    await keys("Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowRight", "Tab", "Tab", "Tab", "Tab", "Enter"),
    "1,1 RU",
  );
});

onPage(
  "it works by touch at 360 pixels, in the dark",
  async (page) => {
    await open(page, "room.txt", "S.G\n...\n...\n");
    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await pointOf(page, [0, 1])));
    assert.equal((await verdict(page)).text, "DRRU");

    // A pinch zooms, and its first finger leaves no wall.
    const touch = await page.context().newCDPSession(page);
    const fingers = async (type, ...cells) => {
      const points = await Promise.all(cells.map((cell) => pointOf(page, cell)));
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    };
    await fingers("touchStart", [1, 1]);
    await fingers("touchStart", [1, 1], [2, 1]);
    await fingers("touchMove", [0, 1], [2, 1]);
    await fingers("touchEnd");
    assert.equal((await verdict(page)).text, "DRRU");
    await page.touchscreen.tap(...(await pointOf(page, [0.4, 1])));
    assert.equal((await verdict(page)).text, "DDRRUU");

    for (const part of ["Walks", "Splits", "Contests"]) {
      await pick(page, part);
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
  PHONE,
);

onPage("each part and dialog passes the accessibility check", async (page) => {
  await field(page, "Length in steps").fill("3");
  for (const part of ["Walks", "Splits", "Contests"]) await pick(page, part).then(() => assertAccessible(page));
  for (const dialog of ["Save", "Code"]) {
    await press(page, dialog);
    await assertAccessible(page);
    await page.keyboard.press("Escape");
  }
});
