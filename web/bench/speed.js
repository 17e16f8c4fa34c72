// WebAssembly in Node against the native program on one thread. Both are timed by the processor time that they use.

import assert from "node:assert/strict";
import { Board, Query } from "exactwalk";
import { program, shell } from "../tests/cli.js";

const RUNS = 3;
const WALLED = Array.from({ length: 128 }, (_, row) =>
  Array.from({ length: 128 }, (_, col) => (row % 8 === 3 && col % 5 === 2 ? "#" : ".")).join(""),
).join("\n");

/** Each is a command, the same question, and the answer as the command prints it. */
const JOBS = {
  "300 seeded tracks on 30x30": [
    "walk --size 30x30 --from left --to right --rule no-touching-corners --steps 251 --seed 1 -n 300",
    () =>
      new Query(Board.open(30, 30), { start: "left", goal: "right", rule: "no-touching-corners", steps: 251 })
        .walks(300, { seed: 1 })
        .map((walk) => walk.toJSON())
        .join("\n"),
  ],
  "a seeded self-avoiding walk of 500,000 steps": [
    "walk --size 1000x1000 --to 999,999 --rule self-avoiding --steps 500000 --seed 1",
    () =>
      new Query(Board.open(1000, 1000), { goal: [999, 999], rule: "self-avoiding", steps: 500_000 }).walk({ seed: 1 }),
  ],
  "count self-avoiding walks across 12x12": [
    "count --size 12x12 --to 11,11 --rule self-avoiding --steps 0..",
    () => new Query(Board.open(12, 12), { goal: [11, 11], rule: "self-avoiding" }).count(),
  ],
  "count by search, hex, 10 steps": [
    "count --moves hex --rule self-avoiding --steps 10 --turns 4..9",
    () => new Query(Board.plane(), { moves: "hex", rule: "self-avoiding", steps: 10, turns: "4..9" }).count(),
  ],
  "count modulo a prime on a 128x128 map, 20,000 steps": [
    `count --map - --steps 20000 --mod 1000000007 <<END\n${WALLED}\nEND`,
    () => new Query(Board.read(WALLED), { steps: 20_000 }).count({ mod: 1_000_000_007 }),
  ],
};

export function native(report) {
  const exactwalk = program("release");
  for (const [name, [command, ask]] of Object.entries(JOBS)) {
    let [theirs, ours] = [Infinity, Infinity];
    for (let run = 0; run < RUNS; run++) {
      // The shell's `times` ends with the user and system time of its children.
      const lines = shell(exactwalk, `exactwalk ${command}\ntimes`, { RAYON_NUM_THREADS: "1" }).split("\n");
      const times = [...lines.at(-1).matchAll(/(\d+)m([\d.]+)s/g)];
      theirs = Math.min(
        theirs,
        times.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0),
      );
      const before = process.cpuUsage();
      const answer = `${ask()}`;
      const { user, system } = process.cpuUsage(before);
      ours = Math.min(ours, (user + system) / 1e6);
      assert.ok(answer === lines.slice(0, -2).join("\n"), `${name}: the answers differ`);
    }
    report(`WebAssembly, ${name}: ${ours.toFixed(2)} s against ${theirs.toFixed(2)} s`, ours / theirs, "x the time");
  }
}
