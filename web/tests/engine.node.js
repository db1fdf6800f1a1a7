// The built page's own WebAssembly module under Node, which gives it one thread and no clock.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { explore, initSync } from "../generated/engine.js";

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

test("the page carries the notices of the code that it bundles", () => {
  expect(`${read("licenses-javascript.txt")}`).toMatch(/preact.*Permission is hereby granted/s);
  for (const crate of ["batsat", "phf", "wasm-bindgen"]) {
    expect(`${read("licenses-rust.txt")}`).toContain(`\n  ${crate} `);
  }
});

test("the whole page is at most 700 kB gzipped", () => {
  const bytes = files.reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
  console.log(`The page is ${Math.round(bytes / 1000)} kB gzipped.`);
  expect(bytes).toBeLessThanOrEqual(700_000);
});
