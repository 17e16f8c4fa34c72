import * as engine from "#engine/walks";
import { type Cell, cellOf, type Whole, whole } from "./values.js";

/** @internal */
export interface WalkData {
  start: string;
  steps: string;
  moves: string;
  isPlain: boolean;
  cost?: string | null;
}

/** A walk from a start. Repeats are stored as counts, so 10^18 steps can be a few words. */
export class Walk {
  readonly found = true;
  readonly steps: bigint;
  readonly #data: WalkData;

  /** @internal */
  constructor(data: WalkData) {
    this.#data = data;
    this.steps = BigInt(data.steps);
  }

  get start(): Cell {
    return cellOf(this.#data.start);
  }

  /** What the cells that it enters weigh together, as exact decimal text, if the board has weights. */
  get cost(): string | undefined {
    return this.#data.cost ?? undefined;
  }

  get end(): Cell {
    return cellOf(engine.end(this.#data.start, this.#data.moves));
  }

  /** A row and then a column for each cell, the start first. `limit` stops after so many steps. */
  cells(limit: Whole = this.steps): Int32Array {
    const steps = whole("limit", limit);
    return steps > this.steps ? this.cells() : engine.cells(this.#data.start, this.#data.moves, steps);
  }

  /** The moves with their repeats as counts, as in `D3 L2 (RL)499997 R4`. */
  compact(): string {
    return engine.compact(this.#data.moves);
  }

  /** The moves, spelt out: up to 2^27 of them. */
  toString(): string {
    return this.#data.isPlain ? this.#data.moves : engine.spelt(this.#data.moves);
  }

  /** Its start and moves, as `Query.check` reads them. */
  toJSON(): string {
    return `${this.#data.start} ${this.#data.moves}`;
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Walk(${this.toJSON()})`;
  }
}

/** @internal */
export function walkText(walk: Walk | string): string {
  return typeof walk === "string" ? walk : walk.toJSON();
}
