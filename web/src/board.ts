import { BadInput, type Message, type Parts } from "./host.js";
import { type Cell, cellText, refuseRest, type Whole, whole } from "./values.js";

/** The bits of a cell in `Board.cells`. */
export const Tile = {
  wall: 1,
  thinWallRight: 2,
  thinWallBelow: 4,
  arrowUp: 8,
  arrowDown: 16,
  arrowLeft: 32,
  arrowRight: 64,
} as const;

const ARROW_BITS = { U: Tile.arrowUp, D: Tile.arrowDown, L: Tile.arrowLeft, R: Tile.arrowRight };
const MOST_DECIMALS = 100n;

/** A cell that a walk may leave only by this move. */
export interface Arrow {
  readonly cell: Cell;
  readonly move: keyof typeof ARROW_BITS;
}

/** Rows of whole weights, with `null` for a wall. */
type WeightRows = readonly ArrayLike<Whole | null>[];

/** What a puzzle's numbers mean: `"order"` for Zip, `"steps"` for Numbrix. */
export type ClueKind = "order" | "steps";

/** A puzzle's number on a cell. */
export interface Clue {
  readonly cell: Cell;
  readonly number: number;
}

/**
 * A stored board: rows in which a wall is true or not 0, rows of weights, or both; or else the `Tile` bits of all
 * cells, row by row, perhaps with a weight for each.
 */
export type BoardOptions = (
  | { walls: readonly ArrayLike<number | boolean>[]; weights?: WeightRows }
  | { weights: WeightRows }
  | Stored
) & {
  /** The weights are whole numbers of the last of so many decimal places. */
  decimals?: number;
  arrows?: readonly Arrow[];
  /** Pairs of cells that share a side, with a wall between them. */
  thinWalls?: readonly (readonly [Cell, Cell])[];
  /** Makes it a puzzle, whose walks are self-avoiding and enter every cell unless a query says otherwise. */
  clues?: ClueKind | undefined;
  numbers?: readonly Clue[];
};

interface Stored {
  rows: number;
  cols: number;
  cells: Uint8Array;
  weights?: BigUint64Array | undefined;
}

/** @internal What a file says besides its cells. */
export interface Marks {
  starts: readonly Cell[];
  startFault?: Parts | undefined;
  goals: readonly Cell[];
  moves?: string | undefined;
  /** Where the top and left sides meet, if padding comes before them. */
  northWest?: Cell;
  notes: readonly Message[];
}

/** @internal Stands for the options of a board that stores no cells. */
class Unstored {
  constructor(
    readonly rows?: bigint,
    readonly cols?: bigint,
  ) {}
}

/** The endless plane, an open box, or a map with walls. It is built once, and serves many queries. */
export class Board {
  /** A map's `Tile` bits, row by row. They must not be changed. */
  readonly cells: Uint8Array | undefined;
  /** Its weights, if it has any, row by row and in units of the last of its `decimals`. They must not be changed. */
  readonly weights: BigUint64Array | undefined;
  readonly decimals: number = 0;
  readonly clues: ClueKind | undefined;
  readonly numbers: readonly Clue[] = [];
  /** @internal */
  readonly sides: readonly [bigint, bigint] | undefined;
  /** @internal */
  marks: Marks = { starts: [], goals: [], notes: [] };

  constructor(options: BoardOptions);
  /** @internal */
  constructor(options: Unstored);
  constructor(options: BoardOptions | Unstored) {
    if (options instanceof Unstored) {
      if (options.rows !== undefined && options.cols !== undefined) this.sides = [options.rows, options.cols];
      return;
    }
    const { thinWalls = [], clues, numbers = [], arrows = [], decimals = 0, ...ground } = options;
    const { rows, cols, cells, weights, ...rest } = "walls" in ground || !("rows" in ground) ? stored(ground) : ground;
    refuseRest(rest);
    this.sides = [whole("rows", rows), whole("cols", cols)];
    if (cells.length !== rows * cols) {
      throw new BadInput([`a ${rows}x${cols} board has ${rows * cols} cells, not ${cells.length}`], "cells");
    }
    this.cells = new Uint8Array(cells);
    for (const pair of thinWalls) addThinWall(this.cells, rows, cols, pair);
    for (const arrow of arrows) this.#addArrow(this.cells, arrow);
    if (weights && !(weights instanceof BigUint64Array && weights.length === cells.length)) {
      throw new BadInput([`beside cells, expected a BigUint64Array of ${cells.length} weights`], "weights");
    }
    if (whole("decimals", decimals) > MOST_DECIMALS) throw new BadInput([`the most is ${MOST_DECIMALS}`], "decimals");
    this.weights = weights?.slice();
    this.decimals = Number(decimals);
    if (numbers.length > 0 && !clues)
      throw new BadInput(['say what they mean with clues: "order" or "steps"'], "numbers");
    this.clues = clues;
    this.numbers = numbers.map(({ cell, number }) => {
      cellText("numbers", cell);
      return { cell: [cell[0], cell[1]], number: Number(whole("numbers", number)) };
    });
  }

