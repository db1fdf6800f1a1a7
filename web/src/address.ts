// The address holds a screen's whole state, as in `#chomp?board=4x7&bites=3-2,6-1`.
// Links are a promise: add screens and fields, but never change what an existing one means.

import type { Hat, Place } from "../generated/engine";

interface Field<T> {
  /** The value when the address does not give one. */
  fallback: T;
  expected: string;
  read(text: string): T | undefined;
  write(value: T): string;
}

function text(fallback: string): Field<string> {
  return { fallback, expected: "text", read: (given) => given, write: (value) => value };
}

function number(fallback: number, least: number, most: number): Field<number> {
  return {
    fallback,
    expected: `a number from ${least} to ${most}`,
    read: (given) =>
      /^\d+$/.test(given) && least <= +given && +given <= most ? +given : undefined,
    write: String,
  };
}

/** One of some words, of which the first is the fallback. */
function choice<const T extends string>(...words: [T, ...T[]]): Field<T> {
  return {
    fallback: words[0],
    expected: words.join(" or "),
    read: (given) => words.find((word) => word === given),
    write: (value) => value,
  };
}

const flag: Field<boolean> = {
  fallback: false,
  expected: "yes",
  read: (given) => given === "yes" || undefined,
  write: (value) => (value ? "yes" : ""),
};

/** Pairs of numbers, in the order in which their puzzle names them. */
function places(first: keyof Place, second: keyof Place): Field<Place[]> {
  const place = (pair: string): Place => {
    const [one = 0, other = 0] = pair.split("-").map(Number);
    return first === "column" ? { column: one, row: other } : { column: other, row: one };
  };
  return {
    fallback: [],
    expected: "pairs of numbers, as in 3-2,6-1",
    read(given) {
      const pairs = given.split(",");
      return pairs.every((pair) => /^\d{1,9}-\d{1,9}$/.test(pair)) ? pairs.map(place) : undefined;
    },
    write: (value) => value.map((it) => `${it[first]}-${it[second]}`).join(","),
  };
}

const hats: Field<Hat[]> = {
  fallback: [],
  expected: "a b or a w for each hat",
  read: (given) =>
    /^[bw]+$/.test(given) ? [...given].map((it) => (it === "b" ? "black" : "white")) : undefined,
  write: (value) => value.map((hat) => hat[0]).join(""),
};

/** The contest's limits. */
export const MOST_DWARVES = 30;
export const CONTEST_SIDE = 1_000_000_000;

export const SEEDS = 1_000_000;

const board = text("4x7");
const bites = places("column", "row");
const points = places("column", "row");
const holes = places("row", "column");

const SCREENS = {
  chomp: {
    board,
    level: choice("medium", "easy", "perfect"),
    first: choice("you", "computer"),
    seed: number(0, 0, SEEDS - 1),
    bites,
  },
  explore: { board, values: flag, bites },
  tromino: { size: text("8x8"), count: flag, holes },
  proof: { size: text("8x8"), step: number(0, 0, 64), holes },
  dwarves: {
    side: number(8, 2, 32),
    points: number(5, 1, MOST_DWARVES),
    strict: flag,
    named: points,
    line: points,
  },
  judge: { side: number(16, 2, CONTEST_SIDE), points: number(MOST_DWARVES, 1, 87), hats },
  check: {
    puzzle: choice("chomp", "tromino", "dwarves"),
    format: choice("cells", "grid"),
    input: text(""),
    output: text(""),
    infile: text(""),
    outfile: text(""),
  },
};

export type Screen = keyof typeof SCREENS;
type Values<Fields> = { [Name in keyof Fields]: Fields[Name] extends Field<infer T> ? T : never };
export type State<S extends Screen> = Values<(typeof SCREENS)[S]>;
export type Address = { [S in Screen]: { screen: S; state: State<S> } }[Screen];

function isScreen(name: string): name is Screen {
  return Object.hasOwn(SCREENS, name);
}

function fieldsOf(screen: Screen): [string, Field<unknown>][] {
  return Object.entries(SCREENS[screen]);
}

/** Reads an address's fragment, or says what is wrong with it. */
export function read(fragment: string): Address | Error {
  const [name = "", ...query] = fragment.replace(/^#/, "").split("?");
  const screen = name || "chomp";
  if (!isScreen(screen)) return new Error(`there is no screen called “${screen}”`);
  const given = new URLSearchParams(query.join("?"));
  const state: Record<string, unknown> = {};
  for (const [key, field] of fieldsOf(screen)) {
    const [value, ...others] = given.getAll(key);
    if (others.length > 0) return new Error(`“${key}” is given twice`);
    state[key] = value ? field.read(value) : field.fallback;
    if (state[key] === undefined) {
      return new Error(`“${key}” should be ${field.expected}, not “${value}”`);
    }
    given.delete(key);
  }
  const [unknown] = given.keys();
  if (unknown !== undefined) return new Error(`“${screen}” has no setting called “${unknown}”`);
  return { screen, state } as Address;
}

/** The fragment for a screen. What the state leaves out takes its fallback. */
export function link<S extends Screen>(screen: S, state: Partial<State<S>>): string {
  const values: Record<string, unknown> = state;
  const pairs = fieldsOf(screen).map(([key, field]) => [
    key,
    field.write(values[key] ?? field.fallback),
  ]);
  const query = new URLSearchParams(pairs.filter(([, value]) => value));
  return `#${screen}?${query.toString().replaceAll("%2C", ",")}`;
}
