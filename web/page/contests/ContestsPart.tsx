import { computed } from "@preact/signals";
import type { VNode } from "preact";
import type { Contests } from "../state/schema.ts";
import { edit, state } from "../state/store.ts";
import { Actions, type OpenedFile, type Save } from "../ui/Actions.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Pager, Section, Select, TextArea } from "../ui/fields.tsx";
import { download, downloadJson, downloadMade } from "../ui/files.ts";
import { Notes } from "../ui/Reading.tsx";
import { counted, Letters, unanswered, Verdict, type VerdictProps } from "../ui/Verdict.tsx";
import type { ContestAnswer } from "../work/extra-jobs.ts";
import { sentence } from "../work/remarks.ts";
import { useJob, type Work } from "../work/use-job.ts";
import { codeOf } from "./code.ts";
import { CONTEST_EXAMPLES } from "./examples.ts";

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
  change(/\.(out|ans)$|^output/i.test(name) ? { output: text } : { input: text, index: 0 });
}

export function ContestsPart(): VNode {
  const contests = question.value;
  const { problem, input, output } = contests;
  const work = useJob("contest", contests);
  const answer = work.outcome.status === "done" ? work.outcome.value : undefined;
  const [index, cases] = [Math.max(0, answer?.index ?? contests.index), answer?.answers.length];
  return (
    <main class="typed">
      <Figure
        drawing={answer?.drawing}
        empty={work.outcome.status === "working" ? "" : "Paste an input to see its answer drawn."}
      />
      <section class="answer" aria-label="Answer">
        <Verdict {...verdictOf(work)} />
        <div class="row spread">
          <span class="hint">
            {cases
              ? `Case ${index + 1} of ${cases} is drawn, with ${answer?.ruling ? "your" : "the right"} answer.`
              : ""}
          </span>
          <Pager
            noun="case"
            index={BigInt(index)}
            hasNext={index + 1 < (cases ?? 0)}
            onPick={(next) => change({ index: Math.min(Number(next), 1e9) }, "case")}
          />
        </div>
      </section>
      <section class="side" aria-label="Question">
        <Select label="Problem" options={NAMES} value={problem} onPick={(next) => change(CONTEST_EXAMPLES[next])} />
        <Actions
          onOpen={open}
          saves={answer?.drawing ? savesOf(contests, answer) : []}
          code={(language) => codeOf(contests, language)}
        />
        <Section title="The input">
          <p class="hint">{STATEMENTS[problem]}</p>
          <TextArea label="Input" rows={8} value={input} onText={(text) => change({ input: text }, "input")} />
          <Notes notes={answer?.notes ?? []} />
        </Section>
        <Section title="Your output">
          <TextArea
            label="Your output"
            rows={5}
            placeholder={"Paste what your solution prints,\nto see where it goes wrong."}
            value={output}
            onText={(text) => change({ output: text }, "output")}
          />
        </Section>
      </section>
    </main>
  );
}

function verdictOf(work: Work<ContestAnswer>): VerdictProps {
  if (work.outcome.status !== "done") return unanswered(work.outcome, work);
  const { answers, index, ruling, drawing } = work.outcome.value;
  const right = answers[index];
  if (right === undefined) return { kind: "bad", title: "There is no case yet" };
  if (ruling?.status === "accepted")
    return { kind: "found", title: "Accepted", text: `Your output is right on ${counted(answers.length, "case")}.` };
  if (ruling) {
    // The judge names the first bad case, unless it is the first of several with no count.
    const bad = Number(/^case (\d+):/.exec(ruling.message)?.[1] ?? (ruling.status === "wrong" ? 1 : index + 1)) - 1;
    const children = bad !== index && (
      <button type="button" onClick={() => change({ index: bad })}>
        Show case {bad + 1}
      </button>
    );
    return {
      kind: "impossible",
      title: ruling.status === "wrong" ? "Wrong answer" : "Malformed output",
      text: sentence(ruling.message),
      children,
    };
  }
  if (right.toUpperCase() === "IMPOSSIBLE")
    return {
      kind: "impossible",
      title: "Impossible",
      text: sentence(drawing?.title.replace(/^Case \d+: (impossible\W+)?/i, "") ?? ""),
    };
  return { kind: "found", title: "A right answer", text: <Letters text={right} /> };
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
