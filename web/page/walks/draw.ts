// What lies on the editor's cells: the answer, the marks and the cursor.

import type { Cell, Places } from "../state/values.ts";
import { drawGround, type Pen, traceCell, windowOf } from "./draw-ground.ts";
import { drawSigns, shadeCosts } from "./draw-terrain.ts";
import { onCanvas, type Point } from "./geometry.ts";
import { css, walkColour } from "./palette.ts";
import { MOST_DRAWN_STEPS, WALL, type Walks } from "./question.ts";

/** A walk is stroked in at most so many colours. */
const SHADES = 200;
const MOST_LANDING_SHAPES = 5000;
const LEAST_LEGIBLE_SCALE = 16;
const STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500];

export interface Scene {
  /** As it is asked, so with no mark that is set aside. */
  walks: Walks;
  /** A row and a column for each cell, as are the landings. */
  walk: Int32Array | undefined;
  /** Whether the walk is only a grey trace of the last answer, shown while the next is worked out. */
  isStale: boolean;
  played: number;
  landings: Int32Array | undefined;
  /** The cells that the verdict names. */
  blamed: Cell[];
  cursor: Cell | undefined;
}

export function draw(pen: Pen, scene: Scene): void {
  const { context, palette, view } = pen;
  const { walks, walk, isStale, played, landings, blamed, cursor } = scene;
  context.lineCap = context.lineJoin = "round";
  drawGround(pen, walks);
  shadeCosts(pen, walks);
  if (landings) drawLandings(pen, landings);
  drawSigns(pen, walks);
  if (view.scale >= 8) drawSides(pen, walks);
  if (walk) drawWalk(pen, scene, walk);
  const shown = isStale ? undefined : walk;
  if (walks.clues === "none") drawMarks(pen, walks, shown);
  else drawNumbers(pen, walks, shown?.subarray(0, 2 * played + 2));
  if (shown && 2 * played + 2 < shown.length)
    disc(pen, pointOf(pen, shown, played), Math.max(0.24, 5 / view.scale), palette.ink);
  context.strokeStyle = palette.blame;
  context.lineWidth = Math.max(0.08, 3 / view.scale);
  for (const cell of blamed) {
    context.beginPath();
    context.arc(...pen.geometry.centre(...cell), Math.max(0.5, 13 / view.scale), 0, 2 * Math.PI);
    context.stroke();
  }
  drawRulers(pen);
  if (cursor) {
    context.beginPath();
    traceCell(pen, ...cursor, 0.98);
    context.strokeStyle = palette.cursor;
    context.lineWidth = 2 / view.scale;
    context.stroke();
  }
}

/** Numbers the rows and columns in view, beside the board or else along the canvas's edge, as densely as fits. */
function drawRulers(pen: Pen): void {
  const { context, geometry, palette, view } = pen;
  const { top, bottom, left, right } = windowOf(pen);
  if (top > bottom || left > right) return;
  const every = (pixels: number): number => STRIDES.find((stride) => stride * view.scale >= pixels) ?? 1000;
  const write = (number: number, x: number, y: number): void => {
    context.strokeText(`${number}`, x, y);
    context.fillText(`${number}`, x, y);
  };
  context.save();
  context.scale(1 / view.scale, 1 / view.scale);
  context.translate(-view.x, -view.y);
  const style = { font: "11px Inter, system-ui, sans-serif", textBaseline: "middle", lineWidth: 3, lineJoin: "round" };
  Object.assign(context, style, { fillStyle: palette.ruler, strokeStyle: palette.paper, textAlign: "center" });
  const [across, down] = [every(9 * `${right}`.length + 4), every(14)];
  for (let col = Math.ceil(left / across) * across; col <= right; col += across) {
    const [x] = onCanvas(view, geometry.centre(top, col));
    write(col, x, Math.max(7, view.y - 8));
  }
  context.textAlign = "right";
  for (let row = Math.ceil(top / down) * down; row <= bottom; row += down) {
    const [, y] = onCanvas(view, geometry.centre(row, left));
    write(row, Math.max(context.measureText(`${row}`).width + 1, view.x - 4), y);
  }
  context.restore();
}

