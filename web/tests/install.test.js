import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import { build, createServer } from "vite";
import webpack from "webpack";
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
  write(
    "page.js",
    `${PROGRAM}document.body.append(Object.assign(document.createElement("output"), { textContent: text }));`,
  );
});
after(() => rmSync(project, { recursive: true }));

test("the tarball finds a walk in an empty Node project", () => {
  write("main.js", `${PROGRAM}console.log(text);`);
  assert.equal(run(process.execPath, "main.js"), "DLLRL SEES");
});

test("it can be required", () => {
  write("main.cjs", `${PROGRAM.replace(/import (.*) from (.*);/, "const $1 = require($2);")}console.log(text);`);
  assert.equal(run(process.execPath, "main.cjs"), "DLLRL SEES");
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

const dist = join(project, "dist");
const BUNDLERS = {
  async webpack() {
    const stats = await promisify(webpack)({
      context: project,
      entry: "./page.js",
      mode: "production",
      output: { path: dist },
    });
    assert.deepEqual(stats.toJson().errors, []);
    return '<script defer src="main.js"></script>';
  },
  async "esbuild, as the manual says"() {
    await esbuild.build({
      entryPoints: [join(project, "page.js")],
      bundle: true,
      format: "esm",
      outdir: join(dist, "js"),
    });
    cpSync(join(project, "node_modules/exactwalk/wasm"), join(dist, "wasm"), { recursive: true });
    return '<script type="module" src="js/page.js"></script>';
  },
};

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`it finds one through ${name}`, async (context) => {
    rmSync(dist, { recursive: true, force: true });
    write("dist/index.html", `<!doctype html>${await bundle()}`);
    const site = await launch(project);
    context.after(site.close);
    assert.equal(await (await site.open()).locator("output").textContent(), "DLLRL SEES");
  });
}
