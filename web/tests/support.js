import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { scanBoard } from "./links.js";

export { expect };

/** Runs the command line, which must be on the path. */
export function presolved(words, input = "") {
  const ran = spawnSync("presolved", words, { input, encoding: "utf8", maxBuffer: 1 << 26 });
  if (ran.error) throw ran.error;
  return ran;
}

/** Gives whole numbers from `least` to `most`, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (least, most) => {
    state = (state * 48271) % 2147483647;
    return least + (state % (most - least + 1));
  };
}

/** The page, in the terms of someone who uses it. */
class User {
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
    this.headline = page.locator(".headline");
    this.alert = page.getByRole("alert");
  }

  async open(fragment = "") {
    await this.page.goto(`./${fragment}`);
    // A change of fragment alone is followed by the next frame.
    await this.frame();
    await this.settle();
  }

  frame() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    );
  }

  async settle() {
    const busy = "[data-status=asked], [data-status=slow]";
    await expect(this.page.locator(busy)).toHaveCount(0);
  }

  square(column, row) {
    return this.page.locator(`[data-place="${column} ${row}"]`);
  }

  labels() {
    return this.page.evaluate(scanBoard);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Keeps some calls from the engine until `release`, which makes them as slow as a test needs. */
  async hold(...calls) {
    await this.page.evaluate((calls) => {
      const { postMessage } = Worker.prototype;
      const held = [];
      Worker.prototype.postMessage = function (request) {
        const send = () => postMessage.call(this, request);
        if (calls.includes(request.call)) held.push(send);
        else send();
      };
      window.release = () => {
        Worker.prototype.postMessage = postMessage;
        for (const send of held) send();
      };
    }, calls);
  }

  async release() {
    await this.page.evaluate(() => window.release());
    await this.settle();
  }

  /** Doubles the browser's text size, as its settings do. */
  async enlargeText() {
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });
  }

  /** Two clicks on one spot, 200 ms apart by their own stamps, however slow the page is. */
  async doubleClick(target, between) {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const session = await this.page.context().newCDPSession(this.page);
    const click = { x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1 };
    const start = Date.now() / 1000;
    for (const timestamp of [start, start + 0.2]) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await session.send("Input.dispatchMouseEvent", { ...click, type, timestamp });
      }
      await between();
      await this.settle();
    }
  }

  async touch(target) {
    // A test is quicker than a person. A click on nothing keeps two from making a double click.
    await this.page.evaluate(() =>
      document.body.dispatchEvent(new MouseEvent("click", { detail: 1 })),
    );
    await (this.hasTouch ? target.tap() : target.click());
  }

  async pick(column, row) {
    await this.page.evaluate(scanBoard, `${column} ${row}`);
    await this.touch(this.square(column, row));
    await this.settle();
  }

  async press(name, role = "button") {
    await this.touch(this.page.getByRole(role, { name, exact: true }));
    await this.settle();
  }

  async paste(name, text) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.getByRole("textbox", { name }).press("ControlOrMeta+v");
  }

  /** Drops files, given as an object from their names to their text or bytes. */
  async drop(target, files) {
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of files)
          transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]),
    );
    await target.dispatchEvent("drop", { dataTransfer });
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async setBoard(text) {
    await this.page.getByLabel("Any other board").fill(text);
    await this.press("Set");
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await file.path(), "utf8");
  }

  /** Scans with axe in both themes, and checks that the page does not scroll sideways. */
  async audit() {
    await this.page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"]) {
      await this.page.emulateMedia({ colorScheme });
      const { violations } = await this.page.evaluate(() =>
        axe.run({ resultTypes: ["violations"] }),
      );
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    }
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(this.page.viewportSize().width);
  }
}

/** A test also fails if the page logs an error, or asks for anything outside its folder. */
export const test = base.extend({
  user: async ({ page, hasTouch, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:.*/, baseURL)
          .startsWith(baseURL)
      )
        faults.push(request.url());
    });
    await use(new User(page, hasTouch));
    expect(faults).toEqual([]);
  },
});
