import type { Contests } from "./question.ts";

export const INPUTS: Record<Contests["problem"], string> = {
  "go-there-exactly": "0 0 2 9 17\n4 7 4 7 12\n4 7 4 8 42\n",
  "maze-escape": "3 4 2 3 3 1 5\n3 3 1 2 3 3 4\n",
  division: "2\n5\n1 0 2 2 1\n2 1 0 1 2\n0 2 1 0 1\n1 2 2 1 0\n2 0 1 2 1\n3\n0 1 0\n0 2 0\n0 1 0\n",
};

function example(problem: Contests["problem"], output = ""): Contests {
  return { problem, input: INPUTS[problem], output, index: null };
}

export const FIRST_CONTEST = example("go-there-exactly");

export const EXAMPLES: Record<string, Contests> = {
  "Three walks on the plane": FIRST_CONTEST,
  "Two mazes": example("maze-escape"),
  "A maze’s walk that is not the least": example("maze-escape", "dlrll\nimpossible\n"),
  "Two squares to divide": example("division"),
};
