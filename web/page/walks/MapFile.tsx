// A map that was opened. Once read it is a board like any other, so only this panel remembers the file.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { MOST_SIDE, type Walks } from "../state/schema.ts";
import type { OpenedFile } from "../ui/Actions.tsx";
import { Check, IconButton, More, SelectField } from "../ui/fields.tsx";
import { Hints, Notes, type Reading, ReadingFields, TABLE_OPTIONS } from "../ui/Reading.tsx";
import { unanswered, Verdict } from "../ui/Verdict.tsx";
import type { MapFile as Read } from "../work/extra-jobs.ts";
import { opening } from "../work/lane.ts";
import type { Outcome } from "../work/protocol.ts";
import { BLANK, EVERY_CELL } from "./examples.ts";
import { change } from "./strokes.ts";

const OPTIONS = {
  walls: "such as #X or 7,10-20",
  floor: "in place of the walls",
  startMark: "S or A",
  goalMark: "G, B or E",
  ...TABLE_OPTIONS,
};

interface Opened extends OpenedFile {
  reading: Reading<keyof typeof OPTIONS>;
  noMarks: boolean;
  clues: Walks["clues"];
}

export const openedMap = signal<Opened | undefined>(undefined);
const outcome = signal<Outcome<Read>>({ status: "cancelled" });
let stop = (): void => {};

/** A first question that any map answers at once: its puzzle, or the shortest way between its marks or across it. */
function questionOn({ rows, cols, cells, numbers, start, goals, moves }: Read, clues: Walks["clues"]): Walks {
  const board: Walks = {
    ...BLANK,
    rows,
    cols,
    cells,
    clues,
    numbers,
    moves,
    seed: "",
    start: start ? [start] : "left",
    goal: goals.length > 0 ? goals : "right",
  };
  return clues === "none"
    ? { ...board, rule: "free", steps: { ...BLANK.steps, kind: "any" } }
    : { ...board, steps: EVERY_CELL };
}

function read(file: Opened): void {
  const { bytes, reading, noMarks, clues } = file;
  openedMap.value = file;
  stop = opening.run(
    "readMap",
    { bytes, reading: { ...reading, noMarks, clues: clues === "none" ? undefined : clues } },
    (told) => {
      if (openedMap.peek() !== file) return;
      outcome.value = told;
      if (told.status !== "done") return;
      const { rows, cols } = told.value;
      const text = `The map is ${rows} by ${cols}, and the page edits up to ${MOST_SIDE} cells a side. The command line takes it.`;
      if (Math.max(rows, cols) > MOST_SIDE) outcome.value = { status: "bad", remark: { text, hints: [] } };
      else change(questionOn(told.value, clues), bytes);
    },
  );
  outcome.value = { status: "working", fraction: undefined };
}

export function openMap(file: OpenedFile): void {
  read({ ...file, reading: {}, noMarks: false, clues: "none" });
}

function cancel(): void {
  stop();
  outcome.value = { status: "cancelled" };
}

export function MapFile(): VNode | null {
  const [file, told] = [openedMap.value, outcome.value];
  if (!file) return null;
  const take = ({ option, value }: { option: string; value: string }): void => {
    read(
      option === "clues"
        ? { ...file, clues: value === "order" ? value : "steps" }
        : { ...file, reading: { ...file.reading, [option]: value } },
    );
  };
  const remarks = told.status === "done" ? told.value.notes : "remark" in told ? [told.remark] : [];
  return (
    <section class="file" aria-label="File">
      <div class="row spread">
        <strong>{file.name}</strong>
        <IconButton icon={X} label="Close the file’s panel" onClick={() => (openedMap.value = undefined)} />
      </div>
      {told.status === "done" ? (
        <Notes
          notes={[{ text: `Read ${told.value.rows} rows and ${told.value.cols} columns.`, hints: [] }, ...remarks]}
        />
      ) : (
        <Verdict
          {...unanswered(told, { cancel, retry: () => read(file) })}
          {...(told.status === "bad" && { title: "Not opened" })}
        />
      )}
      <div class="row wrap">
        {remarks.map((remark) => (
          <Hints key={remark.text} remark={remark} options={[...Object.keys(OPTIONS), "clues"]} onTake={take} />
        ))}
      </div>
      <More title="How to read it">
        <ReadingFields
          placeholders={OPTIONS}
          reading={file.reading}
          onChange={(reading) => read({ ...file, reading })}
        />
        <SelectField
          label="Its numbers"
          options={{ none: "Are tiles", steps: "Give the step", order: "Give the order" }}
          value={file.clues}
          onPick={(clues) => read({ ...file, clues })}
        />
        <Check
          label="Mark letters are plain ground"
          checked={file.noMarks}
          onCheck={(noMarks) => read({ ...file, noMarks })}
        />
      </More>
    </section>
  );
}
