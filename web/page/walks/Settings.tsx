// The question, in plain words. The common settings come first.

import { Minus, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MOST_SIDE, type Range, type Walks } from "../state/schema.ts";
import {
  Check,
  Field,
  IconButton,
  More,
  Section,
  Segments,
  SelectField,
  TextField,
  TextInput,
  TimeLimit,
} from "../ui/fields.tsx";
import { resized } from "./edits.ts";
import { EVERY_CELL } from "./examples.ts";
import { isHex } from "./geometry.ts";
import { optionsOf } from "./question.ts";
import { change } from "./strokes.ts";

const RULES: Record<Walks["rule"], string> = {
  "no-touching-corners": "Never touches itself",
  "no-touching": "Touches only at corners",
  "self-avoiding": "Never revisits a cell",
  "no-u-turn": "Never turns straight back",
  free: "Goes anywhere",
};
const SQUARE_MOVES = {
  four: "Up, down, left, right",
  king: "Diagonals too",
  octile: "Diagonals, but not past walls",
  knight: "A knight’s jumps",
  list: "My own list",
};
const HEX_MOVES = {
  "hex-odd-r": "Hexes, odd rows shifted",
  "hex-even-r": "Hexes, even rows shifted",
  "hex-odd-q": "Hexes, odd columns shifted",
  "hex-even-q": "Hexes, even columns shifted",
  hex: "Hexes, axial",
};
const SIDES = {
  left: "The left edge",
  right: "The right edge",
  top: "The top edge",
  bottom: "The bottom edge",
  edge: "Any edge",
  any: "Anywhere",
};
const BOUNDS = { exactly: "Exactly", "at-most": "At most", "at-least": "At least", between: "Between" };
const CLUES = { none: "None", steps: "Give the step (Numbrix)", order: "Give the order (Zip)" };

/** Only four moves have corners to keep apart. */
function withMoves({ rule }: Walks, moves: string): Partial<Walks> {
  return { moves, rule: rule === "no-touching-corners" && moves !== "four" ? "no-touching" : rule };
}

export function Settings({ walks }: { walks: Walks }): VNode {
  const { rows, cols, moves, clues } = walks;
  const { "no-touching-corners": _, ...cornerless } = RULES;
  const rules =
    moves === "four" || walks.rule === "no-touching-corners"
      ? RULES
      : { ...cornerless, "no-touching": "Never touches itself" };
  const isListed = !isHex(moves) && !Object.keys(SQUARE_MOVES).includes(moves);
  const range = (name: "steps" | "turns" | "straight"): Pick<RangeProps, "range" | "onChange"> => ({
    range: walks[name],
    onChange: (next, group) => change({ [name]: next }, group),
  });
  const places = (name: "start" | "goal", label: string): VNode => {
    const value = walks[name];
    const options =
      typeof value === "string"
        ? SIDES
        : { marks: value.length > 1 ? `Any of ${value.length} marked cells` : "The marked cell", ...SIDES };
    return (
      <SelectField<string>
        label={label}
        options={options}
        value={typeof value === "string" ? value : "marks"}
        onPick={(side) => change({ [name]: side })}
      />
    );
  };
  return (
    <>
      <Section title="The walk">
        <RangeField
          label="Length"
          unit="steps"
          kinds={{ ...BOUNDS, any: "Any length", all: "Every cell" }}
          {...range("steps")}
        />
        {walks.ask === "longest" && walks.steps.kind === "exactly" && (
          <p class="hint">
            {optionsOf(walks).steps === "0.."
              ? "“Longest” sets this length aside."
              : "“Longest” takes this length as the most."}
          </p>
        )}
        <SelectField<Walks["rule"]>
          label="Rule"
          options={rules}
          value={walks.rule}
          onPick={(rule) => change({ rule })}
        />
        {clues === "none" && places("start", "Start")}
        {clues === "none" && places("goal", "Goal")}
        <SelectField<string>
          label="Moves"
          options={isHex(moves) ? HEX_MOVES : SQUARE_MOVES}
          value={isListed ? "list" : moves}
          onPick={(next) => change(withMoves(walks, next === "list" ? "D,R,[DR]" : next))}
        />
        {isListed && (
          <TextField
            label="List"
            value={moves}
            placeholder="D,R,[DR]"
            onText={(text) => change({ moves: text }, "moves")}
          />
        )}
        <RangeField label="Turns" unit="turns" kinds={{ any: "Any number", ...BOUNDS }} {...range("turns")} />
        <RangeField
          label="Straight runs"
          unit="steps"
          kinds={{ any: "Any length", ...BOUNDS }}
          {...range("straight")}
        />
      </Section>
      <Section title="The board">
        <Field label="Cells">
          <Segments
            label="Cells"
            options={{ four: "Squares", "hex-odd-r": "Hexes" }}
            value={isHex(moves) ? "hex-odd-r" : "four"}
            onPick={(next) => change(withMoves(walks, next))}
          />
        </Field>
        <Field label="Size">
          <Side label="Rows" value={rows} onPick={(next) => change(resized(walks, next, cols))} />
          <span class="hint">×</span>
          <Side label="Columns" value={cols} onPick={(next) => change(resized(walks, rows, next))} />
        </Field>
        <Field label="Walls">
          <button type="button" onClick={() => change({ cells: new Uint8Array(rows * cols) })}>
            Clear them all
          </button>
        </Field>
      </Section>
      <More title="More settings">
        <SelectField
          label="Numbers"
          options={CLUES}
          value={clues}
          onPick={(next) =>
            change({ clues: next, ...(next !== "none" && { rule: "self-avoiding", steps: EVERY_CELL }) })
          }
        />
        <TextField
          label="Seed"
          value={walks.seed}
          placeholder="none: the least walk"
          onText={(seed) => change({ seed: seed.trim() }, "seed")}
        />
        <TimeLimit seconds={walks.timeLimit} onPick={(timeLimit) => change({ timeLimit })} />
        <Check
          label="Stay off the goals until the last step"
          checked={walks.firstArrival}
          onCheck={(firstArrival) => change({ firstArrival })}
        />
      </More>
    </>
  );
}

