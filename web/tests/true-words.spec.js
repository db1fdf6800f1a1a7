// What the page says is so.

import { expect, presolved, test } from "./support.js";

test("a refusal names the memory that the command line would need", async ({ user }) => {
  for (const [board, flags] of [
    ["20x20", []],
    ["16x16", ["--values"]],
  ]) {
    const words = ["chomp", "solve", board, "--save", test.info().outputPath("table"), ...flags];
    const { stderr } = presolved([...words, "--memory-limit", "250M", "--threads", "1"]);
    await user.open(`#explore?board=${board}${flags.length > 0 ? "&values=yes" : ""}`);
    await expect(user.page.locator(".stage")).toContainText(
      `needs at least ${stderr.match(/[\d.]+ GB/)[0]}`,
    );
  }
});

for (const [name, pattern, fail] of [
  ["a 503 for the engine", "**/*.wasm", (route) => route.fulfill({ status: 503 })],
  ["a lost connection", "**/*.wasm", (route) => route.abort()],
  ["a missing script", "**/worker*.js", (route) => route.fulfill({ status: 404 })],
]) {
  test(`${name} is reported, and one retry mends the screen`, async ({ page, context }) => {
    for (const [fragment, result] of [
      ["#chomp", /Your turn/],
      ["#tromino?size=6x6", /Tiled with 12.*162/],
      ["#check?input=1+1+3+3+3&output=1+W+2+2", /Accepted.*Answers.*1 W 2 2/],
    ]) {
      await page.goto("about:blank");
      await context.route(pattern, fail);
      await page.goto(`./${fragment}`);
      await expect(page.getByRole("alert").first()).toContainText("The engine failed");
      await expect(page.locator("[data-status=asked], [data-status=slow]")).toHaveCount(0);
      await expect(page.locator("main")).not.toContainText("at fault");
      await context.unroute(pattern);
      await page.getByRole("button", { name: "Try again" }).first().click();
      await expect(page.locator("main")).toContainText(result);
    }
  });
}

test("a short output's last line is not called the fault", async ({ user, page }) => {
  for (const query of [
    "input=2%0A1+3+3+3%0A2+3+2+0&output=1+W+2+2%0A",
    "puzzle=tromino&input=2+1+1&output=1+2+2+1+2+2",
    "puzzle=tromino&format=grid&input=1+2+2&output=1+1",
    "puzzle=dwarves&input=2&output=0+0%0A%0A",
  ]) {
    await user.open(`#check?${query}`);
    await expect(user.headline).toContainText("the output is too short");
    const lines = page.getByRole("list", { name: "Around the fault" }).getByRole("listitem");
    await expect(lines).toHaveText([/^[\d W]+$/, "the output ends here"]);
  }
});

test("the answers are in the format that is chosen", async ({ user }) => {
  await user.open("#check?puzzle=tromino&format=grid&input=2+1+1");
  await user.paste("Your output", await user.download("Download answers"));
  await expect(user.headline).toContainText("Accepted");
});

test("a file outlasts another tab, but not another link", async ({ user }) => {
  const file = { "large.in": `1 1 3 3 3${" ".repeat(30_000)}` };
  await user.open("#check");
  await user.drop(user.region("Input"), file);
  await user.press("Tromino", "link");
  await user.press("Check", "link");
  await expect(user.region("Input")).toContainText("large.in");
  await user.press("Try an example");
  await user.open("#check");
  await expect(user.region("Input").getByRole("textbox")).toBeEmpty();
});

test("the review and the list number a bite alike", async ({ user, page }) => {
  for (const query of [
    "bites=2-2,5-1,1-5,4-1,1-2,2-1",
    "first=computer&bites=5-5,2-2,5-1,1-2,2-1",
  ]) {
    await user.open(`#chomp?board=5x5&${query}`);
    const [, number] = (await user.headline.textContent()).match(/Your bite (\d+)/);
    expect(Number(number)).toBeGreaterThan(1);
    await expect(page.locator(".turns li").nth(number - 1)).toContainText("Mistake");
  }
});

