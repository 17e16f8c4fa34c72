// Serves a built site on this machine, and drives it in Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

const PROGRAMS = { chromium: ["chromium"], firefox: ["firefox-esr", "firefox"] };

/** The browser that a variable such as `CHROMIUM` names, or else the one on the PATH. */
export function pathOf(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = PROGRAMS[name].flatMap((program) => folders.map((folder) => join(folder, program)));
  return process.env[name.toUpperCase()] ?? paths.find(existsSync);
}

export async function serve(root = join(WEB, "page")) {
  const server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
  return { url: `http://127.0.0.1:${server.httpServer.address().port}/`, close: () => server.close() };
}

export async function launch(root) {
  const executablePath = pathOf("chromium");
  if (!executablePath) throw new Error("put chromium on the PATH, or set CHROMIUM to the path of Chromium or Chrome");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const server = await serve(root);
  const { url } = server;
  return {
    url,
    /** A new page, with a list of its uncaught errors and of its requests to other sites. */
    async open(options = {}, hash = "") {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
      page.faults = [];
      page.on("pageerror", (error) => page.faults.push(error.message));
      page.on(
        "request",
        (request) =>
          request.url().includes(url) || /^(data|blob):/.test(request.url()) || page.faults.push(request.url()),
      );
      await page.goto(url + hash);
      return page;
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/** Waits for the answer to the present question. */
export async function verdict(page) {
  const found = await page.waitForFunction(() => {
    const element = document.querySelector(".answer .verdict:not([data-kind=working])");
    const [title, text] = element?.querySelector(".words").children ?? [];
    return element && { kind: element.dataset.kind, title: title.textContent, text: text.textContent };
  });
  return found.jsonValue();
}

/** The point of the page at which a cell of a square board lies, while the board is fitted to the canvas. */
export async function pointOf(page, [row, col]) {
  const { x, y, width, height, label } = await page.$eval("canvas", (canvas) => ({
    ...canvas.getBoundingClientRect().toJSON(),
    label: canvas.ariaLabel,
  }));
  const [rows, cols] = label.match(/\d+/g).map(Number);
  const margins = 2 * Math.max(18, Math.min(28, width / 40));
  const scale = Math.min((width - margins) / cols, (height - margins) / rows, 80);
  return [x + width / 2 + (col + 0.5 - cols / 2) * scale, y + height / 2 + (row + 0.5 - rows / 2) * scale];
}

export async function drag(page, from, to = from) {
  const [first, last] = [await pointOf(page, from), await pointOf(page, to)];
  await page.mouse.move(...first);
  await page.mouse.down();
  await page.mouse.move(...last, { steps: 2 });
  await page.mouse.up();
}

export function pick(page, name) {
  return page.getByRole("radio", { name, exact: true }).check();
}

export function field(page, name) {
  return page.getByLabel(name, { exact: true }).and(page.locator("select, textarea, input:not([type=radio])"));
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function openFile(page, name, data) {
  return page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(data) });
}
