// What the page and its workers say to each other.

import type { extraJobs } from "./extra-jobs.ts";
import type { Remark } from "./remarks.ts";
import type { walkJobs } from "./walk-jobs.ts";

export type Jobs = typeof walkJobs & typeof extraJobs;
export type JobName = keyof Jobs;
export type Input<J extends JobName> = Parameters<Jobs[J]>[0];
export type Output<J extends JobName> = ReturnType<Jobs[J]>;

export type Unanswered =
  | { status: "working"; fraction: number | undefined }
  | { status: "cancelled" }
  | { status: "bad"; remark: Remark }
  | { status: "undecided"; reason: string; remark: Remark };

export type Outcome<T> = { status: "done"; value: T } | Unanswered;

export interface Request {
  job: JobName;
  input: unknown;
}

/** A worker is `ready` once, and says that a job has `started` when the code for it is loaded. After a `crash` it is of no use. */
export type Reply = Outcome<unknown> | { status: "ready" | "started" } | { status: "crash"; text: string };
