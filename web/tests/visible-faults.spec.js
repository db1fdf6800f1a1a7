// Check shows a fault where it can be read, and responds to whatever it is given.

import { expect, presolved, test } from "./support.js";

const RETURN = "Show the place in question";

async function expectReadable(target, leastHeight) {
  await target.page().locator(".evidence").scrollIntoViewIfNeeded();
  await expect(target).toBeInViewport({ ratio: 0.99 });
  expect((await target.boundingBox()).height).toBeGreaterThanOrEqual(leastHeight);
}

test("a large tiling opens on its fault, in the picture and in the line", async ({
  user,
  page,
}) => {
  const words = ["tromino", "tile", "256x256", "--hole", "1,1", "--format", "grid"];
  const rows = presolved(words).stdout.split("\n");
  await user.open("#check?puzzle=tromino&format=grid&input=8+1+1");
  for (const word of ["x", "0"]) {
    const row = rows[99].split(" ").with(199, word).join(" ");
    await user.drop(user.region("Your output"), { "grid.out": rows.with(99, row).join("\n") });
    const marked = page.getByRole("list", { name: "Around the fault" }).locator("mark");
    await expect(marked).toHaveText(word);
    await user.headline.evaluate((it) => it.scrollIntoView());
    await expect(marked).toBeInViewport({ ratio: 0.99 });
    await expect(user.square(200, 100)).toHaveAccessibleName(/marked/);
    await expectReadable(user.square(200, 100), 24);
  }
  await user.audit();
  await user.press("Zoom in");
  await expectReadable(user.square(200, 100), 48);
});

test("a wrong bite is drawn with the reply that beats it", async ({ user, page }) => {
  await user.open("#check?input=1+1+100+100+100&output=1+W+100+3");
  const [, column, row] = (await user.headline.textContent()).match(
    /reply column (\d+), row (\d+)/,
  );
  await expect(user.square(100, 3)).toHaveAccessibleName(/eaten, your bite/);
  await expectReadable(user.square(100, 3), 44);
  await user.touch(page.getByRole("button", { name: "Show the reply" }));
  await expect(user.square(column, row)).toHaveAccessibleName(/the reply/);
  await expectReadable(user.square(column, row), 44);
});

test("a line that misses its gap by 3 units is seen to", async ({ user, page }) => {
  const output = "0 0\n500000000 0\n500000002 0\n500000005 0 500000005 1";
  await user.open(`#check?puzzle=dwarves&input=hack+3+0+0+1&output=${encodeURIComponent(output)}`);
  const picture = page.getByRole("img");
  const expectApart = async () => {
    await expectReadable(picture.getByText("(500000002, 0)"), 12);
    const parts = [".black", ".white", ".final"].map((it) => picture.locator(it).boundingBox());
    const [black, white, line] = await Promise.all(parts);
    expect(white.x).toBeGreaterThan(black.x + black.width);
    expect(line.x).toBeGreaterThan(white.x + white.width);
  };
  await expectApart();
  while (await user.button("Zoom out").isEnabled()) await user.press("Zoom out");
  await expectReadable(picture.getByText("(0, 0)"), 12);
  await user.press(RETURN);
  await expectApart();
});

test("an overlap names, lists and outlines both pieces", async ({ user, page }) => {
  const lines = presolved(["tromino"], "8 1 1").stdout.split("\n");
  const output = lines.with(9000, lines[15_000]).join("\n");
  await user.open("#check?puzzle=tromino&input=8+1+1");
  await user.drop(user.region("Your output"), { "1.out": output });
  await expect(user.headline).toContainText(/Rejected on line 9001 or 15001.*on line 9001/);
  await expect(user.headline).toBeInViewport({ ratio: 0.99 });
  const blamed = await page.locator(".verdict .listing [aria-current=true]").all();
  expect(await Promise.all(blamed.map((it) => it.getAttribute("data-line")))).toEqual([
    "9001",
    "15001",
  ]);
  for (const piece of [".earlier", ".later"]) await expectReadable(page.locator(piece), 36);
});

