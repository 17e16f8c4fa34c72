import { X } from "lucide-preact";
import type { VNode } from "preact";
import { WEIGHTS_READING } from "../state/reading.ts";
import { Actions } from "../ui/Actions.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Form, setIn } from "../ui/Form.tsx";
import { IconButton, More, Section, SelectField, TextArea } from "../ui/fields.tsx";
import { Notes } from "../ui/Remarks.tsx";
import { Verdict } from "../ui/Verdict.tsx";
import { useJob } from "../work/use-job.ts";
import { Figures, savesOf, verdictOf } from "./Answer.tsx";
import { codeOf } from "./code.ts";
import { change, question, replaceWeights, Settle, typeReading } from "./edits.tsx";
import { EXAMPLES } from "./examples.ts";
import { asked, hasBorder, SETTINGS, type Splits } from "./question.ts";

const SHAPES = { "nw-se": "Compact zones", "north-south": "North–south bands", "west-east": "West–east bands" };
const BORDERS: Record<Splits["direction"], string> = {
  "nw-se": "The border runs south and east, from corner to corner. The target is the sum of its north-east side.",
  "sw-ne": "The border runs north and east, from corner to corner. The target is the sum of its north-west side.",
  "north-south": "The border crosses each row once, within a band of so many cells. The target is the sum west of it.",
  "west-east":
    "The border crosses each column once, within a band of so many cells. The target is the sum north of it.",
};
const PARTS = "The greatest and the least sum differ by one unit at most, or by the tolerance.";

export function SplitsPart(): VNode {
  const splits = question.value;
  const { file, text, reading } = splits;
  const work = useJob("split", splits);
  const answer = work.outcome.status === "done" ? work.outcome.value : undefined;
  const shapes = (
    <SelectField<Splits["direction"]>
      label={SETTINGS.direction.label}
      options={SHAPES}
      value={asked(splits).direction}
      onPick={(direction) => change({ direction })}
    />
  );
  return (
    <main class="typed">
      <Figure
        drawings={answer ? [answer] : []}
        empty={work.outcome.status === "working" ? "" : "Type or paste a table, or drop a raster anywhere on the page."}
      />
      <section class="answer" aria-label="Answer">
        <Verdict {...verdictOf(splits, work)} />
        <Figures answer={answer} />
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
        <Section title="The split">
          <Form
            table={SETTINGS}
            values={splits}
            onChange={change}
            own={hasBorder(splits) ? {} : { direction: () => shapes }}
          />
          <p class="hint">{hasBorder(splits) ? BORDERS[splits.direction] : PARTS}</p>
        </Section>
        <More title="More settings" set={[...setIn(WEIGHTS_READING, reading), ...setIn(SETTINGS, splits)]}>
          <Form table={WEIGHTS_READING} values={reading} section="more" onChange={typeReading} />
          <Form table={SETTINGS} values={splits} section="more" onChange={change} />
        </More>
      </section>
    </main>
  );
}
