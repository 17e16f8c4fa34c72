// A split in words and figures, and as files.

import type { VNode } from "preact";
import type { Save } from "../ui/Actions.tsx";
import { downloadJson, downloadMade } from "../ui/files.ts";
import { titled } from "../ui/quoting.ts";
import { grouped, TryLonger, unanswered, type VerdictProps } from "../ui/Verdict.tsx";
import { sentence } from "../work/remarks.ts";
import type { Cut, Format, SplitAnswer } from "../work/split-jobs.ts";
import type { Work } from "../work/use-job.ts";
import { change, Settle } from "./edits.tsx";
import { hasBorder, type Splits } from "./question.ts";

/** With more parts, only the least and the greatest sum are listed. */
const MOST_SUMS = 8;

export function verdictOf(splits: Splits, work: Work<SplitAnswer>): VerdictProps {
  const { outcome } = work;
  const clock = { seconds: splits.timeLimit, onPick: (timeLimit: number) => change({ timeLimit }) };
  const closest = (
    <button type="button" class="primary" onClick={() => change({ closest: true })}>
      Take the closest
    </button>
  );
  if (outcome.status === "bad")
    return { ...unanswered(outcome, work), children: <Settle remarks={[outcome.remark]} /> };
  if (outcome.status === "undecided" && outcome.reason === "stalled")
    return { ...unanswered(outcome, work), children: [<Settle key="settle" remarks={[outcome.remark]} />, closest] };
  if (outcome.status !== "done") return unanswered(outcome, work, clock);
  const { result } = outcome.value;
  if (result.kind === "impossible")
    return { kind: "impossible", title: "Impossible", text: sentence(result.message), children: closest };
  const { stopped, text: letters } = result;
  if (!stopped) return { kind: "found", title: titleOf(splits, result), letters };
  return {
    kind: "undecided",
    title: `Undecided: the best ${hasBorder(splits) ? "border" : "parts"} found`,
    text: "A smaller gap may be possible.",
    letters,
    children: stopped.reason === "time-limit" ? <TryLonger {...clock} /> : <Settle remarks={[stopped.remark]} />,
  };
}

function titleOf(splits: Splits, { gap, sums }: Cut): string {
  const isExact = Number(gap) === 0;
  if (!hasBorder(splits))
    return `${sums.length} parts, ${isExact ? "with equal sums" : `at most ${grouped(gap)} apart`}`;
  if (isExact) return splits.target ? "A border that meets the target" : "A border with equal sums";
  if (!splits.tolerance.trim()) return "The closest border";
  return splits.closest ? `A border with a gap of ${grouped(gap)}` : "A border within the tolerance";
}

function sumsOf({ sides, sums }: Cut): [name: string, sum: string | undefined][] {
  if (sides) return sides.map((side, place) => [titled(side), sums[place]]);
  if (sums.length <= MOST_SUMS) return sums.map((sum, place) => [`Part ${place + 1}`, sum]);
  const rising = sums.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return [
    ["Least part", rising[0]],
    ["Greatest part", rising.at(-1)],
  ];
}

export function Figures({ answer }: { answer: SplitAnswer | undefined }): VNode {
  const cut = answer?.result.kind === "cut" ? answer.result : undefined;
  const figures = [["Total", answer?.total], ...(cut ? sumsOf(cut) : []), ["Gap", cut?.gap]];
  return (
    <dl>
      {[["Grid", answer?.shape], ...figures.map(([name, sum]) => [name, sum && grouped(sum)])].map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}

/** What `--json` prints. */
function recordOf({ direction }: Splits, { result }: SplitAnswer): object {
  if (result.kind === "impossible") return { status: "impossible", reason: result.reason, message: result.message };
  const { stopped, sides, sums, text, gap } = result;
  return {
    ...(stopped ? { status: "undecided", reason: stopped.reason, message: stopped.remark.text } : { status: "found" }),
    [sides ? "border" : "grid"]: text,
    ...(sides && direction === "nw-se" ? { north_east: sums[0], south_west: sums[1] } : { sums }),
    gap,
  };
}

export function savesOf(splits: Splits, answer: SplitAnswer): Save[] {
  const isCut = answer.result.kind === "cut";
  const made = (format: Format, holds: string): Save => ({
    format: format.toUpperCase(),
    holds,
    save: () => downloadMade(`split.${format}`, "saveSplit", format),
  });
  return [
    made("svg", "a picture that scales"),
    made("png", "a picture in pixels"),
    ...(isCut ? [made("csv", hasBorder(splits) ? "each cell’s side, as 1 or 0" : "each cell’s part, from 1")] : []),
    { format: "JSON", holds: "the answer", save: () => downloadJson("split.json", recordOf(splits, answer)) },
    ...(isCut && splits.file
      ? [made("tif", "the same cells, as a GeoTIFF"), made("geojson", "the shapes, with their sums")]
      : []),
  ];
}
