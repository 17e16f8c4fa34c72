// The questions as text: `1.` and then JSON, compressed by zlib, whose checksum shows damage, in URL-safe base 64.
//
// Version 1 grows by addition alone. A new field has a default that leaves an older link's question as it was, and an
// old field may take new values. No field is ever renamed, removed or given another meaning.

import * as v from "valibot";
import { Contests } from "../contests/question.ts";
import { Splits } from "../splits/question.ts";
import { Walks } from "../walks/question.ts";
import { fromBase64, toBase64, toRuns } from "./values.ts";

const VERSION = "1";
/** A short link can unpack to far more than any page holds. */
export const MOST_LINK_BYTES = 1 << 25;
/** A file of questions has room for the largest raster that the page opens. */
export const MOST_FILE_BYTES = 3 << 27;

const Questions = v.strictObject({
  part: v.picklist(["walks", "splits", "contests"]),
  walks: Walks,
  splits: Splits,
  contests: Contests,
});

export type Questions = v.InferOutput<typeof Questions>;
export type Part = Questions["part"];

/** Its message goes on from "This link" or a file's name. */
export class BadLink extends Error {}

export function toJson({ part, walks, splits, contests }: Questions): string {
  const packed = (key: string, value: unknown): unknown =>
    value instanceof Uint8Array ? (key === "bytes" ? toBase64 : toRuns)(value) : value;
  return JSON.stringify({ part, walks, splits, contests }, packed);
}

export function fromJson(json: string): Questions {
  try {
    return v.parse(Questions, JSON.parse(json));
  } catch (cause) {
    throw new BadLink("comes from a later release than this page, or is damaged.", { cause });
  }
}

export async function encode(questions: Questions, mostBytes: number): Promise<string> {
  const json = new Blob([toJson(questions)]);
  if (json.size > mostBytes) throw new BadLink("is too large.");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `#${VERSION}.${toBase64(new Uint8Array(packed))}`;
}

export async function decode(link: string, mostBytes: number): Promise<Questions> {
  const [, version, packed = ""] = /^#(\d{1,6})\.(.*)$/.exec(link) ?? [];
  if (version !== undefined && version !== VERSION)
    throw new BadLink(`is of version ${version}, and this page reads version ${VERSION}.`);
  const json = await unpacked(packed, mostBytes).catch((cause) => {
    throw new BadLink("is damaged, or was cut short when it was copied.", { cause });
  });
  return fromJson(json);
}

async function unpacked(packed: string, mostBytes: number): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > mostBytes) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([fromBase64(packed)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).text();
}
