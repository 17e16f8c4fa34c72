// The split as a command, or as a program in Python or Rust, that prints the answer as the page shows it.

import { WEIGHTS_READING } from "../state/reading.ts";
import { type Options, optionsOf } from "../state/settings.ts";
import {
  calls,
  flags,
  hereDocument,
  itemLiteral,
  keywords,
  type Language,
  literal,
  longLiteral,
  rustAnswer,
  rustProgram,
  shellWord,
  titled,
} from "../ui/quoting.ts";
import { SETTINGS, type Splits, splitOptionsOf } from "./question.ts";

export function codeOf(splits: Splits, language: Language): string {
  const [reading, options] = [optionsOf(WEIGHTS_READING, splits.reading), splitOptionsOf(splits)];
  return { shell, python, rust }[language](splits, reading, options);
}

function shell({ file, text }: Splits, reading: Options, options: Options): string {
  const input = file ? undefined : hereDocument(text);
  const path = file ? shellWord(file.name.replace(/^-/, "./-")) : "-";
  const words = ["exactwalk split", path, ...flags(WEIGHTS_READING, reading), ...flags(SETTINGS, options)];
  return words.join(" ") + (input ? ` ${input.opening}${input.body}` : "");
}

function python({ file, text }: Splits, reading: Options, options: Options): string {
  return [
    `${file ? "" : "import io\n"}import exactwalk as ew\n`,
    `weights = ${file ? literal(file.name) : `io.StringIO(${longLiteral(text, "python")})`}`,
    `split = ew.split(weights${keywords({ ...reading, ...options })})`,
    'print(split if split else f"IMPOSSIBLE: {split.message}")',
  ].join("\n");
}

function rust({ file, text }: Splits, reading: Options, options: Options): string {
  const { closest, timeLimit = 0, ...request } = options;
  const settings = Object.entries(request).map(
    ([name, option]) => `(Setting::${titled(name)}, ${literal(`${option}`)})`,
  );
  const query =
    settings.length > 0 ? `file.request(&[${settings.join(", ")}])?.query` : "splits::SplitQuery::new(file.weights())";
  const [best, exact, printed] =
    request.parts === undefined
      ? ["closest()", "exact()", ".border()"]
      : [
          `closest_parts(${itemLiteral(request.parts as number)})`,
          `parts(${itemLiteral(request.parts as number)})`,
          "",
        ];
  return rustProgram("{formats::WeightsReader, *}", [
    `let input = ${file ? `std::fs::File::open(${literal(file.name)})?` : `${longLiteral(text, "rust")}.as_bytes()`};`,
    `let reader = WeightsReader::new()${calls(WEIGHTS_READING, reading)};`,
    "let file = reader.read(input)?;",
    `let query = ${query}${calls(SETTINGS, { timeLimit })};`,
    ...(closest
      ? [`println!("{}", query.${best}?.split()${printed});`]
      : rustAnswer(`query.${exact}`, "split", `"{}", split${printed}`)),
  ]);
}
