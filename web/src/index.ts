// `exactwalk`: grid walks of exactly K steps, and staircase borders with exactly equal sums.

export {
  division,
  goThereExactly,
  judge,
  mazeEscape,
  type Problem,
  type Ruling,
  type Solved,
  solve,
  unquoted,
} from "./contests.js";
export { Board, exportLevel, type MapOptions } from "./maps.js";
export { Picture } from "./pictures.js";
export { type Level, Puzzle, type PuzzleKind, type PuzzleOptions, puzzle, Sheet } from "./puzzles.js";
export { type Direction, Parts, type PartsOptions, Split, type SplitOptions, split } from "./splits.js";
export * from "./walks.js";
export { type Grid, type TableOptions, Weights, type WeightsOptions } from "./weights.js";
