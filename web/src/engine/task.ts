// A question to the engine, as a component sees it.

import { useLayoutEffect, useState } from "preact/hooks";
import { ask, Crash } from "./client";
import type { Answer, Call, Question } from "./protocol";

export type Status =
  | { kind: "done" | "asked" | "cancelled" }
  | { kind: "slow"; share: number | undefined }
  | { kind: "failed"; message: string; isCrash: boolean };

export interface Task<T> {
  /** While a new question is open this is the last answer, so that the screen does not flicker. */
  answer: T | undefined;
  status: Status;
  cancel(): void;
  retry(): void;
}

/** Quicker work shows no progress bar. */
const SLOW_MS = 300;

/** Asks again whenever the question changes, or the `key` that stands for it. */
export function useTask<C extends Call>(
  call: C,
  question: Question<C> | undefined,
  key: string = JSON.stringify(question),
): Task<Answer<C>> {
  const [latest, setLatest] = useState<{ key?: string; answer?: Answer<C>; status: Status }>({
    status: { kind: "asked" },
  });
  const status: Status = latest.key === key ? latest.status : { kind: "asked" };
  const [attempt, setAttempt] = useState(0);
  const isCancelled = status.kind === "cancelled";

  useLayoutEffect(() => {
    if (isCancelled) return;
    if (question === undefined) return setLatest({ key, status: { kind: "done" } });
    const controller = new AbortController();
    const { signal } = controller;
    let share: number | undefined;
    const settle = (status: Status, answer?: Answer<C>): void => {
      clearInterval(ticker);
      if (!signal.aborted) setLatest({ key, status, answer });
    };
    const ticker = setInterval(() => {
      setLatest(({ answer }) => ({ key, answer, status: { kind: "slow", share } }));
    }, SLOW_MS);
    setLatest(({ answer }) => ({ key, answer, status: { kind: "asked" } }));
    ask(call, question, { signal, onProgress: (done) => (share = done) }).then(
      (answer) => settle({ kind: "done" }, answer),
      (error: Error) =>
        settle({ kind: "failed", message: error.message, isCrash: error instanceof Crash }),
    );
    return () => {
      clearInterval(ticker);
      controller.abort();
    };
  }, [call, key, isCancelled, attempt]);

  return {
    answer: latest.answer,
    status,
    cancel: () => setLatest({ key, status: { kind: "cancelled" } }),
    retry() {
      setLatest({ key, status: { kind: "asked" } });
      setAttempt(attempt + 1);
    },
  };
}
