import assert from "node:assert/strict";
import { test } from "node:test";
import { BadInput, Board, Query, Weights } from "exactwalk";

test("a sum needs no length, and walks tell their cost", () => {
  const weights = [
    [1, 2, 3],
    [4, 6, 5],
    [3, 2, 1],
  ];
  for (const board of [new Board({ weights }), Board.weighted(new Weights(weights))]) {
    const query = new Query(board, { moves: "D,R", goal: [2, 2], sum: 12 });
    assert.deepEqual(
      [...query.list()].map((walk) => `${walk} ${walk.cost}`),
      ["RDDR 11", "RRDD 11"],
    );
    assert.equal(query.replace({ sum: 30 }).walk().reason, "too-cheap");
  }
});

test("weights may have decimal places and holes", () => {
  const board = Board.weighted(
    new Weights(
      [
        [0.5, null],
        [1.25, 2],
      ],
      { decimals: 2 },
    ),
  );
  assert.equal(board.isOpen([0, 1]), false);
  assert.equal(new Query(board, { cost: 1.25 }).walk().cost, "1.25");
});

test("tiles have costs and arrows", () => {
  const read = Board.read("S~.\n.>.", { tileCosts: "~=3", arrows: "^v<>" });
  const built = new Board({
    weights: [
      [1, 3, 1],
      [1, 1, 1],
    ],
    arrows: [{ cell: [1, 1], move: "R" }],
  });
  assert.deepEqual([read.cells, read.weights], [built.cells, built.weights]);
  assert.equal(new Query(built).check("DRU").reason, "against-arrow");
  assert.equal([...new Query(read, { cost: "..2" }).reach()].length, 3);
});

test("bad terrain is refused", () => {
  for (const options of [
    { weights: [[1, -2]] },
    { weights: [[1, 2]], walls: [[0], [0]] },
    { weights: [[1, null]], arrows: [{ cell: [0, 1], move: "L" }] },
  ]) {
    assert.throws(() => new Board(options), BadInput);
  }
});
