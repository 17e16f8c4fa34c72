// The controls, each a native element with its label.

import { ChevronLeft, ChevronRight, type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

/** A browser takes seconds to lay out a much longer text. */
const MOST_TYPED_LETTERS = 100_000;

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
}: Choice<K> & { icons?: Record<K, LucideIcon> }): VNode {
  const name = useId();
  return (
    <fieldset class="segments" aria-label={label}>
      {entriesOf(options).map(([key, text]) => {
        const Icon: LucideIcon | undefined = icons?.[key];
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

export function TextField(text: Text): VNode {
  return (
    <Field label={text.label}>
      <TextInput {...text} />
    </Field>
  );
}

export function TextArea({ label, value, placeholder, onText, rows }: Text & { rows: number }): VNode {
  if (value.length > MOST_TYPED_LETTERS) {
    return (
      <div class="file row spread">
        {value.length.toLocaleString("en")} characters: too many to edit here
        <IconButton icon={X} label={`Clear: ${label}`} onClick={() => onText("")} />
      </div>
    );
  }
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= MOST_TYPED_LETTERS) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    onText(value.slice(0, selectionStart) + text + value.slice(selectionEnd));
  };
  return (
    <textarea
      aria-label={label}
      rows={rows}
      wrap="off"
      onPaste={onPaste}
      autocapitalize="off"
      spellcheck={false}
      placeholder={placeholder}
      value={value}
      onInput={(event) => onText(event.currentTarget.value)}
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
      <TextInput
        isNumeric
        label={`Number of the ${noun}`}
        value={`${index + 1n}`}
        onText={(text) => /^0*[1-9]\d*$/.test(text) && onPick(BigInt(text) - 1n)}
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

export function More({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <details>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function TimeLimit({ seconds, onPick }: { seconds: number; onPick: (seconds: number) => void }): VNode {
  const options = {
    [seconds]: `${seconds} seconds`,
    0: "None",
    2: "2 seconds",
    10: "10 seconds",
    60: "A minute",
    600: "10 minutes",
  };
  return (
    <SelectField<string>
      label="Time limit"
      options={options}
      value={`${seconds}`}
      onPick={(text) => onPick(Number(text))}
    />
  );
}
