// The jobs that need the engine's second module, which is loaded when the first of them is asked for.

import { BadInput, Board, judge, type MapOptions, Picture, type Ruling, solve, split, Weights } from "exactwalk";
import type { Cell, Contests, Splits, Walks } from "../state/schema.ts";
import type { OnProgress, Remark } from "./protocol.ts";
import { remarkOf, sentence } from "./remarks.ts";
import { queryOf, type WalksAnswer } from "./walk-jobs.ts";

export type Format = "svg" | "png" | "csv" | "json" | "asc" | "tif" | "geojson";

export interface Drawing {
  svg: string;
  title: string;
}

export interface MapFile extends Pick<Walks, "rows" | "cols" | "cells" | "numbers"> {
  start: Cell | undefined;
  goals: Cell[];
  moves: string;
  notes: Remark[];
}

export interface SplitAnswer extends Drawing {
  shape: string;
  total: string;
  notes: Remark[];
  result:
    | { kind: "impossible"; reason: string; text: string }
    | { kind: "split"; border: string; northEast: string; southWest: string; gap: string; isProven: boolean };
}

export interface ContestAnswer {
  answers: readonly string[];
  notes: Remark[];
  /** The case that is drawn. */
  index: number;
  drawing: Drawing | undefined;
  ruling: Ruling | undefined;
}

function drawn(picture: Picture): Drawing {
  return { svg: picture.svg(), title: picture.title() };
}

function filled<T extends object>(options: T): T {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== "")) as T;
}

function weightsOf({ file, text, reading }: Splits): Weights {
  return new Weights(file?.bytes ?? text, filled(reading));
}

function caseOf({ problem, input, output }: Contests, index: number): Picture {
  return Picture.ofCase(problem, input, index, output === "" ? undefined : output);
}

function pairs(numbers: Int32Array): Cell[] {
  return Array.from({ length: numbers.length / 2 }, (_, place) => [
    numbers[2 * place] ?? 0,
    numbers[2 * place + 1] ?? 0,
  ]);
}

export const extraJobs = {
  readMap({ bytes, reading }: { bytes: Uint8Array; reading: MapOptions }): MapFile {
    const board = Board.read(bytes, filled(reading));
    const notes = board.notes.map((note) => remarkOf(note));
    let start: Cell | undefined;
    try {
      start = board.start;
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
      notes.push(remarkOf(error.detail));
    }
    const { rows, cols, cells = new Uint8Array(rows * cols) } = board;
    return {
      rows,
      cols,
      cells: cells as Walks["cells"],
      numbers: [...board.numbers],
      start,
      goals: [...board.goals],
      moves: board.moves ?? "four",
      notes,
    };
  },

  split(splits: Splits, onProgress: OnProgress): SplitAnswer {
    const { target, closest, timeLimit } = splits;
    const weights = weightsOf(splits);
    const answer = split(weights, { target: target || undefined, closest, timeLimit, onProgress });
    return {
      ...drawn(Picture.ofWeights(answer.found ? answer : weights)),
      shape: `${weights.rows} × ${weights.cols}`,
      total: weights.total,
      notes: weights.notes.map((note) => remarkOf(note)),
      result: answer.found
        ? {
            kind: "split",
            border: answer.border,
            northEast: answer.northEast,
            southWest: answer.southWest,
            gap: answer.gap,
            isProven: !answer.stopped,
          }
        : { kind: "impossible", reason: answer.reason, text: sentence(answer.message) },
    };
  },

  contest(contests: Contests): ContestAnswer {
    const { problem, input, output } = contests;
    const { answers, notes } = solve(problem, input);
    const index = Math.min(contests.index, answers.length - 1);
    return {
      answers,
      notes: notes.map((note) => ({ text: sentence(note), hints: [] })),
      index,
      drawing: index < 0 ? undefined : drawn(caseOf(contests, index)),
      ruling: index < 0 || output === "" ? undefined : judge(problem, input, output),
    };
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
    const walk = answer.kind === "impossible" ? undefined : answer.walk;
    return (walk ? Picture.ofWalk(query, `${walk.start.join()} ${walk.moves}`) : Picture.ofBoard(query))[format]();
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
