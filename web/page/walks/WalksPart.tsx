import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { amend, commit, state } from "../state/store.ts";
import { Actions } from "../ui/Actions.tsx";
import { Segments } from "../ui/fields.tsx";
import { Verdict } from "../ui/Verdict.tsx";
import { useJob } from "../work/use-job.ts";
import type { Asking } from "../work/walk-jobs.ts";
import { Next, Playback, verdictOf } from "./Answer.tsx";
import { codeOf } from "./code.ts";
import { Editor } from "./Editor.tsx";
import { EXAMPLES } from "./examples.ts";
import { MapFile, openMap } from "./MapFile.tsx";
import { ASKS, asked } from "./question.ts";
import { blamedCells } from "./reasons.ts";
import { Settings } from "./Settings.tsx";
import { savesOf } from "./saves.ts";
import { change } from "./strokes.ts";

const question = computed(() => state.value.walks);
const source = computed(() => state.value.source);

export function WalksPart(): VNode {
  const walks = question.value;
  const [wish, setWish] = useState<Asking>();
  const work = useJob(
    "walks",
    useMemo(() => (wish?.walks === walks ? wish : { walks }), [wish, walks]),
  );
  const answer = work.outcome.status === "done" ? work.outcome.value : undefined;
  const cells = answer?.walk?.cells;
  const steps = cells ? cells.length / 2 - 1 : 0;

  const [playing, setPlaying] = useState<{ cells: Int32Array | undefined; step: number }>();
  const onPlay = useCallback((step: number) => setPlaying({ cells, step }), [cells]);
  const played = playing && playing.cells === cells ? Math.min(playing.step, steps) : steps;

  // While a board is edited, a trace of its last answer keeps the picture from flashing.
  const shape = `${walks.rows} ${walks.cols} ${walks.moves} ${walks.ask}`;
  const last = useRef({ shape, answer });
  if (work.outcome.status !== "working" || last.current.shape !== shape) last.current = { shape, answer };
  const trace = last.current.answer;

  const onAnother = (): void => {
    change({ seed: `${/^\d{1,19}$/.test(walks.seed) ? BigInt(walks.seed) + 1n : 1}` });
    setWish({ walks: question.peek(), unlike: trace?.walk?.text });
  };
  // If the next seed gave the same walk, the question becomes the one that gives the walk that shows.
  useLayoutEffect(() => {
    if (answer?.kind === "walk" && typeof answer.other === "object") amend({ walks: { ...walks, ...answer.other } });
  }, [answer]);

  return (
    <main>
      <Editor
        walks={asked(walks)}
        walk={trace?.walk?.cells}
        isStale={!answer}
        played={played}
        landings={trace?.kind === "reach" ? trace.landings : undefined}
        blamed={blamedCells(walks, work.outcome)}
      />
      <section class="answer" aria-label="Answer">
        <Verdict {...verdictOf(walks, work)} />
        <div class="row asks">
          <Segments label="Ask for" options={ASKS} value={walks.ask} onPick={(ask) => change({ ask })} />
          <Playback steps={steps} played={played} onPlay={onPlay} />
          <Next walks={walks} answer={answer} onAnother={onAnother} />
        </div>
      </section>
      <section class="side" aria-label="Question">
        <Actions
          question={walks}
          examples={EXAMPLES}
          onExample={(example) => commit({ walks: example, source: undefined })}
          onOpen={openMap}
          saves={savesOf(walks, answer, source.value)}
          code={(language) => codeOf(walks, answer, language)}
        />
        {source.value && <MapFile source={source.value} />}
        <Settings walks={walks} />
      </section>
    </main>
  );
}
