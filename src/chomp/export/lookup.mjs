export const COLUMNS = 100;

// A row holds at most one winning bite, and its column depends only on the other two rows.
// This gives that column, or 0, by row and then by a * (a + 1) / 2 + b for the other lengths
// a >= b. The bite can be played if the row reaches that far.
const PAIRS = ((COLUMNS + 1) * (COLUMNS + 2)) / 2;
const DIGITS = `
{{DATA}}
`;
const TABLE = Uint8Array.from(DIGITS.match(/\w\w/g) ?? [], (byte) => Number.parseInt(byte, 16));

/**
 * Looks up the position with these row lengths, for the player to move.
 *
 * @param {number} bottom
 * @param {number} middle
 * @param {number} top
 * @returns {[number, number, number]} The column of the winning bite in rows 1, 2 and 3, with 0
 *   for a row that has none. The position loses if all three are 0. Columns and rows count from 1
 *   at the poisoned square.
 * @throws {RangeError} Unless the lengths are integers with 100 >= bottom >= middle >= top >= 0
 *   and bottom >= 1.
 */
export function lookup(bottom, middle, top) {
  const isInOrder = COLUMNS >= bottom && bottom >= middle && middle >= top && top >= 0;
  if (![bottom, middle, top].every(Number.isInteger) || !isInOrder || bottom < 1) {
    throw new RangeError(`${bottom}, ${middle}, ${top} is no position of 3x${COLUMNS} Chomp`);
  }
  /** @type {(row: number, length: number, a: number, b: number) => number} */
  const column = (row, length, a, b) => {
    const found = TABLE[row * PAIRS + (a * (a + 1)) / 2 + b] ?? 0;
    return found <= length ? found : 0;
  };
  return [column(0, bottom, middle, top), column(1, middle, bottom, top), column(2, top, bottom, middle)];
}
