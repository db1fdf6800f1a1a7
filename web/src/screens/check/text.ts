// The contents of a box, as bytes for the engine and as text to show.

import { useTask } from "../../engine/task";

/** What a text box and the address cannot hold: a long text, or a file that is not UTF-8. */
export interface Attachment {
  id: number;
  name: string;
  bytes: Uint8Array;
}

export type Source = string | Attachment;

export function bytesOf(source: Source): Uint8Array {
  return typeof source === "string" ? new TextEncoder().encode(source) : source.bytes;
}

/** The engine decodes a file, so that the page shows what the checker read. */
export function useText(source: Source): string {
  const file = typeof source === "string" ? undefined : source;
  const { answer, status } = useTask("decode", file && { bytes: file.bytes }, `${file?.id}`);
  if (typeof source === "string") return source;
  return status.kind === "done" ? (answer ?? "") : "";
}
