import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import axe from "axe-core";
import { field, launch, openFile, pick, press, verdict } from "../browser.js";
import { program } from "../cli.js";

export const exactwalk = program();
export const site = await launch();
after(site.close);

/** A link that the first release made: a walk of 6 steps round one wall. */
export const LINK = readFileSync(new URL("version-1.link", import.meta.url), "utf8").trim();
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

/** A tab for each set of options. Loading the page again in it costs far less than a new one. */
const tabs = new Map();

export function onPage(name, body, options = undefined, hash = "") {
  test(name, async () => {
    if (!tabs.has(options))
      tabs.set(options, await site.open({ permissions: ["clipboard-read", "clipboard-write"], ...options }));
    const page = tabs.get(options);
    page.faults.length = 0;
    // Another query makes it load again, where another hash alone would not.
    await page.goto(`${site.url}?${encodeURIComponent(name)}${hash}`);
    await body(page);
    assert.deepEqual(page.faults, []);
  });
}

export function unpacked(link) {
  return inflateSync(Buffer.from(link.trim().slice(3), "base64url")).toString();
}

export function packed(json) {
  return `#1.${deflateSync(json).toString("base64url")}`;
}

/** Goes to a link without loading the page again, and gives its answer. */
export async function follow(page, link) {
  await verdict(page);
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        const isAsked = () => document.querySelector("[data-kind=working]") && resolve();
        new MutationObserver(isAsked).observe(document.body, { subtree: true, attributes: true, childList: true });
        location.hash = hash;
      }),
    link,
  );
  return verdict(page);
}

/** Asks the question of `LINK` with some fields changed. A new size of board has no walls. */
export function ask(page, part, fields) {
  const state = JSON.parse(unpacked(LINK));
  Object.assign(state[part], fields.rows && { cells: [0, fields.rows * fields.cols] }, fields);
  return follow(page, packed(JSON.stringify({ ...state, part })));
}

export function steps(kind, number = 0) {
  return { kind, low: `${number}`, high: `${number}` };
}

export async function title(page) {
  return (await verdict(page)).title;
}

export async function text(page) {
  return (await verdict(page)).text;
}

export function shown(page, name) {
  return field(page, name).evaluate((input) => input.selectedOptions?.[0].text ?? input.value);
}

export async function type(page, name, value) {
  await field(page, name).fill(value);
  await page.keyboard.press("Enter");
}

export async function open(page, name, data) {
  await openFile(page, name, data);
  await page
    .getByLabel("File")
    .filter({ hasText: name })
    .getByText(/^Read \d+ rows/)
    .waitFor();
}

export async function saved(page, format) {
  await verdict(page);
  await press(page, "Save");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: new RegExp(`^${format} `) }).click(),
  ]);
  return readFileSync(await download.path(), "latin1");
}

export async function copied(page) {
  await press(page, "Copy the answer");
  await page.getByText("Answer copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The question in each of `languages`. */
export async function codes(page, ...languages) {
  await verdict(page);
  await press(page, "Code");
  const texts = [];
  for (const language of languages) texts.push(await pick(page, language).then(() => shown(page, "Code")));
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  return texts;
}

export async function command(page) {
  return (await codes(page, "Command"))[0];
}

export function picture(page) {
  return page.evaluate(() =>
    new Promise(requestAnimationFrame).then(() => document.querySelector("canvas").toDataURL()),
  );
}

export async function assertAccessible(page) {
  await verdict(page);
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
