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
    ["wide.out", Buffer.from(`\ufeff1 L${" ".repeat(30_000)}`, "utf16le")],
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
  await user.press("Try again");
  await expect(page).toHaveURL(/board=13x13&bites=13-13,10-10$/);
  await expect(user.headline).toContainText("The player to move");
});

test("the arrow keys lose no hole on their way through smaller sizes", async ({ user, page }) => {
  await user.open("#tromino?size=12x20&holes=3-6,12-20,10-11");
  await page.getByRole("radio", { name: "5×5" }).focus();
  for (const size of ["6x9", "8x8", "12x12", "32x32"]) {
    await page.keyboard.press("ArrowRight");
    await expect(page).toHaveURL(new RegExp(`size=${size}`));
  }
  await expect(page).toHaveURL(/holes=3-6,12-20,10-11$/);
  await user.press("8×8", "radio");
  await user.pick(1, 1);
  await user.press("32×32", "radio");
  await expect(page).toHaveURL(/holes=3-6,1-1$/);

  await user.open("#proof?size=32x32&holes=12-7");
  await page.getByRole("radio", { name: "32×32" }).focus();
  for (const size of ["4x4", "8x8", "16x16"]) {
    await page.keyboard.press("ArrowRight");
    await expect(page).toHaveURL(new RegExp(`size=${size}`));
  }
  await expect(page).toHaveURL(/holes=12-7$/);
});

test("Undo brings back the user's texts after several examples", async ({ user, page }) => {
  await user.open("#check?input=1+1+3+2+0&output=1+L");
  await user.press("Try an example");
  await user.press("Try an example");
  await user.press("Dwarves", "radio");
  await user.press("Try an example");
  await user.press("Undo");
  await expect(page).toHaveURL(/puzzle=chomp.*input=1\+1\+3\+2\+0&output=1\+L$/);
});

test("a double click does not reach a control that has changed its meaning", async ({
  user,
  page,
}) => {
  await user.open("#explore?board=4x7");
  await user.doubleClick(page.locator(".moves button").first(), () => user.frame());
  await expect(page).toHaveURL(/bites=\d-\d$/);
  await user.open("#chomp?board=5x5&bites=2-2,5-1,1-5,4-1,1-2,2-1");
  await user.doubleClick(user.button("Retry that bite"), () => user.frame());
  await expect(user.button("Hint")).toBeEnabled();
  await expect(page.locator(".hint")).toHaveCount(0);
});

test("a paste replaces a long output", async ({ user, page }) => {
  const padding = " ".repeat(30_000);
  const pasteOverAll = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
  };
  await user.open("#check?input=1+1+3+2+0");
  await user.paste("Your output", `1 L${padding}`);
  await expect(user.headline).toContainText("Accepted");
  await pasteOverAll(`1 W 2 2${padding}`);
  await expect(user.headline).toContainText("Rejected");
  // A tap on selected text would only dismiss the selection.
  await page.evaluate(() => getSelection().removeAllRanges());
  await user.touch(page.locator("h1"));
  await user.touch(page.locator(".preview"));
  await pasteOverAll("1 L");
  await expect(user.region("Your output").getByRole("textbox")).toHaveValue("1 L");
  await expect(user.headline).toContainText("Accepted");
});
