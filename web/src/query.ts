import * as engine from "#engine/walks";
import type { Board } from "./board.js";
import { BadInput, type Impossible, Undecided, type UndecidedData, watched } from "./host.js";
import { lender, type QueryOptions, type Question, questionOf } from "./question.js";
import { type Cell, cellOf, optionalWhole, refuseRest, type Whole, whole } from "./values.js";
import { Walk, type WalkData, walkText } from "./walk.js";

/** The proven reason that a query has no walk. */
export interface NoWalk extends Impossible {
  /** The nearest lengths that are known to have a walk, rising. It may be empty. */
  readonly working: readonly bigint[];
}

export interface Longest {
  readonly found: true;
  readonly walk: Walk;
  /** No walk has more steps. These are the walk's own, unless a limit stopped the proof. */
  readonly bound: bigint;
  readonly stopped: Undecided | undefined;
}

/** Whether a walk is valid, and if not, its first bad step, counted from 1. */
export type Verdict =
  | { readonly ok: true }
  | {
      readonly ok: false;
      readonly reason: string;
      readonly message: string;
      readonly step: bigint;
      readonly cell: Cell;
    };

export interface Landing {
  readonly cell: Cell;
  readonly walk: Walk;
}

export interface SeedOptions {
  /** The same seed gives the same walks. */
  seed?: Whole | undefined;
}

export interface CountOptions {
  /** Gives the remainder, for any modulus from 1 to 2^63. */
  mod?: Whole | undefined;
}

const lend = lender(engine);

/**
 * A question about walks. "Impossible" is an answer; each method throws `BadInput` or `Undecided` otherwise.
 *
 * ```ts
 * const walk = new Query(Board.open(3, 4), { start: [1, 2], goal: [2, 0], steps: 5 }).walk();
 * console.log(walk.found ? `${walk}` : walk.message); // DLLRL
 * ```
 */
export class Query {
  readonly board: Board;
  /** @internal */
  readonly question: Question;
  /** @internal */
  readonly landingQuestion: Question;
  readonly #options: QueryOptions;

  constructor(board: Board, options: QueryOptions = {}) {
    this.board = board;
    this.#options = { ...options };
    this.question = questionOf(board, options);
    this.landingQuestion = board.goals.length > 0 ? questionOf(board, options, false) : this.question;
  }

