import { computed } from "@preact/signals";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { WEIGHTS_READING } from "../state/reading.ts";
import { edit, state } from "../state/store.ts";
import { Actions, type Save } from "../ui/Actions.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Form, setIn } from "../ui/Form.tsx";
import { IconButton, More, Section, TextArea } from "../ui/fields.tsx";
import { downloadJson, downloadMade } from "../ui/files.ts";
import { Notes, Suggestions } from "../ui/Remarks.tsx";
import { grouped, TryLonger, unanswered, Verdict, type VerdictProps } from "../ui/Verdict.tsx";
import type { Format, SplitAnswer } from "../work/extra-jobs.ts";
import { type Remark, sentence } from "../work/remarks.ts";
import { useJob, type Work } from "../work/use-job.ts";
import { codeOf } from "./code.ts";
import { BLANK, EXAMPLES } from "./examples.ts";
import { SETTINGS, type Splits } from "./question.ts";

const question = computed(() => state.value.splits);

function change(changes: Partial<Splits>, group?: string): void {
  edit("splits", changes, group);
}

/** What was suggested for the old weights goes with them. What the user typed stays. */
function replaceWeights(weights: Partial<Splits>, group?: string): void {
  const { reading, suggested } = question.peek();
  const unset = Object.entries(BLANK.reading).filter(([name]) => suggested.includes(name));
  change({ ...weights, reading: { ...reading, ...Object.fromEntries(unset) }, suggested: [] }, group);
}

function typeReading(changes: Partial<Splits["reading"]>, group?: string): void {
  const { reading, suggested } = question.peek();
  change({ reading: { ...reading, ...changes }, suggested: suggested.filter((name) => !(name in changes)) }, group);
}

/** Decimals are in plain view, and say how fine the answer is to be, so they stay for the next weights. */
function takeReading(changes: Partial<Splits["reading"]>): void {
  const { reading, suggested } = question.peek();
  const names = Object.keys(changes).filter((name) => name !== "decimals");
  change({ reading: { ...reading, ...changes }, suggested: [...new Set([...suggested, ...names])] });
}

function Settle({ remarks }: { remarks: Remark[] }): VNode {
  return <Suggestions remarks={remarks} table={WEIGHTS_READING} values={question.value.reading} onTake={takeReading} />;
}

export function SplitsPart(): VNode {
  const splits = question.value;
  const { file, text, reading } = splits;
  const work = useJob("split", splits);
  const answer = work.outcome.status === "done" ? work.outcome.value : undefined;
  const sums = answer?.result.kind === "split" ? answer.result : undefined;
  const figures = {
    Grid: answer?.shape,
    Total: answer?.total,
    "North-east": sums?.northEast,
    "South-west": sums?.southWest,
    Gap: sums?.gap,
  };
  return (
    <main class="typed">
      <Figure
        drawings={answer ? [answer] : []}
        empty={work.outcome.status === "working" ? "" : "Type or paste a table, or drop a raster anywhere on the page."}
      />
      <section class="answer" aria-label="Answer">
        <Verdict {...verdictOf(splits, work)} />
        <dl>
          {Object.entries(figures).map(([name, figure]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure === undefined ? "–" : name === "Grid" ? figure : grouped(figure)}</dd>
            </div>
          ))}
        </dl>
      </section>
      <section class="side" aria-label="Question">
        <Actions
          question={splits}
          examples={EXAMPLES}
          onExample={change}
          onOpen={(opened) => replaceWeights({ file: opened })}
          saves={answer ? savesOf(splits, answer) : []}
          code={(language) => codeOf(splits, language)}
        />
        <Section title="The weights">
          {file ? (
            <div class="file row spread">
              <strong>{file.name}</strong>
              <IconButton icon={X} label="Close the file" onClick={() => replaceWeights({ file: null })} />
            </div>
          ) : (
            <TextArea
              label="Table of weights"
              rows={10}
              placeholder={"2 0\n1 1"}
              value={text}
              onText={(next, isNew) => (isNew ? replaceWeights : change)({ text: next }, "table")}
            />
          )}
          <Notes notes={answer?.notes ?? []} />
          <div class="row wrap">
            <Settle remarks={answer?.notes ?? []} />
          </div>
          <Form table={WEIGHTS_READING} values={reading} onChange={typeReading} />
        </Section>
        <Section title="The border">
          <Form table={SETTINGS} values={splits} onChange={change} />
          <p class="hint">
            The border runs south and east, from corner to corner. The target is the sum of its north-east side.
          </p>
        </Section>
        <More title="More settings" set={[...setIn(WEIGHTS_READING, reading), ...setIn(SETTINGS, splits)]}>
          <Form table={WEIGHTS_READING} values={reading} section="more" onChange={typeReading} />
          <Form table={SETTINGS} values={splits} section="more" onChange={change} />
        </More>
      </section>
    </main>
  );
}

function verdictOf({ target, timeLimit }: Splits, work: Work<SplitAnswer>): VerdictProps {
  const { outcome } = work;
  const clock = { seconds: timeLimit, onPick: (seconds: number) => change({ timeLimit: seconds }) };
  if (outcome.status === "bad")
    return { ...unanswered(outcome, work), children: <Settle remarks={[outcome.remark]} /> };
  if (outcome.status !== "done") return unanswered(outcome, work, clock);
  const { result } = outcome.value;
  if (result.kind === "impossible") {
    const children = (
      <button type="button" class="primary" onClick={() => change({ closest: true })}>
        Take the closest
      </button>
    );
    return { kind: "impossible", title: "Impossible", text: sentence(result.message), children };
  }
  if (!result.isProven)
    return {
      kind: "undecided",
      title: "Undecided: the best border found",
      text: "A closer one may exist.",
      letters: result.border,
      children: <TryLonger {...clock} />,
    };
  const title =
    Number(result.gap) > 0
      ? "The closest border"
      : target
        ? "A border that meets the target"
        : "A border with equal sums";
  return { kind: "found", title, letters: result.border };
}

function savesOf(splits: Splits, { result }: SplitAnswer): Save[] {
  const border = result.kind === "split" ? result.border : undefined;
  const made = (format: Exclude<Format, "json">, holds: string): Save => ({
    format: format.toUpperCase(),
    holds,
    save: () => downloadMade(`split.${format}`, "saveSplit", { splits, border, format }),
  });
  const record =
    result.kind === "split"
      ? {
          status: result.isProven ? "found" : "undecided",
          border,
          north_east: result.northEast,
          south_west: result.southWest,
          gap: result.gap,
        }
      : { status: "impossible", reason: result.reason, message: result.message };
  return [
    made("svg", "a picture that scales"),
    made("png", "a picture in pixels"),
    ...(border ? [made("csv", "each cell’s side, as 1 or 0")] : []),
    { format: "JSON", holds: "the answer", save: () => downloadJson("split.json", record) },
    ...(border && splits.file
      ? [made("tif", "the sides, as a GeoTIFF"), made("geojson", "the border and both sides")]
      : []),
  ];
}
