import { Board, type NoWalk, Query, Undecided, type Walk } from "exactwalk/walks";
import type { Walks } from "../state/schema.ts";
import { MOST_DRAWN_STEPS, optionsOf } from "../walks/question.ts";
import type { OnProgress } from "./protocol.ts";
import { sentence } from "./remarks.ts";

/** The time for each try at explaining an answer that is already known. */
const BRIEF_SECONDS = 2;

export interface Shown {
  steps: string;
  start: readonly [number, number];
  /** Spelt out if it is drawn whole, and else compact. */
  moves: string;
  cells: Int32Array;
}

export type WalksAnswer =
  | { kind: "impossible"; reason: string; text: string; working: string[] }
  | { kind: "walk"; walk: Shown }
  | { kind: "longest"; walk: Shown; bound: string; isProven: boolean }
  | { kind: "count"; walk: Shown | undefined; count: string }
  | { kind: "list"; walk: Shown | undefined; hasNext: boolean }
  | { kind: "reach"; walk: Shown; landings: Int32Array };

export function queryOf(walks: Walks, onProgress?: OnProgress): Query {
  const { rows, cols, cells, clues, numbers } = walks;
  const board = new Board({ rows, cols, cells, ...(clues !== "none" && { clues, numbers }) });
  return new Query(board, { ...optionsOf(walks), onProgress });
}

function shown(walk: Walk): Shown {
  const moves = walk.steps <= MOST_DRAWN_STEPS ? `${walk}` : walk.compact();
  return { steps: `${walk.steps}`, start: walk.start, moves, cells: walk.cells(MOST_DRAWN_STEPS) };
}

function impossible({ reason, message, working }: NoWalk): WalksAnswer {
  return { kind: "impossible", reason, text: sentence(message), working: working.map(String) };
}

function briefly<T>(query: Query, ask: (query: Query) => T): T | undefined {
  try {
    return ask(query.replace({ timeLimit: BRIEF_SECONDS, onProgress: undefined }));
  } catch (error) {
    if (error instanceof Undecided) return undefined;
    throw error;
  }
}

/** For a question that has proved that there is no walk, but not said why. */
function noneExists(query: Query): WalksAnswer {
  const answer = briefly(query, (brief) => brief.walk());
  return impossible(
    answer?.found === false
      ? answer
      : { found: false, reason: "none", message: "no walk meets the query", working: [] },
  );
}

const ANSWERS: Record<Walks["ask"], (query: Query, walks: Walks) => WalksAnswer> = {
  walk(query, { seed }) {
    const answer = query.walk({ seed: seed === "" ? undefined : /^\d+$/.test(seed) ? BigInt(seed) : Number.NaN });
    return answer.found ? { kind: "walk", walk: shown(answer) } : impossible(answer);
  },
  longest(query) {
    const answer = query.longest();
    if (!answer.found) return impossible(answer);
    return { kind: "longest", walk: shown(answer.walk), bound: `${answer.bound}`, isProven: !answer.stopped };
  },
  count(query) {
    const count = query.count();
    if (count === 0n) return noneExists(query);
    const one = briefly(query, (brief) => brief.walk());
    return { kind: "count", count: `${count}`, walk: one?.found ? shown(one) : undefined };
  },
  list(query, { index }) {
    const [walk, next] = query.list({ skip: BigInt(index), limit: 2 });
    if (!walk && [...query.list({ limit: 1 })].length === 0) return noneExists(query);
    return { kind: "list", walk: walk && shown(walk), hasNext: next !== undefined };
  },
  reach(query, { index }) {
    const cells: number[] = [];
    let chosen: Walk | undefined;
    for (const { cell, walk } of query.reach()) {
      if (cells.length / 2 <= Number(index)) chosen = walk;
      cells.push(...cell);
    }
    return chosen ? { kind: "reach", walk: shown(chosen), landings: new Int32Array(cells) } : noneExists(query);
  },
};

export const walkJobs = {
  walks: (walks: Walks, onProgress: OnProgress): WalksAnswer => ANSWERS[walks.ask](queryOf(walks, onProgress), walks),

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
};
