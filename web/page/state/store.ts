// The state, and its history.

import { batch, computed, signal } from "@preact/signals";
import { FIRST_CONTEST } from "../contests/examples.ts";
import { FIRST_SPLIT } from "../splits/examples.ts";
import { FIRST_WALK } from "../walks/examples.ts";
import type { Source } from "../walks/source.ts";
import type { Part, Questions } from "./link.ts";
import { isAlike } from "./values.ts";

/** History holds at most so many edits, and fewer on a board whose copies would pass so many bytes. */
const MOST_EDITS = 500;
const MOST_BYTES = 1 << 28;

export interface State extends Questions {
  /** The map file that the board came from. Undo covers it, but no link holds it. */
  source: Source | undefined;
}

export const FIRST: State = {
  part: "walks",
  walks: FIRST_WALK,
  splits: FIRST_SPLIT,
  contests: FIRST_CONTEST,
  source: undefined,
};

interface History {
  past: State[];
  present: State;
  future: State[];
}

const history = signal<History>({ past: [], present: FIRST, future: [] });
export const state = computed(() => history.value.present);
export const part = computed(() => state.value.part);
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

/** Edits in a row that name the same group, such as one stroke or one field's typing, are undone together. */
let open: { group: unknown; before: History } | undefined;

/** Changes the state, with no step in the history. */
export function amend(changes: Partial<State>): void {
  history.value = { ...history.value, present: { ...state.value, ...changes } };
}

export function commit(changes: Partial<State>, group?: unknown): void {
  const before = history.value;
  batch(() => {
    if (group === undefined || group !== open?.group) {
      const most = Math.min(MOST_EDITS, Math.floor(MOST_BYTES / before.present.walks.cells.length));
      history.value = { ...before, past: [...before.past, before.present].slice(-most), future: [] };
      open = { group, before };
    }
    amend(changes);
  });
}

export function isChange<T extends object>(old: T, changes: Partial<T>): boolean {
  // Comparing a large board with its edited copy would slow each stroke.
  return Object.entries(changes).some(([key, value]) =>
    value instanceof Uint8Array ? value !== old[key as keyof T] : !isAlike(value, old[key as keyof T]),
  );
}

export function edit<P extends Part>(name: P, changes: Partial<State[P]>, group?: unknown): void {
  const old = state.value[name];
  if (isChange(old, changes)) commit({ [name]: { ...old, ...changes } }, group);
}

export function endGroup(): void {
  if (typeof open?.group === "string") open = undefined;
}

/** Takes back the edits of `group` as if they had not been made, so what could be redone before still can. */
export function abandon(group: unknown): void {
  if (!open || group !== open.group) return;
  history.value = open.before;
  open = undefined;
}

export function show(name: Part): void {
  open = undefined;
  amend({ part: name });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const old = history.value;
  const present = old[from].at(-1);
  if (!present) return;
  open = undefined;
  // Either way the page turns to the part that the edit was made in.
  const left = { ...old.present, part: present.part };
  history.value = { ...old, present, [from]: old[from].slice(0, -1), [to]: [...old[to], left] };
}

export function undo(): void {
  travel("past", "future");
}

export function redo(): void {
  travel("future", "past");
}
