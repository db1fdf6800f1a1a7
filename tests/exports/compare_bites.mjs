// Compares the exported module with the JSON export of its board, on every position.

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { BOARD, bestBite, winningBites } from "./chomp.mjs";

const pair = (bite) => bite && [bite.column, bite.row];

for (const known of (await json(process.stdin)).positions) {
  assert.deepEqual(winningBites(known.position.filter(Boolean)), known.winning_moves.map(pair));
  assert.deepEqual(bestBite(known.position), pair(known.best_move));
}

for (const wrong of [[], [0], [1, 2], [2.5], ["2"], [2, -1], [BOARD[0] + 1], [...BOARD, 1]]) {
  assert.throws(() => bestBite(wrong), RangeError);
}
