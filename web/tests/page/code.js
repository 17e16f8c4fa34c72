// "Code" prints what is on the screen: each snippet is run.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { shell } from "../cli.js";
import { ask, codes, exactwalk, site, steps } from "./harness.js";

/** CI names the one that has the package. Any other may lack it. */
const PYTHON = process.env.EXACTWALK_PYTHON ?? "python3";
const lacksPython = !process.env.EXACTWALK_PYTHON && spawnSync(PYTHON, ["-c", "import exactwalk"]).status !== 0;

const QUESTIONS = [
  ["walks", { cells: [2, 1, 0, 5], via: [[1, 2]], seed: "18446744073709551615", firstArrival: true, timeLimit: 0 }],
  ["walks", { start: "left", goal: "right", ask: "list", index: "2", turns: steps("at-most", 4), moves: "king" }],
  [
    "walks",
    {
      rows: 3,
      cols: 4,
      start: [
        [0, 0],
        [1, 1],
      ],
      steps: steps("exactly", 5_000_000_000),
    },
  ],
  ["walks", { rows: 3, cols: 4, ask: "longest", rule: "no-touching-corners", straight: steps("at-least", 1) }],
  ["walks", { start: "left", ask: "reach", index: "1", steps: steps("at-most", 3) }],
  ["walks", { cells: [0, 1, 16, 1, 0, 2, 32, 1, 0, 1], steps: steps("any"), cost: steps("exactly", 8), rule: "free" }],
  ["walks", { rows: 3, cols: 3, ask: "count", steps: steps("exactly", 10_000) }],
  [
    "walks",
    {
      rows: 3,
      cols: 3,
      clues: "steps",
      numbers: [{ cell: [1, 1], number: 3 }],
      rule: "self-avoiding",
      steps: steps("all"),
    },
  ],
  [
    "splits",
    {
      text: 'a "\\ $x\n1.5|NA|-\n1|0.5|2',
      reading: { decimals: "1", nodata: "NA,-", separator: "|", skipRows: "1" },
      target: "2",
    },
  ],
  ["splits", { text: "2 0\n1 2", closest: true }],
  ["splits", { text: "1 1 1 1\n1 1 1 2", direction: "north-south", band: "0", target: "1/4", tolerance: "50%" }],
  ["splits", { text: "1 1 1\n1 1 1", parts: "3" }],
  ["splits", { text: "1 1 1\n1 1 1", parts: "2", direction: "west-east", closest: true }],
  ["contests", { problem: "maze-escape", input: "3 4 2 3 3 1 5" }],
];

const BETWEEN = "----";

function runPython(snippets) {
  const input = snippets.join(`\nprint("${BETWEEN}")\n`);
  return execFileSync(PYTHON, ["-Wignore", "-"], { input, encoding: "utf8" }).split(BETWEEN);
}

/** Each is a module of one program, which is linked with the library that the command line was built from. */
function runRust(snippets) {
  const [deps, folder] = [join(dirname(exactwalk), "deps"), mkdtempSync(join(tmpdir(), "exactwalk-"))];
  const libraries = readdirSync(deps).filter((name) => /^libexactwalk-\w+\.rlib$/.test(name));
  const [library] = libraries.map((name) => join(deps, name)).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  const modules = snippets.map(
    (snippet, place) => `mod m${place} {\n${snippet.replace("fn main", "pub fn main")}\n}\n`,
  );
  const calls = snippets.map((_, place) => `m${place}::main().unwrap();`).join(`println!("${BETWEEN}");`);
  try {
    writeFileSync(join(folder, "main.rs"), `${modules.join("")}fn main() { ${calls} }`);
    const flags = ["--edition=2024", "-Dwarnings", `-Ldependency=${deps}`, `--extern=exactwalk=${library}`];
    execFileSync("rustc", [...flags, "--out-dir", folder, join(folder, "main.rs")]);
    return execFileSync(join(folder, "main"), { encoding: "utf8" }).split(BETWEEN);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("the code prints what is on the screen", async (context) => {
  const page = await site.open();
  const cases = [];
  for (const [part, fields] of QUESTIONS) {
    const { kind, text } = await ask(page, part, fields);
    assert.equal(kind, "found", text);
    const landing = /^The route to (\S+):/.exec(text)?.[1];
    const letters = await page.locator(".letters").textContent();
    const snippets = await codes(page, "Command", "Python", "Rust");
    if (part !== "contests") for (const snippet of snippets) assert.match(snippet, /time[-_]limit|\.time\(/);
    cases.push({ landing, line: landing ? `${landing} ${letters}` : letters, snippets });
  }
  await page.context().close();
  const runners = {
    command: (commands) => commands.map((command) => shell(exactwalk, command)),
    Python: runPython,
    Rust: runRust,
  };
  for (const [language, [name, run]] of Object.entries(runners).entries()) {
    await context.test(name, { skip: name === "Python" && lacksPython && "the package is not installed" }, () => {
      const outputs = run(cases.map(({ snippets }) => snippets[language]));
      cases.forEach(({ landing, line, snippets }, place) => {
        const lines = outputs[place].trim().split("\n");
        assert.deepEqual(
          landing ? lines.filter((each) => each.startsWith(landing)) : lines,
          line.split("\n"),
          snippets[language],
        );
      });
    });
  }
});
