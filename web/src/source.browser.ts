/** The WebAssembly at `url`, in a browser. */
export function source(url: URL): Promise<Response | Uint8Array> {
  return fetch(url);
}
