// What a cell may have besides walls and fences: a cost or an arrow. Its kind is a number, in the cell's upper bits.

import type { Cell } from "../state/values.ts";

export type Brush = "cost" | "arrow";

export interface Terrain {
  brush: Brush;
  /** Its tile in a map's text. No other map is likely to have it. */
  sign: string;
  words: string;
  weight?: number;
  move?: "U" | "D" | "L" | "R";
  way?: Cell;
}

/** Kind 0 is plain ground. Links hold these places, so a new kind goes last. */
export const TERRAIN: readonly (Terrain | undefined)[] = [
  undefined,
  { brush: "cost", sign: "②", words: "costs 2", weight: 2 },
  { brush: "cost", sign: "③", words: "costs 3", weight: 3 },
  { brush: "cost", sign: "⑤", words: "costs 5", weight: 5 },
  { brush: "arrow", sign: "→", words: "one way, right", move: "R", way: [0, 1] },
  { brush: "arrow", sign: "↓", words: "one way, down", move: "D", way: [1, 0] },
  { brush: "arrow", sign: "←", words: "one way, left", move: "L", way: [0, -1] },
  { brush: "arrow", sign: "↑", words: "one way, up", move: "U", way: [-1, 0] },
];

/** A cell holds its kind times this. */
export const KIND = 8;

export function terrainOf(bits: number): Terrain | undefined {
  return TERRAIN[Math.floor(bits / KIND)];
}

export function withKind(bits: number, kind: number): number {
  return (bits % KIND) + kind * KIND;
}

/** The kind that a tap of `brush` gives a cell: each of the brush's in turn, and then plain ground. */
export function nextKind(brush: Brush, bits: number): number {
  const after = terrainOf(bits)?.brush === brush ? Math.floor(bits / KIND) : 0;
  return Math.max(
    0,
    TERRAIN.findIndex((terrain, kind) => kind > after && terrain?.brush === brush),
  );
}

export function has(cells: Uint8Array, brush: Brush): boolean {
  return cells.some((bits) => bits >= KIND && terrainOf(bits)?.brush === brush);
}

/** The reader's options for the signs that `text` has. */
export function legendOf(text: string): Record<string, string> {
  const uses = (brush: Brush): boolean => TERRAIN.some((each) => each?.brush === brush && text.includes(each.sign));
  return { ...(uses("cost") && { tileCosts: "②=2,③=3,⑤=5" }), ...(uses("arrow") && { arrows: "↑↓←→" }) };
}
