import {
  BadInput,
  checkedLimits,
  type Impossible,
  type Limits,
  Undecided,
  type UndecidedData,
  watched,
} from "./host.js";
import { type FileData, refuseRest, settingsOf, type Whole } from "./values.js";
import { type Grid, lent, Weights, type WeightsOptions } from "./weights.js";

/** A staircase between two corners, or a border that crosses each row or column once. */
export type Direction = "nw-se" | "sw-ne" | "north-south" | "west-east";

interface SharedOptions extends Limits, WeightsOptions {
  /** How the border runs; `nw-se` by default. With `north-south` or `west-east`, parts are bands. */
  direction?: Direction | undefined;
  /** Accepts a gap up to this sum, or a percentage of the target or of one part's fair share, such as `"0.1%"`. */
  tolerance?: Whole | string | undefined;
  /** Gives the border or the parts with the least gap, even if that is too great. */
  closest?: boolean | undefined;
}

export interface SplitOptions extends SharedOptions {
  /** The sum of the first side, in place of half; or its share, such as `"25%"` or `"1/4"`. */
  target?: Whole | string | undefined;
  /** Keeps the crossings of a `north-south` or `west-east` border at most so many cells apart. */
  band?: number | string | undefined;
  /** Measures this border, in place of solving. It is right if its gap is 0. */
  check?: string | undefined;
}

export interface PartsOptions extends SharedOptions {
  /** From 2 to 1,000 joined zones, whose gap is at most one unit or the tolerance. */
  parts: number | string;
}

interface AnswerData {
  sums: string[];
  gap: string;
  stopped?: UndecidedData;
}

/** What a split and parts share. Sums are exact decimal text in the file's own units. */
abstract class Partition {
  readonly found = true;
  readonly weights: Weights;
  /** The sum of each side or part, in order. */
  readonly sums: readonly string[];
  /** The greatest sum less the least, or how far the first side is from the target. */
  readonly gap: string;
  /** What stopped the search for a smaller gap, if anything did. */
  readonly stopped: Undecided | undefined;
  /** @internal */
  readonly question: string[];
  /** @internal */
  readonly text: string;

  /** @internal */
  constructor(weights: Weights, question: string[], text: string, data: AnswerData) {
    this.weights = weights;
    this.question = question;
    this.text = text;
    this.sums = data.sums;
    this.gap = data.gap;
    this.stopped = data.stopped && new Undecided(data.stopped);
  }

  /** The bytes of a file: the labels as `csv`, or with their place on earth as `asc` or `tif`; or shapes as `geojson`. */
  export(format: "csv" | "asc" | "tif" | "geojson"): Uint8Array {
    return lent(this.weights).export(this.question, this.text, format);
  }
}

/** A border and its sums. */
export class Split extends Partition {
  /** Its moves, such as `SEES`. Unless it is a staircase its start comes first: `0,3 SSESWS`. */
  readonly border: string;
  /** The names of the first side and the other, such as `west` and `east`. */
  readonly sides: readonly [string, string];
  /** The two `sums`, by their names in the default direction. */
  readonly northEast: string;
  readonly southWest: string;

  /** @internal */
  constructor(
    weights: Weights,
    question: string[],
    data: AnswerData & { border: string; sides: [string, string]; sums: [string, string] },
  ) {
    super(weights, question, data.border, data);
    this.border = data.border;
    this.sides = data.sides;
    [this.northEast, this.southWest] = data.sums;
  }

  /** 1 for each cell of the first side and 0 for the rest, row by row. */
  labels(): Uint8Array {
    return new Uint8Array(lent(this.weights).labels(this.question, this.text));
  }
}

/** A grid in parts, and their sums. */
export class Parts extends Partition {
  /** Each cell's part, from 1, as CSV. */
  get grid(): string {
    return this.text;
  }

  /** Each cell's part, from 1, row by row. */
  labels(): Uint16Array {
    return lent(this.weights).labels(this.question, this.text);
  }
}

type Data = Weights | Grid | FileData;
type AnyOptions = SplitOptions & { parts?: PartsOptions["parts"] | undefined };

/**
 * A border with equal sums on both sides, or with `parts` so many equal parts; or the reason that there are none.
 *
 * ```ts
 * const halves = split([[2, 0], [1, 1]]);
 * console.log(halves.found && halves.border); // SEES
 * ```
 */
export function split(data: Data, options: PartsOptions): Parts | Impossible;
export function split(data: Data, options?: SplitOptions & { parts?: undefined }): Split | Impossible;
export function split(data: Data, options: AnyOptions): Split | Parts | Impossible;
export function split(data: Data, options: AnyOptions = {}): Split | Parts | Impossible {
  const { direction, band, target, tolerance, parts, closest = false, check, ...rest } = options;
  const { timeLimit, memoryLimit, onProgress, ...reading } = rest;
  if (parts !== undefined && check !== undefined) throw new BadInput(["only a border can be checked"], "check");
  if (data instanceof Weights) refuseRest(reading);
  const weights = data instanceof Weights ? data : new Weights(data, reading);
  const question = settingsOf({ direction, band, target, tolerance, parts });
  const json = watched({ onProgress }, () =>
    check === undefined
      ? lent(weights).split(question, closest, ...checkedLimits({ timeLimit, memoryLimit }))
      : lent(weights).measure(question, check),
  );
  const answer = JSON.parse(json);
  if ("reason" in answer) return { found: false, ...answer };
  return "grid" in answer ? new Parts(weights, question, answer.grid, answer) : new Split(weights, question, answer);
}
