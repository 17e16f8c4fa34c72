// Starting from an example or a file, saving, and copying the question as code.

import { Code, Copy, Download, FolderOpen, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { MOST_FILE_BYTES } from "../state/link.ts";
import { tell } from "../state/notice.ts";
import { ENDING, isQuestionFile, openQuestion, questionText } from "../state/question-file.ts";
import { isAlike, type OpenedFile } from "../state/values.ts";
import { IconButton, MOST_TYPED_LETTERS, Segments, Select } from "./fields.tsx";
import { copy, download } from "./files.ts";
import { useWindowEvent } from "./hooks.ts";
import { LANGUAGES, type Language } from "./quoting.ts";

const MOST_DATA_BYTES = 1 << 28;

export interface Save {
  format: string;
  holds: string;
  save: () => void;
}

interface Props<Q> {
  question: Q;
  examples: Record<string, Q>;
  onExample: (example: Q) => void;
  onOpen: (file: OpenedFile) => void;
  /** All but the question itself, which can always be saved. */
  saves: Save[];
  code: (language: Language) => string;
}

const QUESTION: Save = {
  format: "Question",
  holds: "everything set here, to open again",
  save: () =>
    questionText().then(
      (text) => download(`question${ENDING}`, text),
      () => tell("This is too large for a file of questions, which holds up to 384 MiB."),
    ),
};

export function Actions<Q>({ question, examples, onExample, onOpen, saves, code }: Props<Q>): VNode {
  const [dialog, setDialog] = useState<"save" | "code">();
  const picker = useRef<HTMLInputElement>(null);
  // Once it is edited it is no longer the example, which can so be picked again.
  const names = Object.keys(examples);
  const example = names.find((name) => isAlike(examples[name], question)) ?? "";
  const open = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    const data =
      file.size <= (file.name.endsWith(ENDING) ? MOST_FILE_BYTES : MOST_DATA_BYTES) &&
      (await file.arrayBuffer().catch(() => undefined));
    const opened = data && { name: file.name, bytes: new Uint8Array(data) };
    if (!opened) tell(`${file.name} cannot be read. The page opens files of up to 256 MiB, and no folders.`);
    else (isQuestionFile(opened) ? openQuestion : onOpen)(opened);
    if (picker.current) picker.current.value = "";
  };
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  return (
    <div class="actions">
      <Select<string>
        label="Example"
        options={{ "": "Start from an example…", ...Object.fromEntries(names.map((name) => [name, name])) }}
        value={example}
        onPick={(name) => examples[name] && onExample(examples[name])}
      />
      <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget.files?.[0])} />
      <button type="button" onClick={() => picker.current?.click()}>
        <FolderOpen /> Open
      </button>
      <button type="button" onClick={() => setDialog("save")}>
        <Download /> Save
      </button>
      <button type="button" onClick={() => setDialog("code")}>
        <Code /> Code
      </button>
      {dialog && (
        <Dialog
          title={dialog === "save" ? "Save as a file" : "The same question as code"}
          onClose={() => setDialog(undefined)}
        >
          {dialog === "save" ? <Saves saves={[...saves, QUESTION]} /> : <Snippet code={code} />}
        </Dialog>
      )}
    </div>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="row spread">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}

function Saves({ saves }: { saves: Save[] }): VNode {
  return (
    <form method="dialog" class="saves">
      {saves.map(({ format, holds, save }) => (
        <button key={format} type="submit" onClick={save}>
          <strong>{format}</strong> {holds}
        </button>
      ))}
    </form>
  );
}

function Snippet({ code }: Pick<Props<never>, "code">): VNode {
  const [language, setLanguage] = useState<Language>("shell");
  const text = useMemo(() => code(language), [code, language]);
  const shown = text.length > MOST_TYPED_LETTERS ? "This is too long to show. Copy takes all of it." : text;
  return (
    <>
      <textarea readOnly aria-label="Code" wrap="off" rows={Math.min(20, shown.split("\n").length + 1)} value={shown} />
      <form method="dialog" class="row spread">
        <Segments label="Language" options={LANGUAGES} value={language} onPick={setLanguage} />
        <button type="submit" class="primary" onClick={() => copy(text, "Code copied.")}>
          <Copy /> Copy
        </button>
      </form>
    </>
  );
}
