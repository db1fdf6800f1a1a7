// The contents of the two boxes: what the address holds, and the files that it cannot.

import { useState } from "preact/hooks";
import { link, type State } from "../../address";
import type { Route } from "../../router";

/** What a text box and the address cannot hold: a long text, an empty file, or one not in UTF-8. */
export interface Attachment {
  id: number;
  name: string;
  bytes: Uint8Array;
}

export type Source = string | Attachment;
export type Box = "input" | "output";
export type Change = Partial<Omit<State<"check">, Box> & Record<Box, Source>>;

export const MOST_LINKED_BYTES = 20_000;

let lastId = 0;

export function bytesOf(source: Source): Uint8Array {
  return typeof source === "string" ? new TextEncoder().encode(source) : source.bytes;
}

/** The library must get a file's own bytes, so they become text only if that changes none. */
export function sourceOf(name: string, bytes: Uint8Array): Source {
  if (bytes.length > 0 && bytes.length <= MOST_LINKED_BYTES) {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    if (!/[\0\uFFFD]/u.test(text)) return text;
  }
  lastId += 1;
  return { id: lastId, name, bytes };
}

/**
 * The attachments belong to one address, and any other link to this screen drops them. They are
 * kept outside it, so that a visit to another tab does not.
 */
let kept: { address?: string } & Partial<Record<Box, Attachment>> = {};

interface Sources extends Record<Box, Source> {
  /** `navigate` is the route's `go` or `amend`. */
  change(change: Change, navigate?: Route<"check">["go"]): void;
}

export function useSources({ state, amend }: Route<"check">): Sources {
  // One attachment may replace another with no change to the address.
  const [, redraw] = useState(kept);
  if (kept.address !== link("check", state)) kept = {};
  const sources = { input: kept.input ?? state.input, output: kept.output ?? state.output };
  const textOf = (source: Source): string => (typeof source === "string" ? source : "");
  const fileOf = (source: Source): Attachment | undefined =>
    typeof source === "string" ? undefined : source;
  return {
    ...sources,
    change(change, navigate = amend) {
      const { input, output, ...settings } = { ...state, ...sources, ...change };
      const next = { ...settings, input: textOf(input), output: textOf(output) };
      kept = { address: link("check", next), input: fileOf(input), output: fileOf(output) };
      navigate(next);
      redraw(kept);
    },
  };
}
