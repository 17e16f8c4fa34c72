import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as ew from "exactwalk";
import { program, shell } from "./cli.js";

const { BadInput, Board, Picture, Query, Undecided, Weights } = ew;
const exactwalk = program();

const MAP =
  "............\n..##.....#..\n..#......#..\n......#.....\n.....##.....\n............\n.#.......##.\n............\n";

test("a query and a seed give the command line's walks", () => {
  const boards = { "--size 8x12": Board.open(8, 12), "--map -": Board.read(MAP) };
  const questions = [
    ...["free", "no-u-turn", "self-avoiding", "no-touching", "no-touching-corners"].map((rule) => ({
      rule,
      steps: 30,
    })),
    { rule: "self-avoiding", steps: 70 },
    { rule: "no-touching", steps: "28..34", turns: "6..12" },
    { rule: "self-avoiding", steps: 24, moves: "king" },
    { rule: "self-avoiding", steps: 24, moves: "knight" },
    { rule: "no-touching", steps: 24, moves: "hex-odd-r" },
    { rule: "no-u-turn", steps: 400, straight: "..4" },
    { rule: "free", steps: 3000 },
  ];
  for (const [flags, board] of Object.entries(boards)) {
    for (const question of questions) {
      const query = new Query(board, { goal: [7, 11], ...question });
      const options = Object.entries(question).map(([name, value]) => `--${name} ${value}`);
      const run = (verb) =>
        shell(exactwalk, `exactwalk ${verb} ${flags} --to 7,11 ${options.join(" ")} <<END\n${MAP}END`);
      assert.equal(`${query.walk()}`, run("walk"), `${flags} ${options}`);
      assert.equal(query.walks(5, { seed: 7 }).join("\n"), run("walk --seed 7 -n 5"), `${flags} ${options}`);
      assert.equal(
        `${query.walk({ seed: 2n ** 64n - 1n })}`,
        run("walk --seed 18446744073709551615"),
        `${flags} ${options}`,
      );
    }
    for (const [rule, steps] of [
      ["free", 60],
      ["no-u-turn", 40],
      ["self-avoiding", 22],
    ]) {
      const drawn = new Query(board, { goal: [7, 11], rule, steps }).sample(3, { seed: 5 }).join("\n");
      assert.equal(
        drawn,
        shell(
          exactwalk,
          `exactwalk sample ${flags} --to 7,11 --rule ${rule} --steps ${steps} -n 3 --seed 5 <<END\n${MAP}END`,
        ),
      );
    }
  }
});

test("a count of many digits is the command line's", () => {
  const count = new Query(Board.plane(), { goal: [0, 0], steps: 300_000 }).count();
  assert.ok(count === BigInt(shell(exactwalk, "exactwalk count --to 0,0 --steps 300000")));
});

test("counts are the published ones", () => {
  const closed = new Query(Board.plane(), { goal: [0, 0], steps: 38 });
  assert.equal(closed.count(), 1249287673091590440000n); // OEIS A002894
  assert.equal(closed.count({ mod: 2n ** 63n }), 1249287673091590440000n % 2n ** 63n);
  assert.equal(closed.replace({ steps: 37 }).count(), 0n);
  const returns = closed.replace({ moves: "hex", steps: "..4" }).countBySteps();
  assert.deepEqual(
    Array.from(returns, ({ count }) => count),
    [1n, 0n, 6n, 12n, 90n],
  ); // OEIS A002898
  assert.deepEqual(new Query(Board.open(1, 3), { steps: 4 }).countByCell()[1], { cell: [0, 2], count: 2n });
  const snake = new Query(Board.open(4, 4), { start: "any", rule: "no-touching" }).longest(); // OEIS A331968
  assert.deepEqual([snake.walk.steps, snake.bound, snake.stopped], [10n, 10n, undefined]);
});

test("a walk gives its text, its ends and its cells", () => {
  const query = new Query(Board.open(4, 5), { goal: [3, 4], steps: 10n ** 18n - 1n, order: "swen" });
  const walk = query.walk();
  assert.equal(walk.compact(), "s3 e (we)499999999999999996 e3");
  assert.deepEqual([walk.start, walk.end, walk.steps], [[0, 0], [3, 4], 10n ** 18n - 1n]);
  assert.deepEqual(walk.cells(2), new Int32Array([0, 0, 1, 0, 2, 0]));
  assert.deepEqual(query.check(walk), { ok: true });
  assert.throws(() => `${walk}`, /use compact/);
  assert.match(`${query.replace({ steps: 5001 }).walk()}`, /^ssse(we)+eee$/);
});

