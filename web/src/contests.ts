import * as engine from "#engine/extras";
import { BadInput } from "./host.js";
import type { Whole } from "./values.js";

export type Problem = "go-there-exactly" | "maze-escape" | "division";

export interface Solved {
  /** A line for each case, as the contest wants it. */
  readonly answers: readonly string[];
  /** What the reader skipped or assumed. */
  readonly notes: readonly string[];
}

export interface Ruling {
  readonly status: "accepted" | "wrong" | "malformed";
  /** Why it is not accepted. */
  readonly message: string;
}

/** Solves every case of an input in the contest's form, or as its site prints examples: up to 2^27 letters in all. */
export function solve(problem: Problem, input: string): Solved {
  return JSON.parse(engine.solve(problem, input));
}

/** Rules on a solution's output. Any right answer is accepted. */
export function judge(problem: Problem, input: string, output: string): Ruling {
  return JSON.parse(engine.judge(problem, input, output));
}

/** An output that was copied from a site or a console, without the quotes and the `Returns:` around its answers. */
export function unquoted(output: string): string {
  return output.replace(
    /^[^\S\r\n]*(?:Returns:[^\S\r\n]*)?["'“‘]([^"'”’\r\n]*)["'”’],?[^\S\r\n]*$/gm,
    (_, answer) => answer || " ",
  );
}

function solveOne(problem: Problem, ...lines: ArrayLike<Whole>[]): string {
  const text = (number: Whole): string => {
    if (typeof number === "bigint" || Number.isSafeInteger(number)) return `${number}`;
    throw new BadInput([`expected a whole number, as a bigint if it is past 2^53, not ${String(number)}`]);
  };
  return solve(problem, lines.map((line) => Array.from(line, text).join(" ")).join("\n")).answers.join();
}

/** TopCoder's GoThereExactly: letters from `UDLR`, or `IMPOSSIBLE`. */
export function goThereExactly(r1: Whole, c1: Whole, r2: Whole, c2: Whole, s: Whole): string {
  return solveOne("go-there-exactly", [r1, c1, r2, c2, s]);
}

/** Programmers' maze escape: the least letters from `dlru`, or `impossible`. */
export function mazeEscape(n: Whole, m: Whole, x: Whole, y: Whole, r: Whole, c: Whole, k: Whole): string {
  return solveOne("maze-escape", [n, m, x, y, r, c, k]);
}

/** Eolymp's Division of a square of 0, 1 and 2: a border of `S` and `E`, or `IMPOSSIBLE`. */
export function division(rows: readonly ArrayLike<number>[]): string {
  if (rows.some((row) => row.length !== rows.length))
    throw new BadInput(["the rows must form a square; split takes any shape"]);
  return solveOne("division", [1], [rows.length], ...rows);
}
