// Places on a board, and runs of numbers.

import type { Place } from "../../generated/engine";

/** The first and last of some whole numbers, which may rise or fall. */
export type Span = [first: number, last: number];

export function range(first: number, last: number): number[] {
  const step = last < first ? -1 : 1;
  return Array.from({ length: Math.abs(last - first) + 1 }, (_, index) => first + index * step);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function isSame(one: Place | undefined, other: Place | undefined): boolean {
  return one !== undefined && one.column === other?.column && one.row === other.row;
}

/** A key for a map or a set. */
export function keyOf({ column, row }: Place): string {
  return `${column} ${row}`;
}