  #addArrow(cells: Uint8Array, { cell, move }: Arrow): void {
    const name = cellText("arrows", cell);
    if (!this.isOpen(cell)) throw new BadInput([`${name} is not an open cell of the board`], "arrows");
    if (!Object.hasOwn(ARROW_BITS, move)) throw new BadInput(['a move is "U", "D", "L" or "R"'], "arrows");
    const index = cell[0] * this.cols + cell[1];
    cells[index] = ((cells[index] ?? 0) % Tile.arrowUp) | ARROW_BITS[move];
  }

  /** The endless plane, where rows and columns may be negative. */
  static plane(): Board {
    return new Board(new Unstored());
  }

  /** A box with no walls, of any size. */
  static open(rows: Whole, cols: Whole): Board {
    return new Board(new Unstored(whole("rows", rows), whole("cols", cols)));
  }

  /** It is `Infinity` on the plane, as is `cols`. */
  get rows(): number {
    return Number(this.sides?.[0] ?? Infinity);
  }

  get cols(): number {
    return Number(this.sides?.[1] ?? Infinity);
  }

  isOpen([row, col]: Cell): boolean {
    if (!this.sides) return true;
    const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isInside && ((this.cells?.[row * this.cols + col] ?? 0) & Tile.wall) === 0;
  }

  /** The file's start mark. Several are an error here, and for a query that gives no start. */
  get start(): Cell | undefined {
    if (this.marks.startFault) throw new BadInput(this.marks.startFault);
    return this.marks.starts[0];
  }

  /** All of the file's start marks, to give as a query's `start` if any of them will do. */
  get starts(): readonly Cell[] {
    return this.marks.starts;
  }

  /** The file's goal marks. */
  get goals(): readonly Cell[] {
    return this.marks.goals;
  }

  /** Its own moves, as a hexagonal Tiled map has. A query takes them unless it names others. */
  get moves(): string | undefined {
    return this.marks.moves;
  }

  /** What the file's reader skipped or assumed, for the user to see. */
  get notes(): readonly Message[] {
    return this.marks.notes;
  }
}

type WallRows = readonly ArrayLike<number | boolean>[];

function stored({ walls, weights, ...rest }: { walls?: WallRows; weights?: WeightRows }): Stored {
  const open = weights?.map((line) => new Uint8Array(line.length));
  const { rows, cols, cells } = flattened(walls ?? open ?? [], walls || !weights ? "walls" : "weights");
  if (!weights) return { ...rest, rows, cols, cells };
  if (weights.length !== rows || weights.some((line) => line.length !== cols)) {
    throw new BadInput([`expected ${rows} rows of ${cols}, as the walls have`], "weights");
  }
  const units = BigUint64Array.from({ length: cells.length }, (_, index) => {
    const weight = weights[Math.floor(index / cols)]?.[index % cols];
    if (weight === null) cells[index] = Tile.wall;
    return weight === null ? 0n : whole("weights", weight ?? NaN);
  });
  return { ...rest, rows, cols, cells, weights: units };
}

function flattened(walls: WallRows, option: string): Stored {
  const cols = walls[0]?.length;
  if (!cols) throw new BadInput(["expected rows of cells, such as [[0, 1], [0, 0]]"], option);
  const cells = new Uint8Array(walls.length * cols);
  walls.forEach((line, row) => {
    if (line.length !== cols)
      throw new BadInput([`row ${row} has ${line.length} cells, but row 0 has ${cols}`], option);
    for (let col = 0; col < cols; col++) {
      const wall = line[col];
      if ((typeof wall !== "number" && typeof wall !== "boolean") || Number.isNaN(wall)) {
        throw new BadInput([`cell ${row},${col} is neither a number nor a boolean; Board.read takes text`], "walls");
      }
      cells[row * cols + col] = wall ? Tile.wall : 0;
    }
  });
  return { rows: walls.length, cols, cells };
}

function addThinWall(cells: Uint8Array, rows: number, cols: number, [a, b]: readonly [Cell, Cell]): void {
  const names = `${cellText("thinWalls", a)} and ${cellText("thinWalls", b)}`;
  const isInside = [a, b].every(([row, col]) => row >= 0 && row < rows && col >= 0 && col < cols);
  if (!isInside || Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) !== 1) {
    throw new BadInput([`${names} are not two cells of the board that share a side`], "thinWalls");
  }
  const index = Math.min(a[0], b[0]) * cols + Math.min(a[1], b[1]);
  cells[index] = (cells[index] ?? 0) | (a[0] === b[0] ? Tile.thinWallRight : Tile.thinWallBelow);
}