test("the explorer offers to count the bites until all have a number", async ({ user }) => {
  await user.open("#explore?board=13x13");
  await expect(user.headline).not.toContainText("Its number");
  await user.touch(user.button("Count the bites"));
  await expect(user.headline).toContainText("Its number", { timeout: 100_000 });
  expect((await user.labels()).filter((label) => / in \d+$/.test(label))).toHaveLength(168);
});

test("the best bite of a lost position is the hint", async ({ user, page }) => {
  await user.open("#explore?board=5x80");
  await user.press("Best bite");
  const [, bite] = page.url().match(/bites=(.*)/);
  await user.press("Best bite");
  const [column, row] = page.url().split(",")[1].split("-");
  await user.open(`#chomp?board=5x80&first=computer&bites=${bite}`);
  await user.press("Hint");
  await expect(user.headline).toContainText(
    new RegExp(`no bite wins.*column ${column}, row ${row}\\b`),
  );
});

test("the board field takes a link's form of the rows", async ({ user, page }) => {
  await user.open();
  await user.setBoard("5+4+2");
  await expect(page.locator(".chocolate")).toHaveCount(10);
});

test("a board with no tiling marks the reason's cells", async ({ user, page }) => {
  await user.open("#tromino?size=6x6&holes=1-2,2-1,6-6");
  await expect(user.headline).toContainText("No tiling");
  await expect(user.square(1, 1)).toHaveAccessibleName(/marked/);
  await expect(page.locator(".figure")).toHaveText("0");
});

test("two rooms with a door have no tiling, and a count of 0", async ({ user, page }) => {
  const wall = [1, 2, 3, 4, 5, 7, 8, 9, 10].map((row) => `${row}-11`);
  await user.open(`#tromino?size=10x21&holes=${wall}`);
  await expect(page.locator(".figure")).toHaveText("0");
  await expect(user.headline).toContainText("No tiling");
});

test("the preview follows the pointer while a hint shows", async ({ user, page }) => {
  await user.open("#chomp?board=4x7");
  await user.press("Hint");
  await expect(page.locator(".doomed")).toHaveCount(8);
  await user.square(2, 1).hover();
  await expect(page.locator(".doomed")).toHaveCount(24);
  await user.headline.hover();
  await expect(page.locator(".doomed")).toHaveCount(8);
});

test("an input that the checker takes is not called faulty", async ({ user, page }) => {
  await user.open("#check?puzzle=tromino&input=2x3&output=1+1+1+2+2+1%0A2+2+2+3+1+3");
  await expect(user.headline).toContainText("Accepted");
  await expect(user.alert).toContainText("answers are given only for the contest's input");
  await expect(page.locator(".results")).not.toContainText("at fault");
  await user.open("#check?puzzle=tromino&input=2+9+9");
  await expect(user.alert).toContainText("The input is at fault");
});

test("after Back, no note names a file that has gone", async ({ user, page }) => {
  await user.open("#check?input=1+1+3+2+0");
  await user.drop(user.region("Your output"), { "first.out": "1 L" });
  await expect(user.headline).toContainText("Accepted");
  await user.drop(user.region("Your output"), { "second.out": "1 W 2 2" });
  await expect(page.locator(".results")).toContainText("second.out");
  await page.goBack();
  await expect(user.headline).toContainText("Accepted");
  await expect(page.locator(".results")).not.toContainText("second.out");
});

test("the proof's cuts lie under its pieces", async ({ user, page }) => {
  await user.open("#proof?size=8x8&step=2&holes=3-6");
  await expect(page.locator(".cuts ~ .piece")).toHaveCount(2);
  await expect(page.locator(".piece ~ .cuts")).toHaveCount(0);
});

test("a board with no proof says what the proof needs", async ({ user, page }) => {
  const reason = page.getByText("The proof needs a side of 2^M and one hole.");
  await user.open("#tromino?size=8x8");
  await expect(user.button("See the proof")).toBeDisabled();
  await expect(reason).toBeVisible();
  await user.pick(1, 1);
  await expect(reason).toBeHidden();
});
