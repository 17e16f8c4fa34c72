// The questions as a file, which holds the text of their link.

import { BadLink, decode, encode, MOST_FILE_BYTES, type Part } from "./link.ts";
import { tell } from "./notice.ts";
import { commit, FIRST, state } from "./store.ts";
import { isAlike, type OpenedFile } from "./values.ts";

export const ENDING = ".exactwalk";
const PARTS: Part[] = ["walks", "splits", "contests"];
/** A link, with or without its site. Every zlib stream that browsers make begins with an `e` in base 64. */
const LINK = /^\s*(https?:\S*)?#\d+\.e[\w-]{40}/;

export async function questionText(): Promise<string> {
  return `${await encode(state.peek(), MOST_FILE_BYTES)}\n`;
}

export function isQuestionFile({ name, bytes }: OpenedFile): boolean {
  return name.endsWith(ENDING) || LINK.test(new TextDecoder().decode(bytes.subarray(0, 2048)));
}

/** Opens the part that showed when it was saved, and each other part where that replaces no work. */
export async function openQuestion({ name, bytes }: OpenedFile): Promise<void> {
  try {
    const link = new TextDecoder().decode(bytes).replace(/^[^#]*|\s/g, "");
    const saved = await decode(link, MOST_FILE_BYTES);
    const taken = PARTS.filter((part) => part === saved.part || isAlike(state.peek()[part], FIRST[part]));
    commit({
      part: saved.part,
      ...Object.fromEntries(taken.map((part) => [part, saved[part]])),
      ...(taken.includes("walks") && { source: undefined }),
    });
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    tell(`${name} ${error.message} Nothing was loaded from it.`);
  }
}
