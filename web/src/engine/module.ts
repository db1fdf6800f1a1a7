// Fetches the engine, once for the page's own thread and for every worker.

import init from "../../generated/engine";

let compiled: WebAssembly.Module | undefined;

export async function load(signal: AbortSignal): Promise<void> {
  const url = new URL("../../generated/engine_bg.wasm", import.meta.url);
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  compiled = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: compiled });
}

export function loaded(): WebAssembly.Module {
  if (!compiled) throw new Error("the engine has not loaded");
  return compiled;
}

/** The answer to a call on the page's own thread. A screen's task says why, if it is refused. */
export function unlessRefused<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
