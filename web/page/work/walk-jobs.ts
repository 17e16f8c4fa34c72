import { BadInput, Board, type ClueKind, type NoWalk, Query, Undecided, type Walk, type Whole } from "exactwalk/walks";
import type { Cell } from "../state/values.ts";
import { groundOf, MOST_DRAWN_STEPS, namesStart, queryOptionsOf, SETTINGS, type Walks } from "../walks/question.ts";
import { ensureWhole } from "./remarks.ts";
import { storedOf } from "./terrain.ts";

/** The time for each try at explaining an answer that is already known. */
const BRIEF_SECONDS = 2;
/** Another walk is looked for among so many seeds, for so long, before the list is asked. */
const MOST_SEEDS = 64;
const SEEDS_MS = 500;

export type OnProgress = (fraction: number | undefined) => void;

/** A walk as the command line gives it. The moves are spelt out if it is drawn whole, and else compact. */
interface Written {
  start?: Cell;
  moves: string;
  cost?: string;
}

export interface Shown {
  steps: string;
  written: Written;
  text: string;
  isCompact: boolean;
  /** From the start, as far as it is drawn. */
  cells: Int32Array;
}

/** What became of the wish for another walk: the changes that give one, or why there are none. */
export type Other = Partial<Walks> | "none" | "unknown";

export type WalksAnswer =
  | { kind: "impossible"; walk?: undefined; reason: string; message: string; working: string[] }
  | { kind: "walk"; walk: Shown; other: Other | undefined }
  | { kind: "longest"; walk: Shown; bound: string; stoppedBy: string | undefined }
  | { kind: "count"; walk: Shown | undefined; count: string }
  | { kind: "list"; walk: Shown | undefined; hasNext: boolean }
  | { kind: "reach"; walk: Shown; index: number; landings: Int32Array };

export interface Asking {
  walks: Walks;
  /** The text of a walk that is not wanted again. */
  unlike?: string | undefined;
}

export function queryOf(walks: Walks, onProgress?: OnProgress): Query {
  ensureWhole(SETTINGS, walks);
  const { rows, cols, numbers } = walks;
  const { clues, seed: _, ...options } = queryOptionsOf(walks);
  const board = new Board({
    rows,
    cols,
    ...storedOf(groundOf(walks)),
    ...(clues && { clues: clues as ClueKind, numbers }),
  });
  return new Query(board, { ...options, onProgress });
}

function written(walks: Walks, walk: Walk): Written {
  const moves = walk.steps > MOST_DRAWN_STEPS ? walk.compact() : `${walk}`;
  return { ...(namesStart(walks) && { start: walk.start }), moves, ...(walk.cost && { cost: walk.cost }) };
}

function textOf({ start, moves }: Written): string {
  return start ? `${start} ${moves}` : moves;
}

function shown(walks: Walks, walk: Walk): Shown {
  const own = written(walks, walk);
  const [isCompact, cells] = [walk.steps > MOST_DRAWN_STEPS, walk.cells(MOST_DRAWN_STEPS)];
  return { steps: `${walk.steps}`, written: own, text: textOf(own), isCompact, cells };
}

function impossible({ reason, message, working }: Omit<NoWalk, "found">): WalksAnswer {
  return { kind: "impossible", reason, message, working: working.map(String) };
}

/** A side question. One that takes long, or that the engine does not take, has no answer. */
function briefly<T>(query: Query, ask: (query: Query) => T): T | undefined {
  try {
    return ask(query.replace({ timeLimit: BRIEF_SECONDS, onProgress: undefined }));
  } catch (error) {
    if (error instanceof Undecided || error instanceof BadInput) return undefined;
    throw error;
  }
}

/** For a question that has proved that there is no walk, but not said why. */
function noneExists(query: Query): WalksAnswer {
  const answer = briefly(query, (brief) => brief.walk());
  return impossible(
    answer?.found === false ? answer : { reason: "no-such-length", message: "no walk meets the question", working: [] },
  );
}

