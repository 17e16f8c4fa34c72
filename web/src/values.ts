// The plain values that cross to the engine and back.

import { BadInput, flagOf } from "./host.js";

/** A row and a column, from 0, with rows growing downward. */
export type Cell = readonly [row: number, col: number];

/** A whole number. Past 2^53 it must be a `bigint`. */
export type Whole = number | bigint;

/** Refuses a number that may have been rounded already, or that the engine would wrap round. */
export function whole(option: string, value: Whole): bigint {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value)) {
    throw new BadInput([`expected a whole number, as a bigint if it is past 2^53, not ${String(value)}`], option);
  }
  if (value < 0 || value >= 2n ** 64n) throw new BadInput([`${value} is not from 0 to 2^64 - 1`], option);
  return BigInt(value);
}

export function optionalWhole(option: string, value: Whole | undefined): bigint | undefined {
  return value === undefined ? undefined : whole(option, value);
}

export function cellText(option: string, cell: Cell): string {
  if (Array.isArray(cell) && cell.length === 2 && cell.every(Number.isSafeInteger)) return cell.join();
  throw new BadInput(["a cell is [row, col]: two whole numbers within 2^53"], option);
}

export function cellOf(text: string): Cell {
  const [row = NaN, col = NaN] = text.split(",").map(Number);
  if (Number.isSafeInteger(row) && Number.isSafeInteger(col)) return [row, col];
  throw new RangeError(`the cell ${text} is past 2^53, which a number cannot hold`);
}

/** Refuses the options that are left once all known ones are taken, since a misspelt one would go unheard. */
export function refuseRest(rest: object): void {
  const [name] = Object.keys(rest);
  if (name !== undefined) throw new BadInput(["there is no such option"], name);
}

/** A file's bytes, or its text. */
export type FileData = string | Uint8Array | ArrayBuffer;

/** A copy, which the caller cannot change. */
export function bytesOf(data: FileData): Uint8Array {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (data instanceof Uint8Array) return new Uint8Array(data);
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice(0));
  throw new BadInput(["expected a file's text, or its bytes as a Uint8Array or an ArrayBuffer"]);
}

/** Options, as the engine's flags and their values in turn. */
export function settingsOf(options: object): string[] {
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== false);
  return given.flatMap(([name, values]) => [values].flat().flatMap((value) => [flagOf(name), String(value)]));
}
