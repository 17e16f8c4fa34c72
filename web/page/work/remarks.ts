// The engine's messages, in the words on the page's controls.

import type { Hint, Message } from "exactwalk/walks";
import { SETTINGS as SPLIT_SETTINGS } from "../splits/question.ts";
import { MAP_READING, WEIGHTS_READING } from "../state/reading.ts";
import { inForce, type Table } from "../state/settings.ts";
import { SETTINGS as WALK_SETTINGS } from "../walks/question.ts";

/** A message in the page's words, and the settings that it suggests. */
export interface Remark {
  text: string;
  hints: Hint[];
}

const SETTINGS: Table<never> = { ...MAP_READING, ...WEIGHTS_READING, ...SPLIT_SETTINGS, ...WALK_SETTINGS };

/** What stands for the options that are no setting here. */
const OTHERS: Partial<Record<string, string>> = {
  via: "“Waypoint”",
  "longest()": "“Longest”",
  "compact()": "in “Walks”",
  memoryLimit: "the memory limit, which takes the command line",
};

export function hintText({ option, value }: Hint, table = SETTINGS): string {
  const setting = table[option];
  if (!setting || value === undefined) return setting?.label ?? option;
  const taken = setting.taking?.(value, setting.unset);
  return `${setting.label}: ${taken === undefined ? value : setting.words(taken)}`;
}

export function sentence(text: string): string {
  const own = text.replaceAll("thin wall", "fence");
  return own.charAt(0).toUpperCase() + own.slice(1) + (/[.?]$/.test(own) ? "" : ".");
}

export function note(text: string): Remark {
  return { text: sentence(text), hints: [] };
}

export function remarkOf(message: Message, option?: string): Remark {
  const text = message.worded((hint) => OTHERS[hint.option] ?? `“${hintText(hint)}”`);
  return { text: sentence(option ? `${hintText({ option })}: ${text}` : text), hints: message.hints };
}

/** Bad input that the page itself has found. */
export class Refusal extends Error {
  readonly remark: Remark;

  constructor(text: string, hints: Hint[] = []) {
    super(text);
    this.remark = { text, hints };
  }
}

/** The package would refuse these in a programmer's words. */
export function ensureWhole<Q extends object>(table: Table<Q>, question: Q): void {
  for (const { label, control, option, value } of inForce(table, question)) {
    const given = option(value);
    if (control.kind === "whole" && typeof given === "string")
      throw new Refusal(`${label}: expected a whole number, 0 or more.`);
  }
}
