// Queues questions for the workers, and replaces a worker that is stuck on an unwanted one.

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

/** One worker, which starts when it is first needed, and the jobs that wait for it. */
class Queue {
  private worker: Worker | undefined;
  private running: Job | undefined;
  private waiting: Job[] = [];

  add(job: Job): void {
    this.waiting.push(job);
    if (!this.running) this.runNext();
  }

  withdraw(job: Job): void {
    this.waiting = this.waiting.filter((other) => other !== job);
    setTimeout(() => this.running === job && this.replaceWorker(), GRACE_MS);
  }

  private runNext(): void {
    this.running = this.waiting.shift();
    if (!this.running) return;
    this.worker ??= this.startWorker();
    this.worker.postMessage(this.running.request);
  }

  private replaceWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.runNext();
  }

  private startWorker(): Worker {
    const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const receive = (report: Report): void => {
      if (started === this.worker) this.receive(report);
    };
    started.onmessage = ({ data }: MessageEvent<Report>) => receive(data);
    started.onerror = () => receive({ kind: "crash", message: "its script did not load" });
    return started;
  }

  private receive(report: Report): void {
    switch (report.kind) {
      case "progress":
        this.running?.onProgress?.(report.share);
        break;
      case "answer":
        this.running?.resolve(report.answer);
        this.runNext();
        break;
      case "refusal":
        this.running?.reject(new Error(report.message));
        this.runNext();
        break;
      case "crash":
        this.running?.reject(new Crash(`the page's engine stopped (${report.message})`));
        this.replaceWorker();
    }
  }
}

const [main, counts, extras] = [new Queue(), new Queue(), new Queue()];

/** A move never waits for a count, and a button never waits for either. */
const QUEUES: Partial<Record<Call, Queue>> = {
  countTilings: counts,
  measure: extras,
  nameBar: extras,
  preview: extras,
  drawTiling: extras,
  drawSteps: extras,
  drawVerdict: extras,
};

export function ask<C extends Call>(
  call: C,
  question: Question<C>,
  { signal, onProgress }: Options = {},
): Promise<Answer<C>> {
  return new Promise((resolve, reject) => {
    const queue = QUEUES[call] ?? main;
    const job: Job = { request: { call, question }, resolve, reject, onProgress };
    signal?.addEventListener("abort", () => queue.withdraw(job));
    queue.add(job);
  });
}