test("a piece off the board, or with a cell missing, opens on its place", async ({ user }) => {
  const lines = presolved(["tromino"], "8 1 1").stdout.split("\n");
  const numbers = lines[12_345].split(" ");
  await user.open("#check?puzzle=tromino&input=8+1+1");
  for (const [line, reason] of [
    ["300 300 300 301 301 300", /off the 256x256 board/],
    [numbers.slice(0, 4).join(" "), /found the end of the line/],
  ]) {
    await user.drop(user.region("Your output"), { "1.out": lines.with(12_345, line).join("\n") });
    await expect(user.headline).toContainText(reason);
    await expectReadable(user.square(numbers[1], numbers[0]), 24);
  }
});

test("a verdict comes into view, but not while the output is typed", async ({ user, page }) => {
  await user.open("#check");
  await user.press("Try an example");
  await expect(user.headline).toBeInViewport({ ratio: 0.99 });
  const box = page.getByRole("textbox", { name: "Your output" });
  await box.press("x");
  const scrolled = await page.evaluate(() => scrollY);
  await box.press("x");
  await user.settle();
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);
});

test("a board opens on its obstacle, zooms on it, and leads back to it", async ({ user, page }) => {
  await user.open("#tromino?size=32x32&holes=3-6,31-2,32-2,20-20");
  const marked = page.getByRole("button", { name: "marked" }).first();
  await expect(marked).toBeInViewport({ ratio: 0.9 });
  while (await user.button("Zoom in").isEnabled()) {
    await user.press("Zoom in");
    await expect(marked).toBeInViewport({ ratio: 0.9 });
  }
  await page.locator(".scroller").evaluate((it) => it.scrollTo(9999, 0));
  await user.touch(user.square(31, 2));
  await user.settle();
  await expect(user.square(31, 2)).toBeInViewport();
  await user.pick(31, 2);
  await user.press(RETURN);
  await expect(marked).toBeInViewport({ ratio: 0.9 });
});

test("Explore that bite opens on the bite that would have won", async ({ user, page }) => {
  await user.open("#chomp?board=3x100&level=perfect&first=computer&bites=100-3,2-1,1-2");
  const [, column, row] = (await user.headline.textContent()).match(
    /column (\d+), row (\d+) would/,
  );
  await user.press("Explore that bite", "link");
  await expect(user.square(column, row)).toBeInViewport({ ratio: 0.9 });
  await page.locator(".scroller").evaluate((it) => it.scrollTo(0, 0));
  await user.press(RETURN);
  await expect(user.square(column, row)).toBeInViewport({ ratio: 0.9 });
});

