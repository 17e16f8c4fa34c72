// A question about a split: its weights, and its settings.

import * as v from "valibot";
import { WEIGHTS_READING } from "../state/reading.ts";
import { check, choice, fieldsOf, type Options, optionsOf, TIME_LIMIT, text, whole } from "../state/settings.ts";
import { OpenedFile } from "../state/values.ts";

const DIRECTIONS = {
  "nw-se": "Top left to bottom right",
  "sw-ne": "Bottom left to top right",
  "north-south": "North to south",
  "west-east": "West to east",
};

export function hasBorder({ parts }: { parts: string }): boolean {
  return parts.trim() === "";
}

function crosses({ direction }: { direction: string }): boolean {
  return direction === "north-south" || direction === "west-east";
}

export const SETTINGS = {
  parts: whole("two, by one border", { label: "Parts" }),
  direction: choice(DIRECTIONS, "nw-se", { label: "Direction" }),
  band: whole("any; 0 is straight", {
    label: "Band",
    applies: (splits: { parts: string; direction: string }) => hasBorder(splits) && crosses(splits),
  }),
  target: text("half; or 120, 25%, 1/4", { label: "Target", applies: hasBorder }),
  tolerance: text("none; or 5, 0.1%", { label: "Tolerance" }),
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

/** Parts have no staircase, so they set that direction aside. */
export function asked(splits: Splits): Splits {
  return hasBorder(splits) || crosses(splits) ? splits : { ...splits, direction: "nw-se" };
}

export function splitOptionsOf(splits: Splits): Options {
  return optionsOf(SETTINGS, asked(splits));
}
