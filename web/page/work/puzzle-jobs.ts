// Makes puzzles, with their sheets.

import { Board, type Clue, type Level, type Puzzle, type PuzzleKind, puzzle, Sheet } from "exactwalk";
import type { Drawing } from "./drawing.ts";
import { Refusal } from "./remarks.ts";
import type { OnProgress } from "./walk-jobs.ts";

/** More would not be read on one page. */
const MOST_PUZZLES = 12;

export interface Order {
  kind: PuzzleKind;
  level: Level;
  seed: bigint;
  count: number;
  rows: number;
  cols: number;
  /** Without them the board is open. */
  cells: Uint8Array | undefined;
}

export type Made =
  | { found: false; message: string }
  | { found: true; numbers: Clue[]; trials: number; text: string; puzzles: Drawing; solutions: Drawing };

export const puzzleJobs = {
  makePuzzles({ kind, level, seed, count, rows, cols, cells }: Order, onProgress: OnProgress): Made {
    if (count > MOST_PUZZLES) throw new Refusal(`A page holds up to ${MOST_PUZZLES} puzzles.`);
    const board = cells ? new Board({ rows, cols, cells }) : Board.open(rows, cols);
    const all: Puzzle[] = [];
    while (all.length < count) {
      onProgress(count > 1 ? all.length / count : undefined);
      const made = puzzle(kind, board, { level, seed: BigInt.asUintN(64, seed + BigInt(all.length)) });
      if (!made.found) return made;
      all.push(made);
    }
    return {
      found: true,
      numbers: [...(all[0]?.clues ?? [])],
      trials: all[0]?.trials ?? 0,
      text: `${all.join("\n\n")}\n`,
      puzzles: { title: "The puzzles", svg: Sheet.ofPuzzles(all).svg() },
      solutions: { title: "The solutions", svg: Sheet.ofSolutions(all).svg() },
    };
  },
};
