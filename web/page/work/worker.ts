import { BadInput, Undecided } from "exactwalk/walks";
import type { Reply, Request } from "./protocol.ts";
import { Refusal, remarkOf } from "./remarks.ts";
import { type OnProgress, walkJobs } from "./walk-jobs.ts";

const PROGRESS_MS = 100;

type Job = (input: never, onProgress: OnProgress) => unknown;

function reply(message: Reply): void {
  postMessage(message);
}

async function run({ job, input }: Request): Promise<Reply> {
  const jobs: Partial<Record<string, Job>> = job in walkJobs ? walkJobs : (await import("./extra-jobs.ts")).extraJobs;
  reply({ status: "started" });
  let told = performance.now();
  const value = jobs[job]?.(input as never, (fraction) => {
    if (performance.now() - told < PROGRESS_MS) return;
    told = performance.now();
    reply({ status: "working", fraction });
  });
  return { status: "done", value };
}

function failed(error: unknown): Reply {
  if (error instanceof Refusal) return { status: "bad", remark: error.remark };
  if (error instanceof BadInput) return { status: "bad", remark: remarkOf(error.detail, error.option) };
  if (error instanceof Undecided) return { status: "undecided", reason: error.reason, remark: remarkOf(error.detail) };
  return { status: "crash", text: String(error) };
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => reply(await run(data).catch(failed)));
reply({ status: "ready" });
