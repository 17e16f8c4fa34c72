import * as engine from "#engine/extras";
import { checkedLimits, type Impossible, type Limits, Undecided, type UndecidedData, watched } from "./host.js";
import { type FileData, refuseRest, type Whole } from "./values.js";
import { type Grid, lent, Weights, type WeightsOptions } from "./weights.js";

export interface SplitOptions extends Limits, WeightsOptions {
  /** The sum of the north-east side, in place of half. */
  target?: Whole | string | undefined;
  /** Gives a border with the least gap, even if none is exact. */
  closest?: boolean | undefined;
  /** Measures this border of `S` and `E`, in place of solving. It is right if its gap is 0. */
  check?: string | undefined;
}

interface SplitData {
  border: string;
  northEast: string;
  southWest: string;
  gap: string;
  stopped: UndecidedData | null;
}

/** A border and its sums, which are exact decimal text in the file's own units. */
export class Split {
  readonly found = true;
  readonly weights: Weights;
  /** An `S` for each row and an `E` for each column, from the north-west corner. */
  readonly border: string;
  readonly northEast: string;
  readonly southWest: string;
  /** The difference between the sides, or between the north-east side and the target. */
  readonly gap: string;
  /** The limit that stopped the proof that no border is closer, if one did. */
  readonly stopped: Undecided | undefined;
  /** @internal */
  readonly target: string | undefined;

  /** @internal */
  constructor(weights: Weights, target: string | undefined, data: SplitData) {
    this.weights = weights;
    this.target = target;
    this.border = data.border;
    this.northEast = data.northEast;
    this.southWest = data.southWest;
    this.gap = data.gap;
    this.stopped = data.stopped ? new Undecided(data.stopped) : undefined;
  }

  /** 1 for each north-east cell and 0 for the rest, row by row. */
  labels(): Uint8Array {
    return engine.labels(this.border);
  }

  /** The bytes of a file: the labels as `csv`, or with their place on earth as `asc` or `tif`; or both sides as `geojson`. */
  export(format: "csv" | "asc" | "tif" | "geojson"): Uint8Array {
    return format === "csv"
      ? engine.labels_csv(this.border)
      : lent(this.weights).export(this.target, this.border, format);
  }
}

/**
 * A staircase border with equal sums on both sides, or the reason that there is none.
 *
 * ```ts
 * const halves = split([[2, 0], [1, 1]]);
 * console.log(halves.found && halves.border); // SEES
 * ```
 */
export function split(data: Weights | Grid | FileData, options: SplitOptions = {}): Split | Impossible {
  const { target, closest = false, check, timeLimit, memoryLimit, onProgress, ...reading } = options;
  if (data instanceof Weights) refuseRest(reading);
  const weights = data instanceof Weights ? data : new Weights(data, reading);
  const sum = target === undefined ? undefined : `${target}`;
  const json = watched({ onProgress }, () =>
    check === undefined
      ? lent(weights).split(sum, closest, ...checkedLimits({ timeLimit, memoryLimit }))
      : lent(weights).measure(sum, check),
  );
  const answer = JSON.parse(json);
  return "reason" in answer ? { found: false, ...answer } : new Split(weights, sum, answer);
}
