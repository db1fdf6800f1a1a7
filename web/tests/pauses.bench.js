// The main thread's longest pause on the largest boards, while they open and are used.

import { test } from "./support.js";

const RUNS = 3;

/** Runs in the page. A timer that should fire at once measures each pause. */
function watchPauses() {
  let last = performance.now();
  window.longestPause = 0;
  setInterval(() => {
    const now = performance.now();
    [last, window.longestPause] = [now, Math.max(window.longestPause, now - last)];
  });
}

/** It uses no locator of Playwright's, whose own searches of the page would count as pauses. */
async function use(page, fragment) {
  const settle = async () => {
    await page.waitForTimeout(200);
    const isIdle = () => !document.querySelector("[data-status=asked], [data-status=slow]");
    await page.waitForFunction(isIdle, undefined, { polling: 100, timeout: 0 });
  };
  const click = async (selector) => {
    await page.evaluate((selector) => document.querySelector(selector)?.click(), selector);
    await settle();
  };
  await page.evaluate((fragment) => location.assign(fragment), fragment);
  await settle();
  const { x, y, width, height } = await page.evaluate(() => {
    const board = document.querySelector(".scroller, .strip");
    board.scrollIntoView({ block: "nearest" });
    return board.getBoundingClientRect().toJSON();
  });
  await page.mouse.move(x + 0.3 * width, y + 0.7 * height);
  await page.mouse.move(x + 0.7 * width, y + 0.3 * height, { steps: 10 });
  for (let turn = 0; turn < 3; turn++) {
    await page.mouse.wheel(600, 600);
    await settle();
  }
  await page.mouse.click(x + 0.7 * width, y + 0.3 * height);
  await settle();
  await click(".stage .actions > button");
  for (let step = 0; step < 3; step++) await click("[aria-label='Zoom out']");
}

const holes = Array.from({ length: 100 }, (_, index) => `${index + 1}-${((index * 37) % 100) + 1}`);

for (const [name, fragment] of [
  ["Play, 3×3333", "#chomp?board=3x3333"],
  ["Explore, 3×1000", "#explore?board=3x1000"],
  ["Explore, 2×5000", "#explore?board=2x5000"],
  ["Explore, 5000×2", "#explore?board=5000x2"],
  ["Explore, 18×18", "#explore?board=18x18"],
  ["Explore, two arms of 100", `#explore?board=100${"+1".repeat(99)}`],
  ["Tile, 33×33", "#tromino?size=33x33"],
  ["Tile, 100×100 with 100 holes", `#tromino?size=100x100&holes=${holes}`],
  ["Tile, 2×4998", "#tromino?size=2x4998"],
  ["Proof, 64×64", "#proof?size=64x64&step=6"],
  ["Place, side 32", "#dwarves?side=32&points=2&strict=yes&named=16-16"],
  ["Be the judge, 87 hats", `#judge?side=1000000000&points=87&hats=${"wb".repeat(43)}`],
  ["Check, M = 9", "#check?puzzle=tromino&input=9+1+1&output=1+2+2+1+2+2"],
]) {
  test(`pauses: ${name}`, async ({ user, page }) => {
    test.slow();
    const pauses = [];
    for (let run = 0; run < RUNS; run++) {
      await page.goto("about:blank");
      await user.open("#check");
      // The browser is still closing the last test's page, which would slow this one.
      await page.waitForTimeout(run === 0 ? 2000 : 0);
      await page.evaluate(watchPauses);
      await use(page, fragment);
      pauses.push(Math.round(await page.evaluate(() => window.longestPause)));
    }
    console.log(`${name}: longest pause ${Math.max(...pauses)} ms (${pauses.join(", ")})`);
  });
}
