import { expect, seeded, test } from "./support.js";

const numbers = (text) => text.match(/\d+/g).map(Number);

/** Whether the line that the page names parts the hats that it shows. */
async function isParted(user, [x1, y1, x2, y2]) {
  const dwarves = (await user.labels()).filter((label) => /(black|white) hat/.test(label));
  const sides = dwarves.map((label) => {
    const [x, y] = numbers(label);
    return (
      Math.sign((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) * (label.includes("black") ? 1 : -1)
    );
  });
  return Math.abs(sides.reduce((sum, side) => sum + side)) === dwarves.length;
}

test("the dwarves win with a right line, and lose with a wrong one", async ({ user, page }) => {
  await user.open("#dwarves");
  await page.getByRole("combobox").selectOption("3");
  await user.settle();
  await user.audit();
  const counts = [];
  for (const x of [0, 4, 2]) {
    await user.pick(x, 0);
    counts.push(
      Number((await user.headline.textContent()).match(/([\d,]+) lines/)[1].replace(",", "")),
    );
  }
  expect(counts[0] > counts[1] && counts[1] > counts[2]).toBe(true);
  const paths = page.locator(".sheaf path");
  const outlines = await paths.evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  expect(outlines.join("").match(/M/g)).toHaveLength(counts[2]);

  await user.pick(4, 5);
  await user.pick(4, 6);
  await expect(user.headline).toContainText(/The judge wins/);
  await user.press("Undo");
  await user.press("Show a line");
  const line = numbers(await user.headline.locator("p").textContent());
  expect(await isParted(user, line)).toBe(true);
  await user.pick(line[0], line[1]);
  await user.pick(line[2], line[3]);
  await expect(user.headline).toContainText("You win!The line separates 3 of 3 points.");
  await user.audit();
});

test("the judge punishes a point between two hats of one colour", async ({ user }) => {
  await user.open("#dwarves?side=8&named=0-0,4-0");
  const [first, second] = [user.square(0, 0), user.square(4, 0)];
  await expect(first).toHaveAccessibleName("(0, 0), black hat");
  await expect(second).toHaveAccessibleName("(4, 0), white hat");
  await user.pick(6, 0);
  await expect(user.square(6, 0)).toHaveAccessibleName("(6, 0), black hat, marked");
  await expect(user.headline).toContainText(/The judge wins.*No line.*through two grid points/);
  await user.press("New game");
  await expect(user.headline).toContainText("Place dwarf 1 of");
});

test("the strategy beats seeded hats", async ({ user }) => {
  const random = seeded(1063);
  await user.open("#judge");
  await user.audit();
  for (const grid of ["24", "8"]) {
    await user.press(grid, "radio");
    while ((await user.headline.textContent()).includes("Choose hat")) {
      await user.press(random(0, 1) ? "Black" : "White");
    }
    await expect(user.headline).toContainText("The dwarves win");
    expect(await isParted(user, numbers(await user.headline.locator("p").textContent()))).toBe(
      true,
    );
  }
  await user.audit();
  await user.press("Undo");
  await expect(user.headline).toContainText("Choose hat");
});

test("a game that breaks the rules says why", async ({ user }) => {
  for (const [fragment, reason] of [
    ["#dwarves?named=1-1,1-1", "(1, 1) is named twice"],
    ["#dwarves?named=9-1", "off the grid"],
    ["#dwarves?points=1&named=1-1&line=2-2,2-2", "two different points"],
    ["#dwarves?points=3&named=1-1&line=2-2,2-3", "3 dwarves and then a line"],
    ["#dwarves?points=1&named=1-1&line=2-2,2-3,2-4", "and then a line"],
    ["#judge?side=4&hats=bwbwbwbwbw", "not 10"],
  ]) {
    await user.open(fragment);
    await expect(user.alert).toContainText(reason);
  }
});

/** Plays seeded hats, and gives the dwarves as the headline has named them. */
async function giveHats(user, count, check = () => {}) {
  const random = seeded(count);
  const dwarves = [];
  while (dwarves.length < count) {
    const text = await user.headline.textContent();
    expect(text).toContain(`Choose hat ${dwarves.length + 1} of ${count}`);
    await check(text, dwarves.length);
    const isBlack = random(0, 1) === 1;
    dwarves.push([
      ...text
        .match(/\((\d+), (\d+)\)/)
        .slice(1)
        .map(BigInt),
      isBlack,
    ]);
    await user.press(isBlack ? "Black" : "White");
  }
  return dwarves;
}

async function expectParted(user, dwarves) {
  await expect(user.headline).toContainText("The dwarves win");
  const [x1, y1, x2, y2] = numbers(await user.headline.textContent()).map(BigInt);
  const sides = dwarves.map(([x, y, isBlack]) => {
    const cross = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1);
    return Math.sign(Number(cross)) * (isBlack ? 1 : -1);
  });
  expect(Math.abs(sides.reduce((sum, side) => sum + side))).toBe(dwarves.length);
}

