// The contents of the two boxes: what the address holds, and the files that it cannot.

import type { State } from "../../address";
import type { Route } from "../../router";

/** What a text box and the address cannot hold: a long text, an empty file, or a damaged one. */
export interface Attachment {
  /** What the address calls it. */
  id: string;
  name: string;
  text: string;
}

export type Source = string | Attachment;
export type Box = "input" | "output";
export type Change = Partial<Pick<State<"check">, "puzzle" | "format"> & Record<Box, Source>>;

export const MOST_LINKED_BYTES = 20_000;

/** Enough to go back a good way, and few enough that the largest files leave memory to work in. */
const MOST_ATTACHMENTS = 12;

/** The attachments that addresses may name, from the one that was longest out of use. */
const attachments = new Map<string, Attachment>();

function keep(attachment: Attachment): Attachment {
  attachments.delete(attachment.id);
  attachments.set(attachment.id, attachment);
  for (const id of [...attachments.keys()].slice(0, -MOST_ATTACHMENTS)) attachments.delete(id);
  return attachment;
}

export function textOf(source: Source): string {
  return typeof source === "string" ? source : source.text;
}

/** The library must get what a file says, so a text goes into a box only if that changes nothing. */
export function sourceOf(name: string, text: string): Source {
  const isShort = new Blob([text.slice(0, MOST_LINKED_BYTES + 1)]).size <= MOST_LINKED_BYTES;
  if (isShort && text !== "" && !/^\uFEFF|[\0\uFFFD]/u.test(text)) return text;
  // At random, so that an address from before a reload names no new file.
  return keep({ id: Math.random().toString(36).slice(2, 10), name, text });
}

interface Sources extends Record<Box, Source> {
  /** Typing amends the address. Any other change is a step, which can be taken back. */
  change(change: Change, isTyped?: boolean): void;
}

export function sourcesOf({ state, go, amend }: Route<"check">): Sources {
  const find = (id: string, text: string): Source => {
    const attachment = attachments.get(id);
    return attachment ? keep(attachment) : text;
  };
  const fields = (source: Source): [text: string, id: string] =>
    typeof source === "string" ? [source, ""] : ["", source.id];
  const sources = {
    input: find(state.infile, state.input),
    output: find(state.outfile, state.output),
  };
  return {
    ...sources,
    change(change, isTyped) {
      const next = { ...sources, ...change };
      const [[input, infile], [output, outfile]] = [fields(next.input), fields(next.output)];
      (isTyped ? amend : go)({ ...next, input, infile, output, outfile });
    },
  };
}
