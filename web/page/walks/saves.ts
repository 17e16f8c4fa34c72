// The board and its answer as files. The JSON is the command line's.

import type { Save } from "../ui/Actions.tsx";
import { download, downloadJson, downloadMade } from "../ui/files.ts";
import type { WalksAnswer } from "../work/walk-jobs.ts";
import { mapText } from "./map-text.ts";
import type { Walks } from "./question.ts";
import type { Source } from "./source.ts";

const MAP_NAMES = { none: "board.txt", steps: "numbrix.txt", order: "zip.txt" };

function recordOf({ ask }: Walks, answer: WalksAnswer): object | undefined {
  if (ask === "count") return { status: "found", count: answer.kind === "count" ? answer.count : "0" };
  if (answer.kind === "impossible") return { status: "impossible", reason: answer.reason, message: answer.message };
  if (answer.kind !== "longest" || !answer.stoppedBy) return answer.walk && { status: "found", ...answer.walk.written };
  const message = `this walk has ${answer.walk.steps} steps, and none has more than ${answer.bound}`;
  return { status: "undecided", ...answer.walk.written, reason: answer.stoppedBy, message };
}

function dataOf(walks: Walks, answer: WalksAnswer): (Save | false | undefined)[] {
  if (answer.kind === "reach") {
    return (["csv", "json"] as const).map((format) => ({
      format: format.toUpperCase(),
      holds: "each landing, with its route",
      save: () => downloadMade(`landings.${format}`, "saveLandings", { walks, format }),
    }));
  }
  const table = (holds: string, lines: () => string[]): Save => ({
    format: "CSV",
    holds,
    save: () => download("walk.csv", `${lines().join("\n")}\n`),
  });
  const steps = (cells: Int32Array): string[] =>
    Array.from({ length: cells.length / 2 }, (_, step) => `${step},${cells.subarray(2 * step, 2 * step + 2)}`);
  const [{ walk }, record] = [answer, recordOf(walks, answer)];
  return [
    // A table that would stop short of the walk's end is not offered.
    answer.kind === "count"
      ? table("the count", () => ["count", answer.count])
      : walk && !walk.isCompact && table("the walk’s cells", () => ["step,row,col", ...steps(walk.cells)]),
    record && { format: "JSON", holds: "the answer", save: () => downloadJson("walk.json", record) },
  ];
}

/** The Tiled level that was opened, with the walk. A board that has been resized no longer lies on it. */
function levelOf(walks: Walks, { walk }: WalksAnswer, source: Source | undefined): Save | undefined {
  if (!walk || source?.last?.fresh.rows !== walks.rows || source.last.fresh.cols !== walks.cols) return undefined;
  const [{ file }, { layer }] = [source, source.last.reading];
  const head = new TextDecoder().decode(file.bytes.subarray(0, 4096));
  if (!/<map\s|"(layers|tilewidth|tiledversion)"/.test(head)) return undefined;
  return {
    format: head.trimStart().startsWith("{") ? "TMJ" : "TMX",
    holds: "the Tiled level as it was opened, with the walk",
    save: () => downloadMade(file.name, "saveLevel", { walks, walk: walk.text, level: file.bytes, layer }),
  };
}

export function savesOf(walks: Walks, answer: WalksAnswer | undefined, source: Source | undefined): Save[] {
  const map: Save = {
    format: "TXT",
    holds: `the board and its ${walks.clues === "none" ? "start and goal marks" : "clues"}`,
    save: () => download(MAP_NAMES[walks.clues], mapText(walks)),
  };
  if (!answer) return [map];
  const picture = (format: "svg" | "png") => () =>
    downloadMade(`walk.${format}`, "drawWalks", { walks, answer, format });
  return [
    { format: "SVG", holds: "a picture that scales", save: picture("svg") },
    { format: "PNG", holds: "a picture in pixels", save: picture("png") },
    ...[levelOf(walks, answer, source), ...dataOf(walks, answer)].filter((save) => !!save),
    map,
  ];
}
