// The page's state as the package's options, for the worker to ask and the copied code to spell out.

import type { QueryOptions } from "exactwalk/walks";
import type { Places, Range, Walks } from "../state/schema.ts";

/** No more of a walk is drawn or played. */
export const MOST_DRAWN_STEPS = 20_000;

export interface Options extends QueryOptions {
  start: Places | undefined;
  goal: Places | undefined;
  via: Walks["via"];
  steps: string | undefined;
  turns: string | undefined;
  straight: string | undefined;
}

function rangeText({ kind, low, high }: Range): string | undefined {
  const texts = {
    exactly: low,
    "at-most": `..${high}`,
    "at-least": `${low}..`,
    between: `${low}..${high}`,
    all: "all",
    any: undefined,
  };
  return texts[kind];
}

/** Nobody wants the longest walk of one exact length: that becomes no bound, or the top where walks are endless. */
function lengthOf({ ask, steps, rule }: Walks): string | undefined {
  if (ask !== "longest" || steps.kind !== "exactly") return rangeText(steps);
  return rule === "free" || rule === "no-u-turn" ? `..${steps.low}` : undefined;
}

export function optionsOf(walks: Walks): Options {
  const usesMarks = walks.clues === "none";
  return {
    start: usesMarks ? walks.start : undefined,
    goal: usesMarks && walks.ask !== "reach" && walks.goal !== "any" ? walks.goal : undefined,
    via: usesMarks ? walks.via : [],
    steps: lengthOf(walks) ?? "0..",
    turns: rangeText(walks.turns),
    straight: rangeText(walks.straight),
    rule: walks.rule,
    moves: walks.moves,
    firstArrival: walks.firstArrival,
    timeLimit: walks.timeLimit,
  };
}

export function exactly(steps: string): Range {
  return { kind: "exactly", low: steps, high: steps };
}
