// The question as a command, or as a program in Python or Rust.

import type { Cell, Places, Walks } from "../state/schema.ts";
import { flag, hereDocument, type Language, literal, longLiteral, rustAnswer, rustProgram } from "../ui/quoting.ts";
import { mapText } from "./map-text.ts";
import { optionsOf } from "./question.ts";

export function codeOf(walks: Walks, language: Language): string {
  const isOpen = walks.clues === "none" && walks.cells.every((bits) => bits === 0);
  // Any other seed is an error on the page, and is no number in code.
  const seed = walks.ask === "walk" && /^\d+$/.test(walks.seed) ? `${BigInt(walks.seed)}` : undefined;
  return { shell, python, rust }[language]({
    walks,
    map: isOpen ? undefined : mapText(walks),
    seed,
    texts: textsOf(walks),
  });
}

interface Asked {
  walks: Walks;
  map: string | undefined;
  seed: string | undefined;
  /** The options that every language takes as text. */
  texts: [name: string, text: string][];
}

function textsOf(walks: Walks): Asked["texts"] {
  const { steps, rule, moves, turns, straight } = optionsOf(walks);
  const texts = Object.entries({ steps, rule, moves: moves === "four" ? undefined : moves, turns, straight });
  return texts.filter((entry): entry is [string, string] => entry[1] !== undefined);
}

function listOf(places: Places | undefined): (Cell | string)[] {
  return typeof places === "string" ? [places] : (places ?? []);
}

function shell({ walks, map, seed, texts }: Asked): string {
  const { start, goal, via } = optionsOf(walks);
  const verbs = {
    walk: "walk",
    longest: "walk --longest",
    count: "count",
    list: `list --skip ${walks.index} --limit 1`,
    reach: "reach",
  };
  const input = map === undefined ? undefined : hereDocument(map);
  const cells = (name: string, places: Places | undefined): string[] =>
    listOf(places).map((place) => flag(name, `${place}`));
  const lines = [
    [
      `exactwalk ${verbs[walks.ask]}`,
      input ? "--map -" : `--size ${walks.rows}x${walks.cols}`,
      walks.clues !== "none" && flag("clues", walks.clues),
    ],
    [...cells("from", start), ...cells("to", goal), ...cells("via", via), walks.firstArrival && "--first-arrival"],
    [...texts.map(([name, text]) => flag(name, text)), seed && flag("seed", seed), input?.opening],
  ].map((words) => words.filter(Boolean).join(" "));
  return `${[lines[0], lines[1]].filter(Boolean).join(" ")} \\\n  ${lines[2]}${input?.body ?? ""}`;
}

function python({ walks, map, seed, texts }: Asked): string {
  const { start, goal, via } = optionsOf(walks);
  const cells = (places: Places): string =>
    typeof places === "string" ? literal(places) : `[${places.map((cell) => `(${cell.join(", ")})`).join(", ")}]`;
  const keywords = [
    start && `start=${cells(start)}`,
    goal && `goal=${cells(goal)}`,
    via.length > 0 && `via=${cells(via)}`,
    ...texts.map(([name, text]) => `${name}=${/^[1-9]\d*$/.test(text) ? text : literal(text)}`),
    walks.firstArrival && "first_arrival=True",
  ];
  const printed = (keyword: string): string =>
    `walk = query.walk(${keyword})\nprint(f"{walk.start} {walk}" if walk else walk.message)`;
  const clues = walks.clues === "none" ? "" : `, clues=${literal(walks.clues)}`;
  const prints = {
    walk: printed(seed ? `seed=${seed}` : ""),
    longest: printed("longest=True"),
    count: "print(query.count())",
    list: `print(*query.list(skip=${BigInt(walks.index)}, limit=1))`,
    reach: "for cell, walk in query.reach().items():\n    print(cell, walk)",
  };
  return [
    "import exactwalk as ew\n",
    `board = ew.Board.${map === undefined ? `open(${walks.rows}, ${walks.cols})` : `parse(${longLiteral(map, "python")}${clues})`}`,
    `query = ew.Query(board, ${keywords.filter(Boolean).join(", ")})`,
    prints[walks.ask],
  ].join("\n");
}

function rust({ walks, map, seed, texts }: Asked): string {
  const { start, goal, via } = optionsOf(walks);
  const title = (word: string): string => word.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  const place = (each: Cell | string): string =>
    typeof each === "string" ? `Area::${title(each)}` : `(${each.join(", ")})`;
  const option = ([name, text]: [string, string]): string => {
    if (name === "rule") return `.rule(Rule::${title(text)})`;
    if (name === "moves") return `.moves(${literal(text)}.parse()?)`;
    return `.${name}(${/^\d+$/.test(text) ? text : `${literal(text)}.parse::<${name === "steps" ? "Length" : "Span"}>()?`})`;
  };
  const kind = walks.clues !== "none" && `ClueKind::${title(walks.clues)}`;
  const calls = [
    kind && `.clues(${kind}, map.clues())?`,
    start && `.starts([${listOf(start).map(place).join(", ")}])`,
    goal && `.goals([${listOf(goal).map(place).join(", ")}])`,
    ...via.map((cell) => `.via(${place(cell)})`),
    ...texts.map(option),
    walks.firstArrival && ".first_arrival(true)",
  ];
  const each = (item: string, items: string, printed: string): string[] => [
    `for ${item} in ${items} {`,
    `    let ${item} = ${item}?;`,
    `    println!(${printed});`,
    "}",
  ];
  const prints = {
    walk: rustAnswer(seed ? `query.varied_walk(${seed})` : "query.walk()", "walk", '"{walk}"'),
    longest: rustAnswer("query.longest()", "longest", '"{}", longest.walk()'),
    count: ['println!("{}", query.count()?);'],
    list: each("walk", `query.list_from(&"${walks.index}".parse()?)?.take(1)`, '"{walk}"'),
    reach: each("landing", "query.reach()?", '"{} {}", landing.cell(), landing.walk()'),
  };
  return rustProgram("*", [
    map === undefined
      ? `let board = Board::open(${walks.rows}, ${walks.cols})?;`
      : `let text = ${longLiteral(map, "rust")};`,
    map !== undefined && `let map = formats::MapReader::new()${kind ? ".clues()" : ""}.read(text.as_bytes())?;`,
    `let query = Query::on(${map === undefined ? "&board" : "map.board()"})\n        ${calls.filter(Boolean).join("\n        ")};`,
    ...prints[walks.ask],
  ]);
}
