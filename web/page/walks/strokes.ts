// One press of a finger, a mouse or a key, from its first cell to its last.

import { abandon, edit, isChange, state } from "../state/store.ts";
import type { Cell } from "../state/values.ts";
import {
  bitsAt,
  type Changes,
  endAt,
  type Fence,
  fenceOf,
  isSame,
  landscaped,
  markAt,
  moved,
  painted,
  type Tool,
  toggled,
} from "./edits.ts";
import { cellAt, type Geometry, type Point } from "./geometry.ts";
import { WALL, type Walks } from "./question.ts";
import { nextKind } from "./terrain.ts";

export interface Stroke {
  /** Goes on to a point, in the board's units. */
  move(to: Point): void;
  end(): void;
  /** Takes it all back: it was the first finger of a pinch. */
  abandon(): void;
}

function current(): Walks {
  return state.peek().walks;
}

/** Any edit but that of the time limit makes a new list, which is shown from its first walk. */
export function change(changes: Changes, group?: unknown): void {
  const { timeLimit: _, ...others } = changes;
  edit("walks", isChange(current(), others) ? { index: "0", ...changes } : changes, group);
}

/** Points along a line, close enough to miss no cell. */
function between([fromX, fromY]: Point, [toX, toY]: Point): Point[] {
  const count = Math.ceil(Math.hypot(toX - fromX, toY - fromY) * 4) || 1;
  return Array.from({ length: count }, (_, place) => [
    fromX + ((toX - fromX) * (place + 1)) / count,
    fromY + ((toY - fromY) * (place + 1)) / count,
  ]);
}

/** The side of a square that a point is nearest to. Past the first, a point near a corner is too doubtful. */
function fenceAt(geometry: Geometry, point: Point, isFirst: boolean): Fence | undefined {
  const cell = cellAt(geometry, point);
  if (!cell) return undefined;
  const [right, down] = [point[0] - cell[1] - 0.5, point[1] - cell[0] - 0.5];
  if (!isFirst && Math.abs(Math.abs(right) - Math.abs(down)) < 0.25) return undefined;
  return fenceOf(current(), cell, Math.abs(right) > Math.abs(down) ? [0, Math.sign(right)] : [Math.sign(down), 0]);
}

/** The stroke that begins at a point, or none if the tool has nothing to do there. A tap on a mark may go to `onTap`. */
export function strokeFrom(
  tool: Tool,
  geometry: Geometry,
  first: Point,
  walk: Int32Array | undefined,
  onTap: (cell: Cell) => void,
): Stroke | undefined {
  const cell = cellAt(geometry, first);
  if (!cell || tool === "pan" || tool === "number") return undefined;
  const group = {};
  const stroke = (move: Stroke["move"], end = (): void => {}): Stroke => ({ move, end, abandon: () => abandon(group) });
  if (tool === "cost" || tool === "arrow") {
    const kind = nextKind(tool, bitsAt(current(), cell));
    let from = first;
    const lay = (to: Point): void => {
      const cells = between(from, to).map((point) => cellAt(geometry, point) ?? cell);
      change(landscaped(current(), cells, kind), group);
      from = to;
    };
    lay(first);
    return stroke(lay);
  }
  const held = tool === "fence" ? undefined : (markAt(current(), cell) ?? endAt(current(), walk, cell));
  const placed = tool === "start" || tool === "goal" || tool === "via" ? tool : undefined;
  const mark = held ?? placed;
  if (mark) {
    // A mark is dragged by any other tool. A tap on one, with a tool for marks, takes it away or adds another.
    let [at, isTap]: [Cell, boolean] = [cell, held !== undefined];
    if (!held) change(toggled(current(), mark, cell), group);
    const drag = (point: Point): void => {
      const to = cellAt(geometry, point) ?? at;
      const changes = moved(current(), mark, at, to);
      isTap &&= isSame(to, at);
      if (mark in changes) at = to;
      change(changes, group);
    };
    return stroke(drag, () =>
      isTap && placed ? change(toggled(current(), placed, cell), group) : isTap && onTap(cell),
    );
  }
  if (tool === "route") return undefined;
  const targetAt = (point: Point): Fence | undefined => {
    if (tool === "fence") return fenceAt(geometry, point, point === first);
    const under = cellAt(geometry, point);
    return under && { cell: under, bit: WALL };
  };
  const target = targetAt(first);
  if (!target) return undefined;
  const isSet = (bitsAt(current(), target.cell) & target.bit) === 0;
  const paint = (targets: Fence[]): void => {
    for (const bit of new Set(targets.map((each) => each.bit))) {
      const cells = targets.filter((each) => each.bit === bit).map((each) => each.cell);
      change(painted(current(), cells, bit, isSet), group);
    }
  };
  paint([target]);
  let last = first;
  return stroke((to) => {
    paint(between(last, to).flatMap((point) => targetAt(point) ?? []));
    last = to;
  });
}
