import { links } from "./links.js";
import { expect, test } from "./support.js";

test("released links open as they did", async ({ user, page }) => {
  for (const { link, shows = [], labels = [], chosen = [] } of links) {
    await user.open(link);
    for (const text of shows) await expect(page.locator("main")).toContainText(text);
    expect(await user.labels()).toEqual(expect.arrayContaining(labels));
    for (const name of chosen)
      await expect(page.getByRole("radio", { name, exact: true })).toBeChecked();
  }
});

test("a bad address gets a message and a way on", async ({ user, page }) => {
  for (const [fragment, reason] of [
    ["#chomp?bites=9-9", /no square/i],
    ["#chomp?bites=1-1", /poison/],
    ["#chomp?bites=2-2,", "“bites” should be pairs of numbers"],
    ["#chomp?level=hard", "not “hard”"],
    ["#chomp?bord=3x3", "no setting called “bord”"],
    ["#chomp?board=3x3&board=4x4", "given twice"],
    ["#dwarves?side=1000", "from 2 to 32"],
    ["#constructor", "no screen called “constructor”"],
    ["#%zz", "no screen called"],
  ]) {
    await user.open(fragment);
    await expect(user.alert).toContainText(reason);
  }
  await user.audit();
  await user.press("Play Chomp instead", "link");
  await expect(user.headline).toContainText("Your turn");
  await page.goBack();
  await expect(user.alert).toContainText("This link cannot be opened");
});
