import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer } from "vite";
import { launch, WEB } from "./browser.js";

const project = realpathSync(mkdtempSync(join(tmpdir(), "exactwalk-")));
const run = (command, ...rest) => execFileSync(command, rest, { cwd: project, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(project, name), text);

const PROGRAM = `import { Board, Query, split } from "exactwalk";
const walk = new Query(Board.open(3, 4), { start: [1, 2], goal: [2, 0], steps: 5 }).walk();
const halves = split([[2, 0], [1, 1]]);
const text = \`\${walk.found ? walk : walk.message} \${halves.found && halves.border}\`;
`;

before(() => {
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", WEB)}`);
});
after(() => rmSync(project, { recursive: true }));

test("the tarball finds a walk in an empty Node project", () => {
  write("main.js", `${PROGRAM}console.log(text);`);
  assert.equal(run(process.execPath, "main.js"), "DLLRL SEES");
});

test("its types are whole and strict", () => {
  write("main.ts", `${PROGRAM}// @ts-expect-error\nnew Query(Board.plane(), { rule: text });`);
  assert.equal(
    run(
      join(WEB, "node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "main.ts",
    ),
    "",
  );
});

test("it finds one in an empty Vite project, built and in development", async (context) => {
  write(
    "page.js",
    `${PROGRAM}document.body.append(Object.assign(document.createElement("output"), { textContent: text }));`,
  );
  write("index.html", '<!doctype html><script type="module" src="/page.js"></script>');
  await build({ root: project, logLevel: "error" });
  const site = await launch(project);
  context.after(site.close);
  const page = await site.open();
  assert.equal(await page.locator("output").textContent(), "DLLRL SEES");

  const server = await createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await server.listen();
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal(await page.locator("output").textContent(), "DLLRL SEES");
});
