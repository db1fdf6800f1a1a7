// The built page's own WebAssembly module under Node, which gives it one thread and no clock.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { explore, initSync, measure, nameBar, suggest } from "../generated/engine.js";

const dist = new URL("../dist/", import.meta.url);
const files = readdirSync(dist, { recursive: true }).filter((name) => name.includes("."));
const read = (name) => readFileSync(new URL(name, dist));
initSync({ module: read(files.find((name) => name.endsWith(".wasm"))) });

function openings(board, watcher) {
  const { moves } = explore({ board, values: false, bites: [] }, watcher);
  return moves
    .filter((it) => it.wins)
    .map(({ place }) => [place.column, place.row])
    .sort();
}

test("8×10 has its two known openings", () => {
  expect(openings("8x10", () => false)).toEqual([
    [6, 5],
    [9, 4],
  ]);
});

test("a solve stops when it is cancelled, and the next one works", () => {
  const shares = [];
  const cancelOnceBegun = (share) => {
    shares.push(share);
    return share > 0;
  };
  expect(() => openings("17x17", cancelOnceBegun)).toThrow("solving was cancelled");
  expect(shares.filter((share) => share > 0)).toHaveLength(1);
  expect(shares.at(-1)).toBeLessThan(0.5);
  expect(openings("6x13", () => false)).toEqual([
    [12, 4],
    [9, 5],
  ]);
});

test("the sizes that refusals offer do fit", () => {
  for (const [board, values] of [
    ["18x18", false],
    ["13x13", true],
  ]) {
    expect(() => explore({ board, values, bites: [] }, () => true)).toThrow("was cancelled");
  }
  expect([nameBar("3x3333"), measure("100x100").name]).toEqual(["3x3333", "100x100"]);
});

test("a wrong output in the chosen format gets no hint of another", () => {
  for (const [puzzle, input, output] of [
    ["chomp", "1\n1 3 3 3", "1 L"],
    ["chomp", "1\n1 2 3 4", "1 L"],
    ["tromino", "2 1 1", "1 2 2 1 2"],
    ["tromino", "2 1 1", "1 2 2 1 2 2"],
    ["dwarves", "2", "0 0\n4 0\n9 0 9 1"],
  ]) {
    const test = { puzzle, format: "cells", input };
    expect(suggest({ test, output }), output).toBeUndefined();
  }
});

test("the page carries the notices of the code that it bundles", () => {
  expect(`${read("licenses-javascript.txt")}`).toMatch(/preact.*Permission is hereby granted/s);
  for (const crate of ["batsat", "phf", "wasm-bindgen"]) {
    expect(`${read("licenses-rust.txt")}`).toContain(`\n  ${crate} `);
  }
});

test("the whole page is at most 800 kB gzipped", () => {
  const bytes = files.reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
  console.log(`The page is ${Math.round(bytes / 1000)} kB gzipped.`);
  expect(bytes).toBeLessThanOrEqual(800_000);
});
