import { BadInput, type Message, type Parts } from "./host.js";
import { type Cell, cellText, refuseRest, type Whole, whole } from "./values.js";

/** The bits of a cell in `Board.cells`. */
export const Tile = { wall: 1, thinWallRight: 2, thinWallBelow: 4 } as const;

/** What a puzzle's numbers mean: `"order"` for Zip, `"steps"` for Numbrix. */
export type ClueKind = "order" | "steps";

/** A puzzle's number on a cell. */
export interface Clue {
  readonly cell: Cell;
  readonly number: number;
}

/** A board with walls: either rows in which a wall is true or not 0, or the `Tile` bits of all cells, row by row. */
export type BoardOptions = (
  | { walls: readonly ArrayLike<number | boolean>[] }
  | { rows: number; cols: number; cells: Uint8Array }
) & {
  /** Pairs of cells that share a side, with a wall between them. */
  thinWalls?: readonly (readonly [Cell, Cell])[];
  /** Makes it a puzzle, whose walks are self-avoiding and enter every cell unless a query says otherwise. */
  clues?: ClueKind | undefined;
  numbers?: readonly Clue[];
};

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
    const { thinWalls = [], clues, numbers = [], ...ground } = options;
    const { rows, cols, cells, ...rest } = "walls" in ground ? flattened(ground) : ground;
    refuseRest(rest);
    this.sides = [whole("rows", rows), whole("cols", cols)];
    if (cells.length !== rows * cols) {
      throw new BadInput([`a ${rows}x${cols} board has ${rows * cols} cells, not ${cells.length}`], "cells");
    }
    this.cells = new Uint8Array(cells);
    for (const pair of thinWalls) addThinWall(this.cells, rows, cols, pair);
    if (numbers.length > 0 && !clues)
      throw new BadInput(['say what they mean with clues: "order" or "steps"'], "numbers");
    this.clues = clues;
    this.numbers = numbers.map(({ cell, number }) => {
      cellText("numbers", cell);
      return { cell: [cell[0], cell[1]], number: Number(whole("numbers", number)) };
    });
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

function flattened({ walls, ...rest }: { walls: readonly ArrayLike<number | boolean>[] }): {
  rows: number;
  cols: number;
  cells: Uint8Array;
} {
  const cols = walls[0]?.length;
  if (!cols) throw new BadInput(["expected rows of cells, such as [[0, 1], [0, 0]]"], "walls");
  const cells = new Uint8Array(walls.length * cols);
  walls.forEach((line, row) => {
    if (line.length !== cols)
      throw new BadInput([`row ${row} has ${line.length} cells, but row 0 has ${cols}`], "walls");
    for (let col = 0; col < cols; col++) {
      const wall = line[col];
      if ((typeof wall !== "number" && typeof wall !== "boolean") || Number.isNaN(wall)) {
        throw new BadInput([`cell ${row},${col} is neither a number nor a boolean; Board.read takes text`], "walls");
      }
      cells[row * cols + col] = wall ? Tile.wall : 0;
    }
  });
  return { ...rest, rows: walls.length, cols, cells };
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
