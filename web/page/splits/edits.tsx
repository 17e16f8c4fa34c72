// The ways in which a split's question changes.

import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { WEIGHTS_READING } from "../state/reading.ts";
import { edit, state } from "../state/store.ts";
import { Suggestions } from "../ui/Remarks.tsx";
import type { Remark } from "../work/remarks.ts";
import { BLANK } from "./examples.ts";
import { SETTINGS, type Splits } from "./question.ts";

export const question = computed(() => state.value.splits);

export function change(changes: Partial<Splits>, group?: string): void {
  edit("splits", changes, group);
}

/** What was suggested for the old weights goes with them. What the user typed stays. */
export function replaceWeights(weights: Partial<Splits>, group?: string): void {
  const { reading, suggested } = question.peek();
  const unset = Object.entries(BLANK.reading).filter(([name]) => suggested.includes(name));
  change({ ...weights, reading: { ...reading, ...Object.fromEntries(unset) }, suggested: [] }, group);
}

export function typeReading(changes: Partial<Splits["reading"]>, group?: string): void {
  const { reading, suggested } = question.peek();
  change({ reading: { ...reading, ...changes }, suggested: suggested.filter((name) => !(name in changes)) }, group);
}

/** Decimals are in plain view, and say how fine the answer is to be, so they stay for the next weights. */
function takeReading(changes: Partial<Splits["reading"]>): void {
  const { reading, suggested } = question.peek();
  const names = Object.keys(changes).filter((name) => name !== "decimals");
  change({ reading: { ...reading, ...changes }, suggested: [...new Set([...suggested, ...names])] });
}

export function Settle({ remarks }: { remarks: Remark[] }): VNode {
  return (
    <>
      <Suggestions remarks={remarks} table={WEIGHTS_READING} values={question.value.reading} onTake={takeReading} />
      <Suggestions remarks={remarks} table={SETTINGS} values={question.value} onTake={change} />
    </>
  );
}
