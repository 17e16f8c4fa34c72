// `exactwalk/walks`: the walk engine alone. It loads no readers, pictures, splits or contest problems.

export { type Arrow, Board, type BoardOptions, type Clue, type ClueKind, Tile } from "./board.js";
export { BadInput, type Hint, type Impossible, type Limits, Message, Undecided } from "./host.js";
export {
  type CountOptions,
  type Landing,
  type Longest,
  type NoWalk,
  Query,
  type SeedOptions,
  type Verdict,
} from "./query.js";
export type { Moves, Place, QueryOptions, Range, Rule, Side, Waypoint } from "./question.js";
export type { Cell, FileData, Whole } from "./values.js";
export { Walk } from "./walk.js";
