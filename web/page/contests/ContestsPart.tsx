import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { edit, state } from "../state/store.ts";
import type { OpenedFile } from "../state/values.ts";
import { Actions, type Save } from "../ui/Actions.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Pager, Section, Select, TextArea } from "../ui/fields.tsx";
import { download, downloadJson, downloadMade } from "../ui/files.ts";
import { Notes } from "../ui/Remarks.tsx";
import { Button, counted, unanswered, Verdict, type VerdictProps } from "../ui/Verdict.tsx";
import type { ContestAnswer } from "../work/extra-jobs.ts";
import { sentence } from "../work/remarks.ts";
import { useJob, type Work } from "../work/use-job.ts";
import { codeOf } from "./code.ts";
import { EXAMPLES, INPUTS } from "./examples.ts";
import type { Contests } from "./question.ts";

const NAMES = {
  "go-there-exactly": "GoThereExactly · TopCoder",
  "maze-escape": "Maze escape · Programmers",
  division: "Division · Eolymp",
};
const STATEMENTS = {
  "go-there-exactly":
    "A case is r1 c1 r2 c2 s. Walk exactly s steps on an endless grid, and step onto the goal only with the last.",
  "maze-escape":
    "A case is n m x y r c k. In an n by m box, find the alphabetically least walk of exactly k steps from x, y to r, c.",
  division:
    "After the number of cases, each is n and then n rows of 0, 1 or 2. Find a staircase with equal sums on its two sides.",
};

const question = computed(() => state.value.contests);

function change(changes: Partial<Contests>, group?: string): void {
  edit("contests", changes, group);
}

/** A file named as an output is taken as one. Windows saves some text as UTF-16, with a mark that says so. */
function open({ name, bytes }: OpenedFile): void {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  change(/\.(out|ans)$|^output/i.test(name) ? { output: text, index: null } : { input: text, index: null });
}

export function ContestsPart(): VNode {
  const contests = question.value;
  const { problem, input, output } = contests;
  const work = useJob("contest", contests);
  const answer = work.outcome.status === "done" ? work.outcome.value : undefined;
  const [index, cases] = [Math.max(0, answer?.index ?? contests.index ?? 0), answer?.answers.length];
  const drawn = !answer?.ruling
    ? "a right answer"
    : answer.drawings[1]
      ? "your answer, and then a right one"
      : "your answer";
  return (
    <main class="typed">
      <Figure
        drawings={answer?.drawings ?? []}
        empty={work.outcome.status === "working" ? "" : "Paste an input to see its answer drawn."}
      />
      <section class="answer" aria-label="Answer">
        <Verdict {...verdictOf(work)} />
        <div class="row spread">
          <span class="hint">{cases ? `Case ${index + 1} of ${cases} is drawn, with ${drawn}.` : ""}</span>
          <Pager
            noun="case"
            index={BigInt(index)}
            hasNext={index + 1 < (cases ?? 0)}
            onPick={(next) => change({ index: Math.min(Number(next), 1e9) }, "case")}
          />
        </div>
      </section>
      <section class="side" aria-label="Question">
        <Actions
          question={contests}
          examples={EXAMPLES}
          onExample={change}
          onOpen={open}
          saves={answer && cases ? savesOf(contests, answer) : []}
          code={(language) => codeOf(contests, language)}
        />
        <Section title="The input">
          <Select label="Problem" options={NAMES} value={problem} onPick={(next) => pickProblem(contests, next)} />
          <p class="hint">{STATEMENTS[problem]}</p>
          <TextArea
            label="Input"
            rows={8}
            value={input}
            onText={(text, isNew) => change({ input: text, ...(isNew && { index: null }) }, "input")}
          />
          <Notes notes={answer?.notes ?? []} />
        </Section>
        <Section title="Your output">
          <TextArea
            label="Your output"
            rows={5}
            placeholder={"Paste what your solution prints,\nto see where it goes wrong."}
            value={output}
            onText={(text) => change({ output: text, index: null }, "output")}
          />
        </Section>
      </section>
    </main>
  );
}

/** An example's input goes with its problem. Anything pasted stays. */
function pickProblem({ problem, input, output }: Contests, next: Contests["problem"]): void {
  const isExample = output === "" && (input === "" || input === INPUTS[problem]);
  change({ problem: next, index: null, ...(isExample && { input: INPUTS[next] }) });
}

function verdictOf(work: Work<ContestAnswer>): VerdictProps {
  if (work.outcome.status !== "done") return unanswered(work.outcome, work);
  const { answers, index, ruling, bad, drawings } = work.outcome.value;
  const right = answers[index];
  if (right === undefined) return { kind: "bad", title: "There is no case yet" };
  if (ruling?.status === "accepted")
    return { kind: "found", title: "Accepted", text: `Your output is right on ${counted(answers.length, "case")}.` };
  if (ruling) {
    const step = /not the least: step (\d+)/.exec(drawings[0]?.title ?? "")?.[1];
    return {
      kind: "impossible",
      title: ruling.status === "wrong" ? "Wrong answer" : "Malformed output",
      text: sentence(ruling.message) + (drawings[1] ? ` A right answer to case ${index + 1}:` : ""),
      letters: drawings[1] && right,
      marked: step ? Number(step) - 1 : undefined,
      children: bad !== index && (
        <Button text={`Show case ${(bad ?? 0) + 1}`} onClick={() => change({ index: null })} />
      ),
    };
  }
  if (right.toUpperCase() !== "IMPOSSIBLE") return { kind: "found", title: "A right answer", letters: right };
  const text = sentence(drawings[0]?.title.replace(/^Case \d+: (impossible\W+)?/i, "") ?? "");
  return { kind: "impossible", title: "Impossible", text };
}

function savesOf(contests: Contests, { answers, index }: ContestAnswer): Save[] {
  const { problem } = contests;
  const picture = (format: "svg" | "png") => () =>
    downloadMade(`${problem}.${format}`, "drawCase", { contests, index, format });
  const table = (): string => `case,answer\n${answers.map((answer, place) => `${place + 1},${answer}\n`).join("")}`;
  return [
    { format: "SVG", holds: "a picture that scales", save: picture("svg") },
    { format: "PNG", holds: "a picture in pixels", save: picture("png") },
    { format: "CSV", holds: "every right answer", save: () => download(`${problem}.csv`, table()) },
    { format: "JSON", holds: "the same, as a list", save: () => downloadJson(`${problem}.json`, answers) },
    {
      format: "OUT",
      holds: "the same, as the contest wants it",
      save: () => download(`${problem}.out`, `${answers.join("\n")}\n`),
    },
  ];
}
