import { computed } from "@preact/signals";
import type { Hint } from "exactwalk/walks";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import type { Splits } from "../state/schema.ts";
import { edit, state } from "../state/store.ts";
import { Actions, type Save } from "../ui/Actions.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Check, IconButton, More, Section, Select, TextArea, TextField, TimeLimit } from "../ui/fields.tsx";
import { downloadJson, downloadMade } from "../ui/files.ts";
import { Hints, Notes, ReadingFields, TABLE_OPTIONS } from "../ui/Reading.tsx";
import { grouped, Letters, TryLonger, unanswered, Verdict, type VerdictProps } from "../ui/Verdict.tsx";
import type { Format, SplitAnswer } from "../work/extra-jobs.ts";
import { useJob, type Work } from "../work/use-job.ts";
import { codeOf } from "./code.ts";
import { BLANK, EXAMPLES } from "./examples.ts";

const CHOICES = {
  "": "Start from an example…",
  ...Object.fromEntries(Object.keys(EXAMPLES).map((name) => [name, name])),
};

const question = computed(() => state.value.splits);

function change(changes: Partial<Splits>, group?: string): void {
  edit("splits", changes, group);
}

export function SplitsPart(): VNode {
  const splits = question.value;
  const { file, text, reading, target, closest } = splits;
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
  const example = Object.keys(EXAMPLES).find((name) => !file && EXAMPLES[name]?.text === text) ?? "";
  return (
    <main class="typed">
      <Figure
        drawing={answer}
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
        <Select<string>
          label="Example"
          options={CHOICES}
          value={example}
          onPick={(name) => change(EXAMPLES[name] ?? {})}
        />
        <Actions
          onOpen={(opened) => change({ ...BLANK, file: opened })}
          saves={answer ? savesOf(splits, answer) : []}
          code={(language) => codeOf(splits, language)}
        />
        <Section title="The weights">
          {file ? (
            <div class="file row spread">
              <strong>{file.name}</strong>
              <IconButton icon={X} label="Close the file" onClick={() => change(BLANK)} />
            </div>
          ) : (
            <TextArea
              label="Table of weights"
              rows={10}
              placeholder={"2 0\n1 1"}
              value={text}
              onText={(next) => change({ text: next }, "table")}
            />
          )}
          <Notes notes={answer?.notes ?? []} />
          <ReadingFields
            placeholders={{ decimals: "whole numbers" }}
            reading={reading}
            onChange={(next) => change({ reading: next }, "decimals")}
          />
        </Section>
        <Section title="The border">
          <TextField
            label="Target"
            placeholder="half of the total"
            value={target}
            onText={(next) => change({ target: next }, "target")}
          />
          <Check
            label="Take the closest, if none is exact"
            checked={closest}
            onCheck={(next) => change({ closest: next })}
          />
          <p class="hint">
            The border runs south and east, from corner to corner. The target is the sum of its north-east side.
          </p>
        </Section>
        <More title="More settings">
          <ReadingFields
            placeholders={TABLE_OPTIONS}
            reading={reading}
            onChange={(next, option) => change({ reading: next }, option)}
          />
          <TimeLimit seconds={splits.timeLimit} onPick={(timeLimit) => change({ timeLimit })} />
        </More>
      </section>
    </main>
  );
}

function verdictOf({ reading, target, timeLimit }: Splits, work: Work<SplitAnswer>): VerdictProps {
  const { outcome } = work;
  const clock = { seconds: timeLimit, onPick: (seconds: number) => change({ timeLimit: seconds }) };
  if (outcome.status === "bad") {
    const take = ({ option, value }: { option: string; value: string }): void =>
      change({ reading: { ...reading, [option]: value } });
    // The reader cannot tell how many places matter, so the page offers the usual ones.
    const offered = (hint: Hint): Hint[] =>
      hint.option === "decimals" && !reading.decimals ? ["0", "2", "6"].map((value) => ({ ...hint, value })) : [hint];
    const remark = { ...outcome.remark, hints: outcome.remark.hints.flatMap(offered) };
    return {
      ...unanswered(outcome, work),
      children: <Hints remark={remark} options={["decimals", ...Object.keys(TABLE_OPTIONS)]} onTake={take} />,
    };
  }
  if (outcome.status !== "done") return unanswered(outcome, work, clock);
  const { result } = outcome.value;
  if (result.kind === "impossible") {
    const children = (
      <button type="button" class="primary" onClick={() => change({ closest: true })}>
        Take the closest
      </button>
    );
    return { kind: "impossible", title: "Impossible", text: result.text, children };
  }
  if (!result.isProven)
    return {
      kind: "undecided",
      title: "Undecided: the best border found",
      text: "A closer one may exist.",
      children: <TryLonger {...clock} />,
    };
  const title =
    Number(result.gap) > 0
      ? "The closest border"
      : target
        ? "A border that meets the target"
        : "A border with equal sums";
  return { kind: "found", title, text: <Letters text={result.border} /> };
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
      : { status: "impossible", reason: result.reason, message: result.text };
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
