// A question about walks: its settings, its board, and what of them is asked.

import * as v from "valibot";
import {
  type About,
  BOUNDS,
  check,
  choice,
  fieldsOf,
  type Options,
  optionsOf,
  parsed,
  range,
  type Setting,
  TIME_LIMIT,
  text,
  whole,
} from "../state/settings.ts";
import { Cell, Layer, MOST_SIDE, Places, type Range, Whole } from "../state/values.ts";
import { has, KIND, TERRAIN, terrainOf } from "./terrain.ts";

/** No more of a walk is drawn or played, and a longer one is shown as compact text. */
export const MOST_DRAWN_STEPS = 20_000;

/** The bits of a cell, as in the package's `Tile`. The page loads the package only in its workers. */
export const WALL = 1;
export const FENCE_RIGHT = 2;
export const FENCE_BELOW = 4;

export const ASKS = { walk: "A walk", longest: "Longest", count: "Count", list: "One by one", reach: "Landings" };
export const RULES = {
  "no-touching-corners": "Never touches itself",
  "no-touching": "Touches only at corners",
  "self-avoiding": "Never revisits a cell",
  "no-u-turn": "Never turns straight back",
  free: "Goes anywhere",
};
export const SIDES = {
  left: "The left edge",
  right: "The right edge",
  top: "The top edge",
  bottom: "The bottom edge",
  edge: "Any edge",
  any: "Anywhere",
};
export const SQUARE_MOVES = {
  four: "Up, down, left, right",
  king: "Diagonals too",
  octile: "Diagonals, but not past walls",
  knight: "A knight’s jumps",
};
export const HEX_MOVES = {
  "hex-odd-r": "Hexes, odd rows shifted",
  "hex-even-r": "Hexes, even rows shifted",
  "hex-odd-q": "Hexes, odd columns shifted",
  "hex-even-q": "Hexes, even columns shifted",
  hex: "Hexes, axial",
};
const MOVES: Record<string, string> = { ...SQUARE_MOVES, ...HEX_MOVES };
const CLUES = { none: "None", steps: "Give the step (Numbrix)", order: "Give the order (Zip)" };

function places<Q>(about: About<Q>): Setting<Places, Q> {
  const words = (value: Places): string => {
    if (typeof value === "string") return SIDES[value];
    return value.length > 1 ? `Any of ${value.length} marked cells` : "The marked cell";
  };
  return { ...about, control: { kind: "own" }, schema: Places, unset: "any", option: (value) => value, words };
}

export function hasMarks({ clues }: { clues: string }): boolean {
  return clues === "none";
}

export function hasGoal(walks: { clues: string; ask: string }): boolean {
  return hasMarks(walks) && walks.ask !== "reach";
}

export const SETTINGS = {
  steps: range("steps", { ...BOUNDS, any: "Any length", all: "Every cell" }, "20..40", {
    label: "Length",
    type: "Length",
  }),
  rule: choice(RULES, "free", { label: "Rule" }),
  start: places({ label: "Start", applies: hasMarks, flag: "from" }),
  goal: places({ label: "Goal", applies: hasGoal, flag: "to" }),
  moves: {
    ...text("", { label: "Moves", rust: parsed }),
    unset: "four",
    option: (moves: string) => (moves === "four" ? undefined : moves),
    words: (moves: string) => MOVES[moves] ?? moves,
  },
  turns: range("turns", { any: "Any number", ...BOUNDS }, "10..20", { label: "Turns" }),
  straight: range("steps", { any: "Any length", ...BOUNDS }, "2..6", { label: "Straight runs" }),
  cost: range("points", { any: "Any cost", ...BOUNDS }, "10..20", { label: "Cost" }),
  sum: range("points", { any: "Any sum", ...BOUNDS }, "10..20", { label: "Cost with the start", section: "more" }),
  margin: whole("none", { label: "Edge margin" }),
  gap: whole("1 cell", {
    label: "Gap",
    applies: ({ rule, moves }: { rule: string; moves: string }) => rule === "no-touching-corners" && moves === "four",
  }),
  clues: choice(CLUES, "none", { label: "Numbers", section: "more" }),
  seed: whole("none: the least walk", {
    label: "Seed",
    section: "more",
    applies: ({ ask }: { ask: string }) => ask === "walk",
  }),
  timeLimit: TIME_LIMIT,
  firstArrival: check({
    label: "Stay off the goals until the last step",
    section: "more",
    applies: ({ ask }: { ask: string }) => ask !== "reach",
  }),
};

