import { type Parts, Picture, type Split, split, Weights } from "exactwalk";
import { SETTINGS, type Splits, splitOptionsOf } from "../splits/question.ts";
import { WEIGHTS_READING } from "../state/reading.ts";
import { optionsOf } from "../state/settings.ts";
import { type Drawing, drawn } from "./drawing.ts";
import { ensureWhole, Refusal, type Remark, remarkOf } from "./remarks.ts";
import type { OnProgress } from "./walk-jobs.ts";

export type Format = "svg" | "png" | "csv" | "tif" | "geojson";

/** A border, whose `sides` have names, or parts. */
export interface Cut {
  kind: "cut";
  /** As the command line prints it. */
  text: string;
  sides: readonly string[] | undefined;
  sums: readonly string[];
  gap: string;
  stopped: { reason: string; remark: Remark } | undefined;
}

export interface SplitAnswer extends Drawing {
  shape: string;
  total: string;
  notes: Remark[];
  result: Cut | { kind: "impossible"; reason: string; message: string };
}

/** What this worker last answered. A search that a limit stopped would not give it again, so it is kept to be saved. */
let latest: Weights | Split | Parts | undefined;

function cutOf(answer: Split | Parts): Cut {
  const { sums, gap, stopped } = answer;
  return {
    kind: "cut",
    ...("border" in answer ? { text: answer.border, sides: answer.sides } : { text: answer.grid, sides: undefined }),
    sums,
    gap,
    stopped: stopped && { reason: stopped.reason, remark: remarkOf(stopped.detail) },
  };
}

export const splitJobs = {
  split(splits: Splits, onProgress: OnProgress): SplitAnswer {
    latest = undefined;
    ensureWhole(WEIGHTS_READING, splits.reading);
    ensureWhole(SETTINGS, splits);
    const weights = new Weights(splits.file?.bytes ?? splits.text, optionsOf(WEIGHTS_READING, splits.reading));
    const answer = split(weights, { ...splitOptionsOf(splits), onProgress });
    latest = answer.found ? answer : weights;
    return {
      ...drawn(Picture.ofWeights(latest)),
      shape: `${weights.rows} × ${weights.cols}`,
      total: weights.total,
      notes: weights.notes.map((note) => remarkOf(note)),
      result: answer.found ? cutOf(answer) : { kind: "impossible", reason: answer.reason, message: answer.message },
    };
  },

  /** It must run in the lane that gave the answer. */
  saveSplit(format: Format): string | Uint8Array {
    if (latest && (format === "svg" || format === "png")) return Picture.ofWeights(latest)[format]();
    if (latest && "export" in latest && format !== "svg" && format !== "png") return latest.export(format);
    throw new Refusal("There is no answer to save.");
  },
};