/** The last picture has every hat in view, clear of the line, with one colour on each side. */
async function expectDrawnApart(page, count) {
  const hats = await page.locator(".strip").evaluate((strip) => {
    const view = strip.getBoundingClientRect();
    const line = strip.querySelector(".crossing").getBoundingClientRect();
    return [...strip.querySelectorAll(".hat")].map((hat) => {
      const { left, right } = hat.getBoundingClientRect();
      const isLeft = view.left <= left && right < line.left;
      const isRight = line.right < left && right <= view.right;
      return (isLeft - isRight) * (hat.matches(".black") ? 1 : -1);
    });
  });
  expect(Math.abs(hats.reduce((sum, side) => sum + side))).toBe(count);
}

/** The gap fills about half of the view, and holds the dwarf that waits. */
async function expectHalvedGap(page) {
  const parts = [".strip", ".gap", ".strip .unknown"].map((it) => page.locator(it).boundingBox());
  const [strip, gap, hat] = await Promise.all(parts);
  expect(Math.abs(gap.width / strip.width - 0.43)).toBeLessThan(0.1);
  expect(Math.abs((hat.x + hat.width / 2 - gap.x) / gap.width - 0.5)).toBeLessThan(0.15);
}

test("the contest's game has 30 hats, and each is seen to halve the gap", async ({
  user,
  page,
}) => {
  await user.open("#dwarves");
  await user.press("Be the judge", "link");
  const dwarves = await giveHats(user, 30, async (text, given) => {
    if (given < 2 || given > 28) return;
    expect(text).toContain(`${(2 ** (29 - given)).toLocaleString("en")} places left`);
    await expectHalvedGap(page);
  });
  await expectParted(user, dwarves);
  await expectDrawnApart(page, dwarves.length);
  await user.audit();
});

test("the contest's grid takes 87 hats on request", async ({ user, page }) => {
  await user.open("#judge");
  await user.press("10⁹ (contest)", "radio");
  await page.getByRole("combobox").selectOption("87");
  await user.settle();
  const dwarves = await giveHats(
    user,
    87,
    (_, given) => given % 40 === 39 && expectHalvedGap(page),
  );
  await expectParted(user, dwarves);
  await expectDrawnApart(page, dwarves.length);
  const ending = await user.headline.textContent();
  await user.press("Undo");
  await user.press(dwarves.at(-1)[2] ? "Black" : "White");
  await expect(user.headline).toHaveText(ending);
});

test("a hint stays until its line is drawn", async ({ user, page }) => {
  await user.open("#dwarves?points=2&named=0-0,4-0");
  await user.press("Show a line");
  const hint = await user.headline.locator("p").textContent();
  const [x1, y1, x2, y2] = numbers(hint);
  await user.pick(x1, y1);
  await expect(user.headline).toContainText(hint);
  await expect(user.square(x2, y2)).toHaveAccessibleName(/the hint/);
  await expect(page.locator(".draft")).toHaveCount(1);
});

test("in a new game, the judge leaves the fewest lines", async ({ user }) => {
  await user.open("#dwarves?side=4&points=12");
  for (const point of ["2 2", "2 0", "0 2", "3 0", "0 4"]) await user.pick(...point.split(" "));
  await expect(user.headline).toContainText("(0, 4) gets a black hat. No line");
});

test("a wrong line marks the dwarves that it names", async ({ user }) => {
  await user.open("#dwarves?points=3&named=0-0,4-0,2-0&line=7-1,7-2");
  const named = (await user.headline.textContent()).match(/\(\d, \d\)/g);
  const marked = (await user.labels()).filter((label) => label.endsWith("marked"));
  expect(named).toHaveLength(2);
  expect(marked.map((label) => label.slice(0, 6)).sort()).toEqual(named.sort());
});
