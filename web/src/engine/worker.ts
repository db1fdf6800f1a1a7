// Runs the engine off the page's thread, one request at a time.

import * as bindings from "../../generated/engine";
import type { Report, Request } from "./protocol";

type Watcher = (share: number) => boolean;

const { initSync, ...calls } = bindings;

function report(message: Report): void {
  postMessage(message);
}

/** No message can reach a busy worker, so the page cancels by ending it. */
function watch(share: number): boolean {
  report({ kind: "progress", share });
  return false;
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  try {
    initSync({ module: data.module });
    const call = calls[data.call] as (question: unknown, watcher: Watcher) => unknown;
    report({ kind: "answer", answer: call(data.question, watch) });
  } catch (error) {
    // The engine refuses with a plain Error. A trap has a class of its own.
    const isRefusal = error instanceof Error && error.constructor === Error;
    report({
      kind: isRefusal ? "refusal" : "crash",
      message: error instanceof Error ? error.message : `${error}`,
    });
  }
});