test("walks are listed, numbered, judged and landed", () => {
  const query = new Query(Board.open(3, 4), { goal: [2, 3], steps: 5, order: "RDLU" });
  assert.deepEqual([...query.list({ skip: 2, limit: 1 })].map(String), ["RRDDR"]); // LeetCode 1643
  assert.deepEqual([[...query.list()].length, query.numberOf("RRDDR"), query.numberOf("R")], [10, 2n, undefined]);
  const { reason, step, cell } = query.check("DDDRR");
  assert.deepEqual([reason, step, cell], ["off-board", 3n, [3, 0]]);
  assert.deepEqual(query.replace({ steps: 6 }).walk().working, [5n, 7n]);
  const marked = new Query(Board.read("S.G\n.#."), { steps: 2 });
  assert.deepEqual(
    Array.from(marked.reach(), (landing) => landing.cell),
    [
      [0, 0],
      [0, 2],
    ],
  );
  assert.equal(marked.count(), 1n);
});

test("boards take walls, thin walls, waypoints and clues", () => {
  const fenced = new Board({
    walls: [
      [0, 0],
      [false, false],
    ],
    thinWalls: [
      [
        [0, 1],
        [0, 0],
      ],
    ],
  });
  assert.equal(`${new Query(fenced, { goal: [0, 1] }).walk()}`, "DRU");
  assert.deepEqual(Board.read("+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+\n").cells, fenced.cells);
  assert.equal(`${new Query(Board.open(2, 2), { steps: 2, via: [{ cell: [0, 1], step: 1 }, [1, 1]] }).walk()}`, "RD");
  const numbrix = new Query(Board.read(". . 3\n. 1 .\n. . 5", { clues: "steps" }));
  assert.equal(numbrix.count(), 1n);
  assert.deepEqual([...numbrix.grid(numbrix.walk())], [9, 2, 3, 8, 1, 4, 7, 6, 5]);
  assert.ok(Board.open(1, 1) instanceof Board);
});

test("bad input is refused in the package's own words", () => {
  const ask = (options) => () => new Query(Board.open(3, 3), { steps: 2, ...options }).count();
  const faults = [
    [ask({ stepz: 3 }), /^stepz: there is no such option/],
    [ask({ steps: 1e18 }), /^steps: .*bigint/],
    [ask({ steps: -1 }), /^steps: /],
    [ask({ steps: undefined }), /steps/],
    [ask({ rule: "snake" }), /^rule: /],
    [ask({ start: [0.5, 1] }), /^start: a cell/],
    [ask({ goal: [3, 0] }), /3,0/],
    [ask({ timeLimit: Number.NaN }), /^timeLimit: /],
    [() => new Query(Board.plane()).walk({ seed: 2n ** 64n }), /^seed: /],
    [() => new Board({ walls: [[0, 1], [0]] }), /row 1 has 1/],
    [() => new Board({ walls: ["..#"] }), /Board.read/],
    [() => new Query(Board.read("S.S")), /start/],
    [() => new Weights("0,1\n5,7"), /skipRows: 1/],
    [() => ew.split([[1, 2], [3]]), /row/],
    [() => ew.split([[1, -2]]), /negative/],
    [() => ew.split([[1.5, 2]]), /decimals/],
    [() => ew.mazeEscape(2, 2, 1, 1, 3, 3, 2), /outside/],
  ];
  for (const [call, pattern] of faults) {
    assert.throws(
      call,
      (error) => error instanceof BadInput && pattern.test(error.message) && !error.message.includes("--"),
      `${pattern}`,
    );
  }
});

test("limits and cancelling are undecided, and leave the engine sound", () => {
  const query = new Query(Board.plane(), {
    rule: "self-avoiding",
    steps: 40,
    moves: "king",
    turns: "3..",
    timeLimit: 0,
  });
  const stopped = (reason) => (error) => error instanceof Undecided && error.reason === reason;
  assert.throws(() => query.replace({ timeLimit: 0.05 }).count(), stopped("time-limit"));
  assert.throws(() => query.replace({ onProgress: () => false }).count(), stopped("cancelled"));
  assert.throws(() => query.replace({ onProgress: () => JSON.parse("{") }).count(), SyntaxError);
  assert.throws(() => new Query(Board.plane(), { steps: 10n ** 18n }).count(), stopped("memory-limit"));
  assert.equal(new Query(Board.plane(), { steps: 3 }).count(), 64n);
});

