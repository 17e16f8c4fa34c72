import type { Contests } from "../state/schema.ts";

export const CONTEST_EXAMPLES: Record<Contests["problem"], Contests> = {
  "go-there-exactly": {
    problem: "go-there-exactly",
    input: "0 0 2 9 17\n4 7 4 7 12\n4 7 4 8 42\n",
    output: "",
    index: 0,
  },
  "maze-escape": { problem: "maze-escape", input: "3 4 2 3 3 1 5\n3 3 1 2 3 3 4\n", output: "", index: 0 },
  division: {
    problem: "division",
    input: "2\n5\n1 0 2 2 1\n2 1 0 1 2\n0 2 1 0 1\n1 2 2 1 0\n2 0 1 2 1\n3\n0 1 0\n0 2 0\n0 1 0\n",
    output: "",
    index: 0,
  },
};
