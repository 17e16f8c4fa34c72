// What each tool does to the board. Each function gives the changes, and leaves the state alone.

import { type Cell, type Places, THIN_WALL_BELOW, THIN_WALL_RIGHT, WALL, type Walks } from "../state/schema.ts";

export type Tool = "wall" | "fence" | "start" | "goal" | "via" | "number" | "pan";
export type Mark = "start" | "goal" | "via";
export type Changes = Partial<Walks>;

export function isSame(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

function cellsOf(places: Places): Cell[] {
  return typeof places === "string" ? [] : places;
}

function placesOf(cells: Cell[]): Places {
  return cells.length > 0 ? cells : "any";
}

export function bitsAt({ cells, cols }: Walks, [row, col]: Cell): number {
  return cells[row * cols + col] ?? 0;
}

export function markAt(walks: Walks, cell: Cell): Mark | undefined {
  if (walks.clues !== "none") return undefined;
  const marks: Mark[] = walks.ask === "reach" ? ["start", "via"] : ["start", "goal", "via"];
  return marks.find((mark) => cellsOf(walks[mark]).some((other) => isSame(other, cell)));
}

export function numberAt({ clues, numbers }: Walks, cell: Cell): number | undefined {
  return clues === "none" ? undefined : numbers.find((clue) => isSame(clue.cell, cell))?.number;
}

/** Sets or clears one bit of some cells. The brush goes round marks and numbers. */
export function painted(walks: Walks, targets: Cell[], bit: number, isSet: boolean): Changes {
  const isSpared = (cell: Cell): boolean =>
    bit === WALL && isSet && (markAt(walks, cell) ?? numberAt(walks, cell)) !== undefined;
  const changed = targets.filter((cell) => (bitsAt(walks, cell) & bit) !== (isSet ? bit : 0) && !isSpared(cell));
  if (changed.length === 0) return {};
  const cells = walks.cells.slice();
  for (const cell of changed) cells[cell[0] * walks.cols + cell[1]] = (bitsAt(walks, cell) & ~bit) | (isSet ? bit : 0);
  return { cells };
}

/** A thin wall, as the cell that stores it and its bit. */
export interface Fence {
  cell: Cell;
  bit: number;
}

/** The thin wall on one side of a cell, unless that side is the board's edge. */
export function fenceOf({ rows, cols }: Walks, [row, col]: Cell, [down, right]: Cell): Fence | undefined {
  if (row + down < 0 || row + down >= rows || col + right < 0 || col + right >= cols) return undefined;
  return {
    cell: [Math.min(row, row + down), Math.min(col, col + right)],
    bit: down ? THIN_WALL_BELOW : THIN_WALL_RIGHT,
  };
}

/** Adds a mark, which clears a wall, or takes it away. */
export function toggled(walks: Walks, mark: Mark, cell: Cell): Changes {
  const old = cellsOf(walks[mark]);
  const others = old.filter((other) => !isSame(other, cell));
  const cells = others.length < old.length ? others : [...old, cell];
  return { ...painted(walks, [cell], WALL, false), [mark]: mark === "via" ? cells : placesOf(cells) };
}

/** The mark that shows on an end of `walk` where the question names a whole side. */
export function endAt(walks: Walks, walk: Int32Array | undefined, cell: Cell): Mark | undefined {
  if (!walk || walks.clues !== "none") return undefined;
  const isAt = (place: number): boolean => walk.at(place) === cell[0] && walk.at(place + 1) === cell[1];
  if (isAt(0)) return "start";
  return isAt(-2) && walks.goal !== "any" && walks.ask !== "reach" ? "goal" : undefined;
}

/** A mark that stood for a side becomes one cell. */
export function moved(walks: Walks, mark: Mark, from: Cell, to: Cell): Changes {
  const places = walks[mark];
  const cells = typeof places === "string" ? [from] : places;
  if (bitsAt(walks, to) & WALL || cells.some((cell) => isSame(cell, to))) return {};
  return { [mark]: cells.map((cell) => (isSame(cell, from) ? to : cell)) };
}

/** A number of 0 is none. */
export function numbered(walks: Walks, cell: Cell, number: number): Changes {
  const others = walks.numbers.filter((clue) => !isSame(clue.cell, cell));
  return number > 0
    ? { ...painted(walks, [cell], WALL, false), numbers: [...others, { cell, number }] }
    : { numbers: others };
}

/** Keeps the north-west corner, and drops the marks that fall off. */
export function resized(walks: Walks, rows: number, cols: number): Changes {
  const cells = new Uint8Array(rows * cols);
  for (let row = 0; row < Math.min(rows, walks.rows); row++) {
    cells.set(walks.cells.subarray(row * walks.cols, row * walks.cols + Math.min(cols, walks.cols)), row * cols);
  }
  const clear = (index: number, bit: number): void => cells.set([(cells[index] ?? 0) & ~bit], index);
  for (let row = 1; row <= rows; row++) clear(row * cols - 1, THIN_WALL_RIGHT);
  for (let col = 1; col <= cols; col++) clear(cells.length - col, THIN_WALL_BELOW);
  const fits = ([row, col]: Cell): boolean => row < rows && col < cols;
  const kept = (places: Places): Places => (typeof places === "string" ? places : placesOf(places.filter(fits)));
  const numbers = walks.numbers.filter(({ cell }) => fits(cell));
  return { rows, cols, cells, start: kept(walks.start), goal: kept(walks.goal), via: walks.via.filter(fits), numbers };
}

/** What a screen reader says of a cell. */
export function described(walks: Walks, cell: Cell, walk: Int32Array | undefined): string {
  const bits = bitsAt(walks, cell);
  const mark = markAt(walks, cell);
  const number = numberAt(walks, cell);
  const place =
    walk?.findIndex((row, index) => index % 2 === 0 && row === cell[0] && walk[index + 1] === cell[1]) ?? -1;
  const facts = [
    bits & WALL && "wall",
    bits & THIN_WALL_RIGHT && "fence on the right",
    bits & THIN_WALL_BELOW && "fence below",
    mark === "via" ? "waypoint" : mark,
    number && `number ${number}`,
    place >= 0 && `step ${place / 2}`,
  ];
  return [`Row ${cell[0]}, column ${cell[1]}`, ...facts.filter(Boolean)].join(" · ");
}