test("splits take rows, typed arrays and files", () => {
  const forms = [
    [
      [2, 0],
      [1n, 1],
    ],
    "2 0\n1 1",
    ...[Uint8Array, Int16Array, Float32Array].map((type) => ({
      rows: 2,
      cols: 2,
      values: type.of(9, 2, 0, 1, 1).subarray(1),
    })),
  ];
  for (const form of forms)
    assert.deepEqual([ew.split(form).border, [...ew.split(form).labels()]], ["SEES", [1, 1, 0, 0]]);
  const weights = new Weights(
    [
      [0.5, 1.25],
      [2, 0.25],
    ],
    { decimals: 2 },
  );
  assert.equal(ew.split(weights, { target: 0.1 }).found, false);
  const closest = ew.split(weights, { target: "1.3", closest: true });
  assert.deepEqual([closest.northEast, closest.southWest, closest.gap].map(Number), [1.25, 2.75, 0.05]);
  assert.equal(Number(ew.split(weights, { check: "EESS" }).gap), 4);
  assert.equal(new Weights(closest.export("tif")).total, "1");
  assert.equal(JSON.parse(Buffer.from(closest.export("geojson"))).type, "FeatureCollection");
});

test("splits take a direction, and give parts", () => {
  const across = ew.split("1 2 3\n4 1 1", { direction: "north-south", band: 1, target: "50%" });
  assert.deepEqual([across.border, across.sides, across.sums], ["0,1 SES", ["west", "east"], ["6", "6"]]);
  assert.deepEqual([...across.labels()], [1, 0, 0, 1, 1, 0]);
  assert.equal(Buffer.from(across.export("csv")).toString(), "1,0,0\n1,1,0\n");
  const parts = ew.split("4 1 1\n2 2 2", { parts: 3 });
  assert.deepEqual(
    [parts.grid, parts.sums, [...parts.labels()]],
    ["1,3,3\n2,2,3", ["4", "4", "4"], [1, 3, 3, 2, 2, 3]],
  );
  assert.equal(JSON.parse(Buffer.from(parts.export("geojson"))).features.length, 3);
  assert.equal(ew.Picture.ofWeights(parts).title(), "3 parts of 4 each");
  assert.deepEqual(ew.split("4 5 5", { parts: 2, closest: true }).stopped.detail.hints, [
    { option: "tolerance", value: "4" },
  ]);
  assert.throws(() => ew.split("4 5 5", { parts: 2, band: 0 }), BadInput);
});

test("the contest problems are solved and judged", () => {
  assert.deepEqual([ew.mazeEscape(3, 4, 2, 3, 3, 1, 5), ew.goThereExactly(4, 7, 4, 7, 0)], ["dllrl", ""]);
  assert.deepEqual(
    [
      ew.division([
        [2, 0],
        [1, 1],
      ]),
      ew.division([[1]]),
    ],
    ["SEES", "IMPOSSIBLE"],
  );
  const statuses = ["dr", "rd", "DR"].map((output) => ew.judge("maze-escape", "2 2 1 1 2 2 2", output).status);
  assert.deepEqual(statuses, ["accepted", "wrong", "malformed"]);
});

test("an example may be pasted from its site, and so may an output", () => {
  const input = '0)\n{4, 7, 4, 7, 0}\nReturns: ""\n1)\n{18, 16, 16, 13, 5}\nReturns: "UULLL"\nIt is near.';
  const { answers, notes } = ew.solve("go-there-exactly", input);
  assert.deepEqual([answers, notes.length], [["", "LLLUU"], 1]);
  for (const output of ['""\r\n"UULLL"\r\n', 'Returns: ""\nReturns: "UULLL"', "''\n “UULLL”"]) {
    assert.equal(ew.judge("go-there-exactly", input, output).status, "malformed");
    assert.equal(ew.judge("go-there-exactly", input, ew.unquoted(output)).status, "accepted");
  }
});

test("an answer too long to hold is refused", () => {
  const jumps = new Query(Board.open(2, 2), { moves: "[DR],[UL]", steps: 2 ** 26 }).walk();
  for (const call of [
    () => ew.goThereExactly(0, 0, 0, 0, 10 ** 9),
    () => ew.solve("maze-escape", `2 2 1 1 1 2 1\n2 2 1 1 2 2 ${2 ** 27}`),
    () => `${jumps}`,
  ]) {
    assert.throws(call, (error) => error instanceof BadInput && /limit/.test(error.message));
  }
  assert.equal(ew.goThereExactly(0, 0, 0, 0, 10 ** 9 + 1), "IMPOSSIBLE");
});

