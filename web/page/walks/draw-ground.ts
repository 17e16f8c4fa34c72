// The editor's cells and walls. The cost follows the cells in view, up to a bound, and not the board.

import { type Geometry, onBoard, type Point, type View } from "./geometry.ts";
import { css, type Palette, type Rgb } from "./palette.ts";
import { FENCE_BELOW, FENCE_RIGHT, WALL, type Walks } from "./question.ts";

/** With more cells in view, each is one pixel of a picture and not a shape. */
const MOST_SHAPES = 5000;

/** A context that draws in the board's units. */
export interface Pen {
  context: CanvasRenderingContext2D;
  geometry: Geometry;
  palette: Palette;
  view: View;
  size: Point;
}

export function traceCell({ context, geometry }: Pen, row: number, col: number, share = 1): void {
  const [x, y] = geometry.centre(row, col);
  if (geometry.isHex) {
    geometry.corners.forEach(([right, down], corner) => {
      context[corner ? "lineTo" : "moveTo"](x + right * share, y + down * share);
    });
    const [right = 0, down = 0] = geometry.corners[0] ?? [];
    context.lineTo(x + right * share, y + down * share);
  } else if (share < 1) {
    context.roundRect(x - share / 2, y - share / 2, share, share, 0.16);
  } else {
    context.rect(x - 0.5, y - 0.5, 1, 1);
  }
}

/** The first and last row and column that may be in view. */
export function windowOf({ geometry, view, size: [width, height] }: Pen): {
  top: number;
  bottom: number;
  left: number;
  right: number;
} {
  const corners: Point[] = [
    [0, 0],
    [width, 0],
    [0, height],
    [width, height],
  ];
  const cells = corners.map((corner) => geometry.estimate(onBoard(view, corner)));
  const [rows, cols] = [cells.map(([row]) => Math.floor(row)), cells.map(([, col]) => Math.floor(col))];
  return {
    top: Math.max(0, Math.min(...rows) - 1),
    bottom: Math.min(geometry.rows - 1, Math.max(...rows) + 1),
    left: Math.max(0, Math.min(...cols) - 1),
    right: Math.min(geometry.cols - 1, Math.max(...cols) + 1),
  };
}

export function drawGround(pen: Pen, { cells, cols, moves }: Walks): void {
  const { context, geometry, palette, view } = pen;
  const { top, bottom, left, right } = windowOf(pen);
  if (top > bottom || left > right) return;
  const each = (bit: number, trace: (row: number, col: number) => void): void => {
    context.beginPath();
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) if (bit === 0 || (cells[row * cols + col] ?? 0) & bit) trace(row, col);
    }
  };
  if ((bottom - top + 1) * (right - left + 1) > MOST_SHAPES) {
    context.save();
    context.transform(...geometry.matrix);
    context.imageSmoothingEnabled = view.scale < 1.5;
    context.drawImage(pixelsOf(cells, geometry, palette), 0, 0);
    context.restore();
    if (view.scale < 3) return;
  } else {
    context.fillStyle = css(palette.floor);
    context.strokeStyle = palette.line;
    context.lineWidth = 1 / view.scale;
    if (geometry.isHex) {
      each(0, (row, col) => traceCell(pen, row, col));
      context.fill();
    } else {
      context.fillRect(left, top, right - left + 1, bottom - top + 1);
      context.beginPath();
      for (let row = top; row <= bottom + 1; row++) traceLine(context, [left, row], [right + 1, row]);
      for (let col = left; col <= right + 1; col++) traceLine(context, [col, top], [col, bottom + 1]);
    }
    context.stroke();
    each(WALL, (row, col) => traceCell(pen, row, col, view.scale > 20 ? 0.92 : 1));
    context.fillStyle = css(palette.wall);
    context.fill();
  }
  if (moves !== "four") return;
  each(FENCE_RIGHT | FENCE_BELOW, (row, col) => {
    const [bits, [x, y]] = [cells[row * cols + col] ?? 0, geometry.centre(row, col)];
    if (bits & FENCE_RIGHT) traceLine(context, [x + 0.5, y - 0.5], [x + 0.5, y + 0.5]);
    if (bits & FENCE_BELOW) traceLine(context, [x - 0.5, y + 0.5], [x + 0.5, y + 0.5]);
  });
  context.strokeStyle = css(palette.wall);
  context.lineWidth = 0.13;
  context.stroke();
}

export function traceLine(context: CanvasRenderingContext2D, from: Point, to: Point): void {
  context.moveTo(...from);
  context.lineTo(...to);
}

let kept: { cells: Uint8Array; palette: Palette; canvas: HTMLCanvasElement } | undefined;

/** The board at a pixel a cell. Only the rows that an edit has changed are made again. */
function pixelsOf(cells: Uint8Array, { rows, cols }: Geometry, palette: Palette): HTMLCanvasElement {
  const old = kept?.palette === palette && kept.canvas.width === cols && kept.canvas.height === rows ? kept : undefined;
  if (old?.cells === cells) return old.canvas;
  const canvas = old?.canvas ?? Object.assign(document.createElement("canvas"), { width: cols, height: rows });
  kept = { cells, palette, canvas };
  let [first, end] = [0, cells.length];
  if (old) {
    const before = old.cells;
    while (first < end && cells[first] === before[first]) first++;
    while (first < end && cells[end - 1] === before[end - 1]) end--;
    if (first === end) return canvas;
  }
  const top = Math.floor(first / cols);
  const image = new ImageData(cols, Math.ceil(end / cols) - top);
  const pixels = new Uint32Array(image.data.buffer);
  const pixel = (colour: Rgb): number => new Uint32Array(new Uint8Array([...colour, 255]).buffer)[0] ?? 0;
  const [floor, wall] = [pixel(palette.floor), pixel(palette.wall)];
  for (let place = 0; place < pixels.length; place++)
    pixels[place] = (cells[top * cols + place] ?? 0) & WALL ? wall : floor;
  canvas.getContext("2d")?.putImageData(image, 0, top);
  return canvas;
}
