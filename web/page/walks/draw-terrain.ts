// The editor's costs and arrows.

import { type Pen, traceCell, traceLine, windowOf } from "./draw-ground.ts";
import { WALL, type Walks } from "./question.ts";
import { type Terrain, terrainOf } from "./terrain.ts";

/** In pixels, the least cells that show a shade, and an arrow or a figure. */
const SHADED = 3;
const SIGNED = 12;

function eachTerrain(
  pen: Pen,
  { cells, cols }: Walks,
  draw: (terrain: Terrain, row: number, col: number) => void,
): void {
  const { top, bottom, left, right } = windowOf(pen);
  for (let row = top; row <= bottom; row++) {
    for (let col = left; col <= right; col++) {
      const bits = cells[row * cols + col] ?? 0;
      const terrain = terrainOf(bits);
      if (terrain && !(bits & WALL)) draw(terrain, row, col);
    }
  }
}

/** Dearer ground is a deeper ochre. */
export function shadeCosts(pen: Pen, walks: Walks): void {
  const { context, view } = pen;
  if (view.scale < SHADED) return;
  eachTerrain(pen, walks, ({ weight }, row, col) => {
    if (!weight) return;
    context.fillStyle = `rgb(200 150 40 / ${0.14 * weight})`;
    context.beginPath();
    traceCell(pen, row, col, 0.94);
    context.fill();
  });
}

/** These keep off the middle of a cell, which is the walk's. */
export function drawSigns(pen: Pen, walks: Walks): void {
  const { context, geometry, palette, view } = pen;
  if (view.scale < SIGNED) return;
  context.save();
  // A font of under a pixel is not drawn everywhere, so this works in pixels.
  context.scale(1 / view.scale, 1 / view.scale);
  const font = `${Math.max(8, 0.3 * view.scale)}px Inter, system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineWidth: 0.06 * view.scale });
  context.fillStyle = context.strokeStyle = palette.ink;
  context.beginPath();
  eachTerrain(pen, walks, ({ weight, way }, row, col) => {
    const [x, y] = geometry.centre(row, col);
    const at = (right: number, down: number): [number, number] => [(x + right) * view.scale, (y + down) * view.scale];
    if (weight) context.fillText(`${weight}`, ...at(-0.26, -0.22));
    if (!way || walks.moves !== "four") return;
    const [down, right] = way;
    for (const side of [-0.2, 0.2]) {
      traceLine(context, at(0.15 * right + side * down, 0.15 * down + side * right), at(0.36 * right, 0.36 * down));
    }
  });
  context.stroke();
  context.restore();
}
