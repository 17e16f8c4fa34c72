// The built page, in Chromium with no graphics card.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { field, launch, openFile, pick, pointOf, verdict, WEB } from "../tests/browser.js";

const FRAME_MS = 1000 / 60;

function quantile(numbers, share) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))];
}

async function withPage(work) {
  const site = await launch();
  try {
    await work(await site.open(), site);
  } finally {
    await site.close();
  }
}

/** All that is fetched until the first answer shows. */
export function load(report) {
  return withPage(async (page, site) => {
    await verdict(page);
    const paths = new Set();
    await page.context().route("**", (route) => {
      paths.add(route.request().url().slice(site.url.length) || "index.html");
      return route.continue();
    });
    await page.reload();
    assert.equal((await verdict(page)).kind, "found");
    assert.ok([...paths].some((path) => path.endsWith(".wasm")));
    for (const [name, pack] of Object.entries({ gzip: gzipSync, Brotli: brotliCompressSync })) {
      const bytes = [...paths].reduce((sum, path) => sum + pack(readFileSync(join(WEB, "dist", path))).length, 0);
      report(`The first load, ${paths.size} files by ${name}`, bytes / 1000, " kB");
    }
  });
}

export function track(report) {
  return withPage((page) => trackEdits(page, report));
}

export function city(report) {
  return withPage((page) => cityStrokes(page, report));
}

/** From the press that paints a wall to the end of the frame that draws the new track. */
async function trackEdits(page, report) {
  await openFile(page, "open.txt", `${".".repeat(30)}\n`.repeat(30));
  await page.getByText("Read 30 rows").waitFor();
  await field(page, "Length").selectOption("exactly");
  await field(page, "Length in steps").fill("201");
  await page.getByRole("button", { name: "Another" }).click();
  await field(page, "Rule").selectOption("no-touching-corners");
  await verdict(page);
  await page.evaluate(() => {
    const element = document.querySelector(".answer .verdict");
    let pressed;
    addEventListener("pointerdown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => {
      if (element.dataset.kind !== "working")
        requestAnimationFrame(() => globalThis.drawn?.resolve(performance.now() - pressed));
    }).observe(element, { attributes: true });
  });
  const delays = [];
  for (let edit = 1; edit <= 40; edit++) {
    const point = await pointOf(page, [(edit * 7) % 29, 1 + ((edit * 11) % 28)]);
    await page.evaluate(() => {
      globalThis.drawn = Promise.withResolvers();
    });
    await page.mouse.click(...point);
    delays.push(await page.evaluate(() => globalThis.drawn.promise));
    assert.equal((await verdict(page)).title, "A walk of 201 steps");
  }
  report("A 30x30 track of 201 steps follows an edit, median of 40", quantile(delays, 0.5) / FRAME_MS, " frames");
  report("The same, 9 edits in 10", quantile(delays, 0.9) / FRAME_MS, " frames");
}

/** Berlin_0_1024 from the folder that `EXACTWALK_DATA` names, or else blocks of the same size. */
async function cityStrokes(page, report) {
  const line = (row) => Array.from({ length: 1024 }, (_, col) => (row % 64 > 24 && col % 48 > 20 ? "#" : ".")).join("");
  const folder = process.env.EXACTWALK_DATA;
  const map = folder
    ? readFileSync(join(folder, "maps/Berlin_0_1024.map"))
    : Array.from({ length: 1024 }, (_, row) => line(row)).join("\n");
  await openFile(page, "city.map", map);
  await page.getByText("Read 1024 rows").waitFor();
  for (const [tool, verb] of [
    ["Wall", "Painting"],
    ["Pan", "Panning"],
  ]) {
    await pick(page, tool);
    assert.equal((await verdict(page)).kind, "found");
    await page.mouse.move(...(await pointOf(page, [500, 300])));
    await page.mouse.down();
    // One move for each frame, as a hand gives.
    const gaps = await page.evaluate(
      async ([x, y]) => {
        const times = [];
        for (let frame = 0; frame < 120; frame++) {
          times.push(await new Promise(requestAnimationFrame));
          const at = { pointerId: 1, pointerType: "mouse", clientX: x + frame, clientY: y + 40 * Math.sin(frame / 10) };
          document.querySelector("canvas").dispatchEvent(new PointerEvent("pointermove", at));
        }
        return times.slice(1).map((time, frame) => time - times[frame]);
      },
      await pointOf(page, [500, 300]),
    );
    await page.mouse.up();
    report(
      `${verb} on ${folder ? "Berlin_0_1024" : "a 1024x1024 map"}: the mean frame of 120`,
      gaps.reduce((sum, gap) => sum + gap) / gaps.length,
      " ms",
    );
    report("The same, 19 frames in 20", quantile(gaps, 0.95), " ms");
  }
}
