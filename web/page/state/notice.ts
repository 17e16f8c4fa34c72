// The one line that the page says over everything else. It goes when its cause does.

import { computed, effect, signal } from "@preact/signals";
import { state } from "./store.ts";

const BRIEF_MS = 3000;

const latest = signal<{ text: string; holds: () => boolean } | undefined>(undefined);
export const notice = computed(() => latest.value?.text);

export function dismiss(): void {
  latest.value = undefined;
}

effect(() => {
  if (latest.value?.holds() === false) dismiss();
});

/** Says `text` until the next edit, or for as long as `holds` does, which may read signals. */
export function tell(text: string, holds?: () => boolean): void {
  const told = state.peek();
  latest.value = { text, holds: holds ?? (() => state.value === told) };
}

export function mention(text: string): void {
  const isFresh = signal(true);
  tell(text, () => isFresh.value);
  setTimeout(() => (isFresh.value = false), BRIEF_MS);
}
