// The cells that a message names. The engine writes each as `row,col`, in any reason and any error.

import type { Cell } from "../state/values.ts";
import type { Outcome } from "../work/protocol.ts";
import { sentence } from "../work/remarks.ts";
import type { WalksAnswer } from "../work/walk-jobs.ts";
import { isSame, markAt, numberAt } from "./edits.ts";
import { asked, cellsOf, type Walks } from "./question.ts";

const CELL = /\b(\d+),(\d+)\b/g;

/** Why there is no walk, with each cell called by what stands on it. */
export function reasonText(walks: Walks, message: string): string {
  const name = (text: string, row: string, col: string): string => {
    const cell: Cell = [Number(row), Number(col)];
    const [number, mark] = [numberAt(walks, cell), markAt(walks, cell)];
    if (number) return `clue ${number}`;
    if (mark === "via") return `waypoint ${walks.via.findIndex((other) => isSame(other, cell)) + 1}`;
    return mark ? `the ${mark} at ${text}` : text;
  };
  const named = message.replace(CELL, name);
  if (walks.clues === "none") return sentence(named);
  // To the engine clues are waypoints, and another length would work. But that would leave the puzzle unfilled.
  return sentence(named.replace(/; \d+( or \d+)* would work/, "").replaceAll("waypoint", "clue"));
}

export function blamedCells(walks: Walks, outcome: Outcome<WalksAnswer>): Cell[] {
  const answer = outcome.status === "done" ? outcome.value : undefined;
  const message = outcome.status === "bad" ? outcome.remark.text : answer?.kind === "impossible" ? answer.message : "";
  const cells = Array.from(message.matchAll(CELL), ([, row, col]): Cell => [Number(row), Number(col)]);
  const marks = (["start", "goal"] as const).filter((mark) => answer && new RegExp(`the ${mark}(?!')`).test(message));
  return [...cells, ...marks.flatMap((mark) => cellsOf(asked(walks)[mark]))];
}
