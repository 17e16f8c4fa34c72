// Writing a user's text into code so that it stays text.

export const LANGUAGES = { shell: "Command", python: "Python", rust: "Rust" } as const;
export type Language = keyof typeof LANGUAGES;

export function shellWord(text: string): string {
  return /^[\w,.@+/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A flag and its value, joined by `=` where the value could pass for a flag. */
export function flag(name: string, value: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
}

/** Standard input for a command, which the shell leaves as it is. */
export function hereDocument(text: string, redirect = "<<"): { opening: string; body: string } {
  let end = "END";
  while (text.includes(end)) end += "_";
  return { opening: `${redirect}'${end}'`, body: `\n${text.replace(/\n$/, "")}\n${end}` };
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

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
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
    '    Answer::Impossible(why) => println!("{why}"),',
    "}",
  ];
}
