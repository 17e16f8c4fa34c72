// Keeps the address and the state alike.

import { BadLink, decode, encode } from "./link.ts";
import type { State } from "./schema.ts";
import { notice, replace, state } from "./store.ts";

/** Browsers refuse to change the address very often, and a stroke of the brush need not. */
const QUIET_MS = 200;
/** Firefox takes no longer address. */
const MOST_LETTERS = 1_000_000;
/** A larger table or file is not even packed, which would hold up the page. */
const MOST_BYTES = 4_000_000;
const TOO_LARGE = "This is too large for a link, so a reload will not bring it back. Save your work as a file.";

let saved: State | undefined;
let fitted = true;

async function linkOf(current: State): Promise<string | undefined> {
  const { splits, contests } = current;
  const bytes = (splits.file?.bytes.length ?? 0) + splits.text.length + contests.input.length + contests.output.length;
  if (bytes > MOST_BYTES) return undefined;
  const link = await encode(current).catch(() => undefined);
  return link && link.length <= MOST_LETTERS ? link : undefined;
}

/** Whether the state fits the address. If not, the address is cleared, since it would hold an older question. */
export async function saveAddress(isAsked = true): Promise<boolean> {
  const current = state.peek();
  const link = await linkOf(current);
  if (current !== state.peek()) return isAsked && saveAddress();
  history.replaceState(null, "", link ? `#${link}` : location.pathname + location.search);
  if (!link && (fitted || isAsked)) notice.value = TOO_LARGE;
  saved = current;
  fitted = link !== undefined;
  return fitted;
}

async function load(isUndoable: boolean): Promise<void> {
  if (location.hash.length <= 1) return;
  try {
    saved = await decode(location.hash.slice(1));
    replace(saved, isUndoable);
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    notice.value = `${error.message} Nothing was loaded from it.`;
  }
}

export async function followAddress(): Promise<void> {
  await load(false);
  saved = state.peek();
  addEventListener("hashchange", () => load(true));
  let timer: number | undefined;
  state.subscribe((current) => {
    clearTimeout(timer);
    if (current !== saved) timer = window.setTimeout(() => saveAddress(false), QUIET_MS);
  });
}
