// The jobs that need the engine's second module, which is loaded when the first of them is asked for.

import { judge, Picture, type Ruling, solve, split, unquoted, Weights } from "exactwalk";
import type { Contests } from "../contests/question.ts";
import { SETTINGS, type Splits } from "../splits/question.ts";
import { WEIGHTS_READING } from "../state/reading.ts";
import { optionsOf } from "../state/settings.ts";
import type { Cell } from "../state/values.ts";
import type { Walks } from "../walks/question.ts";
import { readMap } from "./read-map.ts";
import { ensureWhole, note, type Remark, remarkOf } from "./remarks.ts";
import { type OnProgress, queryOf, type WalksAnswer } from "./walk-jobs.ts";

export type Format = "svg" | "png" | "csv" | "json" | "asc" | "tif" | "geojson";

export interface Drawing {
  svg: string;
  title: string;
}

export interface SplitAnswer extends Drawing {
  shape: string;
  total: string;
  notes: Remark[];
  result:
    | { kind: "impossible"; reason: string; message: string }
    | { kind: "split"; border: string; northEast: string; southWest: string; gap: string; isProven: boolean };
}

export interface ContestAnswer {
  answers: readonly string[];
  notes: Remark[];
  /** The case that is drawn. */
  index: number;
  /** With the output's answer if there is one, and then with the right answer unless that was it. */
  drawings: Drawing[];
  ruling: Ruling | undefined;
  /** The first case that is not right. */
  bad: number | undefined;
}

function drawn(picture: Picture): Drawing {
  return { svg: picture.svg(), title: picture.title() };
}

function weightsOf({ file, text, reading }: Splits): Weights {
  ensureWhole(WEIGHTS_READING, reading);
  return new Weights(file?.bytes ?? text, optionsOf(WEIGHTS_READING, reading));
}

function caseOf({ problem, input, output }: Contests, index: number): Picture {
  return Picture.ofCase(problem, input, index, output === "" ? undefined : unquoted(output));
}

function pairs(numbers: Int32Array): Cell[] {
  return Array.from({ length: numbers.length / 2 }, (_, place) => [
    numbers[2 * place] ?? 0,
    numbers[2 * place + 1] ?? 0,
  ]);
}

export const extraJobs = {
  readMap,

  split(splits: Splits, onProgress: OnProgress): SplitAnswer {
    ensureWhole(SETTINGS, splits);
    const weights = weightsOf(splits);
    const answer = split(weights, { ...optionsOf(SETTINGS, splits), onProgress });
    return {
      ...drawn(Picture.ofWeights(answer.found ? answer : weights)),
      shape: `${weights.rows} × ${weights.cols}`,
      total: weights.total,
      notes: weights.notes.map((each) => remarkOf(each)),
      result: answer.found
        ? {
            kind: "split",
            border: answer.border,
            northEast: answer.northEast,
            southWest: answer.southWest,
            gap: answer.gap,
            isProven: !answer.stopped,
          }
        : { kind: "impossible", reason: answer.reason, message: answer.message },
    };
  },

  contest(contests: Contests): ContestAnswer {
    const { problem, input, output } = contests;
    const { answers, notes } = solve(problem, input);
    const ruling = answers.length === 0 || output === "" ? undefined : judge(problem, input, unquoted(output));
    // The judge names the first bad case, unless that is the first of an input with no count.
    const bad =
      ruling && ruling.status !== "accepted" ? Number(/^case (\d+):/.exec(ruling.message)?.[1] ?? 1) - 1 : undefined;
    const index = Math.min(contests.index ?? bad ?? 0, answers.length - 1);
    const drawings = index < 0 ? [] : [drawn(caseOf(contests, index))];
    const isRight = !ruling || /^Case \d+: accepted/.test(drawings[0]?.title ?? "");
    if (!isRight) drawings.push(drawn(caseOf({ ...contests, output: "" }, index)));
    return { answers, notes: notes.map(note), index, drawings, ruling, bad };
  },

  drawWalks({
    walks,
    answer,
    format,
  }: {
    walks: Walks;
    answer: WalksAnswer;
    format: "svg" | "png";
  }): string | Uint8Array {
    const query = queryOf(walks);
    if (answer.kind === "reach") return Picture.ofLandings(query, pairs(answer.landings))[format]();
    return (answer.walk ? Picture.ofWalk(query, answer.walk.text) : Picture.ofBoard(query))[format]();
  },

  saveSplit({
    splits,
    border,
    format,
  }: {
    splits: Splits;
    border: string | undefined;
    format: Exclude<Format, "json">;
  }): string | Uint8Array {
    const weights = weightsOf(splits);
    const answer =
      border === undefined ? undefined : split(weights, { target: splits.target || undefined, check: border });
    if (format === "svg" || format === "png") return Picture.ofWeights(answer?.found ? answer : weights)[format]();
    return answer?.found ? answer.export(format) : "";
  },

  drawCase({
    contests,
    index,
    format,
  }: {
    contests: Contests;
    index: number;
    format: "svg" | "png";
  }): string | Uint8Array {
    return caseOf(contests, index)[format]();
  },
};
