// A setting is one row of a part's table. The row gives its control, its field in the link, the option that the engine
// is handed, its spelling in copied code and its name in messages. Its key is the package's name for that option.

import * as v from "valibot";
import { type Cell, Range, Whole } from "./values.ts";

/** What the package takes for an option. */
export type Option = string | number | bigint | true | readonly (string | Cell)[];

export type Options = Record<string, Option>;

export type Control =
  | { kind: "text" | "whole"; placeholder: string }
  | { kind: "choice"; choices: Record<string, string> }
  | { kind: "range"; unit: string; kinds: Partial<Record<Range["kind"], string>> }
  | { kind: "check" | "seconds" | "own" };

export interface About<Q> {
  label: string;
  /** The section of the form that shows it. The default is "main". */
  section?: string;
  /** Where this is false, the setting is hidden and not asked, but keeps its value. */
  applies?: (question: Q) => boolean;
  /** The command's flag and the builder's method in Rust, where they are not the key. */
  flag?: string;
  method?: string;
  /** The argument of the builder's method in Rust, if that is not just the option's literal. */
  rust?: (literal: string) => string;
}

export interface Kind<T> {
  control: Control;
  schema: v.GenericSchema<unknown, T>;
  /** The value in a link that is older than the setting. It must leave that link's question as it was. */
  unset: T;
  option(value: T): Option | undefined;
  words(value: T): string;
  /** The value once a message's suggestion is taken. */
  taking?(suggestion: string, value: T): T;
}

export type Setting<T, Q> = About<Q> & Kind<T>;
export type Table<Q> = Record<string, Setting<unknown, Q>>;
export type Values<S extends Table<never>> = { [K in keyof S]: S[K]["unset"] };

export function parsed(literal: string): string {
  return `${literal}.parse()?`;
}

export function text<Q = unknown>(placeholder: string, about: About<Q>): Setting<string, Q> {
  return {
    ...about,
    control: { kind: "text", placeholder },
    schema: v.string(),
    unset: "",
    option: (value) => value || undefined,
    words: (value) => value,
    taking: (suggestion) => suggestion,
  };
}

function numberOrText(text: string): Option {
  if (!/^\s*\d+\s*$/.test(text)) return text.trim();
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

/** Text that is no whole number stays text, for the worker to refuse. */
export function whole<Q = unknown>(placeholder: string, about: About<Q>): Setting<string, Q> {
  const option = (value: string): Option | undefined => (value.trim() ? numberOrText(value) : undefined);
  return { ...text(placeholder, about), control: { kind: "whole", placeholder }, option };
}

/** How a list's field spells the empty value. */
const EMPTY = '""';

/** Values with commas between. A suggestion adds one. */
export function list<Q = unknown>(placeholder: string, about: About<Q>): Setting<string, Q> {
  return {
    ...text(placeholder, about),
    option: (values) => (values ? values.replaceAll(EMPTY, "") : undefined),
    words: (values) => values.replaceAll(EMPTY, "empty cells"),
    taking: (suggestion, values) => [...new Set([...(values ? values.split(",") : []), suggestion || EMPTY])].join(),
  };
}

export function choice<K extends string, Q = unknown>(
  choices: Record<K, string>,
  unset: NoInfer<K>,
  about: About<Q>,
): Setting<K, Q> {
  return {
    rust: parsed,
    ...about,
    control: { kind: "choice", choices },
    schema: v.picklist(Object.keys(choices) as K[]),
    unset,
    option: (value) => (value === unset ? undefined : value),
    words: (value) => choices[value],
    taking: (suggestion, value) => (suggestion in choices ? (suggestion as K) : value),
  };
}

export function check<Q = unknown>(about: About<Q>): Setting<boolean, Q> {
  return {
    ...about,
    control: { kind: "check" },
    schema: v.boolean(),
    unset: false,
    option: (value) => value || undefined,
    words: (value) => (value ? "yes" : "no"),
  };
}

export const BOUNDS = { exactly: "Exactly", "at-most": "At most", "at-least": "At least", between: "Between" };

function rangeOf(text: string): Range {
  const [low = "", high] = text.split("..");
  const kind = high === undefined ? "exactly" : !low ? "at-most" : !high ? "at-least" : "between";
  return { kind, low: low || (high ?? ""), high: high || low };
}

/** `first` is what its fields start from, once it is set. In Rust its text is parsed as `type`. */
export function range<Q = unknown>(
  unit: string,
  kinds: Partial<Record<Range["kind"], string>>,
  first: string,
  { type = "Span", ...about }: About<Q> & { type?: string },
): Setting<Range, Q> {
  const option = ({ kind, low, high }: Range): Option | undefined => {
    const spans = { "at-most": `..${high}`, "at-least": `${low}..`, between: `${low}..${high}` };
    return { ...spans, exactly: numberOrText(low), all: "all", any: undefined }[kind];
  };
  const words = ({ kind, low, high }: Range): string => {
    const numbers = { exactly: low, "at-most": high, "at-least": low, between: `${low} and ${high}`, all: "", any: "" };
    return `${kinds[kind]} ${numbers[kind]}`.trim();
  };
  const unset: Range = { ...rangeOf(first), kind: "any" };
  const rust = (literal: string): string => (/^\d/.test(literal) ? literal : `${literal}.parse::<${type}>()?`);
  const control: Control = { kind: "range", unit, kinds };
  return { rust, ...about, control, schema: Range, unset, option, words, taking: rangeOf };
}

export const SECONDS: Record<string, string> = {
  0: "None",
  2: "2 seconds",
  10: "10 seconds",
  60: "A minute",
  600: "10 minutes",
};

export const TIME_LIMIT: Setting<number, unknown> = {
  label: "Time limit",
  section: "more",
  control: { kind: "seconds" },
  schema: Whole,
  unset: 10,
  option: (seconds) => seconds,
  words: (seconds) => SECONDS[seconds] ?? `${seconds} seconds`,
  method: "limits",
  rust: (seconds) =>
    `Limits::default().time(${seconds === "0" ? "None" : `std::time::Duration::from_secs(${seconds})`})`,
};

function mapped<Q, T>(table: Table<Q>, make: (setting: Setting<unknown, Q>) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(table).map(([name, setting]) => [name, make(setting)]));
}

export function unsetOf<S extends Table<never>>(table: S): Values<S> {
  return mapped(table, ({ unset }) => unset) as Values<S>;
}

/** The table's fields in a link. Each may be missing. */
export function fieldsOf<S extends Table<never>>(table: S): { [K in keyof S]: v.GenericSchema<unknown, Values<S>[K]> } {
  return mapped(table, ({ schema, unset }) => v.optional(schema, unset)) as never;
}

export interface InForce<Q> extends Setting<unknown, Q> {
  name: string;
  value: unknown;
}

/** The settings that apply to `question`, with their values. */
export function inForce<Q extends object>(table: Table<Q>, question: Q): InForce<Q>[] {
  return Object.entries(table)
    .filter(([, { applies }]) => applies?.(question) ?? true)
    .map(([name, setting]) => ({ ...setting, name, value: question[name as keyof Q] }));
}

export function optionsOf<Q extends object>(table: Table<Q>, question: Q): Options {
  const options = inForce(table, question).map(({ name, option, value }) => [name, option(value)]);
  return Object.fromEntries(options.filter(([, option]) => option !== undefined));
}
