// Writing a user's text into code so that it stays text.

import type { Option, Options, Table } from "../state/settings.ts";
import type { Cell } from "../state/values.ts";

export const LANGUAGES = { shell: "Command", python: "Python", rust: "Rust" } as const;
export type Language = keyof typeof LANGUAGES;

export function shellWord(text: string): string {
  return /^[\w,.@%+/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function words(name: string, joint: string): string {
  return name.replace(/[A-Z]/g, (letter) => joint + letter.toLowerCase());
}

export function titled(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function itemsOf(option: Option): readonly (string | number | bigint | true | Cell)[] {
  return typeof option === "object" ? option : [option];
}

/** The options as flags, one for each item of a list. `=` joins a value that could pass for a flag. */
export function flags(table: Table<never>, options: Options): string[] {
  return Object.entries(options).flatMap(([name, option]) => {
    const flag = `--${table[name]?.flag ?? words(name, "-")}`;
    const withValue = (text: string): string => `${flag}${text.startsWith("-") ? "=" : " "}${shellWord(text)}`;
    return itemsOf(option).map((item) => (item === true ? flag : withValue(`${item}`)));
  });
}

/** Python and Rust spell text, numbers and cells alike. */
export function itemLiteral(item: string | number | bigint | true | Cell): string {
  return typeof item === "string" ? literal(item) : typeof item === "object" ? `(${item.join(", ")})` : `${item}`;
}

/** The options as Python's keywords, each after a comma. */
export function keywords(options: Options): string {
  const value = (option: Option): string =>
    option === true
      ? "True"
      : typeof option === "object"
        ? `[${option.map(itemLiteral).join(", ")}]`
        : itemLiteral(option);
  return Object.entries(options)
    .map(([name, option]) => `, ${words(name, "_")}=${value(option)}`)
    .join("");
}

/** The options as calls on a builder in Rust, one for each item of a list, and each on a line. */
export function calls(table: Table<never>, options: Options): string {
  const lines = Object.entries(options).flatMap(([name, option]) => {
    const { method = words(name, "_"), rust = (text: string) => text } = table[name] ?? {};
    return itemsOf(option).map((item) => call(method, rust(itemLiteral(item))));
  });
  return lines.join("");
}

export function call(method: string, argument: string): string {
  return `\n        .${method}(${argument})`;
}

/** Standard input for a command, which the shell leaves as it is. */
export function hereDocument(text: string): { opening: string; body: string } {
  let end = "END";
  while (text.includes(end)) end += "_";
  return { opening: `<<'${end}'`, body: `\n${text.replace(/\n$/, "")}\n${end}` };
}

/** Python and Rust share these escapes. Line ends are kept if the literal may span lines. */
function escaped(text: string, keepsLines: boolean): string {
  const safe = (letter: string): string => {
    if (letter === "\n" && keepsLines) return letter;
    const code = letter.charCodeAt(0);
    if (letter === '"' || letter === "\\") return `\\${letter}`;
    return code < 128 ? `\\x${code.toString(16).padStart(2, "0")}` : letter;
  };
  return text.replace(/["\\\p{Cc}]/gu, safe);
}

export function literal(text: string): string {
  return `"${escaped(text, false)}"`;
}

export function longLiteral(text: string, language: "python" | "rust"): string {
  // Rust's escaped line end would swallow the first line's indent too.
  if (language === "rust") return `"${/^\s/.test(text) ? "" : "\\\n"}${escaped(text, true)}"`;
  return `"""\\\n${escaped(text, true)}"""`;
}

export function rustProgram(uses: string, lines: (string | false)[]): string {
  const body = lines.filter((line) => line !== false).map((line) => `    ${line}\n`);
  return `use exactwalk::${uses};\n\nfn main() -> Result<(), Box<dyn std::error::Error>> {\n${body.join("")}    Ok(())\n}`;
}

/** Prints the `Answer` that `call` gives. */
export function rustAnswer(call: string, name: string, printed: string): string[] {
  return [
    `match ${call}? {`,
    `    Answer::Found(${name}) => println!(${printed}),`,
    '    Answer::Impossible(why) => println!("IMPOSSIBLE: {why}"),',
    "}",
  ];
}
