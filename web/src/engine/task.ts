// A question to the engine, as a component sees it.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ask, Crash } from "./client";
import type { Answer, Call, Question } from "./protocol";

export type Status =
  | { kind: "done" | "asked" | "cancelled" }
  | { kind: "slow"; share: number | undefined }
  | { kind: "refused" | "crashed"; message: string };

export interface Task<T> {
  /** The answer to the present question. */
  answer: T | undefined;
  /** The latest answer about the same subject. It may be outdated, and so only keeps a layout. */
  last: T | undefined;
  /** The same, but only until the wait gets slow. It keeps quick work from flickering. */
  recent: T | undefined;
  status: Status;
  cancel(): void;
  retry(): void;
}

interface Options {
  /** Stands for a question that is too large to compare. */
  key?: string;
  /** What the question is about, such as a board. An answer about anything else is dropped. */
  subject?: unknown;
}

interface Latest<T> {
  key?: string;
  status: Status;
  last?: { answer: T; subject: unknown; isRecent: boolean };
}

/** Quicker work shows no progress bar. */
const SLOW_MS = 300;

/** One retry serves every task that a crash has stopped. */
const retries = new EventTarget();

/** Asks again whenever the question changes. */
export function useTask<C extends Call>(
  call: C,
  question: Question<C> | undefined,
  { key = JSON.stringify(question), subject }: Options = {},
): Task<Answer<C>> {
  const [latest, setLatest] = useState<Latest<Answer<C>>>({ status: { kind: "asked" } });
  const status: Status = latest.key === key ? latest.status : { kind: "asked" };
  const [attempt, setAttempt] = useState(0);
  const isCancelled = status.kind === "cancelled";

  const wait = (status: Status): void =>
    setLatest(({ last }) => ({
      key,
      status,
      last: last && { ...last, isRecent: last.isRecent && status.kind === "asked" },
    }));
  const restart = (): void => {
    wait({ kind: "asked" });
    setAttempt((count) => count + 1);
  };

  useLayoutEffect(() => {
    if (isCancelled) return;
    if (question === undefined) return setLatest({ key, status: { kind: "done" } });
    const controller = new AbortController();
    const { signal } = controller;
    let share: number | undefined;
    const ticker = setInterval(() => wait({ kind: "slow", share }), SLOW_MS);
    const settle = (status: Status, last?: Latest<Answer<C>>["last"]): void => {
      clearInterval(ticker);
      if (!signal.aborted) setLatest({ key, status, last });
    };
    wait({ kind: "asked" });
    ask(call, question, { signal, onProgress: (done) => (share = done) }).then(
      (answer) => settle({ kind: "done" }, { answer, subject, isRecent: true }),
      (error: Error) =>
        settle({ kind: error instanceof Crash ? "crashed" : "refused", message: error.message }),
    );
    return () => {
      clearInterval(ticker);
      controller.abort();
    };
  }, [call, key, isCancelled, attempt]);

  useEffect(() => {
    if (status.kind !== "crashed") return;
    retries.addEventListener("retry", restart);
    return () => retries.removeEventListener("retry", restart);
  }, [status]);

  const last = latest.last?.subject === subject ? latest.last : undefined;
  return {
    answer: status.kind === "done" ? last?.answer : undefined,
    last: last?.answer,
    recent: last?.isRecent ? last.answer : undefined,
    status,
    cancel: () => wait({ kind: "cancelled" }),
    retry() {
      restart();
      retries.dispatchEvent(new Event("retry"));
    },
  };
}

/** Holds each move until the one before it is answered, so that a quick second click counts. */
export function useMoves<T, Move>(
  { answer, last, status }: Task<T>,
  make: (move: Move, answer: T) => void,
): (move: Move) => void {
  const [held, setHeld] = useState<Move[]>([]);
  useLayoutEffect(() => {
    const [move, ...rest] = held;
    if (move === undefined) return;
    if (answer !== undefined) {
      make(move, answer);
      setHeld(rest);
    } else if (last === undefined || status.kind === "cancelled") {
      setHeld([]);
    }
  });
  return (move) => setHeld((moves) => [...moves, move]);
}
