// Nothing moves under a finger, and no slip loses a board.

import { expect, test } from "./support.js";

/** Where the board and the buttons under it are on the page. */
function layout(page) {
  return page.locator(".stage :is(.squares, .strip, .actions > *)").evaluateAll((all) =>
    all.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x, y + scrollY, width, height].map(Math.round);
    }),
  );
}

test("no message and no result moves a board or its buttons", async ({ user, page }) => {
  const contest = "#judge?side=1000000000&points=87";
  for (const [first, ...others] of [
    ["#chomp?board=3x3", "&bites=2-1,1-2", "&bites=2-2,1-3,3-1,1-2,2-1"],
    ["#explore?board=4x7", "&bites=2-2", "&bites=2-1,1-2"],
    ["#tromino?size=8x8", "&holes=3-6", "&holes=1-2,2-1,5-5,6-6"],
    ["#proof?size=16x16", "&step=1", "&step=3", "&step=4"],
    ["#dwarves?points=3", "&named=0-0,4-0,6-0", "&named=0-0,4-0,2-0&line=7-1,7-2"],
    [contest, "&hats=wb", `&hats=${"wb".repeat(40)}`, `&hats=${"wbw".repeat(29)}`],
  ]) {
    await user.open(first);
    const start = await layout(page);
    expect(start.length).toBeGreaterThan(3);
    for (const fields of others) {
      await user.open(first + fields);
      expect(await layout(page), first + fields).toEqual(start);
      const hidden = await user.headline.evaluate((it) => it.scrollHeight - it.clientHeight);
      expect(hidden, first + fields).toBe(0);
    }
  }
});

test("Set keeps the holes, and a typo keeps the board", async ({ user, page }) => {
  await user.open("#tromino?size=8x8&holes=1-1,8-8");
  for (const text of ["8x8", "8 × 8", "8y8"]) {
    await user.setBoard(text);
    await expect(page).toHaveURL(/#tromino\?size=8x8&holes=1-1,8-8$/);
  }
  await expect(user.alert).toContainText("ROWSxCOLUMNS");
  await user.audit();
  await user.setBoard("7x7");
  await expect(page).toHaveURL(/size=7x7&holes=1-1$/);

  await user.open("#chomp?board=3x3&bites=3-3,2-3");
  await user.setBoard("3 3 3");
  await expect(page.locator(".eaten")).toHaveCount(2);
});

test("a fresh start keeps the level, and has a tiling", async ({ user, page }) => {
  await user.open("#chomp?board=x&level=easy");
  await user.press("Start afresh", "link");
  await expect(page.getByRole("radio", { name: "Easy" })).toBeChecked();
  await user.open("#tromino?size=x");
  await user.press("Start afresh", "link");
  await expect(user.headline).toContainText("Tiled with");
});

test("a long bar shows your bite, then the reply, and then what Undo restores", async ({
  user,
  page,
}) => {
  await page.clock.install({ time: 0 });
  await user.open("#chomp?board=3x100&level=perfect");
  await user.square(1, 3).press("End");
  await page.clock.pauseAt(3_600_000);
  await user.touch(user.square(100, 3));
  await expect(user.headline).toContainText("The computer's turn");
  await expect(user.square(100, 3)).toBeInViewport();
  await page.clock.resume();
  await expect(user.headline).toContainText("Your turn");
  await expect(page.locator(".last")).toBeInViewport();
  await expect(user.square(100, 3)).not.toBeInViewport();
  await user.press("Undo");
  await expect(user.square(100, 3)).toBeInViewport();
});

test("the overview shows and moves the view", async ({ user, page }) => {
  await user.open("#chomp?board=3x100");
  const strip = await page.locator(".overview").boundingBox();
  await user.touch(page.locator(".overview"));
  await expect(user.square(50, 2)).toBeInViewport();
  const { x, width } = await page.locator(".overview .window").boundingBox();
  expect((x + width / 2 - strip.x) / strip.width).toBeCloseTo(0.5, 1);
  await page.mouse.move(strip.x + strip.width / 2, strip.y + 10);
  await page.mouse.down();
  await page.mouse.move(strip.x + strip.width + 5, strip.y + 10);
  await expect(user.square(100, 2)).toBeInViewport();
});

test("a cell is large enough to tap, or else a tap enlarges it", async ({
  user,
  page,
  hasTouch,
}) => {
  const width = async () => (await page.locator("[data-place]").first().boundingBox()).width;
  for (const fragment of ["#dwarves?side=24", "#tromino?size=32x32"]) {
    await user.open(fragment);
    expect(await width()).toBeGreaterThanOrEqual(hasTouch ? 24 : 16);
  }
  while (await user.button("Zoom out").isEnabled()) await user.press("Zoom out");
  await expect(user.square(32, 32)).toBeInViewport();
  await user.pick(30, 30);
  await expect(page).not.toHaveURL(/holes/);
  await expect(user.square(30, 30)).toBeInViewport();
  expect(await width()).toBe(24);
  await user.pick(30, 30);
  await expect(page).toHaveURL(/holes=30-30/);
});

test("the focus stays on Count, and comes back to it after Cancel", async ({ user, page }) => {
  await user.open("#tromino?size=18x18");
  await user.hold("countTilings");
  const count = page.getByRole("button", { name: "Count them" });
  await count.press("Enter");
  await expect(user.button("Cancel")).toBeVisible();
  await expect(count).toBeFocused();
  await user.button("Cancel").press("Enter");
  await expect(count).toBeFocused();
  await expect(count).toBeEnabled();
});

test("the preview and the view follow the keys, past a mouse at rest", async ({ user, page }) => {
  await user.open("#explore?board=3x100");
  const scrollToStart = () => page.locator(".scroller").evaluate((it) => it.scrollTo(0, 0));
  await scrollToStart();
  await user.square(4, 2).hover();
  await user.square(1, 3).focus();
  await page.keyboard.press("End");
  await expect(user.square(100, 3)).toBeInViewport();
  // The browser takes a moment to tell which square is now under the mouse.
  await page.waitForTimeout(500);
  await expect(page.locator(".doomed")).toHaveCount(1);

  await scrollToStart();
  await expect(user.square(1, 1)).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/bites=100-3/);
  await expect(user.square(100, 3)).toBeInViewport();
});

test("the reason why two rooms have no tiling is shown whole", async ({ user }) => {
  await user.open("#tromino?size=4x9&holes=1-5,3-5,4-5");
  await expect(user.headline).toContainText("No tiling");
  expect(await user.headline.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
});
