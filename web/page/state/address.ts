// Keeps the address and the state alike.

import { signal } from "@preact/signals";
import { BadLink, decode, encode, fromJson, MOST_LINK_BYTES, type Questions, toJson } from "./link.ts";
import { tell } from "./notice.ts";
import { amend, commit, state } from "./store.ts";

/** Browsers refuse to change the address very often, and a stroke of the brush need not. */
const QUIET_MS = 200;
/** Firefox takes no longer address. */
const MOST_LETTERS = 1_000_000;
/** A larger table or file is not even packed, which would hold up the page. */
const MOST_BYTES = 4_000_000;
const TOO_LARGE = "This is too large for a link, so the address will not bring it back. Save the question as a file.";
const STORED = "exactwalk questions";

/** What the address holds, and what it held when it was opened. */
let saved: Questions | undefined;
let opened: Questions | undefined;
const fits = signal(true);

function isSmall({ splits, contests }: Questions): boolean {
  const bytes = (splits.file?.bytes.length ?? 0) + splits.text.length + contests.input.length + contests.output.length;
  return bytes <= MOST_BYTES;
}

async function linkOf(questions: Questions): Promise<string | undefined> {
  const link = isSmall(questions) && (await encode(questions, MOST_LINK_BYTES).catch(() => undefined));
  return link && link.length <= MOST_LETTERS ? link : undefined;
}

/** Whether the state fits the address. If not, the address is cleared, since it would hold an older question. */
export async function saveAddress(isAsked = true): Promise<boolean> {
  const current = state.peek();
  const link = await linkOf(current);
  if (current !== state.peek()) return isAsked && saveAddress();
  history.replaceState(null, "", link ?? location.pathname + location.search);
  const isNews = fits.value || isAsked;
  saved = current;
  fits.value = link !== undefined;
  if (!link && isNews) tell(TOO_LARGE, () => !fits.value);
  return fits.value;
}

async function load(take: typeof amend): Promise<void> {
  opened = state.peek();
  if (location.hash.length <= 1) return;
  try {
    take({ ...(await decode(location.hash, MOST_LINK_BYTES)), source: undefined });
    opened = saved = state.peek();
    fits.value = true;
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    tell(`This link ${error.message} Nothing was loaded from it.`);
  }
}

/** The address lags behind an edit, and cannot be written as the page goes. So the tab's storage bridges a reload. */
function storeUnsaved(): void {
  const current = state.peek();
  try {
    sessionStorage.removeItem(STORED);
    if (current !== opened && isSmall(current)) sessionStorage.setItem(STORED, toJson(current));
  } catch {
    // The storage is full or forbidden, which leaves the address.
  }
}

function unsaved(): Questions | undefined {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    return arrival?.type === "reload" ? fromJson(sessionStorage.getItem(STORED) ?? "") : undefined;
  } catch {
    return undefined;
  }
}

export async function followAddress(): Promise<void> {
  const stored = unsaved();
  saved = state.peek();
  if (stored) amend(stored);
  else await load(amend);
  addEventListener("hashchange", () => load(commit));
  addEventListener("pagehide", storeUnsaved);
  let timer: number | undefined;
  state.subscribe((current) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => current === saved || saveAddress(false), QUIET_MS);
  });
}