test("a link to another screen opens on its headline", async ({ user, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await user.open("#check?puzzle=chomp&input=1%0A1+100+100+100&output=1+W+90+2");
  await user.press("Explore this position", "link");
  await expect(page).toHaveURL(/#explore/);
  await expect(user.headline).toBeInViewport({ ratio: 0.99 });
});

test("the square with the focus is wholly in view, clear of the rulers", async ({ user, page }) => {
  if (user.hasTouch) await page.setViewportSize({ width: 390, height: 740 });
  await user.open("#tromino?size=60x60&holes=30-30");
  await page.getByRole("link", { name: "Proof", exact: true }).focus();
  const steps = ["ArrowLeft", "ArrowLeft", "PageDown", "PageDown", "ArrowUp", "End", "Home"];
  for (const key of ["Tab", ...steps, ...Array(24).fill("ArrowDown")]) {
    await page.keyboard.press(key);
    const isClear = (square) => {
      const { left, right, top, bottom } = square.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const edges = [
        [left + 2, y],
        [right - 2, y],
        [x, top + 2],
        [x, bottom - 2],
      ];
      return edges.every((edge) => document.elementFromPoint(...edge) === square);
    };
    await expect.poll(() => page.locator(":focus").evaluate(isClear), key).toBe(true);
  }
});

test("a window that grows to hold a zoomed board shows it whole", async ({ user, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await user.open("#tromino?size=16x16&holes=1-1");
  await user.press("Zoom in");
  await page.setViewportSize({ width: 1280, height: 900 });
  for (const corner of [1, 16])
    await expect(user.square(corner, corner)).toBeInViewport({ ratio: 1 });
});

test("a game with no line left rings the hats that trap the last dwarf", async ({ user }) => {
  await user.open("#dwarves?side=8&strict=yes&named=0-0,4-0,2-7,6-0");
  await expect(user.headline).toContainText("The ringed hats alone leave none");
  const marked = (await user.labels()).filter((label) => label.endsWith("marked"));
  expect(marked.map((label) => label.slice(0, 6)).sort()).toEqual(["(0, 0)", "(4, 0)", "(6, 0)"]);
});

test("an empty output and a missing input each get a response", async ({ user }) => {
  await user.open("#check?output=1+L");
  await expect(user.region("Verdict")).toContainText("The input is empty");
  await user.open("#check?input=1+1+3+2+0");
  await expect(user.region("Verdict")).toContainText("Your output is empty");
  await user.drop(user.region("Your output"), { "empty.out": "" });
  await expect(user.headline).toContainText("Rejected: the output is empty");
  await user.audit();
});

test("files find their boxes, wherever they are dropped", async ({ user, page }) => {
  await user.open("#check");
  await user.drop(user.region("Input"), { "1.out": "1 L", "1.in": "1 1 3 2 0" });
  await expect(user.headline).toContainText("Accepted");
  await expect(page.getByText("The input is 1.in. The output is 1.out.")).toBeVisible();
  await user.drop(page.locator("footer"), { "mine.txt": "1 W 2 2" });
  await expect(user.headline).toContainText("Rejected");
  await user.drop(page.locator("h1"), { a: "1", b: "2", c: "3" });
  await expect(user.alert).toContainText("Drop one file, or an input and its output");
  await expect(user.alert).toBeInViewport();
});

test("no message is worded for a terminal", async ({ user, page }) => {
  for (const [query, words] of [
    ["input=Title%0A1+1+3+3+3&output=1+L", "Line 1: skipped"],
    ["input=1+1+3+4+5&output=1+L", "on line 1"],
    ["puzzle=dwarves&input=1&output=hack+1+0", "Rejected on line 1"],
  ]) {
    await user.open(`#check?${query}`);
    await expect(page.locator(".results")).toContainText(words);
    await expect(page.locator(".results")).not.toContainText(/put:\d|--protocol/);
  }
});

test("an overlap names both lines at the contest's largest size", async ({ user }) => {
  const lines = presolved(["tromino"], "9 1 1").stdout.split("\n");
  await user.open("#check?puzzle=tromino&input=9+1+1");
  const buffer = Buffer.from(lines.with(0, "257 257 258 256 258 257").join("\n"));
  const file = { name: "1.out", mimeType: "text/plain", buffer };
  await user.region("Your output").locator("[type=file]").setInputFiles(file);
  await expect(user.headline).toContainText("Rejected on line 1 or 50978");
});

test("the dwarves' example shows both hats that its verdict names", async ({ user, page }) => {
  await user.open("#check?puzzle=dwarves");
  await user.press("Try an example");
  const rings = page.locator(".plane .hat circle");
  await expect(rings).toHaveCount(2);
  for (const ring of await rings.all()) await expectReadable(ring, 24);
});

test("a loss on a large grid shows all the ringed hats, and Undo zooms back in", async ({
  user,
  page,
}) => {
  await user.open("#dwarves?side=24");
  for (const x of [2, 22, 12]) await user.pick(x, 12);
  await expect(user.headline).toContainText("The judge wins");
  for (const x of [2, 22, 12]) await expect(user.square(x, 12)).toBeInViewport({ ratio: 0.9 });
  await user.press("Undo");
  await expect(page.locator(".squares.small")).toHaveCount(0);
  await expect(user.square(22, 12)).toBeInViewport({ ratio: 0.9 });
});
