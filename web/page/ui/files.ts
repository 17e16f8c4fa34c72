// Getting text and files out of the page.

import { mention, tell } from "../state/notice.ts";
import { answering, saving } from "../work/lane.ts";
import type { Input } from "../work/protocol.ts";

export function copy(text: string, done: string): Promise<void> {
  return Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(
      () => mention(done),
      () => mention("The browser did not allow copying. Select the text, and copy it by hand."),
    );
}

export function download(name: string, data: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([data as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadJson(name: string, value: unknown): void {
  download(name, `${JSON.stringify(value)}\n`);
}

/** Downloads the file that a job makes. */
export function downloadMade<J extends "drawWalks" | "saveLandings" | "saveLevel" | "saveSplit" | "drawCase">(
  name: string,
  job: J,
  input: Input<J>,
): void {
  mention(`Making ${name}…`);
  (job === "saveSplit" ? answering : saving).run(job, input, (outcome) => {
    if (outcome.status === "done") download(name, outcome.value);
    else if (outcome.status === "cancelled") tell(`${name} was not saved, since something else was asked for first.`);
    else if (outcome.status !== "working") tell(`${name} was not saved. ${outcome.remark.text}`);
  });
}
