// What the WebAssembly calls, and the errors that it throws.

/** An option that a message points to, such as `skipRows`, perhaps with a value to give it. */
export interface Hint {
  readonly option: string;
  readonly value?: string;
}

/** A message's texts and hints in turn, as the engine sends them. */
export type Parts = readonly (string | { flag: string; value: string | null })[];

const OPTION_OF_FLAG: Record<string, string> = {
  from: "start",
  to: "goal",
  compact: "compact()",
  longest: "longest()",
};

function optionOf(flag: string): string {
  return OPTION_OF_FLAG[flag] ?? flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** @internal The name that the engine knows an option by. */
export function flagOf(option: string): string {
  const renamed = Object.keys(OPTION_OF_FLAG).find((flag) => OPTION_OF_FLAG[flag] === option);
  return renamed ?? option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function asCode({ option, value }: Hint): string {
  if (value === undefined) return option;
  const isNumber = /^(skip|decimals)/.test(option) && /^\d+$/.test(value);
  return `${option}: ${isNumber ? value : JSON.stringify(value)}`;
}

/** The text of an error or a note, with its hints kept apart so that a page can word them itself. */
export class Message {
  readonly #parts: readonly (string | Hint)[];

  /** @internal */
  constructor(parts: Parts) {
    this.#parts = parts.map((part) =>
      typeof part === "string"
        ? part
        : { option: optionOf(part.flag), ...(part.value !== null && { value: part.value }) },
    );
  }

  get hints(): Hint[] {
    return this.#parts.filter((part) => typeof part !== "string");
  }

  /** Its text, with each hint as `word` puts it. */
  worded(word: (hint: Hint) => string): string {
    return this.#parts.map((part) => (typeof part === "string" ? part : word(part))).join("");
  }

  toString(): string {
    return this.worded(asCode);
  }
}

/** The input is at fault, and must be mended. */
export class BadInput extends Error {
  override readonly name = "BadInput";
  readonly detail: Message;
  /** The option whose value is bad, if it is just one. */
  readonly option: string | undefined;

  /** @internal */
  constructor(parts: Parts, option?: string) {
    const detail = new Message(parts);
    super(option === undefined ? `${detail}` : `${option}: ${detail}`);
    this.detail = detail;
    this.option = option;
  }
}

/** @internal */
export interface UndecidedData {
  reason: Undecided["reason"];
  parts: Parts;
}

/** The work stopped at a limit before it could tell. It proves nothing. */
export class Undecided extends Error {
  override readonly name = "Undecided";
  readonly reason: "time-limit" | "memory-limit" | "cancelled" | "stalled";
  readonly detail: Message;

  /** @internal */
  constructor({ reason, parts }: UndecidedData) {
    const detail = new Message(parts);
    super(`${detail}`);
    this.reason = reason;
    this.detail = detail;
  }
}

/** The proven reason that there is no answer. */
export interface Impossible {
  readonly found: false;
  /** A stable word, such as `parity`. The manual lists them all. */
  readonly reason: string;
  readonly message: string;
}

/** How much one call may take. A limit decides only whether an answer comes, never which one. */
export interface Limits {
  /** In seconds. The default is 60, and 0 lifts it. */
  timeLimit?: number | undefined;
  /** In bytes. The default is 1 GiB, since WebAssembly has 4 GiB in all. */
  memoryLimit?: number | undefined;
  /** Told the share done of the present stage, if that is known. `false` cancels. It must not call the package. */
  onProgress?: ((fraction: number | undefined) => unknown) | undefined;
}

/** @internal The seconds and the bytes. */
export function checkedLimits({ timeLimit = 60, memoryLimit = 2 ** 30 }: Limits): [number, number] {
  if (!(timeLimit >= 0)) throw new BadInput(["expected seconds, 0 or more"], "timeLimit");
  if (!(memoryLimit > 0)) throw new BadInput(["expected bytes, more than 0"], "memoryLimit");
  return [timeLimit, memoryLimit];
}

let watcher: { onProgress: Limits["onProgress"]; thrown: unknown[] } = { onProgress: undefined, thrown: [] };

/** @internal Runs `work`, and tells `onProgress` of it. */
export function watched<T>({ onProgress }: Limits, work: () => T): T {
  const own = { onProgress, thrown: [] };
  watcher = own;
  try {
    const result = work();
    if (own.thrown.length === 0) return result;
  } catch (error) {
    if (own.thrown.length === 0) throw error;
  } finally {
    watcher = { onProgress: undefined, thrown: [] };
  }
  throw own.thrown[0];
}

/** @internal Whether to go on. An exception must not unwind the engine, so it waits for `watched`. */
export function progress(fraction: number | undefined): boolean {
  try {
    return watcher.onProgress?.(fraction) !== false;
  } catch (error) {
    watcher.thrown.push(error);
    return false;
  }
}

/** @internal */
export function failure(json: string): Error {
  const data: UndecidedData | { parts: Parts; about?: string | null } = JSON.parse(json);
  if ("reason" in data) return new Undecided(data);
  return new BadInput(data.parts, data.about ? optionOf(data.about) : undefined);
}
