// While the engine works, nothing outdated passes for current, and no click is lost.

import { readFileSync } from "node:fs";
import { initSync, play } from "../generated/engine.js";
import { expect, seeded, test } from "./support.js";

const bitesOf = (page) => new URLSearchParams(page.url().split("?")[1]).get("bites") ?? "";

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
    for (const move of moves) await user.square(...move.split("-")).click({ force: true });
    await user.release();
    // The third is no longer a move, and its square says so.
    await expect(page).toHaveURL(new RegExp(`=${moves.toSpliced(2, 1)}$`));
  }
});

/** A game of Chomp as the rules and an instant engine have it, with the browser's history. */
class InstantGame {
  constructor(rows, columns) {
    initSync({ module: readFileSync(new URL("../generated/engine_bg.wasm", import.meta.url)) });
    Object.assign(this, { rows, columns, history: [{ level: "medium", bites: [] }] });
  }

  get state() {
    return this.history.at(-1);
  }

  has({ column, row }) {
    return !this.state.bites.some((bite) => column >= bite.column && row >= bite.row);
  }

  canBite(place) {
    return this.state.bites.length % 2 === 0 && this.has(place) && place.column * place.row > 1;
  }

  go(change) {
    this.history.push({ ...this.state, ...change });
  }

  reply() {
    const board = `${this.rows}x${this.columns}`;
    const { reply } = play({ board, first: "you", seed: 0, ...this.state }, () => false);
    if (reply) this.state.bites = [...this.state.bites, reply];
  }
}

test("a slow engine ends where an instant one does", async ({ user, page, hasTouch }) => {
  const [random, game, done] = [seeded(hasTouch ? 11 : 2024), new InstantGame(5, 7), new Set()];
  const expectSame = async () => {
    const { level, bites } = game.state;
    await expect.poll(() => bitesOf(page)).toBe(`${bites.map((it) => `${it.column}-${it.row}`)}`);
    await expect(page.getByRole("radio", { name: level })).toBeChecked();
    const places = Array.from({ length: 35 }, (_, it) => ({
      column: 1 + (it % 7),
      row: 1 + Math.floor(it / 7),
    }));
    await expect(page.locator(".eaten")).toHaveCount(places.filter((it) => !game.has(it)).length);
  };
  // Each says whether it could be done.
  const actions = {
    async bite() {
      const place = { column: random(2, 7), row: random(2, 5) };
      const square = user.square(place.column, place.row);
      await expect(square).toBeEnabled({ enabled: game.canBite(place) });
      await square.click({ force: true });
      if (!game.canBite(place)) return false;
      game.go({ bites: [...game.state.bites, place] });
      return true;
    },
    async undo() {
      const { bites } = game.state;
      await user.button("Undo").click({ force: true });
      if (bites.length === 0) return false;
      game.go({ bites: bites.slice(0, bites.length % 2 ? -1 : -2) });
      return true;
    },
    async back() {
      if (game.history.length === 1) return false;
      await page.goBack();
      game.history.pop();
      return true;
    },
    async level() {
      const others = ["easy", "medium", "perfect"].filter((it) => it !== game.state.level);
      game.go({ level: others[random(0, 1)] });
      await user.touch(page.getByRole("radio", { name: game.state.level }));
      return true;
    },
    async cancel() {
      if (!(await page.locator("[data-status=asked], [data-status=slow]").count())) return false;
      await user.button("Cancel").press("Enter");
      return true;
    },
    async answer() {
      await user.release();
      if (await user.button("Try again").count()) await user.button("Try again").press("Enter");
      game.reply();
      await expectSame();
      await user.settle();
      await user.hold("play");
      return true;
    },
  };
  await user.open("#chomp?board=5x7");
  await user.hold("play");
  const names = [...Object.keys(actions), "bite", "bite"];
  for (const name of [...Array.from({ length: 36 }, () => names[random(0, 7)]), "answer"]) {
    if (await actions[name]()) done.add(name);
    await expectSame();
  }
  expect([...done].sort()).toEqual(Object.keys(actions).sort());
});

test("a bite shows at once, and Undo takes back only that one", async ({ user, page }) => {
  for (const cancels of [false, true]) {
    await user.open("#chomp?board=6x7&level=perfect&bites=6-5,7-3");
    await user.hold("play");
    await user.touch(user.square(7, 1));
    await expect(user.square(7, 2)).toHaveAccessibleName(/eaten/);
    await expect(user.headline).toContainText("The computer's turn");
    await expect(user.button("Hint")).toBeDisabled();
    await expect(user.square(2, 2)).toBeDisabled();
    if (cancels) await user.press("Cancel");
    await user.touch(user.button("Undo"));
    await user.release();
    expect(bitesOf(page)).toBe("6-5,7-3");
  }
});

test("Back takes back a bite that was made during a count", async ({ user, page }) => {
  await user.open("#explore?board=5x70&bites=70-5");
  await page.locator("[data-place][tabindex='0']").press("End");
  await user.hold("explore");
  await user.touch(user.button("Count the bites"));
  await user.touch(user.square(69, 4));
  await expect(user.square(70, 4)).toHaveAccessibleName(/eaten/);
  await user.touch(user.button("Back"));
  await expect(user.square(70, 4)).not.toHaveAccessibleName(/eaten/);
  expect(bitesOf(page)).toBe("70-5");
});

