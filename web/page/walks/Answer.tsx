// The answer in words, and what can be asked next.

import { Dices, Pause, Play } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Walks } from "../state/schema.ts";
import { IconButton, Pager } from "../ui/fields.tsx";
import { counted, grouped, Letters, TryLonger, unanswered, type VerdictProps } from "../ui/Verdict.tsx";
import { useJob, type Work } from "../work/use-job.ts";
import type { Shown, WalksAnswer } from "../work/walk-jobs.ts";
import { exactly, MOST_DRAWN_STEPS } from "./question.ts";
import { change } from "./strokes.ts";

const MOST_DIGITS = 45;

function lettersOf(walk: Shown): VNode {
  const isCut = Number(walk.steps) > MOST_DRAWN_STEPS;
  return (
    <>
      <Letters text={`${walk.start.join()} ${walk.moves}`} />
      {isCut && `The first ${counted(MOST_DRAWN_STEPS, "step")} are drawn.`}
    </>
  );
}

export function verdictOf(walks: Walks, work: Work<WalksAnswer>): VerdictProps {
  const clock = { seconds: walks.timeLimit, onPick: (timeLimit: number) => change({ timeLimit }) };
  if (work.outcome.status !== "done") return unanswered(work.outcome, work, clock);
  const answer = work.outcome.value;
  switch (answer.kind) {
    case "impossible": {
      const children = answer.working.length > 0 ? <Lengths lengths={answer.working} /> : <NearLengths walks={walks} />;
      return { kind: "impossible", title: "Impossible", text: answer.text, children };
    }
    case "walk":
      return { kind: "found", title: `A walk of ${counted(answer.walk.steps, "step")}`, text: lettersOf(answer.walk) };
    case "longest": {
      const steps = counted(answer.walk.steps, "step");
      if (answer.isProven) return { kind: "found", title: `The longest has ${steps}`, text: lettersOf(answer.walk) };
      const text = `A longer walk may exist, but none has more than ${grouped(answer.bound)}.`;
      return {
        kind: "undecided",
        title: `Undecided: the best found has ${steps}`,
        text,
        children: <TryLonger {...clock} />,
      };
    }
    case "count": {
      const { count, walk } = answer;
      const title =
        count.length > MOST_DIGITS
          ? `About ${count[0]}.${count.slice(1, 4)} × 10^${count.length - 1} walks`
          : counted(count, "walk");
      const whole =
        count.length > MOST_DIGITS ? `Save gives all ${counted(count.length, "digit")}.` : "The count is exact.";
      const drawn = count === "1" ? "The walk drawn is the only one." : "One of them is drawn.";
      return { kind: "found", title, text: `${whole} ${walk ? drawn : ""}` };
    }
    case "list": {
      const number = grouped(`${BigInt(walks.index) + 1n}`);
      if (!answer.walk) return { kind: "bad", title: `There is no walk ${number}`, text: "The list ends before it." };
      return {
        kind: "found",
        title: `Walk ${number}${answer.hasNext ? "" : ", the last"}`,
        text: lettersOf(answer.walk),
      };
    }
    case "reach": {
      const count = answer.landings.length / 2;
      const index = Math.min(Number(walks.index), count - 1);
      const cell = answer.landings.subarray(2 * index, 2 * index + 2).join();
      const text = <Letters text={`to ${cell} by ${answer.walk.moves}`} />;
      return { kind: "found", title: `It can land on ${counted(count, "cell")}`, text };
    }
  }
}

/** It stays while the next answer is worked out, so that it keeps the focus. */
export function Next({ walks, answer }: { walks: Walks; answer: WalksAnswer | undefined }): VNode | null {
  const { ask, seed } = walks;
  if (ask === "walk") {
    return (
      <button
        type="button"
        class="primary"
        onClick={() => change({ seed: `${/^\d+$/.test(seed) ? BigInt(seed) + 1n : 1}` })}
      >
        <Dices /> Another
      </button>
    );
  }
  if (ask !== "list" && ask !== "reach") return null;
  const index = BigInt(walks.index);
  const hasNext =
    answer?.kind === "list"
      ? answer.hasNext
      : answer?.kind === "reach"
        ? index + 1n < answer.landings.length / 2
        : !answer;
  return (
    <Pager
      noun={ask === "list" ? "walk" : "landing"}
      index={index}
      hasNext={hasNext}
      onPick={(next) => change({ index: `${next}` }, "index")}
    />
  );
}

function Lengths({ lengths }: { lengths: string[] }): VNode {
  return (
    <>
      {lengths.map((steps) => (
        <button key={steps} type="button" onClick={() => change({ steps: exactly(steps) })}>
          Use {counted(steps, "step")}
        </button>
      ))}
    </>
  );
}

function NearLengths({ walks }: { walks: Walks }): VNode | null {
  const { outcome } = useJob("nearLengths", walks);
  return outcome.status === "done" ? <Lengths lengths={outcome.value} /> : null;
}

export function Playback({
  steps,
  played,
  onPlay,
}: {
  steps: number;
  played: number;
  onPlay: (step: number) => void;
}): VNode {
  const [isPlaying, setPlaying] = useState(false);
  const isOver = played >= steps;
  useEffect(() => {
    if (isOver) return setPlaying(false);
    if (!isPlaying) return;
    // Ten steps a second, or as many more as end it within ten seconds.
    const timer = setTimeout(
      () => onPlay(played + Math.ceil(steps / 300)),
      Math.max(33, Math.min(100, 10_000 / steps)),
    );
    return () => clearTimeout(timer);
  }, [isPlaying, isOver, played, steps, onPlay]);
  const toggle = (): void => {
    if (isOver) onPlay(0);
    setPlaying(!isPlaying);
  };
  return (
    <div class="row playback">
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play the walk"}
        disabled={steps === 0}
        onClick={toggle}
      />
      <input
        type="range"
        aria-label="Step"
        max={steps}
        value={played}
        disabled={steps === 0}
        onInput={(event) => onPlay(event.currentTarget.valueAsNumber)}
      />
      <span class="hint">
        {played} / {steps}
      </span>
    </div>
  );
}
