// Nothing that the user made is discarded.

import { expect, test } from "./support.js";

test("a double click does not reach the control that takes its place", async ({ user, page }) => {
  const link = (name) => page.getByRole("link", { name });
  await user.open("#chomp?board=4x7&bites=7-4,6-3");
  await user.doubleClick(link("Explore from here"), () => link("Play from here").waitFor());
  await expect(page).toHaveURL(/#explore.*bites=7-4,6-3$/);
  await user.open("#chomp?board=x");
  await user.doubleClick(link("Start afresh"), () => user.square(1, 1).waitFor());
  await expect(page).not.toHaveURL(/bites/);
});

test("a preset size keeps the holes, and Proof takes the board just made", async ({
  user,
  page,
}) => {
  await user.open("#proof?size=4x4");
  await user.press("Tile", "link");
  await user.press("Proof", "link");
  await expect(page).toHaveURL(/#proof\?size=4x4$/);
  await user.open("#tromino?size=12x12&holes=2-7,11-11");
  await user.press("8×8", "radio");
  await expect(page).toHaveURL(/size=8x8&holes=2-7$/);
  await user.press("Proof", "link");
  await expect(user.square(7, 2)).toHaveAccessibleName(/hole/);
  await user.press("16×16", "radio");
  await expect(user.square(7, 2)).toHaveAccessibleName(/hole/);
});

test("an example and Clear can be taken back, whatever the output was", async ({ user, page }) => {
  const box = user.region("Your output");
  await user.open("#check?input=1+1+3+2+0");
  for (const [name, contents] of [
    ["long.out", `1 L${" ".repeat(30_000)}`],
    ["wide.out", Buffer.from("\ufeff1 L", "utf16le")],
  ]) {
    await user.drop(box, { [name]: contents });
    await expect(box).toContainText(name);
    await user.press("Try an example");
    await expect(box).not.toContainText(name);
    await user.press("Undo");
    await expect(box).toContainText(name);
    await user.touch(box.getByRole("button", { name: "Clear" }));
    await expect(box).not.toContainText(name);
    await page.goBack();
    await expect(box).toContainText(name);
    await expect(user.headline).toContainText("Accepted");
  }
});

test("bites are counted where what is left fits, and the board stays", async ({ user, page }) => {
  await user.open("#explore?board=15x15&values=yes");
  await expect(user.headline).toContainText(/Counting the bites needs .* allows 250 MB/);
  await expect(page.getByText("may take up to 250 MB")).toBeVisible();
  await expect(page.locator(".wins")).toHaveCount(1);
  await user.open("#explore?board=15x15");
  await expect(user.button("Count the bites")).toBeDisabled();
  await user.open("#explore?board=6x70&bites=1-6");
  await user.press("Count the bites");
  await expect(user.headline).toContainText("Its number counts the bites");
});

test("what was typed before an Undo comes back with Redo", async ({ user }) => {
  const box = user.region("Your output").getByRole("textbox");
  await user.open("#check?input=1+1+3+2+0&output=1+L");
  await user.press("Try an example");
  await box.fill("typed since");
  await user.press("Undo");
  await expect(box).toHaveValue("1 L");
  await user.press("Redo");
  await expect(box).toHaveValue("typed since");
});

test("a count can be given up, and the bites made meanwhile stay", async ({ user, page }) => {
  await user.open("#explore?board=13x13&bites=13-13");
  await user.hold("explore");
  await user.touch(user.button("Count the bites"));
  await user.touch(user.square(10, 10));
  await user.press("Cancel");
  await user.release();
  await user.press("Stop counting", "link");
  await expect(page).toHaveURL(/bites=13-13(,|%2C)10-10$/);
  await expect(user.headline).toContainText("The player to move");
});
