// All that the page remembers. This is also version 1 of the link, so a field may be added, with a default, but not changed.

import * as v from "valibot";

export const MOST_SIDE = 4096;

const Side = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_SIDE));
const Whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Digits = v.pipe(v.string(), v.digits());
const Cell = v.pipe(v.strictTuple([Whole, Whole]), v.readonly());
const Places = v.union([
  v.picklist(["top", "bottom", "left", "right", "edge", "any"]),
  v.pipe(v.array(Cell), v.minLength(1)),
]);

/** A range as its fields hold it. Only the engine judges their text. */
const Range = v.strictObject({
  kind: v.picklist(["exactly", "at-most", "at-least", "between", "any", "all"]),
  low: v.string(),
  high: v.string(),
});

const Walks = v.strictObject({
  rows: Side,
  cols: Side,
  cells: v.instance(Uint8Array),
  start: Places,
  goal: Places,
  via: v.array(Cell),
  clues: v.picklist(["none", "steps", "order"]),
  numbers: v.array(v.strictObject({ cell: Cell, number: Whole })),
  steps: Range,
  turns: Range,
  straight: Range,
  rule: v.picklist(["free", "no-u-turn", "self-avoiding", "no-touching", "no-touching-corners"]),
  moves: v.string(),
  firstArrival: v.boolean(),
  ask: v.picklist(["walk", "longest", "count", "list", "reach"]),
  seed: v.string(),
  index: Digits,
  timeLimit: Whole,
});

const Splits = v.strictObject({
  text: v.string(),
  file: v.nullable(v.strictObject({ name: v.string(), bytes: v.instance(Uint8Array) })),
  reading: v.record(v.picklist(["decimals", "layer", "nodata", "skipRows", "skipCols", "separator"]), v.string()),
  target: v.string(),
  closest: v.boolean(),
  timeLimit: Whole,
});

const Contests = v.strictObject({
  problem: v.picklist(["go-there-exactly", "maze-escape", "division"]),
  input: v.string(),
  output: v.string(),
  index: Whole,
});

function isOnBoard({ rows, cols, cells, start, goal, via, numbers }: Walks): boolean {
  const marks = [start, goal, via, numbers.map(({ cell }) => cell)].flatMap((places) =>
    typeof places === "string" ? [] : places,
  );
  return cells.length === rows * cols && marks.every(([row, col]) => row < rows && col < cols);
}

export const State = v.strictObject({
  part: v.picklist(["walks", "splits", "contests"]),
  walks: v.pipe(Walks, v.check(isOnBoard)),
  splits: Splits,
  contests: Contests,
});

export type State = v.InferOutput<typeof State>;
export type Part = State["part"];
export type Walks = v.InferOutput<typeof Walks>;
export type Splits = State["splits"];
export type Contests = State["contests"];
export type Range = v.InferOutput<typeof Range>;
export type Places = v.InferOutput<typeof Places>;
export type Cell = v.InferOutput<typeof Cell>;

/** The bits of a cell, as in the package's `Tile`. The page loads the package only in its workers. */
export const WALL = 1;
export const THIN_WALL_RIGHT = 2;
export const THIN_WALL_BELOW = 4;
