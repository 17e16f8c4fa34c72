// Making puzzles. The dialog is also their print view.

import { Printer } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { commit } from "../state/store.ts";
import { Dialog } from "../ui/Actions.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Check, Field, NumberInput, Segments } from "../ui/fields.tsx";
import { download } from "../ui/files.ts";
import { Button, counted, unanswered, Verdict } from "../ui/Verdict.tsx";
import { Lane } from "../work/lane.ts";
import type { Made, Order } from "../work/puzzle-jobs.ts";
import { useJob } from "../work/use-job.ts";
import { BLANK, PUZZLE } from "./examples.ts";
import { groundOf, type Walks } from "./question.ts";

const KINDS = { numbrix: "Numbrix", hidato: "Hidato", zip: "Zip" };
const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };
const BOARDS = { open: "An open box", own: "The page’s board" };

const making = new Lane();

interface Choices extends Omit<Order, "cells"> {
  board: keyof typeof BOARDS;
}

const FIRST: Choices = { kind: "numbrix", level: "medium", seed: 1n, count: 1, rows: 9, cols: 9, board: "open" };

export function NewPuzzle({ walks }: { walks: Walks }): VNode {
  const [isOpen, setOpen] = useState(false);
  const [choices, setChoices] = useState(FIRST);
  return (
    <Field label="Puzzles">
      <Button text="New puzzle" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="New puzzle" onClose={() => setOpen(false)}>
          <Maker
            walks={walks}
            choices={choices}
            choose={(changes) => setChoices({ ...choices, ...changes })}
            close={() => setOpen(false)}
          />
        </Dialog>
      )}
    </Field>
  );
}

function movesOf({ kind }: Pick<Order, "kind">): string {
  return kind === "hidato" ? "king" : "four";
}

function orderOf({ board, ...choices }: Choices, walks: Walks): Order {
  if (board === "open") return { ...choices, cells: undefined };
  return { ...choices, rows: walks.rows, cols: walks.cols, cells: groundOf({ ...walks, moves: movesOf(choices) }) };
}

function putOnBoard(order: Order, { numbers }: Made & { found: true }, { timeLimit }: Walks): void {
  const { kind, rows, cols, cells = new Uint8Array(rows * cols) } = order;
  const clues = kind === "zip" ? "order" : "steps";
  const puzzle = { ...PUZZLE, rows, cols, cells, numbers, clues, moves: movesOf(order), seed: "", timeLimit } as const;
  commit({ walks: { ...BLANK, ...puzzle, start: "any", goal: "any" }, source: undefined });
}

interface MakerProps {
  walks: Walks;
  choices: Choices;
  choose: (changes: Partial<Choices>) => void;
  close: () => void;
}

function Maker({ walks, choices, choose, close }: MakerProps): VNode {
  const order = useMemo(() => orderOf(choices, walks), [choices, walks]);
  const work = useJob("makePuzzles", order, making);
  const [showsSolutions, setShowsSolutions] = useState(false);
  const { outcome } = work;
  const made = outcome.status === "done" && outcome.value.found ? outcome.value : undefined;
  const number = (label: string, key: "rows" | "cols" | "count"): VNode => (
    <NumberInput label={label} value={`${choices[key]}`} onNumber={(next) => choose({ [key]: Number(next) })} />
  );
  return (
    <div class="maker">
      <div class="stack">
        <Segments label="Kind" options={KINDS} value={choices.kind} onPick={(kind) => choose({ kind })} />
        <Segments label="Level" options={LEVELS} value={choices.level} onPick={(level) => choose({ level })} />
        <Segments label="Board" options={BOARDS} value={choices.board} onPick={(board) => choose({ board })} />
        {choices.board === "open" && (
          <Field label="Size">
            {number("Rows of the puzzle", "rows")}
            <span class="hint">×</span>
            {number("Columns of the puzzle", "cols")}
          </Field>
        )}
        <Field label="How many">{number("How many", "count")}</Field>
        <Field label="Seed">
          <NumberInput label="Seed of the puzzle" value={`${choices.seed}`} onNumber={(seed) => choose({ seed })} />
          <Button text="Next" onClick={() => choose({ seed: choices.seed + BigInt(choices.count) })} />
        </Field>
        <Check label="Solutions too, on a second page" checked={showsSolutions} onCheck={setShowsSolutions} />
      </div>
      <Figure drawings={made ? [made.puzzles, ...(showsSolutions ? [made.solutions] : [])] : []} empty="" />
      {outcome.status !== "done" ? (
        <Verdict {...unanswered(outcome, work)} />
      ) : outcome.value.found ? (
        <Verdict
          kind="found"
          title={order.count > 1 ? "Each has exactly one solution" : "It has exactly one solution"}
          text={`${order.count > 1 ? "The first" : "It"} has ${counted(outcome.value.numbers.length, "clue")}, and takes ${counted(outcome.value.trials, "trial")}.`}
        />
      ) : (
        <Verdict kind="impossible" title="No walk fills this board" text={outcome.value.message} />
      )}
      {made && (
        <div class="row">
          <button type="button" class="primary" onClick={() => print()}>
            <Printer /> Print
          </button>
          <Button text="Save as SVG" onClick={() => download(`${order.kind}.svg`, made.puzzles.svg)} />
          <Button text="Save as text" onClick={() => download(`${order.kind}.txt`, made.text)} />
          <Button
            text={order.count > 1 ? "Put the first on the board" : "Put it on the board"}
            onClick={() => {
              close();
              putOnBoard(order, made, walks);
            }}
          />
        </div>
      )}
    </div>
  );
}
