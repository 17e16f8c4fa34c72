import * as engine from "#engine/extras";
import { latest } from "./handles.js";
import { BadInput, Message, type Parts } from "./host.js";
import { bytesOf, type FileData, settingsOf, type Whole } from "./values.js";

const DTYPES = {
  Int8Array: "|i1",
  Uint8Array: "|u1",
  Uint8ClampedArray: "|u1",
  Int16Array: "<i2",
  Uint16Array: "<u2",
  Int32Array: "<i4",
  Uint32Array: "<u4",
  BigInt64Array: "<i8",
  BigUint64Array: "<u8",
  Float32Array: "<f4",
  Float64Array: "<f8",
};

type TypedArray = ArrayBufferView & { length: number; [Symbol.toStringTag]: keyof typeof DTYPES };

/** Rows of numbers, north first, with `null` for no data; or one typed array that holds them row by row. */
export type Grid = readonly ArrayLike<Whole | null>[] | { rows: number; cols: number; values: TypedArray };

/** What settles a table that reads two ways. These are the command line's flags, in camel case. */
export interface TableOptions {
  skipRows?: number | string | undefined;
  skipCols?: number | string | undefined;
  /** A character, `"space"`, `"tab"` or `"none"`. */
  separator?: string | undefined;
  /** The values or words that stand for no data, as a list or as `"NA,-"`. `""` is an empty field. */
  nodata?: number | string | readonly (number | string)[] | undefined;
  /** The layer of a Tiled map. */
  layer?: string | undefined;
}

export interface WeightsOptions extends TableOptions {
  /** Rounds the weights to so many places, halves to even. Without it they must be whole. */
  decimals?: number | string | undefined;
}

/** @internal The engine's copy. */
export const lent: (weights: Weights) => engine.Weights = latest(
  ({ bytes, settings }) => new engine.Weights(bytes, settings),
);

/** A grid of non-negative weights. It is read once, and serves many splits. */
export class Weights {
  readonly rows: number;
  readonly cols: number;
  /** Exact decimal text, in the file's own units. */
  readonly total: string;
  /** What the reader skipped or assumed, for the user to see. */
  readonly notes: readonly Message[];
  /** @internal */
  readonly bytes: Uint8Array;
  /** @internal */
  readonly settings: string[];

  /** Takes numbers, or the text or bytes of any file that the command line reads. */
  constructor(data: Grid | FileData, options: WeightsOptions = {}) {
    this.bytes = fileOf(data);
    this.settings = [...settingsOf(options), ...(Array.isArray(data) ? ["nodata", "null"] : [])];
    const summary: { rows: number; cols: number; total: string; notes: Parts[] } = JSON.parse(lent(this).summary());
    this.rows = summary.rows;
    this.cols = summary.cols;
    this.total = summary.total;
    this.notes = summary.notes.map((parts) => new Message(parts));
  }
}

function rowText(cells: ArrayLike<unknown>, row: number): string {
  if (typeof cells !== "object" || cells?.length === undefined) {
    throw new BadInput([`row ${row} is not an array; weights are rows of numbers, such as [[5, 1], [2, 8]]`]);
  }
  const cellText = (cell: unknown, col: number): string => {
    // Past 2^53, the digits that JavaScript prints are not all the number's own.
    if (typeof cell === "number" && Math.abs(cell) >= 2 ** 53 && Number.isInteger(cell)) return `${BigInt(cell)}`;
    if (typeof cell === "string" || (typeof cell === "number" && !Number.isFinite(cell)))
      return JSON.stringify(`${cell}`);
    if (cell === null || ["number", "bigint", "boolean"].includes(typeof cell)) return `${cell}`;
    const found =
      typeof cell === "object" ? "has values of its own, but weights have just rows and columns" : `is ${typeof cell}`;
    throw new BadInput([`cell ${row},${col} ${found}; give a number, or null for no data`]);
  };
  return `[${Array.from(cells, cellText).join()}]`;
}

/** Numbers go through the readers too, as JSON or as NumPy's format, so that they are rounded and refused alike. */
function fileOf(data: Grid | FileData): Uint8Array {
  if (Array.isArray(data)) return bytesOf(`[${Array.from(data, rowText).join()}]`);
  if (typeof data !== "object" || !("rows" in data)) return bytesOf(data as FileData);
  const { rows, cols, values } = data;
  const dtype = DTYPES[values[Symbol.toStringTag]];
  if (!dtype || values.length !== rows * cols) {
    throw new BadInput([`expected a typed array of ${rows} times ${cols} numbers`], "values");
  }
  const header = `{'descr':'${dtype}','fortran_order':False,'shape':(${rows},${cols})}`.padEnd(117);
  const file = new Uint8Array(128 + values.byteLength);
  file.set([0x93, ...bytesOf("NUMPY"), 1, 0, 118, 0, ...bytesOf(`${header}\n`)]);
  file.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), 128);
  return file;
}
