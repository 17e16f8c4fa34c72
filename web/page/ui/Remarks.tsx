// What the engine says besides an answer.

import type { VNode } from "preact";
import type { Table } from "../state/settings.ts";
import { isAlike } from "../state/values.ts";
import { hintText, type Remark } from "../work/remarks.ts";
import { Button } from "./Verdict.tsx";

interface Props<Q> {
  remarks: Remark[];
  table: Table<Q>;
  values: Q;
  onTake: (changes: Partial<Q>) => void;
}

/** A button for each value that the remarks suggest for a setting of `table`, unless it would change nothing. */
export function Suggestions<Q>({ remarks, table, values, onTake }: Props<Q>): VNode {
  const buttons = new Map<string, Partial<Q>>();
  for (const { option, value } of remarks.flatMap(({ hints }) => hints)) {
    const old = values[option as keyof Q];
    const next = value === undefined ? undefined : table[option]?.taking?.(value, old);
    if (value !== undefined && next !== undefined && !isAlike(old, next))
      buttons.set(hintText({ option, value }, table), { [option]: next } as Partial<Q>);
  }
  return (
    <>
      {[...buttons].map(([text, changes]) => (
        <Button key={text} text={text} onClick={() => onTake(changes)} />
      ))}
    </>
  );
}

export function Notes({ notes }: { notes: Remark[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-label="Notes">
      {notes.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}
