// How a map file becomes the board, and becomes it again under another reading with the user's edits kept.

import type { MapReading } from "../state/reading.ts";
import { type Cell, isAlike, type OpenedFile } from "../state/values.ts";
import type { ReadMap } from "../work/read-map.ts";
import type { Remark } from "../work/remarks.ts";
import { reframed } from "./edits.ts";
import { BLANK, EXAMPLES, PUZZLE } from "./examples.ts";
import { isHex } from "./geometry.ts";
import { queryOptionsOf, type Walks } from "./question.ts";

/** The user's edits since the file was opened, as the question before and after them. */
type Edits = readonly [from: Walks, to: Walks];

export interface Source {
  file: OpenedFile;
  reading: MapReading;
  /** The last reading that worked. It gave the question `fresh`, which the edits made `result`. */
  last?: { reading: MapReading; notes: Remark[]; fresh: Walks; edits: Edits; result: Walks };
}

/** A first question that any map answers at once: the shortest way between its ends. */
const SHORTEST: Walks = { ...BLANK, seed: "", rule: "free", steps: { ...BLANK.steps, kind: "any" } };

/** Whether the user has set anything, or all is as an example or an earlier file left it. */
function hasOwnSettings(walks: Walks): boolean {
  const settingsOf = (each: Walks): object => {
    const { start, goal, via, seed, timeLimit, ...others } = queryOptionsOf(each);
    return { ...others, ask: each.ask };
  };
  const given = [...Object.values(EXAMPLES), { ...SHORTEST, moves: isHex(walks.moves) ? walks.moves : "four" }];
  return walks.clues === "none" && !given.some((each) => isAlike(settingsOf(each), settingsOf(walks)));
}

function questionOn({ notes: _, moves, ...map }: ReadMap, before: Walks): Walks {
  const settings = hasOwnSettings(before) ? before : { ...SHORTEST, timeLimit: before.timeLimit };
  return { ...settings, ...map, ...(moves && { moves }), ...(map.clues !== "none" && PUZZLE), via: [], index: "0" };
}

/** Makes the same edits to `fresh`. A reading skips rows at the top and columns at the left, so the far corner stays. */
function redone([from, to]: Edits, fresh: Walks): Walks {
  const shift: Cell = [fresh.rows - from.rows, fresh.cols - from.cols];
  const [rows, cols] = [Math.max(1, to.rows + shift[0]), Math.max(1, to.cols + shift[1])];
  const [before, after] = [reframed(from, rows, cols, shift), reframed(to, rows, cols, shift)];
  const base = reframed(fresh, rows, cols);
  const keys = Object.keys(after) as (keyof Walks)[];
  const edited = keys.filter((key) => !isAlike(before[key], after[key])).map((key) => [key, after[key]]);
  const cells = base.cells.map((bits, index) => {
    const painted = (before.cells[index] ?? 0) ^ (after.cells[index] ?? 0);
    return (bits & ~painted) | ((after.cells[index] ?? 0) & painted);
  });
  return { ...base, ...Object.fromEntries(edited), cells };
}

export function withMap(source: Source, map: ReadMap, walks: Walks): { source: Source; walks: Walks } {
  const { reading, last } = source;
  const fresh = questionOn(map, last?.fresh ?? walks);
  // Typing in a field passes through readings that may have no room for the edits, so the earlier record is kept.
  const edits: Edits = !last ? [fresh, fresh] : walks === last.result ? last.edits : [last.fresh, walks];
  const result = edits[0] === edits[1] ? fresh : redone(edits, fresh);
  return { source: { ...source, last: { reading, notes: map.notes, fresh, edits, result } }, walks: result };
}