function pointOf({ geometry }: Pen, cells: Int32Array, place: number): Point {
  return geometry.centre(cells[2 * place] ?? 0, cells[2 * place + 1] ?? 0);
}

function drawLandings(pen: Pen, landings: Int32Array): void {
  const { context, palette, view, size } = pen;
  const isFew = landings.length <= 2 * MOST_LANDING_SHAPES;
  context.fillStyle = palette.landing;
  context.beginPath();
  for (let place = 0; place < landings.length; place += 2) {
    const [row, col] = [landings[place] ?? 0, landings[place + 1] ?? 0];
    if (isFew) {
      traceCell(pen, row, col, 0.8);
      continue;
    }
    // Many landings go as bars, a row's run at a time, across the gaps that are too small to see.
    const gap = view.scale < 3 ? 2 : 1;
    while (landings[place + 2] === row && (landings[place + 3] ?? 0) - (landings[place + 1] ?? 0) <= gap) place += 2;
    const [[x, y], [lastX]] = [pen.geometry.centre(row, col), pointOf(pen, landings, place / 2)];
    const [, top] = onCanvas(view, [x, y]);
    if (top > -view.scale && top < size[1] + view.scale) context.fillRect(x - 0.5, y - 0.5, lastX - x + 1, 1);
  }
  context.fill();
}

function drawWalk(pen: Pen, { walks, isStale, played }: Scene, cells: Int32Array): void {
  const { context, geometry, palette, view } = pen;
  const steps = cells.length / 2 - 1;
  const isTrack = walks.clues === "none" && (walks.moves === "four" || geometry.isHex);
  const width = !isTrack ? 0.11 : walks.rule.startsWith("no-touching") ? 0.5 : 0.32;
  context.lineWidth = Math.max(width, 2.5 / view.scale);
  // Round joins cost more than they show on a small scale.
  context.lineJoin = view.scale < 4 ? "bevel" : "round";
  context.lineCap = "butt";
  // A stretch begins a little before its first cell, so that it covers the turn there and leaves no seam.
  const stroke = (first: number, last: number, colour: (step: number) => string): void => {
    const [from, to, before] = [
      pointOf(pen, cells, first),
      pointOf(pen, cells, last),
      pointOf(pen, cells, Math.max(0, first - 1)),
    ];
    context.beginPath();
    context.moveTo(from[0] + (before[0] - from[0]) / 8, from[1] + (before[1] - from[1]) / 8);
    for (let step = first; step <= last; step++) context.lineTo(...pointOf(pen, cells, step));
    const blend = last - first === 1 && context.createLinearGradient(...from, ...to);
    if (blend) for (const end of [0, 1]) blend.addColorStop(end, colour(first + end));
    context.strokeStyle = blend || colour(first);
    context.stroke();
  };
  const end = isStale ? 0 : Math.min(played, steps);
  const stride = Math.max(1, Math.ceil(steps / SHADES));
  for (let step = end; step < steps; step += stride) stroke(step, Math.min(step + stride, steps), () => palette.faint);
  for (let step = 0; step < end; step += stride)
    stroke(step, Math.min(step + stride, end), (at) => walkColour(palette, at / steps));
  context.lineCap = "round";
  if (end > 0)
    disc(pen, pointOf(pen, cells, end), Math.max(width * 0.75, 0.2, 3 / view.scale), walkColour(palette, end / steps));
  if (view.scale < LEAST_LEGIBLE_SCALE || walks.clues !== "none" || steps > 2000) return;
  for (let step = 1; step < end; step += isTrack ? 2 : 1) {
    if (isTrack) chevron(pen, pointOf(pen, cells, step), pointOf(pen, cells, step + 1), width / 5);
    else disc(pen, pointOf(pen, cells, step), 0.15, walkColour(palette, step / steps));
  }
}

function chevron({ context, palette }: Pen, [fromX, fromY]: Point, [toX, toY]: Point, size: number): void {
  const [x, y, right, down] = [(fromX + toX) / 2, (fromY + toY) / 2, (toX - fromX) * size, (toY - fromY) * size];
  context.beginPath();
  context.moveTo(x - right / 2 - down, y - down / 2 + right);
  context.lineTo(x + right / 2, y + down / 2);
  context.lineTo(x - right / 2 + down, y - down / 2 - right);
  context.strokeStyle = css(palette.floor);
  context.lineWidth = 0.045;
  context.stroke();
}

