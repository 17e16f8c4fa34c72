// The board as a file that the readers take back.

import { THIN_WALL_BELOW, THIN_WALL_RIGHT, WALL, type Walks } from "../state/schema.ts";

/** Text art; a table if there are numbers; or a drawing if there are thin walls. */
export function mapText(walks: Walks): string {
  const { rows, cols, cells, clues } = walks;
  const numbers = new Map(
    clues === "none" ? [] : walks.numbers.map(({ cell, number }) => [cell[0] * cols + cell[1], `${number}`]),
  );
  const width = [...numbers.values()].reduce((most, text) => Math.max(most, text.length), 1);
  const line = (row: number, part: (bits: number, index: number, col: number) => string): string =>
    Array.from(cells.subarray(row * cols, (row + 1) * cols), (bits, col) => part(bits, row * cols + col, col)).join("");
  const lines = (make: (row: number) => string): string =>
    Array.from({ length: rows }, (_, row) => `${make(row)}\n`).join("");
  const tile = (bits: number, index: number, floor: string): string =>
    (bits & WALL ? "#" : (numbers.get(index) ?? floor)).padStart(width);
  // A narrow table reads two ways: 12 as a 1 and a 2, or its first line as its size.
  if (cells.every((bits) => bits <= WALL) && (cols > 2 || clues === "none")) {
    const gap = clues === "none" ? "" : " ";
    return lines((row) => line(row, (bits, index, col) => (col ? gap : "") + tile(bits, index, ".")));
  }
  const bar = (isWall: boolean): string => `${(isWall ? "-" : " ").repeat(width + 2)}+`;
  const rooms = (row: number): string =>
    line(
      row,
      (bits, index, col) => ` ${tile(bits, index, " ")} ${bits & THIN_WALL_RIGHT || col === cols - 1 ? "|" : " "}`,
    );
  const below = (row: number): string => line(row, (bits) => bar((bits & THIN_WALL_BELOW) !== 0 || row === rows - 1));
  return `+${bar(true).repeat(cols)}\n${lines((row) => `|${rooms(row)}\n+${below(row)}`)}`;
}
