// What became of a question. Each kind has its own word and sign, so none rests on colour.

import { Ban, CircleCheck, CirclePause, Hourglass, LoaderCircle, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Unanswered } from "../work/protocol.ts";
import type { Work } from "../work/use-job.ts";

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
  /** Buttons for what to do next. */
  children?: ComponentChildren;
}

export function Verdict({ kind, title, text, children }: VerdictProps): VNode {
  const Sign = SIGNS[kind];
  return (
    <div class="verdict" data-kind={kind}>
      <span class="sign">
        <Sign />
      </span>
      <div class="words" role="status">
        <strong>{title}</strong>
        <div>{text}</div>
      </div>
      <div class="row">{children}</div>
    </div>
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
  return (
    <button type="button" onClick={() => onPick(next)}>
      {text}
    </button>
  );
}

/** The verdict on work that has no answer, yet or at all. */
export function unanswered(outcome: Unanswered, work: Omit<Work<unknown>, "outcome">, clock?: Clock): VerdictProps {
  const button = (text: string, onClick: () => void): VNode => (
    <button type="button" onClick={onClick}>
      {text}
    </button>
  );
  switch (outcome.status) {
    case "working": {
      const bar =
        outcome.fraction === undefined ? (
          <progress key="endless" aria-label="Progress" />
        ) : (
          <progress aria-label="Progress" value={outcome.fraction} />
        );
      return { kind: "working", title: "Working…", text: bar, children: button("Cancel", work.cancel) };
    }
    case "cancelled":
      return {
        kind: "cancelled",
        title: "Cancelled",
        text: "Nothing is known about this question.",
        children: button("Start again", work.retry),
      };
    case "bad":
      return { kind: "bad", title: "Check the input", text: outcome.remark.text };
    case "undecided": {
      const isTime = outcome.reason === "time-limit";
      // The advice that ends the message is a button here.
      const cause = isTime ? outcome.remark.text.replace(/; raise “Time limit”.*/, ".") : outcome.remark.text;
      const children = isTime && clock ? <TryLonger {...clock} /> : button("Start again", work.retry);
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

/** An answer's letters on one line. Saving gives them all. */
export function Letters({ text }: { text: string }): VNode {
  return <code class="letters">{text.slice(0, 400) || "(no moves)"}</code>;
}
