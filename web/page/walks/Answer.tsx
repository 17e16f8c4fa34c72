// The answer in words, and what can be asked next.

import { Dices, Pause, Play } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton, Pager } from "../ui/fields.tsx";
import { Suggestions } from "../ui/Remarks.tsx";
import { Button, type Clock, counted, grouped, TryLonger, unanswered, type VerdictProps } from "../ui/Verdict.tsx";
import { useJob, type Work } from "../work/use-job.ts";
import type { Shown, WalksAnswer } from "../work/walk-jobs.ts";
import { PUZZLE } from "./examples.ts";
import { exactly, MOST_DRAWN_STEPS, SETTINGS, type Walks } from "./question.ts";
import { reasonText } from "./reasons.ts";
import { change } from "./strokes.ts";

const MOST_DIGITS = 45;
const NO_OTHER = { none: "There is no other.", unknown: "No other was found, though one may exist." };

function found(title: string, walk: Shown, ...remarks: (string | false | undefined)[]): VerdictProps {
  const text = [...remarks, walk.isCompact && `The first ${counted(MOST_DRAWN_STEPS, "step")} are drawn.`];
  return { kind: "found", title, text: text.filter(Boolean).join(" "), letters: walk.text };
}

export function verdictOf(walks: Walks, work: Work<WalksAnswer>): VerdictProps {
  const { outcome } = work;
  if (outcome.status === "bad") {
    const children = <Suggestions remarks={[outcome.remark]} table={SETTINGS} values={walks} onTake={change} />;
    return { ...unanswered(outcome, work), children };
  }
  if (outcome.status !== "done") return unanswered(outcome, work, clockOf(walks));
  const verdict = answered(walks, outcome.value);
  if (walks.clues === "none" || walks.steps.kind === "all" || verdict.kind !== "found") return verdict;
  return {
    ...verdict,
    text: `With this length a walk need not fill the puzzle. ${verdict.text}`,
    children: <Button text="Fill every cell" onClick={() => change(PUZZLE)} />,
  };
}

function clockOf({ timeLimit }: Walks): Clock {
  return { seconds: timeLimit, onPick: (seconds) => change({ timeLimit: seconds }) };
}

function answered(walks: Walks, answer: WalksAnswer): VerdictProps {
  switch (answer.kind) {
    case "impossible": {
      const offers = answer.working.length > 0 ? <Lengths lengths={answer.working} /> : <NearLengths walks={walks} />;
      const text = reasonText(walks, answer.message);
      // No other length solves a puzzle.
      return { kind: "impossible", title: "Impossible", text, children: walks.clues === "none" && offers };
    }
    case "walk": {
      const { walk, other } = answer;
      return found(`A walk of ${counted(walk.steps, "step")}`, walk, typeof other === "string" && NO_OTHER[other]);
    }
    case "longest": {
      const { walk, bound } = answer;
      const steps = counted(walk.steps, "step");
      if (!answer.stoppedBy) return found(`The longest has ${steps}`, walk);
      const text = `A longer walk may exist, but none has more than ${grouped(bound)}.`;
      const children = answer.stoppedBy === "time-limit" && <TryLonger {...clockOf(walks)} />;
      return { ...found(`Undecided: the best found has ${steps}`, walk, text), kind: "undecided", children };
    }
    case "count": {
      const { count, walk } = answer;
      const drawn = !walk ? "" : count === "1" ? "The walk drawn is the only one." : "One of them is drawn.";
      if (count.length <= MOST_DIGITS)
        return { kind: "found", title: counted(count, "walk"), text: `The count is exact. ${drawn}` };
      const title = `About ${count[0]}.${count.slice(1, 4)} × 10^${count.length - 1} walks`;
      return { kind: "found", title, text: drawn, letters: count };
    }
    case "list": {
      const number = grouped(`${BigInt(walks.index) + 1n}`);
      if (answer.walk) return found(`Walk ${number}${answer.hasNext ? "" : ", the last"}`, answer.walk);
      const children = <Button text="Show the first" onClick={() => change({ index: "0" })} />;
      return { kind: "bad", title: `There is no walk ${number}`, text: "The list ends before it.", children };
    }
    case "reach": {
      const { landings, index, walk } = answer;
      const route = `The route to ${landings.subarray(2 * index, 2 * index + 2)}:`;
      return found(`It can land on ${counted(landings.length / 2, "cell")}`, walk, route);
    }
  }
}

/** It stays while the next answer is worked out, so that it keeps the focus. */
export function Next(props: { walks: Walks; answer: WalksAnswer | undefined; onAnother: () => void }): VNode | null {
  const { walks, answer, onAnother } = props;
  if (walks.ask === "walk") {
    return (
      <button type="button" class="primary" onClick={onAnother}>
        <Dices /> Another
      </button>
    );
  }
  if (walks.ask !== "list" && walks.ask !== "reach") return null;
  const index = BigInt(answer?.kind === "reach" ? answer.index : walks.index);
  const hasNext =
    answer?.kind === "list"
      ? answer.hasNext
      : answer?.kind === "reach"
        ? index + 1n < answer.landings.length / 2
        : !answer;
  return (
    <Pager
      noun={walks.ask === "list" ? "walk" : "landing"}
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
        <Button key={steps} text={`Use ${counted(steps, "step")}`} onClick={() => change({ steps: exactly(steps) })} />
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
