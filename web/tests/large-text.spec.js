// Messages lead the right way, and are shown whole, at the usual text size and at twice that.

import { expect, test } from "./support.js";

/** Runs in the page. Gives the texts that overflow their boxes, or break inside a word. */
function findCutTexts() {
  const boxes = "header a, h1, h2, p, figcaption, .headline, .notice, .button, .segments, .card";
  const cut = [...document.querySelectorAll(boxes)]
    .filter((it) => it.scrollHeight > it.clientHeight + 4 || it.scrollWidth > it.clientWidth + 1)
    .map((it) => it.textContent);
  for (const control of document.querySelectorAll("header a, .button, .segments > *")) {
    for (const node of [...control.childNodes].filter((it) => it instanceof Text)) {
      for (const { index, 0: word } of node.data.matchAll(/\S+/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) cut.push(word);
      }
    }
  }
  return document.documentElement.scrollWidth > document.documentElement.clientWidth
    ? ["the page", ...cut]
    : cut;
}

const LOST_GAME = "#chomp?board=5x5&bites=2-2,5-1,1-5,4-1,1-2,2-1";

for (const size of ["usual", "large"]) {
  test.describe(`in ${size} text`, () => {
    test.beforeEach(({ user }) => size === "large" && user.enlargeText());

    const expectWhole = async (page, words) => {
      await expect(page.locator("main")).toContainText(words);
      expect(await page.evaluate(findCutTexts), `${words}`).toEqual([]);
    };

    test("reviews, reasons and refusals are true and whole", async ({ user, page }) => {
      for (const [fragment, words] of [
        [LOST_GAME, "would have won"],
        ["#tromino?size=4x9&holes=1-5,3-5,4-5", "No tiling"],
        ["#dwarves?points=3&named=0-0,4-0,6-0", "The judge wins"],
        ["#judge?side=1000000000&hats=wb", "The blue gap"],
        ["#explore?board=25x26", "18x18 fits"],
        ["#explore?board=3x9999", "3x3333 fits"],
        ["#tromino?size=500x500", "100x100 fits"],
        ["#tromino?size=8y8", "as in 6x9"],
        ["#check?input=2+1+3+3+3+2+3+2+0&output=1+W+2+2", "found the end of the output"],
        ["#check?puzzle=tromino&input=3+1+1&output=x", "a whole number from 1 to 8,"],
        ["#check?puzzle=dwarves&input=2&output=0+0+4+0+9+0+9+1", /this same judge.*hack file/],
      ]) {
        await user.open(fragment);
        await expectWhole(page, words);
      }
      const rootSize = await page.evaluate(() => getComputedStyle(document.body).fontSize);
      expect(rootSize).toBe(size === "large" ? "32px" : "16px");
      await user.open(LOST_GAME);
      for (const width of [896, 960]) {
        await page.setViewportSize({ width, height: 800 });
        await expectWhole(page, "would have won");
      }
    });

    test("boxes that fit another reading get that hint", async ({ user, page }) => {
      for (const [query, hint, button] of [
        ["input=1+W+2+2&output=1%0A1+3+3+3", "the wrong way round", "Swap them"],
        ["input=1%0A2+2&output=1+1+1+2+2+1", "fits the tromino puzzle", "Check it that way"],
        [
          "puzzle=tromino&input=1+2+2&output=1+1%0A1+0",
          "fits the grid format",
          "Check it that way",
        ],
      ]) {
        await user.open(`#check?${query}`);
        await expectWhole(page, hint);
        await user.press(button);
        await expect(user.headline).toContainText("Accepted");
      }
      await user.press("Swap");
      await expect(page.getByRole("textbox", { name: "Your output" })).toHaveValue("1 2 2");
      await user.drop(user.region("Input"), { "notepad.in": "\ufeff1 1 1" });
      await expect(page.getByRole("textbox", { name: "Input" })).toHaveValue("1 1 1");
    });
  });
}
