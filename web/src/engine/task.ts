// A question to the engine, as a component sees it.

import { useLayoutEffect, useState } from "preact/hooks";
import { ask, Crash, stopAll } from "./client";
import { load } from "./module";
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
}

interface Options {
  /** Stands for a question that is too large to compare. */
  key?: string;
  /** What the question is about, such as a board. An answer about anything else is dropped. */
  subject?: unknown;
  /** While this stays the same, a new question neither stops slow work nor undoes its Cancel. */
  work?: string;
  /** Runs it in the worker for counts, so that it neither delays a move nor drops a solved board. */
  isCount?: boolean;
}

interface Latest<T> {
  key?: string;
  work?: string;
  status: Status;
  last?: { answer: T; subject: unknown; isRecent: boolean };
}

/** Quicker work shows no progress bar. */
const SLOW_MS = 300;

/** Cancel and Try again are for the whole page, so that no part of it is left behind. */
const commands = new EventTarget();

export function cancelAll(): void {
  stopAll();
  commands.dispatchEvent(new Event("cancel"));
}

export function retryAll(): void {
  commands.dispatchEvent(new Event("retry"));
}

/** Asks again whenever the question changes. */
export function useTask<C extends Call>(
  call: C,
  question: Question<C> | undefined,
  { key = JSON.stringify(question), subject, work, isCount }: Options = {},
): Task<Answer<C>> {
  const start: Start<Answer<C>> | undefined =
    question === undefined
      ? undefined
      : (signal, onProgress) => ask(call, question, { signal, onProgress, work, isCount });
  return useWork(start, key, { subject, work });
}

/** The loading of the engine, which every other task needs. */
export function useEngine(): Task<void> {
  const start: Start<void> = (signal) =>
    load(signal).catch((error: Error) => {
      throw new Crash(`the page's engine did not load (${error.message})`);
    });
  return useWork(start, "engine");
}

type Start<T> = (signal: AbortSignal, onProgress: (share: number) => void) => Promise<T>;

function useWork<T>(
  start: Start<T> | undefined,
  key: string,
  { subject, work }: Options = {},
): Task<T> {
  const [latest, setLatest] = useState<Latest<T>>({ status: { kind: "asked" } });
  const staysCancelled = latest.status.kind === "cancelled" && work && latest.work === work;
  const status: Status = latest.key === key || staysCancelled ? latest.status : { kind: "asked" };
  const [attempt, setAttempt] = useState(0);
  const isCancelled = status.kind === "cancelled";

  const wait = (status: Status): void =>
    setLatest(({ last }) => ({
      key,
      work,
      status,
      last: last && { ...last, isRecent: last.isRecent && status.kind === "asked" },
    }));
  const restart = (): void => {
    wait({ kind: "asked" });
    setAttempt((count) => count + 1);
  };

  useLayoutEffect(() => {
    if (isCancelled) return;
    if (!start) return setLatest({ key, status: { kind: "done" } });
    const controller = new AbortController();
    const { signal } = controller;
    let share: number | undefined;
    const ticker = setInterval(() => wait({ kind: "slow", share }), SLOW_MS);
    const settle = (status: Status, last?: Latest<T>["last"]): void => {
      clearInterval(ticker);
      if (!signal.aborted) setLatest({ key, status, last });
    };
    wait({ kind: "asked" });
    start(signal, (done) => (share = done)).then(
      (answer) => settle({ kind: "done" }, { answer, subject, isRecent: true }),
      (error: Error) =>
        settle({ kind: error instanceof Crash ? "crashed" : "refused", message: error.message }),
    );
    return () => {
      clearInterval(ticker);
      controller.abort();
    };
  }, [key, isCancelled, attempt]);

  useLayoutEffect(() => {
    if (status.kind === "done" || status.kind === "refused") return;
    const isWaiting = status.kind === "asked" || status.kind === "slow";
    const command = isWaiting ? "cancel" : "retry";
    const obey = isWaiting ? () => wait({ kind: "cancelled" }) : restart;
    commands.addEventListener(command, obey);
    return () => commands.removeEventListener(command, obey);
  }, [key, status.kind]);

  const last = latest.last?.subject === subject ? latest.last : undefined;
  return {
    answer: status.kind === "done" ? last?.answer : undefined,
    last: last?.answer,
    recent: last?.isRecent ? last.answer : undefined,
    status,
  };
}
