// The page's cells as the package takes them, and back.

import { type Board, Tile } from "exactwalk/walks";
import { has, KIND, TERRAIN, terrainOf, withKind } from "../walks/terrain.ts";

const ARROWS = { U: Tile.arrowUp, D: Tile.arrowDown, L: Tile.arrowLeft, R: Tile.arrowRight };

export function storedOf(cells: Uint8Array): { cells: Uint8Array; weights?: BigUint64Array } {
  const tile = (bits: number): number => {
    const move = terrainOf(bits)?.move;
    return (bits % KIND) | (move ? ARROWS[move] : 0);
  };
  const weight = (_: unknown, index: number): bigint => BigInt(terrainOf(cells[index] ?? 0)?.weight ?? 1);
  return {
    cells: has(cells, "arrow") || has(cells, "cost") ? cells.map(tile) : cells,
    ...(has(cells, "cost") && { weights: BigUint64Array.from({ length: cells.length }, weight) }),
  };
}

export function cellsIn({ rows, cols, cells = new Uint8Array(rows * cols), weights }: Board): Uint8Array {
  return cells.map((bits, index) => {
    if (bits < KIND && !weights) return bits;
    const weight = Number(weights?.[index]);
    const kind = TERRAIN.findIndex((each) => (each?.move ? bits & ARROWS[each.move] : each?.weight === weight));
    return withKind(bits, Math.max(0, kind));
  });
}
