import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { BadInput, Board, puzzle, Query, Sheet } from "exactwalk";
import { program, shell } from "./cli.js";

const exactwalk = program();

test("a seed gives the command line's puzzles and sheets", (context) => {
  const folder = mkdtempSync(`${tmpdir()}/puzzles`);
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [kind, level] of [
    ["numbrix", "hard"],
    ["hidato", "hard"],
    ["zip", "medium"],
  ]) {
    const puzzles = [3, 4].map((seed) => puzzle(kind, Board.open(8, 9), { level, seed }));
    const flags = `--size 8x9 --level ${level} --seed 3 -n 2 --draw-solution "$FOLDER/a.svg"`;
    assert.equal(puzzles.join("\n\n"), shell(exactwalk, `exactwalk puzzle ${kind} ${flags}`, { FOLDER: folder }));
    assert.equal(Sheet.ofSolutions(puzzles).svg(), readFileSync(`${folder}/a.svg`, "utf8"));
    const [{ query, solution, clues }] = puzzles;
    assert.deepEqual([query.count({ limit: 2 }), query.check(solution)], [1n, { ok: true }]);
    assert.equal(Sheet.ofPuzzles([puzzles[0]]).svg().split("<text").length - 1, clues.length);
    assert.equal(Math.max(...puzzles[0].grid()), 72);
  }
});

test("what holds no puzzle is impossible or refused", () => {
  assert.equal(puzzle("zip", Board.read("#.#\n...\n#.#")).found, false);
  assert.throws(() => puzzle("zip", Board.plane()), /finite board/);
  assert.throws(() => puzzle("zip", Board.open(3, 3), { level: "fiendish" }), { option: "level" });
});

test("a count stops at its limit", () => {
  const query = new Query(Board.open(3, 3), { goal: [2, 2], steps: 4 });
  assert.deepEqual([query.count({ limit: 2 }), query.count({ limit: 7 })], [2n, 6n]);
  assert.throws(() => query.count({ limit: 2, mod: 5 }), BadInput);
});
