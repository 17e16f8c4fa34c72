// An answer as files. The JSON has the command line's fields.

import type { Walks } from "../state/schema.ts";
import type { Save } from "../ui/Actions.tsx";
import { download, downloadJson, downloadMade } from "../ui/files.ts";
import type { WalksAnswer } from "../work/walk-jobs.ts";
import { mapText } from "./map-text.ts";
import { MOST_DRAWN_STEPS } from "./question.ts";

function pairs(cells: Int32Array): number[][] {
  return Array.from({ length: cells.length / 2 }, (_, place) => [...cells.subarray(2 * place, 2 * place + 2)]);
}

function recordOf(answer: WalksAnswer): object {
  if (answer.kind === "impossible") return { status: "impossible", reason: answer.reason, message: answer.text };
  if (answer.kind === "count") return { status: "found", count: answer.count };
  if (answer.kind === "reach") return { status: "found", cells: pairs(answer.landings) };
  const walk = { start: answer.walk?.start, moves: answer.walk?.moves };
  return answer.kind === "longest" && !answer.isProven
    ? { status: "undecided", ...walk, bound: answer.bound }
    : { status: "found", ...walk };
}

/** A table that would stop short of the walk's end is not offered. */
function tableOf(answer: WalksAnswer): { holds: string; lines: () => unknown[] } | undefined {
  if (answer.kind === "count") return { holds: "the count", lines: () => ["count", answer.count] };
  if (answer.kind === "reach") return { holds: "the landings", lines: () => ["row,col", ...pairs(answer.landings)] };
  const walk = answer.kind === "impossible" ? undefined : answer.walk;
  if (!walk || Number(walk.steps) > MOST_DRAWN_STEPS) return undefined;
  return {
    holds: "the walk’s cells",
    lines: () => ["step,row,col", ...pairs(walk.cells).map((cell, step) => [step, ...cell])],
  };
}

export function savesOf(walks: Walks, answer: WalksAnswer): Save[] {
  const picture = (format: "svg" | "png") => () =>
    downloadMade(`walk.${format}`, "drawWalks", { walks, answer, format });
  const table = tableOf(answer);
  return [
    { format: "SVG", holds: "a picture that scales", save: picture("svg") },
    { format: "PNG", holds: "a picture in pixels", save: picture("png") },
    ...(table
      ? [{ format: "CSV", holds: table.holds, save: () => download("walk.csv", `${table.lines().join("\n")}\n`) }]
      : []),
    ...(answer.kind === "list" && !answer.walk
      ? []
      : [{ format: "JSON", holds: "the answer", save: () => downloadJson("walk.json", recordOf(answer)) }]),
    { format: "TXT", holds: "the board, as a map file", save: () => download("board.txt", mapText(walks)) },
  ];
}
