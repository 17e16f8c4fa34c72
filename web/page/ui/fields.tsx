// The controls, each a native element with its label.

import { ChevronLeft, ChevronRight, type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { shortcutOf } from "./hooks.ts";

/** A browser takes seconds to lay out a much longer text. */
export const MOST_TYPED_LETTERS = 100_000;
/** A longer text is put in its field at once. Left to Chromium, 20,000 lines go in one by one, for seconds. */
const MOST_INSERTED_LETTERS = 1000;

export interface Choice<K extends string> {
  label: string;
  options: Partial<Record<K, string>>;
  value: K;
  onPick: (value: K) => void;
}

function entriesOf<K extends string>(options: Partial<Record<K, string>>): [K, string][] {
  return Object.entries(options) as [K, string][];
}

export function Segments<K extends string>({
  label,
  options,
  value,
  onPick,
  icons,
}: Choice<K> & { icons?: Record<string, { icon: LucideIcon }> }): VNode {
  const name = useId();
  return (
    <fieldset class="segments" aria-label={label}>
      {entriesOf(options).map(([key, text]) => {
        const Icon: LucideIcon | undefined = icons?.[key]?.icon;
        return (
          <label key={key} title={Icon && text}>
            <input type="radio" name={name} checked={key === value} onChange={() => onPick(key)} />
            {Icon && <Icon />}
            <span>{text}</span>
          </label>
        );
      })}
    </fieldset>
  );
}

export function Select<K extends string>({ label, options, value, onPick }: Choice<K>): VNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => onPick(event.currentTarget.value as K)}>
      {entriesOf(options).map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A row of a form. Its controls carry their own labels, since a row can have several. */
export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <span aria-hidden="true">{label}</span>
      <div class="row">{children}</div>
    </div>
  );
}

export function SelectField<K extends string>(choice: Choice<K>): VNode {
  return (
    <Field label={choice.label}>
      <Select {...choice} />
    </Field>
  );
}

interface Text {
  label: string;
  value: string;
  placeholder?: string | undefined;
  onText: (text: string) => void;
}

export function TextInput({ label, value, placeholder, onText, isNumeric }: Text & { isNumeric?: boolean }): VNode {
  return (
    <input
      type="text"
      aria-label={label}
      inputMode={isNumeric ? "numeric" : "text"}
      autocapitalize="off"
      spellcheck={false}
      placeholder={placeholder}
      value={value}
      onInput={(event) => onText(event.currentTarget.value)}
    />
  );
}

interface Numeral {
  label: string;
  value: string;
  /** Whether the text is taken at each key. If not, it is taken on Enter, or on leaving the field. */
  isLive?: boolean;
  onNumber: (number: bigint) => void;
}

/** A number from 1. The field shows `value` except while it is typed in, and Escape or Undo takes that typing back. */
export function NumberInput({ label, value, isLive = false, onNumber }: Numeral): VNode {
  const [draft, setDraft] = useState<{ text?: string }>({});
  const take = (text = ""): void => {
    if (/^\s*0*[1-9]\d*\s*$/.test(text)) onNumber(BigInt(text));
    setDraft({});
  };
  return (
    <input
      type="text"
      inputMode="numeric"
      aria-label={label}
      value={draft.text ?? value}
      onInput={({ currentTarget: { value: text } }) => (isLive && text ? take(text) : setDraft({ text }))}
      onBlur={() => take(draft.text)}
      onKeyDown={(event) => {
        if (event.key === "Enter") take(draft.text);
        if (draft.text === undefined || (event.key !== "Escape" && shortcutOf(event) !== "undo")) return;
        event.preventDefault();
        event.stopPropagation();
        setDraft({});
      }}
    />
  );
}

interface Area extends Omit<Text, "onText"> {
  rows: number;
  /** `isNew` says that nothing is left of the text before. */
  onText: (text: string, isNew: boolean) => void;
}

export function TextArea({ label, value, placeholder, onText, rows }: Area): VNode {
  const isNew = useRef(false);
  if (value.length > MOST_TYPED_LETTERS) {
    return (
      <div class="file row spread">
        {value.length.toLocaleString("en")} characters: too many to edit here
        <IconButton icon={X} label={`Clear: ${label}`} onClick={() => onText("", true)} />
      </div>
    );
  }
  const onBeforeInput = (event: InputEvent): void => {
    const area = event.currentTarget as HTMLTextAreaElement;
    const { selectionStart: first, selectionEnd: end } = area;
    isNew.current = (value.slice(0, first) + value.slice(end)).trim() === "";
    if (!event.data || event.data.length <= MOST_INSERTED_LETTERS) return;
    event.preventDefault();
    const text = value.slice(0, first) + event.data.replace(/\r\n?/g, "\n") + value.slice(end);
    if (text.length <= MOST_TYPED_LETTERS) area.setRangeText(event.data, first, end, "end");
    onText(text, isNew.current);
  };
  return (
    <textarea
      aria-label={label}
      rows={rows}
      wrap="off"
      autocapitalize="off"
      spellcheck={false}
      placeholder={placeholder}
      value={value}
      onBeforeInput={onBeforeInput}
      onInput={(event) => onText(event.currentTarget.value, isNew.current)}
    />
  );
}

export function Check({
  label,
  checked,
  onCheck,
}: {
  label: string;
  checked: boolean;
  onCheck: (checked: boolean) => void;
}): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onCheck(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** It keeps the focus when it is disabled, so that a keyboard user does not lose their place. */
export function IconButton(props: { icon: LucideIcon; label: string; disabled?: boolean; onClick: () => void }): VNode {
  const { icon: Icon, label, disabled = false, onClick } = props;
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon />
    </button>
  );
}

export function Pager(props: {
  noun: string;
  index: bigint;
  hasNext: boolean;
  onPick: (index: bigint) => void;
}): VNode {
  const { noun, index, hasNext, onPick } = props;
  return (
    <div class="row pager">
      <IconButton
        icon={ChevronLeft}
        label={`Previous ${noun}`}
        disabled={index === 0n}
        onClick={() => onPick(index - 1n)}
      />
      <NumberInput
        isLive
        label={`Number of the ${noun}`}
        value={`${index + 1n}`}
        onNumber={(number) => onPick(number - 1n)}
      />
      <IconButton icon={ChevronRight} label={`Next ${noun}`} disabled={!hasNext} onClick={() => onPick(index + 1n)} />
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Its summary names what is `set` inside, so that nothing acts unseen. */
export function More({ title, set, children }: { title: string; set: string[]; children: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title}
        {!isOpen && set.length > 0 && <span class="hint">{set.join(" · ")}</span>}
      </summary>
      {/* With fields in a closed element, Chromium takes seconds over a pasted table of many lines. */}
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
