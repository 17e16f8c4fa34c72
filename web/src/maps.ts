import * as engine from "#engine/extras";
import { Board as BareBoard, type Clue, type ClueKind } from "./board.js";
import { using } from "./handles.js";
import { Message, type Parts } from "./host.js";
import { bytesOf, type Cell, type FileData, settingsOf } from "./values.js";

/** What settles a table that reads two ways. These are the command line's flags, in camel case. */
export interface TableOptions {
  skipRows?: number | string | undefined;
  skipCols?: number | string | undefined;
  /** A character, `"space"`, `"tab"` or `"none"`. */
  separator?: string | undefined;
  /** The values or words that stand for no data, as a list or as `"NA,-"`. `""` is an empty field. */
  nodata?: number | string | readonly (number | string)[] | undefined;
  /** The layer of a Tiled map. */
  layer?: string | undefined;
}

export interface MapOptions extends TableOptions {
  /** The tiles that are walls: characters, or values and ranges such as `"7,10-20"`. */
  walls?: string | undefined;
  /** The tiles that are open, in place of `walls`. */
  floor?: string | undefined;
  startMark?: string | undefined;
  goalMark?: string | undefined;
  noMarks?: boolean | undefined;
  /** The moves that it is walked with, in place of its own. A staggered Tiled map needs them. */
  moves?: string | undefined;
  /** Reads the map's numbers as a puzzle's clues. */
  clues?: ClueKind | undefined;
}

interface Summary {
  rows: number;
  cols: number;
  starts: Cell[];
  startFault: Parts | null;
  goals: Cell[];
  numbers: Clue[];
  moves: string | null;
  northWest: Cell;
  notes: Parts[];
}

/** The endless plane, an open box, or a map with walls. It is built once, and serves many queries. */
export class Board extends BareBoard {
  /** Reads the text or bytes of any map that the command line reads. Show the user its `notes`. */
  static read(data: FileData, options: MapOptions = {}): Board {
    return using(new engine.ReadMap(bytesOf(data), settingsOf(options)), (map) => {
      const { rows, cols, startFault, numbers, moves, notes, ...marks }: Summary = JSON.parse(map.summary());
      const board = new Board({ rows, cols, cells: map.cells(), numbers, clues: options.clues });
      const messages = notes.map((parts) => new Message(parts));
      board.marks = {
        ...marks,
        startFault: startFault ?? undefined,
        moves: moves ?? undefined,
        notes: messages,
      };
      return board;
    });
  }

  /** `plane`, `open` and `exactwalk/walks` give the same boards, from the class without a reader. */
  static override [Symbol.hasInstance](value: unknown): value is Board {
    return value instanceof BareBoard;
  }
}
