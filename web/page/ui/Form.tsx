// The controls for a table of settings.

import { Minus, Plus } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { Fragment } from "preact";
import { type Control, type InForce, inForce, SECONDS, type Table } from "../state/settings.ts";
import { isAlike, type Range } from "../state/values.ts";
import { Check, Field, IconButton, SelectField, TextInput } from "./fields.tsx";

interface Props<Q> {
  table: Table<Q>;
  values: Q;
  section?: string;
  /** Typing names a group, so that it is undone at once. */
  onChange: (changes: Partial<Q>, group?: string) => void;
  /** Controls that stand in for the usual ones. */
  own?: Record<string, (usual: VNode) => ComponentChildren>;
}

function settingsOf<Q extends object>(table: Table<Q>, values: Q, section: string): InForce<Q>[] {
  return inForce(table, values).filter((setting) => (setting.section ?? "main") === section);
}

/** The settings of the folded section that are set, in words. */
export function setIn<Q extends object>(table: Table<Q>, values: Q): string[] {
  return settingsOf(table, values, "more")
    .filter(({ value, unset, option }) => option(value) !== undefined && !isAlike(value, unset))
    .map(({ label, value, words }) => (value === true ? label : `${label}: ${words(value)}`));
}

export function Form<Q extends object>({ table, values, section = "main", onChange, own }: Props<Q>): VNode {
  return (
    <>
      {settingsOf(table, values, section).map((setting) => {
        const { name } = setting;
        const set = (value: unknown, group?: string): void => onChange({ [name]: value } as Partial<Q>, group);
        const usual = <Input {...setting} set={set} />;
        return <Fragment key={name}>{own?.[name]?.(usual) ?? usual}</Fragment>;
      })}
    </>
  );
}

type Setter<T> = (value: T, group?: string) => void;

function Input({ label, control, value, words, set }: InForce<never> & { set: Setter<unknown> }): VNode | null {
  switch (control.kind) {
    case "text":
    case "whole":
      return (
        <Field label={label}>
          <TextInput
            label={label}
            isNumeric={control.kind === "whole"}
            placeholder={control.placeholder}
            value={value as string}
            onText={(text) => set(text, label)}
          />
        </Field>
      );
    case "choice":
      return <SelectField label={label} options={control.choices} value={value as string} onPick={set} />;
    case "check":
      return <Check label={label} checked={value as boolean} onCheck={set} />;
    case "range":
      return <RangeField label={label} {...control} range={value as Range} set={set} />;
    case "seconds": {
      const options = { ...SECONDS, [`${value}`]: words(value) };
      return <SelectField label={label} options={options} value={`${value}`} onPick={(text) => set(Number(text))} />;
    }
    case "own":
      return null;
  }
}

type RangeProps = Extract<Control, { kind: "range" }> & { label: string; range: Range; set: Setter<Range> };

function RangeField({ label, unit, kinds, range, set }: RangeProps): VNode {
  const { kind, low, high } = range;
  const isSingle = (each: Range["kind"]): boolean => each === "exactly" || each === "at-most" || each === "at-least";
  const shown = kind === "at-most" ? high : low;
  // A single number is kept as both ends, so it stays whichever kind comes next.
  const single = (text: string): Range => ({ kind, low: text, high: text });
  const number = /^\d{1,20}$/.test(shown) ? BigInt(shown) : undefined;
  const add = (more: bigint): void => set(single(`${(number ?? 0n) + more}`));
  const input = (title: string, value: string, typed: (text: string) => Range): VNode => (
    <TextInput isNumeric label={title} value={value} onText={(text) => set(typed(text), title)} />
  );
  return (
    <>
      <SelectField
        label={label}
        options={kinds}
        value={kind}
        onPick={(next) => set({ ...(isSingle(kind) && next !== "between" ? single(shown) : range), kind: next })}
      />
      {kind === "between" && (
        <Field label="">
          {input(`${label}: fewest ${unit}`, low, (text) => ({ ...range, low: text }))}
          <span class="hint">and</span>
          {input(`${label}: most ${unit}`, high, (text) => ({ ...range, high: text }))}
          <span class="hint">{unit}</span>
        </Field>
      )}
      {isSingle(kind) && (
        <Field label="">
          <div class="row stepper">
            <IconButton icon={Minus} label={`${label}: one less`} disabled={!number} onClick={() => add(-1n)} />
            {input(`${label} in ${unit}`, shown, single)}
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
