// The panel of a map that was opened. Once read it is a board like any other.

import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { MAP_READING, type MapReading } from "../state/reading.ts";
import { unsetOf } from "../state/settings.ts";
import { amend, commit, state } from "../state/store.ts";
import type { OpenedFile } from "../state/values.ts";
import { Form, setIn } from "../ui/Form.tsx";
import { IconButton, More } from "../ui/fields.tsx";
import { Notes, Suggestions } from "../ui/Remarks.tsx";
import { unanswered, Verdict } from "../ui/Verdict.tsx";
import { opening } from "../work/lane.ts";
import type { Remark } from "../work/remarks.ts";
import { useJob } from "../work/use-job.ts";
import { type Source, withMap } from "./source.ts";

export function openMap(file: OpenedFile): void {
  commit({ source: { file, reading: unsetOf(MAP_READING) } });
}

function reread(source: Source, changes: Partial<MapReading>, group?: string): void {
  commit({ source: { ...source, reading: { ...source.reading, ...changes } } }, group);
}

export function MapFile({ source }: { source: Source }): VNode {
  const { file, reading, last } = source;
  return (
    <section class="file" aria-label="File">
      <div class="row spread">
        <strong>{file.name}</strong>
        <IconButton icon={X} label="Close the file’s panel" onClick={() => commit({ source: undefined })} />
      </div>
      {last?.reading === reading ? (
        <>
          <Notes notes={last.notes} />
          <Settle source={source} remarks={last.notes} />
        </>
      ) : (
        <Reader source={source} />
      )}
      <More title="How to read it" set={setIn(MAP_READING, reading)}>
        <Form
          table={MAP_READING}
          values={reading}
          section="more"
          onChange={(changes, group) => reread(source, changes, group)}
        />
      </More>
    </section>
  );
}

/** Reads the file. The board that comes of it joins the step of history that asked for it. */
function Reader({ source }: { source: Source }): VNode | null {
  const { file, reading } = source;
  const work = useJob(
    "readMap",
    useMemo(() => ({ file, reading }), [file, reading]),
    opening,
  );
  const { outcome } = work;
  useLayoutEffect(() => {
    if (outcome.status === "done") amend(withMap(source, outcome.value, state.peek().walks));
  }, [outcome]);
  if (outcome.status === "done") return null;
  return (
    <>
      <Verdict {...unanswered(outcome, work)} {...(outcome.status === "bad" && { title: "Not opened" })} />
      <Settle source={source} remarks={outcome.status === "bad" ? [outcome.remark] : []} />
    </>
  );
}

function Settle({ source, remarks }: { source: Source; remarks: Remark[] }): VNode {
  return (
    <div class="row wrap">
      <Suggestions
        remarks={remarks}
        table={MAP_READING}
        values={source.reading}
        onTake={(changes) => reread(source, changes)}
      />
    </div>
  );
}
