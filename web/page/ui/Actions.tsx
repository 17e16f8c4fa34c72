// Opening a file, saving the answer, and copying the question as code.

import { Code, Copy, Download, FolderOpen, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { notice } from "../state/store.ts";
import { IconButton, Segments } from "./fields.tsx";
import { copy } from "./files.ts";
import { useWindowEvent } from "./hooks.ts";
import { LANGUAGES, type Language } from "./quoting.ts";

const MOST_FILE_BYTES = 1 << 28;
const MOST_SHOWN_LETTERS = 20_000;

export interface Save {
  format: string;
  holds: string;
  save: () => void;
}

export interface OpenedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

interface Props {
  onOpen: (file: OpenedFile) => void;
  /** Empty while there is no answer. */
  saves: Save[];
  code: (language: Language) => string;
}

export function Actions({ onOpen, saves, code }: Props): VNode {
  const [dialog, setDialog] = useState<"save" | "code">();
  const picker = useRef<HTMLInputElement>(null);
  const open = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    const data = file.size <= MOST_FILE_BYTES && (await file.arrayBuffer().catch(() => undefined));
    if (data) onOpen({ name: file.name, bytes: new Uint8Array(data) });
    else notice.value = `${file.name} cannot be read. The page opens files of up to 256 MiB, and no folders.`;
    if (picker.current) picker.current.value = "";
  };
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  return (
    <div class="row actions">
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
          title={dialog === "save" ? "Save the answer" : "The same question as code"}
          onClose={() => setDialog(undefined)}
        >
          {dialog === "save" ? <Saves saves={saves} /> : <Snippet code={code} />}
        </Dialog>
      )}
    </div>
  );
}

function Dialog({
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
  if (saves.length === 0) return <p class="hint">There is no answer to save yet.</p>;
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

function Snippet({ code }: Pick<Props, "code">): VNode {
  const [language, setLanguage] = useState<Language>("shell");
  const text = useMemo(() => code(language), [code, language]);
  const shown =
    text.length > MOST_SHOWN_LETTERS ? `${text.slice(0, MOST_SHOWN_LETTERS)}\n… and more, which Copy includes.` : text;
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
