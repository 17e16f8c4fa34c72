// Reads a map file into the page's terms.

import { BadInput, Board, type MapOptions } from "exactwalk";
import { MAP_READING, type MapReading } from "../state/reading.ts";
import { optionsOf } from "../state/settings.ts";
import { type Cell, MOST_SIDE, type OpenedFile } from "../state/values.ts";
import { FENCE_BELOW, FENCE_RIGHT, WALL, type Walks } from "../walks/question.ts";
import { legendOf } from "../walks/terrain.ts";
import { ensureWhole, note, Refusal, type Remark, remarkOf } from "./remarks.ts";
import { cellsIn } from "./terrain.ts";

export interface ReadMap extends Pick<Walks, "rows" | "cols" | "cells" | "clues" | "numbers" | "start" | "goal"> {
  moves: string | undefined;
  notes: Remark[];
}

export function readMap({ file, reading }: { file: OpenedFile; reading: MapReading }): ReadMap {
  ensureWhole(MAP_READING, reading);
  const { board, clues } = boardOf(file, reading);
  const { rows, cols, moves } = board;
  if (Math.max(rows, cols) > MOST_SIDE) {
    throw new Refusal(
      `The map is ${rows} by ${cols}, and the page edits up to ${MOST_SIDE} cells a side. The command line takes it.`,
    );
  }
  const notes = [note(`read ${rows} rows and ${cols} columns`), ...board.notes.map((each) => remarkOf(each))];
  const map = { rows, cols, cells: cellsIn(board), clues, numbers: [...board.numbers], moves, notes };
  if (clues !== "none") {
    notes.push(note(`its numbers give the ${clues === "order" ? "order, as in Zip" : "step, as in Numbrix"}`));
    return { ...map, start: "any", goal: "any" };
  }
  return { ...map, ...endsOf(map, [...board.starts], [...board.goals]) };
}

function boardOf(file: OpenedFile, reading: MapReading): { board: Board; clues: Walks["clues"] } {
  const legend = legendOf(new TextDecoder().decode(file.bytes));
  const read = (clues: Walks["clues"]): Board => {
    const options = { ...optionsOf(MAP_READING, reading), clues: clues === "none" ? undefined : clues };
    return Board.read(file.bytes, { ...legend, ...options } as MapOptions);
  };
  const attempt = (clues: Walks["clues"]): Board | BadInput => {
    try {
      return read(clues);
    } catch (error) {
      if (error instanceof BadInput) return error;
      throw error;
    }
  };
  if (reading.clues !== "unknown") return { board: read(reading.clues), clues: reading.clues };
  const tiles = attempt("none");
  if (!(tiles instanceof BadInput)) return { board: tiles, clues: "none" };
  const board = attempt("steps");
  if (board instanceof BadInput) throw tiles;
  return { board, clues: kindOfPuzzle(file, board, tiles) };
}

/** Numbers that are no tiles are clues if none repeats. Those of a Zip skip none. With a 0 they may be either. */
function kindOfPuzzle({ name, bytes }: OpenedFile, board: Board, asTiles: BadInput): "steps" | "order" {
  const numbers = board.numbers.map(({ number }) => number);
  if (numbers.length === 0 || new Set(numbers).size < numbers.length) throw asTiles;
  if (/\b0\b/.test(new TextDecoder().decode(bytes))) {
    const { text, hints } = remarkOf(asTiles.detail);
    const kinds = ["steps", "order"].map((value) => ({ option: "clues", value }));
    throw new Refusal(`${text} Or its numbers may be a puzzle’s clues.`, [...hints, ...kinds]);
  }
  return numbers.every((number) => number <= numbers.length) && !/numbrix|hidato/i.test(name) ? "order" : "steps";
}

/** Ends that some walk joins, for those that the file does not mark: the left and right edges, or else two far cells. */
function endsOf(
  map: Pick<Walks, "rows" | "cols" | "cells">,
  starts: Cell[],
  goals: Cell[],
): Pick<Walks, "start" | "goal"> {
  if (starts.length > 0 && goals.length > 0) return { start: starts, goal: goals };
  const { rows, cols, cells } = map;
  const isOpen = (index: number): boolean => !((cells[index] ?? 0) & WALL);
  const cellAt = (index: number): Cell[] => [[Math.floor(index / cols), index % cols]];
  const reached = (from: Cell[]): Int32Array => flood(map, from.map(([row, col]) => row * cols + col).filter(isOpen));
  const goalFrom = (flooded: Int32Array): Walks["goal"] =>
    flooded.some((index) => index % cols === cols - 1) ? "right" : cellAt(flooded.at(-1) ?? 0);
  if (starts.length > 0) return { start: starts, goal: goalFrom(reached(starts)) };
  if (goals.length > 0) {
    const flooded = reached(goals);
    return { start: flooded.some((index) => index % cols === 0) ? "left" : cellAt(flooded.at(-1) ?? 0), goal: goals };
  }
  const fromLeft = reached(Array.from({ length: rows }, (_, row) => [row, 0]));
  if (fromLeft.length > 0) return { start: "left", goal: goalFrom(fromLeft) };
  const first = cells.findIndex((bits) => !(bits & WALL));
  return first < 0 ? { start: "any", goal: "any" } : { start: cellAt(first), goal: goalFrom(reached(cellAt(first))) };
}

/** The indices of the cells that four moves reach from `from`, nearest first. */
function flood({ cols, cells }: Pick<Walks, "cols" | "cells">, from: number[]): Int32Array {
  const [queue, seen] = [new Int32Array(cells.length), cells.map((bits) => bits & WALL)];
  let end = 0;
  const enter = (index: number, fenced: number, fence: number): void => {
    if (seen[index] !== 0 || (cells[fenced] ?? 0) & fence) return;
    seen[index] = 1;
    queue[end++] = index;
  };
  for (const index of from) enter(index, index, 0);
  for (let next = 0; next < end; next++) {
    const index = queue[next] ?? 0;
    if (index % cols > 0) enter(index - 1, index - 1, FENCE_RIGHT);
    if (index % cols < cols - 1) enter(index + 1, index, FENCE_RIGHT);
    enter(index - cols, index - cols, FENCE_BELOW);
    enter(index + cols, index, FENCE_BELOW);
  }
  return queue.subarray(0, end);
}
