import * as engine from "#engine/extras";
import { Board, type Clue } from "./board.js";
import { using } from "./handles.js";
import { checkedLimits, type Impossible, type Limits } from "./host.js";
import { Query } from "./query.js";
import { lender, questionOf } from "./question.js";
import { refuseRest, type Whole, whole } from "./values.js";
import { Walk, type WalkData } from "./walk.js";

export type PuzzleKind = "numbrix" | "hidato" | "zip";
/** `"easy"` needs only deductions, `"medium"` also trials of one move, and `"hard"` has no clue to spare. */
export type Level = "easy" | "medium" | "hard";

export interface PuzzleOptions extends Limits {
  /** The default is `"medium"`. */
  level?: Level | undefined;
  /** The same seed gives the same puzzle. The default is a new one. */
  seed?: Whole | undefined;
}

/** @internal */
interface Made extends WalkData {
  kind: PuzzleKind;
  numbers: Clue[];
  trials: number;
  text: string;
}

const lend = lender(engine);

/** A puzzle with exactly one solution. */
export class Puzzle {
  readonly found = true;
  readonly kind: PuzzleKind;
  readonly seed: bigint;
  /** Its board, whose `numbers` are the clues. */
  readonly board: Board;
  readonly solution: Walk;
  /** How many moves had to be tried and ruled out, where the deductions were stuck. */
  readonly trials: number;
  readonly #text: string;

  /** @internal */
  constructor({ kind, numbers, trials, text, ...solution }: Made, ground: Board, seed: bigint) {
    const { rows, cols, cells = new Uint8Array(rows * cols) } = ground;
    this.kind = kind;
    this.seed = seed;
    this.board = new Board({ rows, cols, cells, numbers, clues: kind === "zip" ? "order" : "steps" });
    this.solution = new Walk({ ...solution, isPlain: true });
    this.trials = trials;
    this.#text = text;
  }

  get clues(): readonly Clue[] {
    return this.board.numbers;
  }

  /** The question whose one walk is the solution. */
  get query(): Query {
    return new Query(this.board, { moves: this.kind === "hidato" ? "king" : "four" });
  }

  /** Each cell's place in the solution from 1, or 0 for a wall, row by row. */
  grid(): Uint32Array {
    return this.query.grid(this.solution);
  }

  /** The table that the command line prints. */
  toString(): string {
    return this.#text;
  }
}

/** A puzzle on the board's open cells, of which there are from 2 to 510, or the reason that no walk fills them. */
export function puzzle(kind: PuzzleKind, board: Board, options: PuzzleOptions = {}): Puzzle | Impossible {
  const { level = "medium", seed = Math.floor(Math.random() * 1e9), ...others } = options;
  const { timeLimit, memoryLimit, onProgress, ...rest } = others;
  refuseRest(rest);
  const [first, limits] = [whole("seed", seed), { timeLimit, memoryLimit, onProgress }];
  const bare = { board, marks: { start: undefined, goals: [] }, settings: [], limits };
  const made = JSON.parse(lend(bare, (on) => engine.make_puzzle(kind, on, level, first, ...checkedLimits(limits))));
  return "reason" in made ? { found: false, ...made } : new Puzzle(made, board, first);
}

/** Puzzles to print, side by side in black and white. */
export class Sheet {
  readonly #puzzles: readonly Puzzle[];
  readonly #isSolved: boolean;

  private constructor(puzzles: readonly Puzzle[], isSolved: boolean) {
    this.#puzzles = [...puzzles];
    this.#isSolved = isSolved;
  }

  static ofPuzzles(puzzles: readonly Puzzle[]): Sheet {
    return new Sheet(puzzles, false);
  }

  /** With all their numbers, or a Zip with its path. */
  static ofSolutions(puzzles: readonly Puzzle[]): Sheet {
    return new Sheet(puzzles, true);
  }

  svg(): string {
    return this.#drawn((puzzles) => puzzles.svg(this.#isSolved));
  }

  png(): Uint8Array {
    return this.#drawn((puzzles) => puzzles.png(this.#isSolved));
  }

  #drawn<T>(draw: (puzzles: engine.Puzzles) => T): T {
    return using(new engine.Puzzles(), (puzzles) => {
      for (const { kind, board, solution } of this.#puzzles) {
        const clues = new Float64Array(board.numbers.flatMap(({ cell, number }) => [...cell, number]));
        lend(questionOf(board, {}), (on) => puzzles.add(kind, on, clues, solution.toJSON()));
      }
      return draw(puzzles);
    });
  }
}