test("rows hold numbers, or null for no data", () => {
  assert.equal(new Weights([[null, 2], new Uint8Array([1, 1])]).total, "4");
  assert.equal(new Weights([[2 ** 60, 1n]]).total, `${2n ** 60n + 1n}`);
  assert.equal(new Weights([[NaN, null, 1]], { nodata: NaN }).total, "1");
  const square = () => Array(2).fill([1, 2]);
  for (const [rows, words] of [
    [[square(), square()], /cell 0,0 has values of its own/],
    [[[1, undefined]], /cell 0,1 is undefined/],
    [[["1,2", 3]], /1,2/],
    [[1, 2], /row 0 is not an array/],
    [["12", "34"], /row 0 is not an array/],
  ]) {
    assert.throws(() => ew.split(rows), words);
  }
  for (const walls of [[square()], [[0, null]], [[0, NaN]], [0, 1]])
    assert.throws(() => new Board({ walls }), BadInput);
});

test("pictures are the library's", () => {
  const query = new Query(Board.read(MAP), { goal: [7, 11], steps: 18 });
  assert.match(Picture.ofWalk(query, query.walk()).svg(), /<svg.*18 steps/s);
  assert.equal(Buffer.from(Picture.ofBoard(query).png()).toString("latin1", 1, 4), "PNG");
  assert.match(Picture.ofCounts(query).title(), /18 steps/);
  assert.throws(() => Picture.ofCase("maze-escape", "2 2 1 1 2 2 2", 1).svg(), /no case 1/);
});

test("the manual's examples print what their comments say", async (context) => {
  const manual = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert.ok(examples.length > 0);
  for (const code of examples) {
    const log = context.mock.method(console, "log", () => {});
    await import(
      `data:text/javascript,${encodeURIComponent(code.replace('"exactwalk"', JSON.stringify(import.meta.resolve("exactwalk"))))}`
    );
    log.mock.restore();
    const promised = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, text]) => text);
    assert.deepEqual(
      log.mock.calls.map((call) => call.arguments.join(" ")),
      promised,
    );
  }
});

test("a Tiled map has its own moves and sides", () => {
  const sample = (name) => readFileSync(new URL(`../../tests/suite/formats/samples/${name}`, import.meta.url));
  const hex = new Query(Board.read(sample("small/hex.tmx"), { walls: "2" }), { start: [0, 1], goal: [1, 0], steps: 1 });
  assert.equal(`${hex.walk()}`, "[DL]");
  assert.equal(hex.replace({ moves: "four" }).count(), 0n);
  const padded = Board.read(sample("chunks-csv.tmx"), { walls: "5" });
  assert.equal(new Query(padded, { start: "left", steps: 0 }).count(), 2n);
  assert.throws(() => Board.read(sample("small/staggered.tmx"), { floor: "1" }), /staggered/);
});

test("several values stand for no data, and the suggested places keep the total", () => {
  assert.equal(new Weights("5,NA,7\n2,,3\n4,-,6", { nodata: ["NA", "", "-"] }).total, "27");
  assert.throws(
    () => new Weights("0.1 0.4\n0.3 0.2"),
    (error) => error.detail.hints[0].value === "1",
  );
});

test("tracks keep their margin and gap, and go back into their level", () => {
  const tiles = `<layer width="9" height="9"><data>${Array(81).fill(1)}</data></layer>`;
  const level = `<map tilewidth="8" tileheight="8">${tiles}</map>`;
  const options = { start: "left", goal: "right", steps: 18, rule: "no-touching-corners", margin: 1, gap: 2 };
  const query = new Query(Board.read(level, { floor: "1" }), options);
  const walks = [1, 2, 3].map((seed) => query.walk({ seed }));
  assert.ok(
    walks.every((walk) =>
      walk
        .cells()
        .slice(2, -2)
        .every((line) => line > 0 && line < 8),
    ),
  );
  assert.equal(Picture.ofWalks(query, walks).title(), "A sheet of 3 walks");
  assert.equal(ew.exportLevel(query, walks, level).match(/<polyline/g).length, 3);
  assert.throws(() => ew.exportLevel(query, ["4,0 R"], level), BadInput);
});