/** Later seeds, and then the list, which alone can show that there is no other. */
function another(query: Query, walks: Walks, unlike: string): { other: Other; walk?: Walk } {
  const differs = (walk: Walk): boolean => textOf(written(walks, walk)) !== unlike;
  const end = performance.now() + SEEDS_MS;
  for (let tries = 1; tries <= MOST_SEEDS && performance.now() < end; tries++) {
    const seed = BigInt(walks.seed) + BigInt(tries);
    const walk = briefly(query, (brief) => brief.walk({ seed }));
    if (walk?.found && differs(walk)) return { other: { seed: `${seed}` }, walk };
  }
  const first = briefly(query, (brief) => [...brief.list({ limit: 2 })]);
  const walk = first?.find(differs);
  return walk
    ? { other: { ask: "list", index: `${first?.indexOf(walk)}` }, walk }
    : { other: first ? "none" : "unknown" };
}

const ANSWERS: Record<Walks["ask"], (query: Query, walks: Walks, unlike?: string) => WalksAnswer> = {
  walk(query, walks, unlike) {
    const answer = query.walk({ seed: queryOptionsOf(walks).seed as Whole | undefined });
    if (!answer.found) return impossible(answer);
    const walk = shown(walks, answer);
    const next = walk.text === unlike ? another(query, walks, unlike) : undefined;
    return { kind: "walk", walk: next?.walk ? shown(walks, next.walk) : walk, other: next?.other };
  },
  longest(query, walks) {
    const answer = query.longest();
    if (!answer.found) return impossible(answer);
    return {
      kind: "longest",
      walk: shown(walks, answer.walk),
      bound: `${answer.bound}`,
      stoppedBy: answer.stopped?.reason,
    };
  },
  count(query, walks) {
    const count = query.count();
    if (count === 0n) return noneExists(query);
    const one = briefly(query, (brief) => brief.walk());
    return { kind: "count", count: `${count}`, walk: one?.found ? shown(walks, one) : undefined };
  },
  list(query, walks) {
    const [walk, next] = query.list({ skip: BigInt(walks.index), limit: 2 });
    if (!walk && [...query.list({ limit: 1 })].length === 0) return noneExists(query);
    return { kind: "list", walk: walk && shown(walks, walk), hasNext: next !== undefined };
  },
  reach(query, walks) {
    const cells: number[] = [];
    let chosen: { index: number; walk: Walk } | undefined;
    for (const { cell, walk } of query.reach()) {
      if (cells.length / 2 <= Number(walks.index)) chosen = { index: cells.length / 2, walk };
      cells.push(...cell);
    }
    if (!chosen) return noneExists(query);
    return { kind: "reach", walk: shown(walks, chosen.walk), index: chosen.index, landings: new Int32Array(cells) };
  },
};

export const walkJobs = {
  walks: ({ walks, unlike }: Asking, onProgress: OnProgress): WalksAnswer =>
    ANSWERS[walks.ask](queryOf(walks, onProgress), walks, unlike),

  /** Lengths near the one asked for that have a walk: each is offered only once a walk is in hand. */
  nearLengths(walks: Walks): string[] {
    const query = queryOf(walks);
    const asked = walks.steps.kind === "at-most" ? walks.steps.high : walks.steps.low;
    const isNumber = walks.steps.kind !== "any" && walks.steps.kind !== "all" && /^\d{1,18}$/.test(asked);
    const above = briefly(query, (brief) => brief.replace({ steps: isNumber ? `${asked}..` : "0.." }).walk());
    if (above?.found) return [`${above.steps}`];
    const below = isNumber ? briefly(query, (brief) => brief.replace({ steps: `..${asked}` }).longest()) : undefined;
    return below?.found ? [`${below.walk.steps}`] : [];
  },

  /** The answer holds only the route that shows, so they are all found again. */
  saveLandings({ walks, format }: { walks: Walks; format: "csv" | "json" }): string {
    const lines = Array.from(queryOf(walks).reach(), ({ cell, walk }) => {
      const route = written(walks, walk);
      return format === "csv"
        ? `${cell},${walk.start},${route.moves}`
        : JSON.stringify({ status: "found", cell, ...route });
    });
    return `${format === "csv" ? "row,col,start_row,start_col,moves\n" : ""}${lines.join("\n")}\n`;
  },
};
