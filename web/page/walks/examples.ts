import { unsetOf } from "../state/settings.ts";
import type { Cell } from "../state/values.ts";
import { exactly, SETTINGS, type Walks } from "./question.ts";
import { KIND, TERRAIN } from "./terrain.ts";

export const BLANK: Walks = {
  ...unsetOf(SETTINGS),
  rows: 12,
  cols: 20,
  cells: new Uint8Array(12 * 20),
  start: [[1, 1]],
  goal: [[10, 18]],
  via: [],
  numbers: [],
  steps: exactly("60"),
  rule: "self-avoiding",
  seed: "1",
  ask: "walk",
  index: "0",
  otherMoves: "",
};

/** The settings under which a walk fills its board. */
export const PUZZLE = { steps: { ...SETTINGS.steps.unset, kind: "all" }, rule: "self-avoiding" } as const;

function board(rows: number, cols: number, art = ""): Pick<Walks, "rows" | "cols" | "cells"> {
  const tiles = art.replace(/\s/g, "");
  const bits = (tile = "."): number =>
    tile === "#"
      ? 1
      : KIND *
        Math.max(
          0,
          TERRAIN.findIndex((each) => each?.sign === tile),
        );
  return { rows, cols, cells: Uint8Array.from({ length: rows * cols }, (_, index) => bits(tiles[index])) };
}

function numbers(cols: number, table: string): Walks["numbers"] {
  const clue = (text: string, index: number) => ({
    cell: [Math.floor(index / cols), index % cols] as Cell,
    number: Number(text),
  });
  return table
    .trim()
    .split(/\s+/)
    .map(clue)
    .filter(({ number }) => number > 0);
}

const MEADOW = `
  ........................
  .................##.....
  ....##...........###....
  ....###.................
  .....#..................
  ...........##...........
  ..........###...........
  ..........##........##..
  ....................##..
  ...##...................
  ..###..........#........
  ..............###.......
  ..............##........
  ........................`;

const MANSION = `
  ###..#####..###
  ###..#####..###
  ###...###...###
  ...............
  ...............
  ###...###...###
  ###...###...###
  ...............
  ...............
  ####..###..####
  ####..###..####`;

const HILLS = `
  ..................
  ......##..........
  .....###......#...
  ......#......##...
  ..............#...
  ..##..............
  ..#......##.......
  ........###.......
  .........#.....##.
  ...............#..
  ....##............
  ..................`;

const VALLEY = `
  ..②②.....⑤⑤....
  .②②②②....⑤⑤..③.
  ..②②..#...→..③③
  ......#..⑤⑤...③
  .##......⑤⑤....
  .........⑤⑤.②..
  ..③③....⑤⑤.②②②.
  .③③③③...←...②..
  ..③③....⑤⑤.....
  ....#..⑤⑤...##.
  ....#..⑤⑤......`;

const NUMBRIX = `
   .  .  .  . 43  .  . 46 47
   .  .  8  .  .  .  .  . 48
   .  .  1  6  .  .  .  .  .
   .  .  .  . 54  .  . 63  .
  35 12  .  .  .  .  . 66 81
   . 13  .  . 70  .  .  .  .
   .  .  .  .  . 72  .  .  .
  28  .  .  .  .  . 20  .  .
  27 26  .  . 23  .  .  .  .`;

export const FIRST_WALK: Walks = {
  ...BLANK,
  ...board(14, 24, MEADOW),
  start: "left",
  goal: "right",
  steps: exactly("101"),
  seed: "37",
  rule: "no-touching-corners",
};

export const EXAMPLES: Record<string, Walks> = {
  "Tower-defence track": FIRST_WALK,
  "Dice roll": { ...BLANK, ...board(11, 15, MANSION), start: [[4, 5]], goal: "any", steps: exactly("7"), ask: "reach" },
  "A unit’s range": {
    ...BLANK,
    ...board(11, 15, VALLEY),
    start: [[4, 6]],
    goal: "any",
    steps: SETTINGS.steps.unset,
    cost: { kind: "at-most", low: "8", high: "8" },
    rule: "free",
    ask: "reach",
  },
  "Knight’s tour": { ...BLANK, ...board(8, 8), start: [[7, 1]], goal: "any", ...PUZZLE, moves: "knight" },
  Numbrix: {
    ...BLANK,
    ...board(9, 9),
    start: "any",
    goal: "any",
    clues: "steps",
    numbers: numbers(9, NUMBRIX),
    ...PUZZLE,
    seed: "",
  },
  "River on hexes": {
    ...BLANK,
    ...board(12, 18, HILLS),
    start: [[1, 1]],
    goal: [[10, 16]],
    via: [
      [9, 3],
      [1, 11],
    ],
    steps: exactly("55"),
    rule: "no-touching-corners",
    moves: "hex-odd-r",
  },
  "Count the ways": { ...BLANK, ...board(9, 9), start: [[0, 0]], goal: [[8, 8]], steps: exactly("48"), ask: "count" },
  "Empty board": BLANK,
};