const Side = v.pipe(Whole, v.minValue(1), v.maxValue(MOST_SIDE));

const Fields = v.strictObject({
  ...fieldsOf(SETTINGS),
  rows: Side,
  cols: Side,
  cells: Layer,
  via: v.array(Cell),
  numbers: v.array(v.strictObject({ cell: Cell, number: Whole })),
  ask: v.picklist(Object.keys(ASKS) as (keyof typeof ASKS)[]),
  index: v.pipe(v.string(), v.digits()),
  /** The moves that come back when the cells change between squares and hexes. */
  otherMoves: v.optional(v.string(), ""),
});

export type Walks = v.InferOutput<typeof Fields>;
export const Walks = v.pipe(Fields, v.check(isOnBoard));

export function cellsOf(places: Places): Cell[] {
  return typeof places === "string" ? [] : places;
}

function isOnBoard({ rows, cols, cells, start, goal, via, numbers }: Walks): boolean {
  const marks = [start, goal, via, numbers.map(({ cell }) => cell)].flatMap(cellsOf);
  return (
    cells.length === rows * cols &&
    cells.every((bits) => bits < TERRAIN.length * KIND) &&
    marks.every(([row, col]) => row < rows && col < cols)
  );
}

export function exactly(steps: string): Range {
  return { kind: "exactly", low: steps, high: steps };
}

/** Nobody wants the longest walk of one exact length: that becomes no bound, or the top where walks are endless. */
function lengthOf({ ask, steps, rule }: Walks): Range {
  if (ask !== "longest" || steps.kind !== "exactly") return steps;
  return { ...exactly(steps.low), kind: rule === "free" || rule === "no-u-turn" ? "at-most" : "any" };
}

/** The question that is drawn and answered. The state keeps what this sets aside, so changing back loses nothing. */
export function asked(walks: Walks): Walks {
  return {
    ...walks,
    ...(hasMarks(walks) ? { numbers: [] } : { start: "any", via: [] }),
    ...(!hasGoal(walks) && { goal: "any" }),
    steps: lengthOf(walks),
    // Only four moves have corners to keep apart.
    rule: walks.rule === "no-touching-corners" && walks.moves !== "four" ? "no-touching" : walks.rule,
  };
}

export function hasFences(cells: Uint8Array): boolean {
  return cells.some((bits) => bits & (FENCE_RIGHT | FENCE_BELOW));
}

/** The cells that are asked about. Fences and arrows go with four moves only. */
export function groundOf({ cells, moves }: Walks): Uint8Array {
  if (moves === "four" || !(hasFences(cells) || has(cells, "arrow"))) return cells;
  return cells.map((bits) => (terrainOf(bits)?.weight ? bits & ~(FENCE_RIGHT | FENCE_BELOW) : bits & WALL));
}

/** The options of the query, with `clues` for its board and `seed` for its walk. */
export function queryOptionsOf(walks: Walks): Options {
  const question = asked(walks);
  const { goal, ...options } = optionsOf(SETTINGS, question);
  return {
    // These two are always given, since a puzzle has other defaults.
    steps: "0..",
    rule: question.rule,
    ...options,
    ...(goal && goal !== "any" && { goal }),
    ...(question.via.length > 0 && { via: question.via }),
  };
}

/** Whether a walk is written with its start first, as the command line does where there is a choice. */
export function namesStart({ clues, numbers, start }: Walks): boolean {
  if (clues === "none") return typeof start === "string" || start.length > 1;
  return clues === "steps" && numbers.every(({ number }) => number !== 1);
}
