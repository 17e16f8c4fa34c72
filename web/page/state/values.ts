// The plain values that questions are made of, each with the schema that reads it from a link.

import * as v from "valibot";

export const MOST_SIDE = 4096;

export const Whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const Cell = v.pipe(v.strictTuple([Whole, Whole]), v.readonly());
export type Cell = v.InferOutput<typeof Cell>;

export const Places = v.union([
  v.picklist(["top", "bottom", "left", "right", "edge", "any"]),
  v.pipe(v.array(Cell), v.minLength(1)),
]);
export type Places = v.InferOutput<typeof Places>;

/** A range as its fields hold it. Only the engine judges their text. */
export const Range = v.strictObject({
  kind: v.picklist(["exactly", "at-most", "at-least", "between", "any", "all"]),
  low: v.string(),
  high: v.string(),
});
export type Range = v.InferOutput<typeof Range>;

/** A byte for each cell of a board. A link holds it as runs. */
export const Layer = v.pipe(v.array(Whole), v.transform(fromRuns));

/** A link holds a file's bytes in base 64. */
export const OpenedFile = v.strictObject({ name: v.string(), bytes: v.pipe(v.string(), v.transform(fromBase64)) });
export type OpenedFile = v.InferOutput<typeof OpenedFile>;

/** Whether two values hold the same. */
export function isAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!(a instanceof Object && b instanceof Object)) return false;
  if (a instanceof Uint8Array && b instanceof Uint8Array)
    return a.length === b.length && a.every((byte, place) => byte === b[place]);
  const keys = Object.keys({ ...a, ...b }) as (keyof object)[];
  return keys.every((key) => isAlike(a[key], b[key]));
}

/** A value and how often it repeats, in turn. */
export function toRuns(cells: Uint8Array): number[] {
  const runs: number[] = [];
  for (let first = 0, end = 0; first < cells.length; first = end) {
    const value = cells[first] ?? 0;
    while (end < cells.length && cells[end] === value) end++;
    runs.push(value, end - first);
  }
  return runs;
}

function fromRuns(runs: number[]): Uint8Array {
  const size = runs.reduce((sum, number, place) => sum + (place % 2) * number, 0);
  if (size > MOST_SIDE ** 2 || runs.some((number, place) => place % 2 === 0 && number > 255))
    throw new RangeError("bad runs");
  const cells = new Uint8Array(size);
  for (let place = 0, end = 0; place < runs.length; place += 2) {
    const first = end;
    end += runs[place + 1] ?? 0;
    cells.fill(runs[place] ?? 0, first, end);
  }
  return cells;
}

/** The form that is safe in an address, without padding. */
export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let first = 0; first < bytes.length; first += 8192)
    text += String.fromCharCode(...bytes.subarray(first, first + 8192));
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
}
