// The board as a file that the readers take back.

import type { Cell } from "../state/values.ts";
import { cellsOf, FENCE_BELOW, FENCE_RIGHT, hasFences, WALL, type Walks } from "./question.ts";
import { terrainOf } from "./terrain.ts";

/** Text art with its marks; a table if there are clues; or a drawing if there are fences. A start hides a goal,
 * and a mark or a clue its terrain. */
export function mapText(walks: Walks): string {
  const { rows, cols, cells, clues } = walks;
  const sign = ([row, col]: Cell, text: string): [number, string] => [row * cols + col, text];
  const signs = new Map(
    clues === "none"
      ? [...cellsOf(walks.goal).map((cell) => sign(cell, "G")), ...cellsOf(walks.start).map((cell) => sign(cell, "S"))]
      : walks.numbers.map(({ cell, number }) => sign(cell, `${number}`)),
  );
  const width = [...signs.values()].reduce((most, text) => Math.max(most, text.length), 1);
  const line = (row: number, part: (bits: number, index: number, col: number) => string): string =>
    Array.from(cells.subarray(row * cols, (row + 1) * cols), (bits, col) => part(bits, row * cols + col, col)).join("");
  const lines = (make: (row: number) => string): string =>
    Array.from({ length: rows }, (_, row) => `${make(row)}\n`).join("");
  const tile = (bits: number, index: number, floor: string): string =>
    (bits & WALL ? "#" : (signs.get(index) ?? terrainOf(bits)?.sign ?? floor)).padStart(width);
  // A narrow table reads two ways: 12 as a 1 and a 2, or its first line as its size.
  if (!hasFences(cells) && (cols > 2 || clues === "none")) {
    const gap = clues === "none" ? "" : " ";
    return lines((row) => line(row, (bits, index, col) => (col ? gap : "") + tile(bits, index, ".")));
  }
  const bar = (isWall: boolean): string => `${(isWall ? "-" : " ").repeat(width + 2)}+`;
  const rooms = (row: number): string =>
    line(row, (bits, index, col) => ` ${tile(bits, index, " ")} ${bits & FENCE_RIGHT || col === cols - 1 ? "|" : " "}`);
  const below = (row: number): string => line(row, (bits) => bar((bits & FENCE_BELOW) !== 0 || row === rows - 1));
  const drawing = `+${bar(true).repeat(cols)}\n${lines((row) => `|${rooms(row)}\n+${below(row)}`)}`;
  // A drawing with every wall reads as a ruled table, so that one gets a door, which leads nowhere.
  const fences = cells.reduce((sum, bits) => sum + Math.sign(bits & FENCE_RIGHT) + Math.sign(bits & FENCE_BELOW), 0);
  return fences > 0 && fences === 2 * rows * cols - rows - cols ? drawing.replace("|", " ") : drawing;
}
