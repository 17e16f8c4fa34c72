// The split as a command, or as a program in Python or Rust.

import type { Splits } from "../state/schema.ts";
import {
  flag,
  hereDocument,
  type Language,
  literal,
  longLiteral,
  rustAnswer,
  rustProgram,
  shellWord,
  snakeCase,
} from "../ui/quoting.ts";

export function codeOf(splits: Splits, language: Language): string {
  const reading = Object.entries(splits.reading).filter(([, value]) => value !== "");
  return { shell, python, rust }[language](splits, reading);
}

type Options = [name: string, text: string][];

function argument(name: string, text: string): string {
  return /^(decimals|skip)/.test(name) && /^(0|[1-9]\d*)$/.test(text) ? text : literal(text);
}

function shell({ file, text, target, closest }: Splits, reading: Options): string {
  const input = file ? undefined : hereDocument(text);
  const path = file ? shellWord(file.name.replace(/^-/, "./-")) : "-";
  const words = [
    "exactwalk split",
    path,
    ...reading.map(([name, value]) => flag(name, value)),
    target && flag("target", target),
    closest && "--closest",
    input?.opening,
  ];
  return words.filter(Boolean).join(" ") + (input?.body ?? "");
}

function python({ file, text, target, closest }: Splits, reading: Options): string {
  const options: Options = target ? [...reading, ["target", target]] : reading;
  const keywords =
    options.map(([name, value]) => `, ${snakeCase(name)}=${argument(name, value)}`).join("") +
    (closest ? ", closest=True" : "");
  const weights = file ? literal(file.name) : `io.StringIO(${longLiteral(text, "python")})`;
  return `${file ? "" : "import io\n"}import exactwalk as ew\n\nweights = ${weights}\nprint(ew.split(weights${keywords}))`;
}

function rust({ file, text, target, closest }: Splits, reading: Options): string {
  const calls = reading.map(
    ([name, value]) => `.${snakeCase(name)}(${argument(name, value)}${name === "separator" ? ".parse()?" : ""})`,
  );
  return rustProgram(`{${closest ? "" : "Answer, "}formats::WeightsReader, splits::SplitQuery}`, [
    `let input = ${file ? `std::fs::File::open(${literal(file.name)})?` : `${longLiteral(text, "rust")}.as_bytes()`};`,
    `let file = WeightsReader::new()${calls.join("")}.read(input)?;`,
    `let query = SplitQuery::new(file.weights())${target ? `.target(file.parse_sum(${literal(target)})?)` : ""};`,
    ...(closest
      ? ['println!("{}", query.closest()?.split().border());']
      : rustAnswer("query.exact()", "split", '"{}", split.border()')),
  ]);
}
