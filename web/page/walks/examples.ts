import type { Cell, Range, Walks } from "../state/schema.ts";
import { exactly } from "./question.ts";

/** A range that is not set. Its numbers are what its fields start from when it is. */
function unset(low: number, high: number): Range {
  return { kind: "any", low: `${low}`, high: `${high}` };
}

export const BLANK: Walks = {
  rows: 12,
  cols: 20,
  cells: new Uint8Array(12 * 20),
  start: [[1, 1]],
  goal: [[10, 18]],
  via: [],
  clues: "none",
  numbers: [],
  steps: exactly("60"),
  turns: unset(10, 20),
  straight: unset(2, 6),
  rule: "self-avoiding",
  moves: "four",
  firstArrival: false,
  ask: "walk",
  seed: "1",
  index: "0",
  timeLimit: 10,
};

export const EVERY_CELL: Range = { kind: "all", low: "20", high: "40" };

function board(rows: number, cols: number, art = ""): Pick<Walks, "rows" | "cols" | "cells"> {
  const tiles = art.replace(/\s/g, "");
  return { rows, cols, cells: Uint8Array.from({ length: rows * cols }, (_, index) => Number(tiles[index] === "#")) };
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
  "Knight’s tour": { ...BLANK, ...board(8, 8), start: [[7, 1]], goal: "any", steps: EVERY_CELL, moves: "knight" },
  Numbrix: {
    ...BLANK,
    ...board(9, 9),
    start: "any",
    goal: "any",
    clues: "steps",
    numbers: numbers(9, NUMBRIX),
    steps: EVERY_CELL,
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
    rule: "no-touching",
    moves: "hex-odd-r",
  },
  "Count the ways": { ...BLANK, ...board(9, 9), start: [[0, 0]], goal: [[8, 8]], steps: exactly("48"), ask: "count" },
  "Empty board": BLANK,
};
