import { expect, presolved, seeded, test } from "./support.js";

const ask = (...words) => JSON.parse(presolved(["chomp", "ask", ...words, "--json"]).stdout);

async function bite(user, column, row) {
  await user.pick(column, row);
  await expect(user.headline).not.toContainText("The computer's turn");
  await user.settle();
}

test("a newcomer's first click is a bite, and it can be undone", async ({ user, page }) => {
  await user.open();
  await expect(user.headline).toContainText("Your turn");
  await user.audit();
  await bite(user, 7, 4);
  await expect(user.square(7, 4)).toHaveAccessibleName(/eaten/);
  await expect(user.headline).toContainText("The computer bites");
  await expect(page).toHaveURL(/bites=7-4,\d-\d$/);
  const played = await user.labels();
  await page.reload();
  await expect.poll(() => user.labels()).toEqual(played);
  await user.press("Undo");
  await expect(page.locator(".eaten")).toHaveCount(0);
  await page.goBack();
  await expect.poll(() => user.labels()).toEqual(played);
});

test("keys move, preview and bite, but never the poison", async ({ user, page }) => {
  await user.open("#chomp?board=3x5");
  await page.getByRole("link", { name: "Explore", exact: true }).focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(user.square(1, 1)).toBeFocused();
  await expect(page.locator(".eaten, .doomed")).toHaveCount(0);
  for (const key of ["End", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator(".doomed")).toHaveCount(4);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/bites=4-2/);
  await expect(user.square(4, 2)).toBeFocused();
  await user.press("New game");
  await user.square(3, 1).hover();
  await expect(page.locator(".doomed")).toHaveCount(9);
});

test("following the hints beats perfect play", async ({ user, page }) => {
  await user.open("#chomp?board=4x4&level=perfect");
  while (!(await user.headline.textContent()).includes("You win")) {
    await user.press("Hint");
    const hint = await page.getByRole("button", { name: "the hint" }).getAttribute("data-place");
    await bite(user, ...hint.split(" "));
  }
  await expect(page.locator(".chocolate")).toHaveCount(0);
  await user.audit();
});

test("a lost game is reviewed, and its mistake can be retried", async ({ user, page }) => {
  await user.open("#chomp?board=3x3&level=perfect");
  await bite(user, 2, 1);
  await expect(user.headline).toContainText("You lose");
  await expect(user.headline).toContainText("column 2, row 2 would have won");
  await expect(page.getByRole("listitem").filter({ hasText: "Mistake" })).toContainText(
    "column 2, row 1",
  );
  await user.audit();
  await user.press("Retry that bite");
  await expect(page.locator(".chocolate")).toHaveCount(8);
});

test("each level opens as it does on the command line", async ({ user }) => {
  const openings = new Set();
  for (const [level, seed] of [
    ["easy", 1],
    ["easy", 2],
    ["medium", 3],
    ["perfect", 4],
  ]) {
    const words = ["chomp", "play", "5x6", "--level", level, "--seed", `${seed}`];
    const [reply] = presolved(words, "6 5\n").stdout.match(/The computer bites .*/);
    await user.open(`#chomp?board=5x6&seed=${seed}`);
    await user.press(level[0].toUpperCase() + level.slice(1), "radio");
    await bite(user, 6, 5);
    await expect(user.headline).toContainText(reply);
    openings.add(reply);
  }
  expect(openings.size).toBeGreaterThan(1);
  await user.press("The computer", "radio");
  await expect(user.page).toHaveURL(/first=computer.*bites=\d-\d$/);
});

test("3×100 scrolls to the computer's bite", async ({ user, page }) => {
  await user.open();
  await user.press("3×100", "radio");
  await user.press("Perfect", "radio");
  await bite(user, 100, 3);
  await expect(page.locator(".last")).toBeInViewport();
  await expect(user.square(100, 3)).not.toBeInViewport();
  expect((await page.locator(".last").boundingBox()).width).toBeGreaterThanOrEqual(44);
  await user.audit();
});

test("the explorer agrees with the command line on every square", async ({ user }) => {
  const random = seeded(15);
  for (let round = 0; round < 6; round++) {
    const [rows, widest] = round < 2 ? [3, 100] : [random(4, 7), 10];
    const lengths = Array.from({ length: rows }, () => random(1, widest)).sort((a, b) => b - a);
    const bites = lengths
      .flatMap((length, below) => Array.from({ length }, (_, left) => [left + 1, below + 1]))
      .slice(1);
    const after = ([column, row]) =>
      lengths.map((it, below) => (below + 1 < row ? it : Math.min(it, column - 1)));
    const batch = presolved(
      ["chomp", "ask", "--batch", "-", "--values"],
      bites.map((it) => after(it).join(" ")).join("\n"),
    );
    const expected = batch.stdout
      .trim()
      .split("\n")
      .map(JSON.parse)
      .map(({ outcome, plies }, index) => {
        const [column, row] = bites[index];
        return `column ${column}, row ${row}, ${outcome === "win" ? "loses" : "wins"} in ${plies + 1}`;
      });
    await user.open(`#explore?board=${lengths.join("+")}`);
    const shown = (await user.labels()).filter((label) => / in /.test(label));
    expect(shown.sort()).toEqual(expected.sort());
    await expect(user.headline).toContainText(`Grundy value: ${ask(lengths.join(" ")).grundy}.`);
  }
});

test("a click follows the line, on the board or in the list", async ({ user, page }) => {
  await user.open("#explore?board=3x3");
  await expect(user.headline).toContainText("wins in 5 bites");
  await user.audit();
  await user.pick(2, 2);
  await expect(user.headline).toContainText("loses in 4 bites");
  await user.touch(page.locator(".moves button").first());
  await expect(user.headline).toContainText("wins in 3 bites");
  await user.press("Best bite");
  await expect(user.headline).toContainText("loses in 2 bites");
  await user.press("Back");
  await user.press("(2, 2)", "link");
  await user.press("Play from here", "link");
  await expect(page.locator(".chocolate")).toHaveCount(4);
});

test("a large board gives its winners at once, and its lengths when asked", async ({ user }) => {
  await user.open("#explore?board=5x70");
  const { best_move: best, plies } = ask("5x70", "--values");
  await expect(user.square(best.column, best.row)).toHaveAccessibleName(/wins$/);
  await user.press("Count the bites");
  await expect(user.square(best.column, best.row)).toHaveAccessibleName(
    new RegExp(`wins in ${plies}$`),
  );
});

test("a long solve shows progress, and can be cancelled", async ({ user, page }) => {
  await page.goto("./#explore?board=18x18");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /0\.\d/);
  const ended = page.workers()[0].waitForEvent("close");
  await user.press("Cancel");
  await expect(user.alert).toContainText("Cancelled");
  await ended;
  await user.audit();
  await user.touch(page.getByRole("button", { name: "Try again" }));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await user.press("8×10", "radio");
  await expect(page.locator(".wins")).toHaveCount(2);
});

test("a board that cannot be played says why", async ({ user, page }) => {
  await user.open();
  for (const [board, reason] of [
    ["2 5", /row 2/i],
    ["25x26", /over 10 GB of memory, and the page allows 250 MB/],
    ["200x200", /at most 10000 squares/],
    ["1,000", /separator/],
    ["<b>x</b>", /number/],
  ]) {
    await user.setBoard(board);
    await expect(user.alert.last()).toContainText(reason);
  }
  await user.audit();
  await user.setBoard("[5, 4, 2]");
  await expect(page.locator(".chocolate")).toHaveCount(10);
});
