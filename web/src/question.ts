// A query's options, and how they are lent to either module of the engine.

import type { Board } from "./board.js";
import { latest, using } from "./handles.js";
import { checkedLimits, type Limits, watched } from "./host.js";
import { type Cell, cellText, refuseRest, settingsOf, type Whole, whole } from "./values.js";

/** The open cells of a row, a column or the rim, or all of them. */
export type Side = "top" | "bottom" | "left" | "right" | "edge" | "any";
export type Place = Cell | Side;
/** A number, or text such as `"10..16"`, `"10.."` or `"..5"`. Both ends are included. */
export type Range = Whole | string;
export type Rule = "free" | "no-u-turn" | "self-avoiding" | "no-touching" | "no-touching-corners";
export type Moves =
  | "four"
  | "king"
  | "octile"
  | "knight"
  | "hex"
  | `hex-${"odd" | "even"}-${"r" | "q"}`
  // A list such as "D,R,[DR]". The intersection keeps the names above in an editor's suggestions.
  | (string & {});
/** A cell to pass, in order with the others; or one to be on after exactly `step` steps. */
export type Waypoint = Cell | { readonly cell: Cell; readonly step: Whole };

/** The command line's flags, in camel case. */
export interface QueryOptions extends Limits {
  /** The default is the map's start mark, or else `[0, 0]`. */
  start?: Place | readonly Place[] | undefined;
  /** The default is the map's goal marks, or else anywhere. */
  goal?: Place | readonly Place[] | undefined;
  /** A range, or `"all"` to enter every cell. The default is any length. */
  steps?: Range | undefined;
  rule?: Rule | undefined;
  /** The default is the map's own, or else `"four"`. */
  moves?: Moves | undefined;
  via?: readonly Waypoint[] | undefined;
  turns?: Range | undefined;
  straight?: Range | undefined;
  /** What the cells that the walk enters weigh together, as a game's movement points. Without weights, each weighs 1. */
  cost?: Range | undefined;
  /** The same with the start's weight, as a contest's path sum. */
  sum?: Range | undefined;
  /** Keep off so many outer rows and columns, but for as many cells at each end of the walk. */
  margin?: Whole | undefined;
  /** With `"no-touching-corners"`, leave so many free cells between stretches, from 2 to 40. */
  gap?: Whole | undefined;
  /** Stay off the goals until the last step. */
  firstArrival?: boolean | undefined;
  /** The four letters, least first. The default is `"DLRU"`. */
  order?: string | undefined;
}

/** @internal The options as the engine takes them. */
export interface Question {
  readonly board: Board;
  /** The marks that may stand in for a start or goals. */
  readonly marks: { readonly start: Cell | undefined; readonly goals: readonly Cell[] };
  readonly settings: string[];
  readonly limits: Limits;
}

/** @internal Landings and their counts go by the goals given, and not by a map's marks. */
export function questionOf(board: Board, options: QueryOptions, usesGoalMarks = true): Question {
  const { start, goal, steps, rule, moves, via, turns, straight, firstArrival, order, ...others } = options;
  const { cost, sum, margin, gap, timeLimit, memoryLimit, onProgress, ...rest } = others;
  refuseRest(rest);
  const settings = settingsOf({
    start: placesText("start", start),
    goal: Array.isArray(goal) && goal.length === 0 ? "any" : placesText("goal", goal),
    via: via?.length ? via.map(waypointText).join("\n") : undefined,
    steps: rangeText("steps", steps),
    turns: rangeText("turns", turns),
    straight: rangeText("straight", straight),
    cost: totalText("cost", cost),
    sum: totalText("sum", sum),
    margin: rangeText("margin", margin),
    gap: rangeText("gap", gap),
    firstArrival: Boolean(firstArrival),
    clues: board.clues,
    rule,
    moves: moves ?? board.moves,
    order,
  });
  // To ask for the start is an error if there are two marks.
  const marks = { start: start === undefined ? board.start : undefined, goals: usesGoalMarks ? board.goals : [] };
  return { board, marks, settings, limits: { timeLimit, memoryLimit, onProgress } };
}

function placesText(option: string, places: Place | readonly Place[] | undefined): string | undefined {
  if (places === undefined) return undefined;
  const isList = Array.isArray(places) && typeof places[0] !== "number";
  const list = (isList ? places : [places]) as readonly Place[];
  return list.map((place) => (typeof place === "string" ? place : cellText(option, place))).join("\n");
}

function waypointText(waypoint: Waypoint): string {
  if (typeof waypoint !== "object" || !("cell" in waypoint)) return cellText("via", waypoint);
  return `${cellText("via", waypoint.cell)}@${whole("via", waypoint.step)}`;
}

function rangeText(option: string, range: Range | undefined): string | undefined {
  return range === undefined || typeof range === "string" ? range : `${whole(option, range)}`;
}

/** Unlike a length, a total may have decimal places. */
function totalText(option: string, total: Range | undefined): string | undefined {
  return typeof total === "number" && !Number.isInteger(total) ? `${total}` : rangeText(option, total);
}

interface Engine<B, Q> {
  Board: {
    plane(): B;
    open(rows: bigint, cols: bigint): B;
    map(
      rows: number,
      cols: number,
      cells: Uint8Array,
      weights: BigUint64Array,
      decimals: number,
      top: number,
      left: number,
    ): B;
  };
  Query: new (
    board: B,
    start: Float64Array,
    goals: Float64Array,
    clues: Float64Array,
    settings: string[],
    seconds: number,
    bytes: number,
  ) => Q;
}

/** @internal The function that builds a question in `engine` for the length of some work. */
export function lender<B extends { free(): void }, Q extends { free(): void }>(
  engine: Engine<B, Q>,
): <T>(question: Question, work: (query: Q) => T) => T {
  const built = latest(({ sides, rows, cols, cells, weights, decimals, marks }: Board) => {
    const [top, left] = marks.northWest ?? [0, 0];
    if (cells) return engine.Board.map(rows, cols, cells, weights ?? new BigUint64Array(), decimals, top, left);
    return sides ? engine.Board.open(...sides) : engine.Board.plane();
  });
  return ({ board, marks, settings, limits }, work) => {
    const start = new Float64Array(marks.start ?? []);
    const goals = new Float64Array(marks.goals.flat());
    const clues = new Float64Array(board.numbers.flatMap(({ cell, number }) => [...cell, number]));
    const made = new engine.Query(built(board), start, goals, clues, settings, ...checkedLimits(limits));
    return using(made, (query) => watched(limits, () => work(query)));
  };
}
