// The question as a command, or as a program in Python or Rust, that prints the answer as the page shows it.

import type { Option, Options } from "../state/settings.ts";
import {
  call,
  calls,
  flags,
  hereDocument,
  itemLiteral,
  keywords,
  type Language,
  longLiteral,
  rustAnswer,
  rustProgram,
  titled,
} from "../ui/quoting.ts";
import type { WalksAnswer } from "../work/walk-jobs.ts";
import { mapText } from "./map-text.ts";
import { groundOf, namesStart, queryOptionsOf, SETTINGS, type Walks } from "./question.ts";
import { legendOf } from "./terrain.ts";

/** Python prints no longer number unless it is told to. */
const MOST_PYTHON_DIGITS = 4300;

interface Asked {
  walks: Walks;
  /** None for an open board. */
  map: string | undefined;
  options: Options;
  /** Whether the answer is too long to print in the plain way, or may be. */
  isLong: boolean;
}

export function codeOf(walks: Walks, answer: WalksAnswer | undefined, language: Language): string {
  const cells = groundOf(walks);
  const isOpen = walks.clues === "none" && cells.every((bits) => bits === 0);
  const isLong = answer?.kind === "count" ? answer.count.length > MOST_PYTHON_DIGITS : answer?.walk?.isCompact;
  return { shell, python, rust }[language]({
    walks,
    map: isOpen ? undefined : mapText({ ...walks, cells, start: "any", goal: "any" }),
    options: queryOptionsOf(walks),
    isLong: isLong ?? !answer,
  });
}

function shell({ walks, map, options, isLong }: Asked): string {
  const verbs = {
    walk: "walk",
    longest: "walk --longest",
    count: "count",
    list: `list --skip ${walks.index} --limit 1`,
    reach: "reach",
  };
  const input = map === undefined ? undefined : hereDocument(map);
  const board = input ? "--map -" : `--size ${walks.rows}x${walks.cols}`;
  const words = [
    ...flags(SETTINGS, { ...legendOf(map ?? ""), ...options }),
    isLong && walks.ask !== "count" && "--compact",
    input?.opening,
  ];
  return `exactwalk ${verbs[walks.ask]} ${board} \\\n  ${words.filter(Boolean).join(" ")}${input?.body ?? ""}`;
}

function python({ walks, map, options: { clues, seed, ...options }, isLong }: Asked): string {
  const walk = `${namesStart(walks) ? '"%d,%d" % walk.start, ' : ""}walk${isLong ? ".compact()" : ""}`;
  const one = (keyword: string): string =>
    `walk = query.walk(${keyword})\nif walk:\n    print(${walk})\nelse:\n    print("IMPOSSIBLE:", walk.message)`;
  const liftsLimit = isLong && walks.ask === "count";
  const prints = {
    walk: one(seed === undefined ? "" : keywords({ seed }).slice(2)),
    longest: one("longest=True"),
    count: `${liftsLimit ? "sys.set_int_max_str_digits(0)\n" : ""}print(query.count())`,
    list: `for walk in query.list(skip=${BigInt(walks.index)}, limit=1):\n    print(${walk})`,
    reach: `for cell, walk in query.reach().items():\n    print("%d,%d" % cell, ${walk})`,
  };
  const board =
    map === undefined
      ? `open(${walks.rows}, ${walks.cols})`
      : `parse(${longLiteral(map, "python")}${keywords({ ...legendOf(map), ...(clues && { clues }) })})`;
  return [
    `${liftsLimit ? "import sys\n" : ""}import exactwalk as ew\n`,
    `board = ew.Board.${board}`,
    `query = ew.Query(board${keywords(options)})`,
    prints[walks.ask],
  ].join("\n");
}

function rust({ walks, map, options: { clues, seed, start, goal, ...options }, isLong }: Asked): string {
  const areas = (method: string, places: Option | undefined): string => {
    if (places === undefined) return "";
    return call(
      method,
      `[${typeof places === "object" ? places.map(itemLiteral).join(", ") : `Area::${titled(`${places}`)}`}]`,
    );
  };
  const puzzle = clues ? `${call("clues", `ClueKind::${titled(`${clues}`)}, map.clues()`)}?` : "";
  const each = (item: string, items: string, printed: string): string[] => [
    `for ${item} in ${items} {`,
    `    let ${item} = ${item}?;`,
    `    println!(${printed});`,
    "}",
  ];
  const form = isLong ? ".compact()" : "";
  const prints = {
    walk: rustAnswer(
      seed === undefined ? "query.walk()" : `query.varied_walk(${itemLiteral(seed as number)})`,
      "walk",
      `"{}", walk${form}`,
    ),
    longest: rustAnswer("query.longest()", "longest", `"{}", longest.walk()${form}`),
    count: ['println!("{}", query.count()?);'],
    list: each("walk", `query.list_from(&"${walks.index}".parse()?)?.take(1)`, `"{}", walk${form}`),
    reach: each("landing", "query.reach()?", `"{} {}", landing.cell(), landing.walk()${form}`),
  };
  const settings = puzzle + areas("starts", start) + areas("goals", goal) + calls(SETTINGS, options);
  return rustProgram("*", [
    map === undefined
      ? `let board = Board::open(${walks.rows}, ${walks.cols})?;`
      : `let text = ${longLiteral(map, "rust")};`,
    map !== undefined &&
      `let map = formats::MapReader::new()${calls({}, legendOf(map))}${clues ? ".clues()" : ""}.read(text.as_bytes())?;`,
    `let query = Query::on(${map === undefined ? "&board" : "map.board()"})${settings};`,
    ...prints[walks.ask],
  ]);
}
