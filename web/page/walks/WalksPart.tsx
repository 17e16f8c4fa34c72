import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useCallback, useRef, useState } from "preact/hooks";
import { edit, state } from "../state/store.ts";
import { Actions } from "../ui/Actions.tsx";
import { Segments, Select } from "../ui/fields.tsx";
import { Verdict } from "../ui/Verdict.tsx";
import { useJob } from "../work/use-job.ts";
import { Next, Playback, verdictOf } from "./Answer.tsx";
import { codeOf } from "./code.ts";
import { Editor } from "./Editor.tsx";
import { EXAMPLES } from "./examples.ts";
import { MapFile, openedMap, openMap } from "./MapFile.tsx";
import { Settings } from "./Settings.tsx";
import { savesOf } from "./saves.ts";
import { change } from "./strokes.ts";

const ASKS = { walk: "A walk", longest: "Longest", count: "Count", list: "One by one", reach: "Landings" };
const CHOICES = {
  "": "Start from an example…",
  ...Object.fromEntries(Object.keys(EXAMPLES).map((name) => [name, name])),
};

const question = computed(() => state.value.walks);

function showExample(name: string): void {
  openedMap.value = undefined;
  edit("walks", EXAMPLES[name] ?? {});
}

export function WalksPart(): VNode {
  const walks = question.value;
  const work = useJob("walks", walks);
  const answer = work.outcome.status === "done" ? work.outcome.value : undefined;
  const cells = answer && answer.kind !== "impossible" ? answer.walk?.cells : undefined;
  const steps = cells ? cells.length / 2 - 1 : 0;

  const [playing, setPlaying] = useState<{ cells: Int32Array | undefined; step: number }>();
  const onPlay = useCallback((step: number) => setPlaying({ cells, step }), [cells]);
  const played = playing && playing.cells === cells ? Math.min(playing.step, steps) : steps;

  // While a board is edited, a grey trace of its last walk keeps the picture from flashing.
  const shape = `${walks.rows} ${walks.cols} ${walks.moves}`;
  const last = useRef({ shape, cells });
  if (work.outcome.status !== "working" || last.current.shape !== shape) last.current = { shape, cells };

  const example = Object.keys(EXAMPLES).find((name) => EXAMPLES[name]?.cells === walks.cells) ?? "";
  return (
    <main>
      <Editor
        walks={walks}
        walk={last.current.cells}
        isStale={!answer}
        played={played}
        landings={answer?.kind === "reach" ? answer.landings : undefined}
      />
      <section class="answer" aria-label="Answer">
        <Verdict {...verdictOf(walks, work)} />
        <div class="row asks">
          <Segments label="Ask for" options={ASKS} value={walks.ask} onPick={(ask) => change({ ask })} />
          <Playback steps={steps} played={played} onPlay={onPlay} />
          <Next walks={walks} answer={answer} />
        </div>
      </section>
      <section class="side" aria-label="Question">
        <Select<string> label="Example" options={CHOICES} value={example} onPick={showExample} />
        <Actions
          onOpen={openMap}
          saves={answer ? savesOf(walks, answer) : []}
          code={(language) => codeOf(walks, language)}
        />
        <MapFile />
        <Settings walks={walks} />
      </section>
    </main>
  );
}
