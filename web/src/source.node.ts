import { readFile } from "node:fs/promises";

/** The WebAssembly at `url`, in Node, whose `fetch` reads no files. */
export function source(url: URL): Promise<Response | Uint8Array> {
  return readFile(url);
}
