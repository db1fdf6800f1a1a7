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
  await expect(page.locator(".sheaf path")).toHaveCount(counts[2]);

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
  await expect(user.square(6, 0)).toHaveAccessibleName("(6, 0), black hat");
  await expect(user.headline).toContainText(/The judge wins.*0 lines/);
  await user.press("New game");
  await expect(user.headline).toContainText("Place dwarf 1 of");
});

test("the strategy beats seeded hats", async ({ user }) => {
  const random = seeded(1063);
  await user.open("#judge");
  await user.audit();
  for (const grid of ["0 to 24", "0 to 8"]) {
    await user.press(grid, "radio");
    while ((await user.headline.textContent()).includes("Choose the hat")) {
      await user.press(random(0, 1) ? "Black" : "White");
    }
    await expect(user.headline).toContainText("The dwarves win");
    expect(await isParted(user, numbers(await user.headline.locator("p").textContent()))).toBe(
      true,
    );
  }
  await user.audit();
  await user.press("Undo");
  await expect(user.headline).toContainText("Choose the hat");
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
