import { readFileSync } from "node:fs";
import { expect, presolved, seeded, test } from "./support.js";

/** The pieces on the page, each as its line of the judge's format. */
async function pieces(user) {
  const cells = new Map();
  for (const label of await user.labels()) {
    const [row, column, piece] = label.match(/\d+/g);
    if (piece) cells.set(piece, [...(cells.get(piece) ?? []), [row, column]]);
  }
  const inOrder = (piece) => piece.sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  return [...cells.values()].map((piece) => inOrder(piece).flat().join(" ")).sort();
}

test("clicks make and mend holes, and the tiling follows", async ({ user, page }) => {
  await user.open();
  await user.press("Tromino", "link");
  await expect(user.headline).toContainText("Tiled with 21 pieces");
  await user.audit();
  await user.pick(1, 1);
  await expect(user.headline).toContainText(/No tiling.*62/);
  await expect(page.locator(".figure")).toHaveText("0");
  await user.audit();
  await user.pick(6, 3);
  await expect(user.square(1, 1)).toHaveAccessibleName("row 1, column 1, hole");
  await expect(page.locator(".figure")).toHaveText("30,355");
  await user.press("12×12", "radio");
  await user.press("Mend all holes");
  await expect(page.locator(".figure")).toHaveText("2,033,502,499,954");
  await page.goBack();
  await page.goBack();
  await expect(page.locator(".figure")).toHaveText("30,355");
});

test("tilings, reasons and counts are the command line's", async ({ user, page }) => {
  const random = seeded(14);
  const outcomes = new Set();
  for (let round = 0; round < 10; round++) {
    const [rows, columns] = [random(2, 9), random(4, 10)];
    const holes = Array.from({ length: ((rows * columns) % 3) + 3 * random(0, 2) }, () => [
      random(1, rows),
      random(1, columns),
    ]);
    const board = [`${rows}x${columns}`, ...holes.flatMap((hole) => ["--hole", hole.join()])];
    const tiled = presolved(["tromino", "tile", ...board, "--format", "cells"]);
    await user.open(`#tromino?size=${board[0]}&holes=${holes.map((it) => it.join("-"))}`);
    if (tiled.status === 0) {
      expect(await pieces(user)).toEqual(tiled.stdout.trim().split("\n").sort());
    } else {
      const reason = (await user.headline.locator("p").textContent()).replace(/\.$/, "");
      expect((tiled.stdout + tiled.stderr).toLowerCase()).toContain(reason.toLowerCase());
    }
    const count = BigInt(presolved(["tromino", "count", ...board]).stdout.trim());
    await expect(page.locator(".figure")).toHaveText(count.toLocaleString("en"));
    outcomes.add(tiled.status);
  }
  expect([...outcomes].sort()).toEqual([0, 1]);
});

test("a costly count waits to be asked for, and a hopeless one says so", async ({ user, page }) => {
  await user.open("#tromino?size=18x18");
  await user.press("Count them");
  const count = BigInt(presolved(["tromino", "count", "18x18"]).stdout.trim());
  await expect(page.locator(".figure")).toHaveText(count.toLocaleString("en"));
  await user.setBoard("33x33");
  await expect(page.getByText(/Counting them needs .* of memory/)).toBeVisible();
});

test("the proof goes a level at a time, wherever the hole is", async ({ user, page }) => {
  await user.open("#tromino?size=8x8&holes=1-1");
  await user.press("See the proof", "link");
  expect(await pieces(user)).toEqual([]);
  await user.press("Next step");
  expect(await pieces(user)).toEqual(["4 5 5 4 5 5"]);
  await user.pick(8, 8);
  expect(await pieces(user)).toEqual(["4 4 4 5 5 4"]);
  await user.press("Next step");
  await expect(user.headline).toContainText("16 boards of 2×2");
  expect((await page.locator(".piece.new").getAttribute("d")).match(/M/g)).toHaveLength(4);
  await user.audit();
  await user.press("Next step");
  expect(await pieces(user)).toEqual(
    presolved(["tromino"], "3 8 8").stdout.trim().split("\n").sort(),
  );
  await expect(page.getByRole("button", { name: "Next step" })).toBeDisabled();
});

test("the downloads are the command line's pictures", async ({ user }, info) => {
  const path = info.outputPath("picture.svg");
  for (const [screen, button, flags] of [
    ["tromino", "Download picture", []],
    ["proof", "Download all steps", ["--steps"]],
  ]) {
    presolved(["tromino", "tile", "8x8", "--hole", "3,6", "--svg", path, ...flags]);
    await user.open(`#${screen}?size=8x8&holes=3-6`);
    expect(await user.download(button)).toBe(readFileSync(path, "utf8").trimEnd());
  }
});

test("a board that cannot be shown says why", async ({ user }) => {
  for (const [fragment, reason] of [
    ["#tromino?size=8", /ROWSxCOLUMNS/],
    ["#tromino?size=500x500", /at most 10000/],
    ["#tromino?size=4x4&holes=5-1", /4x4/],
    ["#proof?size=6x6", /2\^M|power/],
  ]) {
    await user.open(fragment);
    await expect(user.alert).toContainText(reason);
  }
  await user.press("Start afresh", "link");
  await expect(user.headline).toContainText("The 8×8 board lacks one cell");
});
