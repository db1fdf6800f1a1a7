// While the engine works, nothing outdated passes for current, and no click is lost.

import { expect, test } from "./support.js";

test("clicks on a board count while its tiling is awaited", async ({ user, page }) => {
  await user.open("#tromino?size=9x9");
  await expect(page.locator(".figure")).toBeVisible();
  await user.hold("tile", "countTilings");
  await user.touch(user.square(1, 1));
  await expect(user.button("Cancel").first()).toBeInViewport();
  await expect(page.locator(".figure, .piece")).toHaveCount(0);
  for (let column = 2; column <= 6; column++) await user.touch(user.square(column, 1));
  expect((await user.labels()).filter((label) => label.endsWith("hole"))).toHaveLength(6);

  await user.press("Cancel");
  await expect(user.alert).toContainText("Cancelled");
  await expect(user.square(6, 1)).toHaveAccessibleName(/hole/);
  await user.audit();
  await user.release();
  await user.press("Try again");
  await expect(user.headline).toContainText("Tiled with 25 pieces");
});

test("a count holds up neither a click nor a download", async ({ user, page }) => {
  await user.open("#tromino?size=6x6");
  await expect(page.locator(".figure")).toHaveText("162");
  await user.hold("countTilings");
  await user.press("6×9", "radio");
  await expect(user.headline).toContainText("Tiled with 18 pieces");
  await expect(page.locator(".figure")).toHaveCount(0);
  expect(await user.download("Download picture")).toContain("6x9");
  await expect(user.button("Cancel")).toBeInViewport();
});

test("presses on Download save one file while it is drawn", async ({ user, page }) => {
  await user.open("#tromino?size=6x6");
  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  await user.hold("drawTiling");
  for (let press = 0; press < 3; press++)
    await user.button("Download picture").click({ force: true });
  await expect(page.getByRole("progressbar")).toBeInViewport();
  await user.release();
  await user.press("6×9", "radio");
  await user.download("Download picture");
  await expect.poll(() => names).toEqual(["tiling-6x6.svg", "tiling-6x9.svg"]);
});

test("moves that are made during a wait are played in order", async ({ user, page }) => {
  for (const [fragment, call, moves] of [
    ["#explore?board=4x7", "explore", ["7-4", "5-3", "6-4", "2-2"]],
    ["#dwarves?side=8", "placeDwarves", ["0-0", "8-0", "8-0", "4-8"]],
  ]) {
    await user.open(fragment);
    await user.hold(call);
    for (const move of moves) await user.touch(user.square(...move.split("-")));
    await user.release();
    // The third is no longer a move when its turn comes.
    await expect(page).toHaveURL(new RegExp(`=${moves.toSpliced(2, 1)}$`));
  }
});

test("another board's bites go at once, and progress or a refusal is in view", async ({
  user,
  page,
}) => {
  await user.open("#explore?board=8x10");
  await user.hold("explore");
  await page.getByLabel("Any other board").fill("19x19");
  await user.touch(user.button("Set"));
  await expect(page.getByRole("progressbar")).toBeInViewport({ ratio: 1 });
  await expect(user.button("Cancel")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".wins, .moves li")).toHaveCount(0);
  await user.release();
  await expect(user.alert).toBeInViewport({ ratio: 1 });
  await user.press("Go back", "link");
  await expect(page.locator(".wins")).toHaveCount(2);
});

test("only the squares in view are drawn, and the keys reach the rest", async ({ user, page }) => {
  for (const [fragment, key, end] of [
    ["#chomp?board=2x3000", "End", /^column 3000,/],
    ["#tromino?size=99x99", "End", /column 99,/],
  ]) {
    await user.open(fragment);
    expect(await page.locator("main *").count()).toBeLessThan(3000);
    await page.locator("[data-place][tabindex='0']").press(key);
    await expect(page.locator(":focus")).toHaveAccessibleName(end);
    await expect(page.locator(":focus")).toBeInViewport();
    expect(await page.locator("main *").count()).toBeLessThan(3000);
  }
});