function disc({ context }: Pen, [x, y]: Point, radius: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

/** Text is set at its size in pixels, since browsers round very small fonts. */
function label({ context, view }: Pen, [x, y]: Point, text: string, size: number, colour: string, weight = 700): void {
  context.save();
  context.scale(1 / view.scale, 1 / view.scale);
  const pixels = size * view.scale * Math.min(1, 2.4 / text.length);
  context.font = `${weight} ${pixels}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
  context.fillStyle = colour;
  context.fillText(text, x * view.scale, y * view.scale + pixels * 0.36);
  context.restore();
}

function sideCells(side: Places, { rows, cols, cells }: Walks): Cell[] {
  if (typeof side !== "string" || side === "any") return [];
  const row = (at: number): Cell[] => Array.from({ length: cols }, (_, col) => [at, col]);
  const col = (at: number): Cell[] => Array.from({ length: rows }, (_, line) => [line, at]);
  const sides = { top: row(0), bottom: row(rows - 1), left: col(0), right: col(cols - 1) };
  const all = side === "edge" ? Object.values(sides).flat() : sides[side];
  return all.filter(([r, c]) => !((cells[r * cols + c] ?? 0) & WALL));
}

/** A start is round, and a goal is square. */
function badge({ context }: Pen, [x, y]: Point, size: number, colour: string, isGoal: boolean): void {
  context.beginPath();
  context.roundRect(x - size, y - size, 2 * size, 2 * size, isGoal ? size * 0.35 : size);
  context.fillStyle = colour;
  context.fill();
}

function drawSides(pen: Pen, walks: Walks): void {
  for (const cell of sideCells(walks.goal, walks))
    badge(pen, pen.geometry.centre(...cell), 0.09, pen.palette.goal, true);
  for (const cell of sideCells(walks.start, walks))
    badge(pen, pen.geometry.centre(...cell), 0.09, pen.palette.start, false);
}

function drawMarks(pen: Pen, walks: Walks, walk: Int32Array | undefined): void {
  const { geometry, palette, view } = pen;
  const radius = Math.max(0.41, 8 / view.scale);
  const mark = (places: Places, taken: number, letter: "S" | "G", colour: string): void => {
    const isGoal = letter === "G";
    const chosen = walk && !(isGoal && places === "any") ? [pointOf(pen, walk, taken)] : [];
    for (const point of typeof places === "string" ? chosen : places.map((cell) => geometry.centre(...cell))) {
      badge(pen, point, radius * (isGoal ? 1.06 : 1.14), css(palette.floor), isGoal);
      badge(pen, point, radius * (isGoal ? 0.92 : 1), colour, isGoal);
      label(pen, point, letter, radius * 1.15, palette.onMark);
    }
  };
  walks.via.forEach((cell, place) => {
    const point = geometry.centre(...cell);
    disc(pen, point, radius * 0.92, palette.ink);
    disc(pen, point, radius * 0.78, css(palette.floor));
    label(pen, point, `${place + 1}`, radius, palette.ink);
  });
  // A walk that is drawn only in part does not end where its drawing does.
  const isWhole = walk && walk.length / 2 <= MOST_DRAWN_STEPS;
  if (isWhole || !walk || typeof walks.goal !== "string")
    mark(walks.goal, (walk?.length ?? 0) / 2 - 1, "G", palette.goal);
  mark(walks.start, 0, "S", palette.start);
}

function drawNumbers(pen: Pen, { clues, numbers }: Walks, walk: Int32Array | undefined): void {
  const { geometry, palette, view } = pen;
  if (walk && clues === "steps" && view.scale >= LEAST_LEGIBLE_SCALE && walk.length < 4000) {
    for (let place = 0; place < walk.length / 2; place++) {
      disc(pen, pointOf(pen, walk, place), 0.29, css(palette.floor));
      label(pen, pointOf(pen, walk, place), `${place + 1}`, 0.33, palette.ink, 400);
    }
  }
  for (const { cell, number } of numbers) {
    disc(pen, geometry.centre(...cell), 0.37, palette.ink);
    label(pen, geometry.centre(...cell), `${number}`, 0.37, css(palette.floor));
  }
}
