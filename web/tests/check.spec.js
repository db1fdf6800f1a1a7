import { writeFileSync } from "node:fs";
import { expect, presolved, seeded, test } from "./support.js";

const choose = (user, name, path) => user.region(name).locator("[type=file]").setInputFiles(path);

/** Expects the verdict that the command line gives, and returns whether it accepts. */
async function expectVerdict(user, puzzle, input, output) {
  const paths = {
    input: test.info().outputPath("input"),
    output: test.info().outputPath("output"),
  };
  writeFileSync(paths.input, input);
  writeFileSync(paths.output, output);
  const { stdout, status } = presolved([puzzle, "check", paths.input, paths.output]);
  const [, line, reason] = stdout.trim().match(/^\w+: (?:\S+:(\d+): )?(.*)/);
  await choose(user, "Your output", paths.output);
  const lines = [reason.match(/piece on line (\d+)/)?.[1], line].filter(Boolean).join(" or ");
  const title = status === 0 ? "Accepted" : `Rejected on line ${lines}`;
  await expect(user.headline).toHaveText(`${title}${reason}.`, { ignoreCase: true });
  return status === 0;
}

test("answers and verdicts are the command line's", async ({ user, page }) => {
  const random = seeded(2013);
  const rows = () => [random(0, 100), random(0, 100), random(0, 100)].sort((a, b) => b - a);
  const sets = Array.from({ length: 1000 }, (_, index) => `${index + 1} ${rows().join(" ")}\n`);
  const hats = Array.from({ length: 30 }, () => random(0, 1));
  const colours = hats.map((hat) => ["black", "white"][hat]);
  for (const [puzzle, input, dialogue = input] of [
    ["chomp", `1000\n${sets.join("")}`],
    ["tromino", `9\n${random(1, 512)} ${random(1, 512)}\n`],
    ["dwarves", `hack\n30\n${hats.join(" ")}\n`, `30 ${colours.join(" ")}`],
  ]) {
    await page.goto("about:blank");
    await user.open(`#check?puzzle=${puzzle}`);
    await user.paste("Input", input);
    const answers = presolved([puzzle], dialogue).stdout;
    expect(await user.download("Download answers")).toBe(answers);
    expect(await expectVerdict(user, puzzle, input, answers)).toBe(true);
    const lines = answers.split("\n");
    const faulty = random(2, lines.length - 2);
    const broken = lines.with(faulty - 1, lines[0]).join("\n");
    expect(await expectVerdict(user, puzzle, input, broken)).toBe(false);
    const marked = page
      .getByRole("list", { name: "Around the fault" })
      .locator("[aria-current=true]");
    await expect(marked.last()).toHaveText(new RegExp(`^${lines[0]}(fault|overlaps)$`));
  }
});

test("each example shows a fault with its picture", async ({ user, page }) => {
  await user.open("#check");
  await user.audit();
  for (const [puzzle, line] of [
    ["Dwarves", 4],
    ["Tromino", "1 or 5"],
    ["Chomp", 3],
  ]) {
    await user.press(puzzle, "radio");
    await user.press("Try an example");
    await expect(user.headline).toContainText(`Rejected on line ${line}`);
    await expect(user.region("Verdict").getByRole("figure")).toBeVisible();
    await user.audit();
  }
  expect(await user.download("Download picture")).toMatch(/^<svg/);
  await user.press("Explore this position", "link");
  await expect(page.locator(".result")).toHaveCount(12);
  await user.press("Check", "link");
  await expect(user.headline).toContainText("Rejected");
});

test("a grid is checked as a grid", async ({ user }) => {
  await user.open("#check?puzzle=tromino&input=1+2+2");
  await user.paste("Your output", "1 1\n1 0");
  await expect(user.headline).toContainText("Rejected");
  await user.press("Grid", "radio");
  await expect(user.headline).toContainText("Accepted");
});

test("a dropped file in UTF-16 is read as the command line reads it", async ({ user, page }) => {
  await user.open("#check");
  const bytes = Buffer.from("\ufeffSample Input\r\n1\r\n7 3 3 3\r\n", "utf16le").swap16();
  await user.drop(user.region("Input"), { "notepad.txt": bytes });
  await expect(page.getByRole("list", { name: "Answers" })).toHaveText("7 W 2 2");
  await expect(page.getByRole("textbox", { name: "Input" })).toHaveValue(/^Sample Input\n1\n/);
  await expect(page.getByText(/^Line 1: .*Sample Input/)).toBeVisible();
  await user.audit();
  await user.touch(user.region("Input").getByRole("button", { name: "Clear" }));
  await expect(page.getByRole("textbox", { name: "Input" })).toBeEmpty();
});

test("half a character at the end of a file is not dropped", async ({ user }) => {
  await user.open("#check?input=1+1+3+2+0");
  const whole = Buffer.from("\ufeff1 L\n", "utf16le");
  await user.drop(user.region("Your output"), { "whole.out": whole });
  await expect(user.headline).toContainText("Accepted");
  await user.drop(user.region("Your output"), { "cut.out": Buffer.from([...whole, 0x78]) });
  await expect(user.headline).toContainText(/line 2/i);
});

test("a long paste stays out of the box and the address", async ({ user, page }) => {
  await user.open("#check?puzzle=tromino&input=8+1+1");
  const tiling = presolved(["tromino"], "8 1 1").stdout;
  await user.paste("Your output", tiling);
  await expect(user.headline).toContainText("Accepted");
  await expect(user.region("Your output")).toContainText("A link cannot hold it");
  expect(page.url()).not.toContain("output");
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await user.press("Copy answers");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(tiling);
});

test("pasted text stays text, and survives a reload", async ({ user, page }) => {
  const text = `<i>&amp;</i> #?%2C+=,"\n`;
  await user.open("#check?input=1+1+3+3+3");
  await user.paste("Your output", text);
  await expect(user.headline).toContainText("<i>&amp;</i>");
  await expect(page.locator("main i")).toHaveCount(0);
  await expect(page).toHaveURL(/output=/);
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Your output" })).toHaveValue(text);
});

test("a faulty or oversized input gets a reason and no verdict", async ({ user, page }) => {
  await user.open("#check?input=1%0A1+2+3+4&output=1+L");
  await expect(user.region("Verdict")).toContainText(/No verdict.*input is at fault, on line 2/);
  await user.audit();
  await user.open("#check?puzzle=tromino&input=16+1+1");
  await expect(page.getByText("the page holds at most 32 MB")).toBeVisible();
  const path = test.info().outputPath("f.txt");
  writeFileSync(path, Buffer.alloc(32_000_001));
  await choose(user, "Input", path);
  await expect(user.alert.last()).toContainText("f.txt is over 32 MB");
});
