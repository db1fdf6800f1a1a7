// Queues questions for the worker, and replaces a worker that is stuck on an unwanted one.

import type { Answer, Call, Question, Report, Request } from "./protocol";

interface Job {
  request: Request;
  resolve(answer: unknown): void;
  reject(reason: Error): void;
  onProgress: ((share: number) => void) | undefined;
}

interface Options {
  /** Withdraws the question, whose promise may then never settle. */
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** Unlike a refusal, it may not happen a second time. */
export class Crash extends Error {}

/** A withdrawn job may run this much longer, since ending the worker loses its solved board. */
const GRACE_MS = 400;

let worker: Worker | undefined;
let running: Job | undefined;
let waiting: Job[] = [];

export function ask<C extends Call>(
  call: C,
  question: Question<C>,
  { signal, onProgress }: Options = {},
): Promise<Answer<C>> {
  return new Promise((resolve, reject) => {
    const job: Job = { request: { call, question }, resolve, reject, onProgress };
    signal?.addEventListener("abort", () => withdraw(job));
    waiting.push(job);
    if (!running) runNext();
  });
}

function withdraw(job: Job): void {
  waiting = waiting.filter((other) => other !== job);
  setTimeout(() => running === job && replaceWorker(), GRACE_MS);
}

function runNext(): void {
  running = waiting.shift();
  if (!running) return;
  worker ??= startWorker();
  worker.postMessage(running.request);
}

function replaceWorker(): void {
  worker?.terminate();
  worker = undefined;
  runNext();
}

function startWorker(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onmessage = ({ data }: MessageEvent<Report>) => started === worker && receive(data);
  started.onerror = () => receive({ kind: "crash", message: "its script did not load" });
  return started;
}

function receive(report: Report): void {
  switch (report.kind) {
    case "progress":
      running?.onProgress?.(report.share);
      break;
    case "answer":
      running?.resolve(report.answer);
      runNext();
      break;
    case "refusal":
      running?.reject(new Error(report.message));
      runNext();
      break;
    case "crash":
      running?.reject(new Crash(`the page's engine stopped (${report.message})`));
      replaceWorker();
  }
}