test("a point that is picked after a loss, before it is known, is dropped", async ({
  user,
  page,
}) => {
  await user.open("#dwarves?side=8&named=0-0,4-0");
  await user.hold("placeDwarves");
  for (const x of [6, 7]) await user.touch(user.square(x, 0));
  await expect(page.locator(".field .unknown")).toHaveCount(2);
  await user.release();
  await expect(page).toHaveURL(/named=0-0,4-0,6-0$/);
});

test("a change of level does not restart a solve", async ({ user, page }) => {
  await user.open("#chomp?board=3x5");
  const [worker] = page.workers();
  await page.clock.install();
  await user.hold("play");
  await user.touch(page.getByRole("radio", { name: "8×10" }));
  await user.touch(page.getByRole("radio", { name: "Easy" }));
  await page.clock.runFor(2000);
  await user.release();
  expect(page.workers()).toEqual([worker]);
});

for (const pattern of ["**/*.wasm", "**/worker*.js"]) {
  test(`one Try again revives every part after ${pattern} has stalled`, async ({
    user,
    page,
    context,
  }) => {
    let stalls = true;
    await context.route(pattern, (route) => stalls || route.continue());
    await page.goto("./#tromino?size=6x6");
    await expect(user.button("Cancel")).toBeVisible();
    // Set is offered only once it can respond.
    if (pattern.endsWith("wasm")) await expect(user.button("Set")).toHaveCount(0);
    else {
      await page.getByLabel("Any other board").fill("6x9");
      await user.touch(user.button("Set"));
      await expect(user.square(9, 6)).toBeVisible();
    }
    await user.press("Cancel");
    stalls = false;
    await user.press("Try again");
    await expect(page.locator("main")).toContainText(/Tiled with.*Count them\d/);
  });
}

test("no move is lost while the browser refuses to change the address", async ({ user, page }) => {
  await user.open("#judge?side=1000000000");
  await page.evaluate(() => {
    history.pushState = history.replaceState = () => {
      throw new DOMException("Too many calls", "SecurityError");
    };
  });
  for (const hat of ["Black", "White", "White"]) await user.press(hat);
  await expect(user.headline).toContainText("Choose hat 4");
  await page.evaluate(() => delete history.pushState && delete history.replaceState);
  await expect(page).toHaveURL(/hats=bww$/);
  await page.goBack();
  await expect(user.headline).toContainText("Choose hat 1");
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

/** Gives a function that lists the questions that the workers have been sent since. */
async function recordQuestions(page) {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.questions = [];
    Worker.prototype.postMessage = function (request) {
      window.questions.push(request.question);
      postMessage.call(this, request);
    };
  });
  return () => page.evaluate(() => window.questions);
}

test("cancelled work waits for Try again, which is in view", async ({ user, page }) => {
  await user.open("#chomp?board=3x5");
  await user.hold("play");
  await user.touch(page.getByRole("radio", { name: "4×7" }));
  await user.touch(user.button("Hint"));
  await page.locator("footer").scrollIntoViewIfNeeded();
  await user.press("Cancel");
  await expect(user.button("Try again")).toBeInViewport({ ratio: 0.99 });
  await expect(user.button("Hint")).toBeDisabled();
  await user.release();
  const questions = await recordQuestions(page);
  await user.press("Easy", "radio");
  await user.pick(7, 4);
  await expect(user.alert).toContainText("Cancelled");
  expect(await questions()).toEqual([]);
  await user.press("Try again");
  await expect(page).toHaveURL(/bites=7-4,\d-\d$/);
});

test("a bite neither waits for a count nor restarts a cancelled one", async ({ user, page }) => {
  await user.open("#explore?board=14x14");
  // The count never ends, as far as the page can tell.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      const { values, bites } = request.question;
      if (!values || bites.length > 0) postMessage.call(this, request);
    };
  });
  await user.touch(user.button("Count the bites"));
  await expect(user.button("Cancel")).toBeVisible();
  await user.pick(1, 4);
  await expect(user.headline).toContainText("Its number counts the bites");
  await user.touch(user.button("Back"));
  await user.press("Cancel");
  const questions = await recordQuestions(page);
  await user.pick(14, 14);
  await expect(user.button("Count the bites")).toBeEnabled();
  expect((await questions()).map(({ values }) => values)).toEqual([false]);
});

test("a count does not make Back solve the board again", async ({ user, page }) => {
  await page.addInitScript(() => {
    window.progressReports = 0;
    window.Worker = class extends Worker {
      constructor(...settings) {
        super(...settings);
        this.addEventListener("message", ({ data }) => {
          if (data.kind === "progress") window.progressReports++;
        });
      }
    };
  });
  const reports = () => page.evaluate(() => window.progressReports);
  await user.open("#explore?board=15x15&bites=14-1,1-14");
  await user.touch(user.button("Count the bites"));
  await expect(user.headline).toContainText("Its number", { timeout: 100_000 });
  const before = await reports();
  expect(before).toBeGreaterThan(0);
  await user.press("Start", "link");
  await expect(user.headline).toContainText("Counting the bites needs");
  expect(await reports()).toBe(before);
});
