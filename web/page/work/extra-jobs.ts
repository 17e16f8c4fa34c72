// The jobs that need the engine's second module, which is loaded when the first of them is asked for.

import { exportLevel, judge, Picture, type Ruling, solve, unquoted } from "exactwalk";
import type { Contests } from "../contests/question.ts";
import type { Cell } from "../state/values.ts";
import type { Walks } from "../walks/question.ts";
import { type Drawing, drawn } from "./drawing.ts";
import { puzzleJobs } from "./puzzle-jobs.ts";
import { readMap } from "./read-map.ts";
import { note, type Remark } from "./remarks.ts";
import { splitJobs } from "./split-jobs.ts";
import { queryOf, type WalksAnswer } from "./walk-jobs.ts";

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
  ...puzzleJobs,
  ...splitJobs,
  readMap,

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

  saveLevel({ walks, walk, level, layer }: { walks: Walks; walk: string; level: Uint8Array; layer: string }): string {
    return exportLevel(queryOf(walks), [walk], level, { layer: layer || undefined });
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
