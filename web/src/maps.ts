import * as engine from "#engine/extras";
import { Board as BareBoard, type Clue, type ClueKind } from "./board.js";
import { using } from "./handles.js";
import { Message, type Parts } from "./host.js";
import type { Query } from "./query.js";
import { lender } from "./question.js";
import { bytesOf, type Cell, type FileData, settingsOf } from "./values.js";
import { type Walk, walkText } from "./walk.js";
import type { TableOptions, Weights } from "./weights.js";

/** @internal */
export const lend = lender(engine);

/**
 * The text of the Tiled map `level`, which the query's board was read from, with valid walks as its object layer
 * `exactwalk`. All else in it stays as it was.
 */
export function exportLevel(
  query: Query,
  walks: readonly (Walk | string)[],
  level: FileData,
  { layer }: Pick<TableOptions, "layer"> = {},
): string {
  return lend(query.question, (lentQuery) =>
    engine.export_level(lentQuery, bytesOf(level), layer, walks.map(walkText)),
  );
}

export interface MapOptions extends TableOptions {
  /** The tiles that are walls: characters, or values and ranges such as `"7,10-20"`. */
  walls?: string | undefined;
  /** The tiles that are open, in place of `walls`. */
  floor?: string | undefined;
  /** Tiles that are open ground of a weight, as in `"~=3,T=2"`. Every other open cell weighs 1. */
  tileCosts?: string | undefined;
  /** Four tiles that a walk may leave only upward, downward, leftward or rightward, as in `"^v<>"`. */
  arrows?: string | undefined;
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
  decimals: number;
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
    return boardOf(new engine.ReadMap(bytesOf(data), settingsOf(options)), options.clues);
  }

  /** The board that has these weights, from a file or with decimal places. A cell with no data is a wall. */
  static weighted(weights: Weights): Board {
    return boardOf(engine.ReadMap.of_weights(weights.bytes, weights.settings));
  }

  /** `plane`, `open` and `exactwalk/walks` give the same boards, from the class without a reader. */
  static override [Symbol.hasInstance](value: unknown): value is Board {
    return value instanceof BareBoard;
  }
}

function boardOf(read: engine.ReadMap, clues?: ClueKind): Board {
  return using(read, (map) => {
    const { starts, startFault, goals, moves, northWest, notes, ...ground }: Summary = JSON.parse(map.summary());
    const board = new Board({ ...ground, cells: map.cells(), weights: map.weights(), clues });
    const messages = notes.map((parts) => new Message(parts));
    board.marks = {
      starts,
      startFault: startFault ?? undefined,
      goals,
      moves: moves ?? undefined,
      northWest,
      notes: messages,
    };
    return board;
  });
}
