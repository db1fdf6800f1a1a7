// Check shows a fault where it can be read, and responds to whatever it is given.

import { expect, presolved, test } from "./support.js";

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

test("the dwarves at fault are named in the picture, which zooms", async ({ user, page }) => {
  const output = "0 0\n500000000 0\n500000002 0\n500000003 0 500000003 1";
  await user.open(`#check?puzzle=dwarves&input=hack+3+0+0+1&output=${encodeURIComponent(output)}`);
  const picture = page.getByRole("img");
  for (const name of ["(0, 0)", "(500000002, 0)"])
    await expectReadable(picture.getByText(name), 12);
  while (await user.button("Zoom in").isEnabled()) await user.press("Zoom in");
  const hats = [".black", ".white"].map((hat) => picture.locator(hat).boundingBox());
  const [black, white] = await Promise.all(hats);
  expect(white.x).toBeGreaterThan(black.x + black.width);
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
