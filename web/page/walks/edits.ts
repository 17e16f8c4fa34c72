// What each tool does to the board. Each function gives the changes, and leaves the state alone.

import type { Cell, Places } from "../state/values.ts";
import { cellsOf, FENCE_BELOW, FENCE_RIGHT, hasGoal, hasMarks, WALL, type Walks } from "./question.ts";
import { type Brush, terrainOf, withKind } from "./terrain.ts";

export type Tool = "route" | "wall" | "fence" | "start" | "goal" | "via" | "number" | Brush | "pan";
export type Mark = "start" | "goal" | "via";
export type Changes = Partial<Walks>;

export function isSame(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

function placesOf(cells: Cell[]): Places {
  return cells.length > 0 ? cells : "any";
}

export function bitsAt({ cells, cols }: Walks, [row, col]: Cell): number {
  return cells[row * cols + col] ?? 0;
}

export function markAt(walks: Walks, cell: Cell): Mark | undefined {
  if (!hasMarks(walks)) return undefined;
  const marks: Mark[] = hasGoal(walks) ? ["start", "goal", "via"] : ["start", "via"];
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

/** Gives some cells this kind of terrain. The brush goes round walls. */
export function landscaped(walks: Walks, targets: Cell[], kind: number): Changes {
  const isChanged = (bits: number): boolean => !(bits & WALL) && withKind(bits, kind) !== bits;
  const changed = targets.filter((cell) => isChanged(bitsAt(walks, cell)));
  if (changed.length === 0) return {};
  const cells = walks.cells.slice();
  for (const cell of changed) cells[cell[0] * walks.cols + cell[1]] = withKind(bitsAt(walks, cell), kind);
  return { cells };
}

/** A fence, as the cell that stores it and its bit. */
export interface Fence {
  cell: Cell;
  bit: number;
}

/** The fence on one side of a cell, unless that side is the board's edge. */
export function fenceOf({ rows, cols }: Walks, [row, col]: Cell, [down, right]: Cell): Fence | undefined {
  if (row + down < 0 || row + down >= rows || col + right < 0 || col + right >= cols) return undefined;
  return {
    cell: [Math.min(row, row + down), Math.min(col, col + right)],
    bit: down ? FENCE_BELOW : FENCE_RIGHT,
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
  if (!walk || !hasMarks(walks)) return undefined;
  const isAt = (place: number): boolean => walk.at(place) === cell[0] && walk.at(place + 1) === cell[1];
  if (isAt(0)) return "start";
  return isAt(-2) && walks.goal !== "any" && hasGoal(walks) ? "goal" : undefined;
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

/** The board at another size, moved by `shift`. A mark that would fall off goes to the nearest cell; a clue falls. */
export function reframed(walks: Walks, rows: number, cols: number, [down, right]: Cell = [0, 0]): Walks {
  const cells = new Uint8Array(rows * cols);
  const [first, end] = [Math.max(0, -right), Math.min(walks.cols, cols - right)];
  for (let row = Math.max(0, -down); row < Math.min(walks.rows, rows - down) && first < end; row++) {
    const line = walks.cells.subarray(row * walks.cols + first, row * walks.cols + end);
    cells.set(line, (row + down) * cols + first + right);
  }
  const clear = (index: number, bit: number): void => cells.set([(cells[index] ?? 0) & ~bit], index);
  for (let row = 1; row <= rows; row++) clear(row * cols - 1, FENCE_RIGHT);
  for (let col = 1; col <= cols; col++) clear(cells.length - col, FENCE_BELOW);
  const shifted = ([row, col]: Cell): Cell => [row + down, col + right];
  const nearest = ([row, col]: Cell): Cell => [
    Math.max(0, Math.min(rows - 1, row)),
    Math.max(0, Math.min(cols - 1, col)),
  ];
  const kept = (marks: Cell[]): Cell[] => {
    const moved = marks.map((cell) => nearest(shifted(cell)));
    for (const [row, col] of moved) clear(row * cols + col, WALL);
    return [...new Map(moved.map((cell) => [`${cell}`, cell])).values()];
  };
  const keptPlaces = (places: Places): Places => (typeof places === "string" ? places : kept(places));
  const clues = walks.numbers.map(({ cell, number }) => ({ cell: shifted(cell), number }));
  const numbers = clues.filter(({ cell }) => isSame(cell, nearest(cell)));
  const marks = { start: keptPlaces(walks.start), goal: keptPlaces(walks.goal), via: kept(walks.via) };
  return { ...walks, rows, cols, cells, ...marks, numbers };
}

/** Where a cell first comes among rows and columns in turn, or -1. */
export function placeOf(cells: Int32Array | undefined, [row, col]: Cell): number {
  const index = cells?.findIndex((each, at) => at % 2 === 0 && each === row && cells[at + 1] === col) ?? -1;
  return Math.floor(index / 2);
}

/** What a screen reader says of a cell. */
export function described(walks: Walks, cell: Cell, walk: Int32Array | undefined): string {
  const bits = bitsAt(walks, cell);
  const mark = markAt(walks, cell);
  const number = numberAt(walks, cell);
  const place = placeOf(walk, cell);
  const facts = [
    bits & WALL ? "wall" : (walks.moves === "four" || !terrainOf(bits)?.move) && terrainOf(bits)?.words,
    walks.moves === "four" && bits & FENCE_RIGHT && "fence on the right",
    walks.moves === "four" && bits & FENCE_BELOW && "fence below",
    mark === "via" ? "waypoint" : mark,
    number && `clue ${number}`,
    place >= 0 && `step ${place}`,
  ];
  return [`Row ${cell[0]}, column ${cell[1]}`, ...facts.filter(Boolean)].join(" · ");
}