  /** The same query with some options changed. */
  replace(changes: QueryOptions): Query {
    return new Query(this.board, { ...this.#options, ...changes });
  }

  /** The least walk, or with a seed a varied one. It is the command line's, within a release. */
  walk({ seed, ...rest }: SeedOptions = {}): Walk | NoWalk {
    refuseRest(rest);
    const json = lend(this.question, (query) => query.walk(optionalWhole("seed", seed)));
    return answerOf(json, (data: WalkData) => new Walk(data));
  }

  /** `n` varied walks, those of `seed`, the next seed and so on; or none if there are none. */
  walks(n: Whole, options: SeedOptions = {}): Walk[] {
    return [...stream(this.question, (query) => query.varied_walks(seedOf(options)), walkOf, whole("n", n))];
  }

  /** A walk of the greatest length that works. If a limit stops the proof, it is the best found. */
  longest(): Longest | NoWalk {
    const json = lend(this.question, (query) => query.longest());
    return answerOf(json, (data: { walk: WalkData; bound: string; stopped: UndecidedData | null }) => ({
      found: true,
      walk: new Walk(data.walk),
      bound: BigInt(data.bound),
      stopped: data.stopped ? new Undecided(data.stopped) : undefined,
    }));
  }

  /** Judges a walk, or its plain or compact text. */
  check(walk: Walk | string): Verdict {
    const json = lend(this.question, (query) => query.check(walkText(walk)));
    if (json === undefined) return { ok: true };
    const { reason, message, step, cell }: Record<"reason" | "message" | "step" | "cell", string> = JSON.parse(json);
    return {
      ok: false,
      reason,
      message,
      step: BigInt(step),
      get cell() {
        return cellOf(cell);
      },
    };
  }

  /** The exact number of walks, or `limit` if there are at least that many. With 2, a puzzle is sound if this gives 1. */
  count({ limit, ...options }: CountOptions & { limit?: Whole | undefined } = {}): bigint {
    if (limit !== undefined) {
      if (modulusOf(options) !== undefined) throw new BadInput(["it does not go with mod"], "limit");
      return lend(this.question, (query) => query.count_up_to(whole("limit", limit)));
    }
    return BigInt(lend(this.question, (query) => query.count(modulusOf(options))));
  }

  /** The count for each length, rising, zeros too. */
  countBySteps(options: CountOptions = {}): Generator<{ steps: bigint; count: bigint }, void> {
    const row = ([steps, count]: [string, string]) => ({ steps: BigInt(steps), count: BigInt(count) });
    return stream(this.question, (query) => query.count_by_steps(modulusOf(options)), row);
  }

  /** The count for each cell that `reach` gives. */
  countByCell(options: CountOptions = {}): { cell: Cell; count: bigint }[] {
    const row = ([cell, count]: [string, string]) => ({ cell: cellOf(cell), count: BigInt(count) });
    return [...stream(this.landingQuestion, (query) => query.count_by_cell(modulusOf(options)), row)];
  }

  /** Every walk, least first, each made when it is asked for. `skip` may be of any size. */
  list({
    skip = 0,
    limit,
    ...rest
  }: {
    skip?: Whole | undefined;
    limit?: Whole | undefined;
  } = {}): Generator<Walk, void> {
    refuseRest(rest);
    const first = typeof skip === "bigint" ? skip : whole("skip", skip);
    return stream(this.question, (query) => query.list(`${first}`), walkOf, optionalWhole("limit", limit));
  }

  /** The place of a walk in `list`, from 0, if it meets the query. */
  numberOf(walk: Walk | string): bigint | undefined {
    const number = lend(this.question, (query) => query.number_of(walkText(walk)));
    return number === undefined ? undefined : BigInt(number);
  }

  /** `n` draws, each exactly uniform among all walks, or none if there are none. */
  sample(n: Whole = 1, options: SeedOptions = {}): Walk[] {
    return [...stream(this.question, (query) => query.sample(seedOf(options)), walkOf, whole("n", n))];
  }

  /**
   * Every cell that a walk can end on, row by row, each with a shortest walk to it. Goal marks are ignored.
   * With weights the walk is a cheapest one, or any valid one where revisits are forbidden.
   */
  reach(): Generator<Landing, void> {
    const landing = ([cell, walk]: [string, WalkData]) => ({ cell: cellOf(cell), walk: new Walk(walk) });
    return stream(this.landingQuestion, (query) => query.reach(), landing);
  }

  /** Each cell's place in a valid walk from 1, or 0, row by row. The rule must forbid revisits. */
  grid(walk: Walk | string): Uint32Array {
    return lend(this.question, (query) => query.places(walkText(walk)));
  }
}

function walkOf(data: WalkData): Walk {
  return new Walk(data);
}

function seedOf({ seed = Math.floor(Math.random() * 2 ** 53), ...rest }: SeedOptions): bigint {
  refuseRest(rest);
  return whole("seed", seed);
}

function modulusOf({ mod, ...rest }: CountOptions): bigint | undefined {
  refuseRest(rest);
  return optionalWhole("mod", mod);
}

function answerOf<D, T>(json: string, found: (data: D) => T): T | NoWalk {
  const data = JSON.parse(json);
  return "reason" in data ? { found: false, ...data, working: data.working.map(BigInt) } : found(data);
}

/** Opens the stream at once, so that bad input is thrown by the call and not by the loop. */
function stream<D, T>(
  question: Question,
  open: (query: engine.Query) => engine.Stream,
  item: (data: D) => T,
  limit?: bigint,
): Generator<T, void> {
  const items = lend(question, open);
  const pull = (): string | undefined => watched(question.limits, () => items.pull());
  return (function* () {
    try {
      for (let taken = 0n; taken !== limit; taken++) {
        const json = pull();
        if (json === undefined) return;
        yield item(JSON.parse(json));
      }
    } finally {
      items.free();
    }
  })();
}
