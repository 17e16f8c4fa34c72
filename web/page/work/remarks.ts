// The engine's messages, in the words on the page's controls.

import type { Message } from "exactwalk/walks";
import type { Remark } from "./protocol.ts";

export const LABELS: Partial<Record<string, string>> = {
  start: "Start",
  goal: "Goal",
  via: "Waypoint",
  steps: "Length",
  rule: "Rule",
  moves: "Moves",
  turns: "Turns",
  straight: "Straight runs",
  clues: "Numbers",
  seed: "Seed",
  "longest()": "Longest",
  timeLimit: "Time limit",
  memoryLimit: "the memory limit, which takes the command line",
  target: "Target",
  walls: "Wall tiles",
  floor: "Floor tiles",
  startMark: "Start mark",
  goalMark: "Goal mark",
  nodata: "No data",
  layer: "Layer",
  skipRows: "Skip rows",
  skipCols: "Skip columns",
  separator: "Separator",
  decimals: "Decimals",
};

export function hintText({ option, value }: { option: string; value?: string }): string {
  const label = LABELS[option] ?? option;
  return value === undefined ? label : `${label}: ${value}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

export function remarkOf(message: Message, option?: string): Remark {
  const text = message.worded((hint) => (hint.option === "memoryLimit" ? hintText(hint) : `“${hintText(hint)}”`));
  return { text: sentence(option ? hintText({ option, value: text }) : text), hints: message.hints };
}
