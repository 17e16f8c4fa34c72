// The state, and its history.

import { batch, computed, signal } from "@preact/signals";
import { CONTEST_EXAMPLES } from "../contests/examples.ts";
import { FIRST_SPLIT } from "../splits/examples.ts";
import { FIRST_WALK } from "../walks/examples.ts";
import type { Part, State } from "./schema.ts";

/** History holds at most so many edits, and fewer on a board whose copies would pass so many bytes. */
const MOST_EDITS = 500;
const MOST_BYTES = 1 << 28;

export const state = signal<State>({
  part: "walks",
  walks: FIRST_WALK,
  splits: FIRST_SPLIT,
  contests: CONTEST_EXAMPLES["go-there-exactly"],
});
export const part = computed(() => state.value.part);
export const notice = signal("");

const past = signal<State[]>([]);
const future = signal<State[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** Edits in a row that name the same group, such as one stroke or one field's typing, are undone together. */
let openGroup: unknown;

export function replace(next: State, isUndoable = true): void {
  batch(() => {
    if (isUndoable) {
      const most = Math.min(MOST_EDITS, Math.floor(MOST_BYTES / state.value.walks.cells.length));
      past.value = [...past.value, state.value].slice(-most);
      future.value = [];
      openGroup = undefined;
    }
    state.value = next;
  });
}

export function edit<P extends Part>(name: P, changes: Partial<State[P]>, group?: unknown): void {
  const old = state.value[name];
  if (Object.entries(changes).every(([key, value]) => old[key as keyof typeof old] === value)) return;
  replace({ ...state.value, [name]: { ...old, ...changes } }, group === undefined || group !== openGroup);
  openGroup = group;
}

export function endGroup(): void {
  if (typeof openGroup === "string") openGroup = undefined;
}

/** Takes back the edits of `group` as if they had not been made. */
export function abandon(group: unknown): void {
  if (group !== openGroup) return;
  undo();
  future.value = [];
}

export function show(name: Part): void {
  openGroup = undefined;
  state.value = { ...state.value, part: name };
}

function travel(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (!next) return;
  openGroup = undefined;
  batch(() => {
    // Either way the page turns to the part that the edit was made in.
    to.value = [...to.value, { ...state.value, part: next.part }];
    from.value = from.value.slice(0, -1);
    state.value = next;
  });
}

export function undo(): void {
  travel(past, future);
}

export function redo(): void {
  travel(future, past);
}
