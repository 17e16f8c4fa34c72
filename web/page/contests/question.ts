// A contest's input, and a solution's output for it.

import * as v from "valibot";
import { Whole } from "../state/values.ts";

export const Contests = v.strictObject({
  problem: v.picklist(["go-there-exactly", "maze-escape", "division"]),
  input: v.string(),
  output: v.string(),
  /** The case that shows. With none, that is the first wrong one, or else the first. */
  index: v.nullable(Whole),
});

export type Contests = v.InferOutput<typeof Contests>;
