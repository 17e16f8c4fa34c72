// How a file is read: what the reader says, and the options that settle it.

import type { Hint } from "exactwalk/walks";
import type { VNode } from "preact";
import type { Remark } from "../work/protocol.ts";
import { hintText } from "../work/remarks.ts";
import { TextField } from "./fields.tsx";

export type Reading<K extends string> = Partial<Record<K, string>>;

interface Options<K extends string> {
  /** What stands in each empty field. */
  placeholders: Reading<K>;
  reading: Reading<K>;
  onChange: (reading: Reading<K>, option: K) => void;
}

export const TABLE_OPTIONS = {
  layer: "of a Tiled map",
  nodata: "as the file says",
  skipRows: "worked out",
  skipCols: "worked out",
  separator: "worked out",
};

export function ReadingFields<K extends string>({ placeholders, reading, onChange }: Options<K>): VNode {
  return (
    <>
      {(Object.keys(placeholders) as K[]).map((option) => (
        <TextField
          key={option}
          label={hintText({ option })}
          placeholder={placeholders[option]}
          value={reading[option] ?? ""}
          onText={(text) => onChange({ ...reading, [option]: text }, option)}
        />
      ))}
    </>
  );
}

/** A button for each of `options` that the remark gives a value for. */
export function Hints({
  remark,
  options,
  onTake,
}: {
  remark: Remark;
  options: string[];
  onTake: (hint: Required<Hint>) => void;
}): VNode {
  const hints = remark.hints.filter(
    (hint): hint is Required<Hint> => hint.value !== undefined && options.includes(hint.option),
  );
  return (
    <>
      {[...new Map(hints.map((hint) => [hintText(hint), hint]))].map(([text, hint]) => (
        <button key={text} type="button" onClick={() => onTake(hint)}>
          {text}
        </button>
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
