// Links, and files of questions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { field, openFile, pick, press, verdict } from "../browser.js";
import { ask, follow, LINK, onPage, packed, saved, shown, text, title, unpacked } from "./harness.js";

/** Links that the first release's page made, each with the title of its answer there. They must open for ever. */
const LINKS = JSON.parse(readFileSync(new URL("version-1-links.json", import.meta.url), "utf8"));

onPage("each link of the first release opens whole", async (page) => {
  for (const [name, { link, title }] of Object.entries(LINKS)) {
    assert.equal((await follow(page, link)).title, title, name);
    const [old, now] = [link, await saved(page, "Question")].map((each) => JSON.parse(unpacked(each)));
    const common = (a, b) =>
      a?.constructor === Object ? Object.fromEntries(Object.keys(a).map((key) => [key, common(a[key], b[key])])) : b;
    assert.deepEqual(common(old, now), old, name);
  }
  const decimalComma = { text: "2;-1,5\n1;1", reading: { nodata: "-1,5" } };
  assert.equal((await ask(page, "splits", decimalComma)).text, "SEES");
});

onPage(
  "the address follows each edit, and a reload just after one keeps it",
  async (page) => {
    assert.equal(await title(page), "A walk of 6 steps");
    await press(page, "Length: one more");
    await page.waitForURL((url) => url.hash !== LINK);
    assert.equal(JSON.parse(unpacked(new URL(page.url()).hash)).walks.steps.low, "7");
    const loaded = page.waitForEvent("load");
    await page.getByLabel("Length: one more").evaluate((button) => [button.click(), location.reload()]);
    await loaded;
    assert.equal(await title(page), "A walk of 8 steps");
  },
  undefined,
  LINK,
);

onPage("a damaged link gives a message that goes with the next edit", async (page) => {
  const json = unpacked(LINK);
  const links = [
    [LINK.slice(0, -4), /cut short/],
    [`${LINK.slice(0, 40)}A${LINK.slice(41)}`, /cut short/],
    [LINK.replace("#1", "#2"), /version 2/],
    ["#<b>hello", /damaged/],
    [packed(json.replace('"rows":2', '"rows":3')), /damaged/],
    [packed(json.replace('"rows":2', '"rows":2,"unheardOf":1')), /later release/],
    [packed(json.replace("[[0,2]]", "[[0,9]]")), /damaged/],
    [packed(json.replace('"cells":[', '"cells":[0,1e12,')), /damaged/],
    [packed(json + " ".repeat(1 << 25)), /damaged/],
  ];
  for (const [link, message] of links) {
    await page.evaluate((hash) => (location.hash = hash), link);
    assert.match(await page.locator(".notice").textContent(), message);
    await press(page, "Dismiss");
  }
  await page.reload();
  await page.locator(".notice").waitFor();
  assert.equal((await verdict(page)).kind, "found");
  await press(page, "Another");
  assert.equal(await page.locator(".notice").count(), 0);
});

onPage("a question is saved with no answer, and opens from any part without replacing other work", async (page) => {
  await follow(page, LINKS["every setting"].link);
  await field(page, "Length: most steps").fill("many");
  assert.equal((await verdict(page)).kind, "bad");
  const file = await saved(page, "Question");
  await field(page, "Example").selectOption("Numbrix");
  await pick(page, "Splits");
  await field(page, "Table of weights").fill("2 0\n1 1");
  await openFile(page, "renamed.txt", file);
  assert.equal(await shown(page, "Length: most steps"), "many");
  await field(page, "Length: most steps").fill("13");
  assert.equal(await title(page), LINKS["every setting"].title);
  assert.equal(await pick(page, "Splits").then(() => text(page)), "SEES");

  await openFile(page, "question.exactwalk", file.slice(0, -9));
  await page.getByText("question.exactwalk is damaged").waitFor();
});

onPage("what is too large for a link says so until it is not", async (page) => {
  await pick(page, "Splits");
  await openFile(page, "wide.txt", `${"1 ".repeat(1500)}\n`.repeat(1400));
  await page.getByText("too large for a link").waitFor();
  await field(page, "Target").fill("4");
  assert.equal(await page.locator(".notice").count(), 1);
  await press(page, "Close the file");
  await page.locator(".notice").waitFor({ state: "detached" });
  assert.match(page.url(), /#1\./);
});
