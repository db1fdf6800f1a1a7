// What the page and its worker say to each other.

import type * as bindings from "../../generated/engine";

type Calls = Omit<typeof bindings, "default" | "initSync">;

export type Call = keyof Calls;
export type Question<C extends Call> = Parameters<Calls[C]>[0];
export type Answer<C extends Call> = ReturnType<Calls[C]>;

export interface Request {
  module: WebAssembly.Module;
  call: Call;
  question: unknown;
}

export type Report =
  | { kind: "progress"; share: number }
  | { kind: "answer"; answer: unknown }
  /** After a crash the engine's memory cannot be trusted. */
  | { kind: "refusal" | "crash"; message: string };
