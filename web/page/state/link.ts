// The state as text: `1.` and then JSON, compressed by zlib, whose checksum shows damage, in URL-safe base 64.

import * as v from "valibot";
import { MOST_SIDE, State } from "./schema.ts";

const VERSION = "1";
/** A short link can unpack to far more than any page holds. */
const MOST_JSON_BYTES = 1 << 25;

export class BadLink extends Error {}

export async function encode(state: State): Promise<string> {
  const { walks, splits } = state;
  const file = splits.file && { name: splits.file.name, bytes: toBase64(splits.file.bytes) };
  const json = new Blob([
    JSON.stringify({ ...state, walks: { ...walks, cells: toRuns(walks.cells) }, splits: { ...splits, file } }),
  ]);
  if (json.size > MOST_JSON_BYTES) throw new BadLink("too large");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `${VERSION}.${toBase64(new Uint8Array(packed))}`;
}

export async function decode(link: string): Promise<State> {
  const [, version, packed = ""] = /^(\d{1,6})\.(.*)$/.exec(link) ?? [];
  if (version !== undefined && version !== VERSION) {
    throw new BadLink(`This link is of version ${version}, and this page reads version ${VERSION}.`);
  }
  try {
    const data = JSON.parse(await unpacked(fromBase64(packed)));
    data.walks.cells = fromRuns(data.walks.cells);
    if (data.splits.file) data.splits.file.bytes = fromBase64(data.splits.file.bytes);
    return v.parse(State, data);
  } catch (cause) {
    throw new BadLink("This link is damaged, or was cut short when it was copied.", { cause });
  }
}

function unpacked(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_JSON_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded),
  ).text();
}

/** A value and how often it repeats, in turn. */
function toRuns(cells: Uint8Array): number[] {
  const runs: number[] = [];
  for (let first = 0, end = 0; first < cells.length; first = end) {
    const value = cells[first] ?? 0;
    while (end < cells.length && cells[end] === value) end++;
    runs.push(value, end - first);
  }
  return runs;
}

function fromRuns(data: unknown): Uint8Array {
  const runs = v.parse(v.array(v.pipe(v.number(), v.integer(), v.minValue(0))), data);
  const size = runs.reduce((sum, number, place) => sum + (place % 2) * number, 0);
  if (size > MOST_SIDE ** 2 || runs.some((number, place) => place % 2 === 0 && number > 7))
    throw new RangeError("bad runs");
  const cells = new Uint8Array(size);
  for (let place = 0, end = 0; place < runs.length; place += 2) {
    const first = end;
    end += runs[place + 1] ?? 0;
    cells.fill(runs[place] ?? 0, first, end);
  }
  return cells;
}

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let first = 0; first < bytes.length; first += 8192)
    text += String.fromCharCode(...bytes.subarray(first, first + 8192));
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}
