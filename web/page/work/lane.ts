// A worker that does one job at a time, and only the latest.

import type { Input, JobName, Outcome, Output, Reply, Request } from "./protocol.ts";

/** A job that is no longer wanted may run this long, since most end sooner than a new worker starts. */
const PATIENCE_MS = 150;

interface Task extends Request {
  tell: ((outcome: Outcome<never>) => void) | undefined;
}

export class Lane {
  #worker: Worker | undefined;
  #isReady = false;
  #running: Task | undefined;
  #hasStarted = false;
  #waiting: Task | undefined;
  #timer: number | undefined;

  /** Tells of the job's progress and its end, until the function that it returns is called or a later job replaces it. */
  run<J extends JobName>(job: J, input: Input<J>, tell: (outcome: Outcome<Output<J>>) => void): () => void {
    const task: Task = { job, input, tell };
    for (const old of [this.#running, this.#waiting]) {
      old?.tell?.({ status: "cancelled" });
      if (old) old.tell = undefined;
    }
    this.#waiting = task;
    this.#advance();
    return () => {
      task.tell = undefined;
      this.#advance();
    };
  }

  #advance(): void {
    if (!this.#waiting?.tell) this.#waiting = undefined;
    if (this.#running) {
      if (!this.#running.tell && this.#hasStarted)
        this.#timer ??= window.setTimeout(() => this.#restart(), PATIENCE_MS);
    } else if (this.#waiting) {
      this.#worker ??= this.#spawn();
      if (!this.#isReady) return;
      [this.#running, this.#waiting] = [this.#waiting, undefined];
      this.#worker.postMessage({ job: this.#running.job, input: this.#running.input } satisfies Request);
    }
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.#worker && this.#receive(data);
    worker.onerror = (event) => this.#receive({ status: "crash", text: event.message ?? "it did not load" });
    return worker;
  }

  #receive(reply: Reply): void {
    const task = this.#running;
    switch (reply.status) {
      case "ready":
        this.#isReady = true;
        break;
      case "started":
        this.#hasStarted = true;
        break;
      case "working":
        task?.tell?.(reply);
        break;
      case "crash": {
        const text = `The engine stopped without an answer (${reply.text}). It may have run out of memory, or failed to load.`;
        const victim = task ?? this.#waiting;
        if (!task) this.#waiting = undefined;
        victim?.tell?.({ status: "undecided", reason: "crash", remark: { text, hints: [] } });
        this.#restart();
        return;
      }
      default:
        this.#finish();
        task?.tell?.(reply as Outcome<never>);
    }
    this.#advance();
  }

  #finish(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#running = undefined;
    this.#hasStarted = false;
  }

  /** Ending the worker is the only way to stop its work, since a static page cannot share memory with it. */
  #restart(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isReady = false;
    this.#finish();
    this.#advance();
  }
}

/** Answers have a lane, and so have opening and saving, so that none stops another. */
export const answering = new Lane();
export const opening = new Lane();
export const saving = new Lane();
