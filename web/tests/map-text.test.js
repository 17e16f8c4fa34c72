import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "exactwalk";
import { runnerImport } from "vite";
import { WEB } from "./browser.js";

const { mapText } = (await runnerImport(`${WEB}page/walks/map-text.ts`)).module;

test("the map in saved files and copied code reads back as the board", () => {
  let seed = 1;
  const below = (bound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  for (let trial = 0; trial < 3000; trial++) {
    const [rows, cols, clues, hasFences, density] = [
      1 + below(5),
      1 + below(5),
      ["none", "steps"][below(2)],
      below(2),
      1 + below(4),
    ];
    const cells = Uint8Array.from({ length: rows * cols }, () => Number(below(4) === 0));
    const numbers = [];
    for (const index of cells.keys()) {
      const cell = [Math.floor(index / cols), index % cols];
      if (cells[index] === 1) continue;
      if (hasFences && cell[1] + 1 < cols && cells[index + 1] === 0 && below(3) === 0) cells[index] |= 2;
      if (hasFences && cells[index + cols] === 0 && below(3) === 0) cells[index] |= 4;
      const number = 1 + below(trial % 3 ? 6 : 120);
      if (clues !== "none" && below(density) === 0 && numbers.every((clue) => clue.number !== number))
        numbers.push({ cell, number });
    }
    const open = [...cells.keys()].filter((index) => clues === "none" && cells[index] !== 1 && below(3) === 0);
    const marks = open.map((index) => [Math.floor(index / cols), index % cols]);
    const [starts, goals] = [marks.slice(0, trial % 3), marks.slice(trial % 3)];
    const text = mapText({
      rows,
      cols,
      cells,
      clues,
      numbers,
      start: starts,
      goal: goals,
    });
    let read;
    assert.doesNotThrow(() => {
      read = Board.read(text, clues === "none" ? {} : { clues });
    }, `\n${text}`);
    assert.deepEqual([read.starts, read.goals], [starts, goals], `\n${text}`);
    const sorted = (list) => list.toSorted((a, b) => a.number - b.number);
    assert.deepEqual([read.rows, read.cells, sorted(read.numbers)], [rows, cells, sorted(numbers)], `\n${text}`);
  }
});
