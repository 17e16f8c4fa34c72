// The input as a command, or as a program in Python or Rust, that solves it.

import { hereDocument, type Language, longLiteral, rustProgram } from "../ui/quoting.ts";
import type { Contests } from "./question.ts";

export function codeOf({ problem, input }: Contests, language: Language): string {
  if (language === "python")
    return `import exactwalk as ew\n\nprint(*ew.solve("${problem}", ${longLiteral(input, language)}), sep="\\n")`;
  if (language === "rust") {
    const solve = `"${problem}".parse::<Problem>()?.solve(input.as_bytes(), std::io::stdout())?;`;
    return rustProgram("problems::Problem", [`let input = ${longLiteral(input, language)};`, solve]);
  }
  const { opening, body } = hereDocument(input);
  return `exactwalk solve ${problem} ${opening}${body}`;
}
