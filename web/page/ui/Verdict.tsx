// What became of a question. Each kind has its own word and sign, so none rests on colour.

import { Ban, CircleCheck, CirclePause, Copy, Hourglass, LoaderCircle, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Unanswered } from "../work/protocol.ts";
import type { Work } from "../work/use-job.ts";
import { MOST_TYPED_LETTERS } from "./fields.tsx";
import { copy } from "./files.ts";

const SIGNS = {
  found: CircleCheck,
  impossible: Ban,
  undecided: Hourglass,
  bad: TriangleAlert,
  working: LoaderCircle,
  cancelled: CirclePause,
};

export interface VerdictProps {
  kind: keyof typeof SIGNS;
  title: string;
  text?: ComponentChildren;
  /** The answer as the command line prints it. It is shown after the text, and can be copied. */
  letters?: string | undefined;
  marked?: number | undefined;
  /** Buttons for what to do next. */
  children?: ComponentChildren;
}

export function Verdict({ kind, title, text, letters, marked, children }: VerdictProps): VNode {
  const Sign = SIGNS[kind];
  return (
    <div class="verdict" data-kind={kind}>
      <span class="sign">
        <Sign />
      </span>
      <div class="words" role="status">
        <strong>{title}</strong>
        <div>
          {text}
          {letters !== undefined && <Letters text={letters} marked={marked} />}
        </div>
      </div>
      <div class="row">
        {children}
        {letters && (
          <button type="button" aria-label="Copy the answer" onClick={() => copy(letters, "Answer copied.")}>
            <Copy /> Copy
          </button>
        )}
      </div>
    </div>
  );
}

export function Button({ text, onClick }: { text: string; onClick: () => void }): VNode {
  return (
    <button type="button" onClick={onClick}>
      {text}
    </button>
  );
}

export interface Clock {
  seconds: number;
  onPick: (seconds: number) => void;
}

export function TryLonger({ seconds, onPick }: Clock): VNode | null {
  if (seconds === 0) return null;
  const [next, text] =
    seconds < 60 ? [60, "Try for a minute"] : seconds < 600 ? [600, "Try for 10 minutes"] : [0, "Try with no limit"];
  return <Button text={text} onClick={() => onPick(next)} />;
}

/** The verdict on work that has no answer, yet or at all. */
export function unanswered(outcome: Unanswered, work: Omit<Work<unknown>, "outcome">, clock?: Clock): VerdictProps {
  const again = <Button text="Start again" onClick={work.retry} />;
  switch (outcome.status) {
    case "working": {
      const bar =
        outcome.fraction === undefined ? (
          <progress key="endless" aria-label="Progress" />
        ) : (
          <progress aria-label="Progress" value={outcome.fraction} />
        );
      return {
        kind: "working",
        title: "Working…",
        text: bar,
        children: <Button text="Cancel" onClick={work.cancel} />,
      };
    }
    case "cancelled":
      return {
        kind: "cancelled",
        title: "Cancelled",
        text: "Nothing is known about this question.",
        children: again,
      };
    case "bad":
      return { kind: "bad", title: "Check the input", text: outcome.remark.text };
    case "undecided": {
      const isTime = outcome.reason === "time-limit";
      // The advice that ends the message is a button here.
      const cause = isTime ? outcome.remark.text.replace(/; raise “Time limit”.*/, ".") : outcome.remark.text;
      const children = isTime && clock ? <TryLonger {...clock} /> : again;
      return { kind: "undecided", title: "Undecided", text: `${cause} An answer may still exist.`, children };
    }
  }
}

/** Groups the digits of a whole or decimal number in threes. */
export function grouped(number: string): string {
  const [whole = "", ...fraction] = number.split(".");
  const head = whole.length % 3 || 3;
  return [whole.slice(0, head) + whole.slice(head).replace(/.../g, ",$&"), ...fraction].join(".");
}

export function counted(number: string | number, noun: string): string {
  return `${grouped(`${number}`)} ${noun}${`${number}` === "1" ? "" : "s"}`;
}

/** An answer, whole or not at all, since a part would pass for it. The letter at `marked`, from 0, stands out. */
export function Letters({ text, marked }: { text: string; marked?: number | undefined }): VNode {
  if (text.length > MOST_TYPED_LETTERS)
    return <p>{counted(text.length, "character")}: too many to show. Copy takes them all.</p>;
  const [before, letter, after] =
    marked === undefined ? [text] : [text.slice(0, marked), text[marked], text.slice(marked + 1)];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <code class="letters" tabIndex={0}>
      {before}
      {letter && <mark ref={centre}>{letter}</mark>}
      {after}
    </code>
  );
}

/** Scrolls the letters, and not the page. */
function centre(mark: HTMLElement | null): void {
  mark?.parentElement?.scrollTo(0, mark.offsetTop - mark.offsetHeight);
}
