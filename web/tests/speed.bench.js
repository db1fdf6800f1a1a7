// Times the page against the command line, which must be a release build on the path.

import { presolved, test } from "./support.js";

const RUNS = 7;

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

function timeNative(words) {
  const start = performance.now();
  const { status, stderr } = presolved([...words, "--threads", "1"]);
  if (status !== 0) throw new Error(stderr);
  return performance.now() - start;
}

/** The time from the page's question to its worker's answer, and its longest pause meanwhile. */
function timePage(fragment) {
  return new Promise((resolve, reject) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      const start = performance.now();
      let [last, pause] = [start, 0];
      const tick = () => {
        const now = performance.now();
        [last, pause] = [now, Math.max(pause, now - last)];
      };
      setInterval(tick);
      const { onmessage } = this;
      this.onmessage = (event) => {
        const { kind, message } = event.data;
        tick();
        if (kind === "progress") onmessage(event);
        else if (kind === "answer") resolve({ time: last - start, pause });
        else reject(new Error(message));
      };
      postMessage.call(this, request);
    };
    location.hash = fragment;
  });
}

// `chomp losing --count` does the page's work on a square, which `ask` answers by a theorem.
for (const [query, command] of [
  ["board=14x14", "chomp losing 14x14 --count"],
  ["board=16x16", "chomp losing 16x16 --count"],
  ["board=13x13&values=yes", "chomp ask 13x13 --values"],
]) {
  test(command, async ({ user, page }) => {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      await page.goto("about:blank");
      await user.open("#explore?board=3x3");
      const native = timeNative(command.split(" "));
      runs.push({ native, ...(await page.evaluate(timePage, `#explore?${query}`)) });
    }
    const [native, time] = ["native", "time"].map((key) => median(runs.map((run) => run[key])));
    const pause = Math.max(...runs.map((run) => run.pause));
    console.log(
      `${command}: native ${native.toFixed(0)} ms, page ${time.toFixed(0)} ms,`,
      `${(time / native).toFixed(1)}×; longest pause ${pause.toFixed(0)} ms`,
    );
  });
}
