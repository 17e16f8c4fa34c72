// A question about a split: its weights, and its settings.

import * as v from "valibot";
import { WEIGHTS_READING } from "../state/reading.ts";
import { check, fieldsOf, TIME_LIMIT, text } from "../state/settings.ts";
import { OpenedFile } from "../state/values.ts";

export const SETTINGS = {
  target: text("half of the total", { label: "Target", rust: (text) => `file.parse_sum(${text})?` }),
  closest: check({ label: "Take the closest, if none is exact" }),
  timeLimit: TIME_LIMIT,
};

const Fields = v.strictObject({
  ...fieldsOf(SETTINGS),
  text: v.string(),
  /** It is read in place of the text. */
  file: v.nullable(OpenedFile),
  reading: v.strictObject(fieldsOf(WEIGHTS_READING)),
  /** The names in `reading` that a message about these very weights suggested. */
  suggested: v.optional(v.array(v.string())),
});

/** In a link without `suggested`, `nodata` is one value and no list, so a comma in a number is its decimal mark. */
export const Splits = v.pipe(
  Fields,
  v.transform(({ reading, suggested, ...splits }) => ({
    ...splits,
    reading: suggested ? reading : { ...reading, nodata: reading.nodata.replace(/^(-?\d+),(\d+)$/, "$1.$2") },
    suggested: suggested ?? [],
  })),
);

export type Splits = v.InferOutput<typeof Splits>;
