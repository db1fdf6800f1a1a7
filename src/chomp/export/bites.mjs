// Perfect play in Chomp, from `presolved chomp export --format js`.
// SPDX-License-Identifier: MIT OR Apache-2.0
// @ts-check

// The first line is the board's rows. Each other line is a losing position: its rows, the number
// of bites to the end of the game, and the column and row of its longest defence.
const NUMBERS = `
{{DATA}}
`;
const LINES = NUMBERS.trim().split("\n").map((line) => line.split(" ").map(Number));
export const BOARD = Object.freeze(LINES.shift() ?? []);
const LOSING = new Map(LINES.map((line) => [line.slice(0, -3).join(), line.slice(-3)]));

/** @typedef {[column: number, row: number]} Bite Both count from 1 at the poisoned square. */

/**
 * @param {readonly number[]} rows The lengths, bottom first. Empty rows may be left out.
 * @returns {Bite[]} Each winning bite, by rising row. A losing position has none.
 * @throws {RangeError} Unless it is a position that fits in BOARD.
 */
export function winningBites(rows) {
  return wins(checked(rows)).map((win) => win.bite);
}

/**
 * @param {readonly number[]} rows As for `winningBites`.
 * @returns {Bite | null} The quickest win or the longest defence, or null if only the poisoned
 *   square is left.
 */
export function bestBite(rows) {
  const position = checked(rows);
  const losing = LOSING.get(position.join());
  if (!losing) return wins(position).reduce((best, win) => (win.plies < best.plies ? win : best)).bite;
  const [, column = 0, row = 0] = losing;
  return row > 0 ? [column, row] : null;
}

/** @type {(position: number[]) => {bite: Bite, plies: number}[]} */
function wins(position) {
  const found = [];
  for (const [row, length] of position.entries()) {
    for (let kept = 0; kept < length; kept++) {
      const left = position.map((other, index) => (index < row ? other : Math.min(other, kept)));
      const plies = LOSING.get(left.join())?.[0];
      if (plies !== undefined) found.push({ bite: /** @type {Bite} */ ([kept + 1, row + 1]), plies });
    }
  }
  return found;
}

/** @type {(rows: readonly number[]) => number[]} */
function checked(rows) {
  /** @type {(length: number, row: number) => boolean} */
  const fits = (length, row) =>
    Number.isInteger(length) && length >= 0 && length <= Math.min(BOARD[row] ?? 0, rows[row - 1] ?? length);
  if (!rows[0] || ![...rows].every(fits)) {
    throw new RangeError(`[${rows}] is no position that fits in [${BOARD}]`);
  }
  return BOARD.map((_, row) => rows[row] ?? 0);
}
