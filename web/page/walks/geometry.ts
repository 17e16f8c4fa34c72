// Where cells lie on the canvas, in units of the distance between neighbours.

import type { Cell } from "../state/values.ts";
import type { Walks } from "./question.ts";

export type Point = readonly [x: number, y: number];

export interface Geometry {
  rows: number;
  cols: number;
  isHex: boolean;
  width: number;
  height: number;
  /** A cell's corners, from its centre. */
  corners: Point[];
  centre(row: number, col: number): Point;
  /** The row and column at a point, to within a cell. */
  estimate(point: Point): Point;
  /** The matrix that lays a picture with a pixel for each cell over the board. */
  matrix: [number, number, number, number, number, number];
}

/** The canvas shows a point at `point * scale + [x, y]`, in CSS pixels. */
export interface View {
  x: number;
  y: number;
  scale: number;
}

const PITCH = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);

export function isHex(moves: string): boolean {
  return /^hex(-(odd|even)-[rq])?$/.test(moves);
}

export function geometryOf({ rows, cols, moves }: Pick<Walks, "rows" | "cols" | "moves">): Geometry {
  if (!isHex(moves)) {
    const corners: Point[] = [
      [-0.5, -0.5],
      [0.5, -0.5],
      [0.5, 0.5],
      [-0.5, 0.5],
    ];
    const matrix: Geometry["matrix"] = [1, 0, 0, 1, 0, 0];
    return {
      rows,
      cols,
      isHex: false,
      width: cols,
      height: rows,
      corners,
      matrix,
      centre: (row, col) => [col + 0.5, row + 0.5],
      estimate: ([x, y]) => [y, x],
    };
  }
  return moves.endsWith("q") ? transposed(pointyHexes(cols, rows, moves)) : pointyHexes(rows, cols, moves);
}

function pointyHexes(rows: number, cols: number, moves: string): Geometry {
  const lean = moves === "hex" ? 0.5 : 0;
  const shiftedParity = moves.includes("odd") ? 1 : 0;
  const shift = (row: number): number => (lean ? row * lean : (row & 1) === shiftedParity ? 0.5 : 0);
  return {
    rows,
    cols,
    isHex: true,
    width: cols + (lean ? (rows - 1) * lean : 0.5),
    height: (rows - 1) * PITCH + 2 * RADIUS,
    corners: [0, 1, 2, 3, 4, 5].map((corner) => [
      RADIUS * Math.sin((corner * Math.PI) / 3),
      RADIUS * Math.cos((corner * Math.PI) / 3),
    ]),
    matrix: [1, 0, lean, PITCH, lean ? -0.25 : 0.25, RADIUS - PITCH / 2],
    centre: (row, col) => [col + 0.5 + shift(row), row * PITCH + RADIUS],
    estimate: ([x, y]) => [y / PITCH, x - (lean * y) / PITCH],
  };
}

function transposed(other: Geometry): Geometry {
  const swap = ([a, b]: Point): Point => [b, a];
  const [, , , pitch, x, y] = other.matrix;
  return {
    rows: other.cols,
    cols: other.rows,
    isHex: true,
    width: other.height,
    height: other.width,
    corners: other.corners.map(swap),
    matrix: [pitch, 0, 0, 1, y, x],
    centre: (row, col) => swap(other.centre(col, row)),
    estimate: (point) => swap(other.estimate(swap(point))),
  };
}

/** The cell under a point, if it is on the board. */
export function cellAt(geometry: Geometry, point: Point): Cell | undefined {
  const [nearRow, nearCol] = geometry.estimate(point).map(Math.floor) as [number, number];
  let [best, least]: [Cell, number] = [[nearRow, nearCol], Infinity];
  for (let row = nearRow - 1; row <= nearRow + 1; row++) {
    for (let col = nearCol - 1; col <= nearCol + 1; col++) {
      const [x, y] = geometry.centre(row, col);
      const distance = Math.hypot(x - point[0], y - point[1]);
      if (distance < least) [best, least] = [[row, col], distance];
    }
  }
  return best[0] >= 0 && best[0] < geometry.rows && best[1] >= 0 && best[1] < geometry.cols ? best : undefined;
}

export function onBoard(view: View, [x, y]: Point): Point {
  return [(x - view.x) / view.scale, (y - view.y) / view.scale];
}

export function onCanvas(view: View, [x, y]: Point): Point {
  return [x * view.scale + view.x, y * view.scale + view.y];
}

export function fitted(geometry: Geometry, [width, height]: Point): View {
  // The margin holds the numbers of the rows and columns.
  const margin = Math.max(18, Math.min(28, width / 40));
  const scale = Math.max(
    0.01,
    Math.min((width - 2 * margin) / geometry.width, (height - 2 * margin) / geometry.height, 80),
  );
  return { scale, x: (width - geometry.width * scale) / 2, y: (height - geometry.height * scale) / 2 };
}

/** The view that keeps the point `about` still. */
export function zoomed(view: View, factor: number, about: Point): View {
  const scale = Math.min(160, Math.max(0.05, view.scale * factor));
  const [x, y] = onBoard(view, about);
  return { scale, x: about[0] - x * scale, y: about[1] - y * scale };
}
