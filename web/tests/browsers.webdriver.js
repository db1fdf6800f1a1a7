// The page in Firefox and WebKit. Playwright drives only its own builds of those, so these tests
// use WebDriver. They need `geckodriver` and `WebKitWebDriver` on the path, and a display.

import { test as base, expect } from "@playwright/test";
import { Builder, By, until } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { links, scanBoard } from "./links.js";
import { presolved } from "./support.js";

const PATIENCE_MS = 20_000;

const BROWSERS = {
  Firefox: ["geckodriver", { browserName: "firefox" }],
  WebKit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};

/** Starts a browser's driver on loopback, and gives a session and a way to end both. */
async function launch(program, capabilities) {
  const port = await findFreePort("127.0.0.1");
  const service = new DriverService(program, { port, args: [`--port=${port}`], loopback: true });
  const builder = new Builder().usingServer(await service.start());
  const driver = await builder.withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1280, height: 900 });
  return { driver, end: () => driver.quit().finally(() => service.kill()) };
}

class User {
  constructor(driver, baseURL) {
    this.driver = driver;
    this.baseURL = baseURL;
  }

  async open(fragment) {
    await this.driver.get("about:blank");
    await this.driver.get(this.baseURL + fragment);
  }

  async sees(text) {
    const read = () => this.driver.executeScript(() => document.body.textContent);
    await expect.poll(read).toContain(text);
  }

  async click(locator) {
    await (await this.driver.wait(until.elementLocated(locator), PATIENCE_MS)).click();
  }

  labels() {
    return this.driver.executeScript(`return (${scanBoard})()`);
  }

  chosen() {
    return this.driver.executeScript(() =>
      [...document.querySelectorAll("input:checked")].map((it) => it.parentNode.textContent),
    );
  }
}

const square = (place) => By.css(`[data-place="${place}"]`);
const button = (name) => By.xpath(`//button[normalize-space()="${name}"]`);

for (const [name, [program, capabilities]] of Object.entries(BROWSERS)) {
  const test = base.extend({
    user: async ({ baseURL }, use) => {
      const { driver, end } = await launch(program, capabilities);
      await use(new User(driver, baseURL));
      await end();
    },
  });

  test(`${name} opens every released link`, async ({ user }) => {
    for (const { link, shows = [], labels = [], chosen = [] } of links) {
      await user.open(link);
      for (const text of shows) await user.sees(text);
      await expect.poll(() => user.labels()).toEqual(expect.arrayContaining(labels));
      expect(await user.chosen()).toEqual(expect.arrayContaining(chosen));
    }
  });

  test(`${name} makes a move on each screen`, async ({ user }) => {
    for (const [link, control, result] of [
      ["#chomp", square("7 4"), "The computer bites"],
      ["#explore?board=3x3", square("2 2"), "loses in 4 bites"],
      ["#tromino?size=8x8", square("1 1"), "30,355"],
      ["#proof", button("Next step"), "Step 1 of 3"],
      ["#dwarves", square("4 4"), "(4, 4) gets a black hat"],
      ["#judge", button("White"), "Choose hat 2 of 7"],
      ["#judge?side=1000000000", button("Black"), "268,435,456 places left"],
      ["#check", button("Try an example"), "Rejected on line 3"],
    ]) {
      await user.open(link);
      await user.click(control);
      await user.sees(result);
    }
  });

  // A theorem gives a square's winning bite, but its Grundy value takes the solver.
  test(`${name} solves 12×12`, async ({ user }) => {
    const { grundy } = JSON.parse(
      presolved(["chomp", "ask", "12x12", "--values", "--json"]).stdout,
    );
    await user.open("#explore?board=12x12&values=yes");
    await user.sees(`Grundy value: ${grundy}.`);
    await user.sees("1 of 143 bites wins");
  });
}
