// Queues questions for the workers, and replaces a worker that is stuck on an unwanted one.

import { loaded } from "./module";
import type { Answer, Call, Question, Report, Request } from "./protocol";

interface Job extends Options {
  request: Request;
  resolve(answer: unknown): void;
  reject(reason: Error): void;
}

interface Options {
  /** Withdraws the question, whose promise may then never settle. */
  signal: AbortSignal;
  onProgress(share: number): void;
  /** Names what the engine works out and keeps for the next question, such as a solved board. */
  work?: string;
  /** Sends it to the worker for counts. */
  isCount?: boolean;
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
    const { running } = this;
    setTimeout(() => {
      if (running && running === this.running && !this.beneficiary()) this.replaceWorker();
    }, GRACE_MS);
  }

  stop(): void {
    this.waiting = [];
    if (this.running) this.replaceWorker();
  }

  /** Who waits for the running job: whoever asked, or else a job that needs the same work. */
  private beneficiary(): Job | undefined {
    const { running } = this;
    if (!running?.signal.aborted) return running;
    return this.waiting.find(({ work }) => work !== undefined && work === running.work);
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
        this.beneficiary()?.onProgress(report.share);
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
  suggest: extras,
  preview: extras,
  drawTiling: extras,
  drawSteps: extras,
  drawVerdict: extras,
};

export function stopAll(): void {
  for (const queue of [main, counts, extras]) queue.stop();
}

export function ask<C extends Call>(
  call: C,
  question: Question<C>,
  options: Options,
): Promise<Answer<C>> {
  return new Promise((resolve, reject) => {
    const queue = options.isCount ? counts : (QUEUES[call] ?? main);
    const job: Job = { ...options, request: { module: loaded(), call, question }, resolve, reject };
    options.signal.addEventListener("abort", () => queue.withdraw(job));
    queue.add(job);
  });
}