/** It changes the board only once the number is whole, since typing 30 passes through 3. */
function Side({ label, value, onPick }: { label: string; value: number; onPick: (side: number) => void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.valueAsNumber = value;
  }, [value]);
  return (
    <input
      ref={input}
      type="number"
      aria-label={label}
      required
      min={1}
      max={MOST_SIDE}
      onChange={({ currentTarget }) => currentTarget.reportValidity() && onPick(currentTarget.valueAsNumber)}
    />
  );
}

interface RangeProps {
  label: string;
  unit: string;
  kinds: Partial<Record<Range["kind"], string>>;
  range: Range;
  onChange: (range: Range, group?: string) => void;
}

function RangeField({ label, unit, kinds, range, onChange }: RangeProps): VNode {
  const { kind } = range;
  const end = kind === "at-most" ? "high" : "low";
  const input = (name: "low" | "high", title: string): VNode => (
    <TextInput
      isNumeric
      label={title}
      value={range[name]}
      onText={(text) => onChange({ ...range, [name]: text }, title)}
    />
  );
  const number = /^\d{1,20}$/.test(range[end]) ? BigInt(range[end]) : undefined;
  const add = (more: bigint): void => onChange({ ...range, [end]: `${(number ?? 0n) + more}` });
  return (
    <>
      <SelectField label={label} options={kinds} value={kind} onPick={(next) => onChange({ ...range, kind: next })} />
      {kind === "between" && (
        <Field label="">
          {input("low", `${label}: fewest ${unit}`)}
          <span class="hint">and</span>
          {input("high", `${label}: most ${unit}`)}
          <span class="hint">{unit}</span>
        </Field>
      )}
      {(kind === "exactly" || kind === "at-most" || kind === "at-least") && (
        <Field label="">
          <div class="row stepper">
            <IconButton icon={Minus} label={`${label}: one less`} disabled={!number} onClick={() => add(-1n)} />
            {input(end, `${label} in ${unit}`)}
            <IconButton
              icon={Plus}
              label={`${label}: one more`}
              disabled={number === undefined}
              onClick={() => add(1n)}
            />
          </div>
          <span class="hint">{unit}</span>
        </Field>
      )}
    </>
  );
}
