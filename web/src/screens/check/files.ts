// Takes the files that are chosen, or dropped anywhere on the page.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Box, type Change, type Source, sourceOf } from "./sources";

const MOST_MEGABYTES = 32;
const UTF_16_MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
const OUTPUT_NAME = /(^|[^a-z])(out|output|ans|answer)([^a-z]|$)/i;
const INPUT_NAME = /(^|[^a-z])(in|input)([^a-z]|$)/i;

async function read(file: File): Promise<Source> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB. The command line takes any size.`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read.`);
  });
  // As on the command line, a byte-order mark selects UTF-16 and is dropped. A `FileReader` does
  // that too, but it silently drops half a character at the end, which must fail the check.
  const encoding = UTF_16_MARKS[new Uint8Array(buffer).subarray(0, 2).join()];
  return sourceOf(file.name, new TextDecoder(encoding).decode(buffer));
}

/** Positive if a file's name suggests an output, and negative for an input. */
function likeness({ name }: File): number {
  return Number(OUTPUT_NAME.test(name)) - Number(INPUT_NAME.test(name));
}

/** `box` is where the files were put, and `spare` is for a file that gives no other clue. */
function assign(files: File[], box: Box | undefined, spare: Box): [Box, File][] {
  const [first, second, third] = files.toSorted((one, other) => likeness(one) - likeness(other));
  if (!first || third) throw new Error("Drop one file, or an input and its output.");
  if (second) {
    return [
      ["input", first],
      ["output", second],
    ];
  }
  return [[box ?? (["input", spare, "output"] as const)[likeness(first) + 1] ?? spare, first]];
}

export interface Files {
  /** What became of the last files. */
  note: { text: string; isProblem: boolean } | undefined;
  clearNote(): void;
  load(files: File[], box?: Box): Promise<void>;
}

/** A file that is dropped on an element with `data-box` goes into that box. */
export function useFiles(spare: Box, change: (change: Change) => void): Files {
  const [note, setNote] = useState<Files["note"]>();
  // The boxes may be edited while a file is read.
  const latestChange = useRef(change);
  latestChange.current = change;

  const load = async (files: File[], box?: Box): Promise<void> => {
    try {
      const assigned = assign(files, box, spare);
      const sources = assigned.map(async ([box, file]) => [box, await read(file)]);
      latestChange.current(Object.fromEntries(await Promise.all(sources)));
      const text = assigned.map(([box, file]) => `The ${box} is ${file.name}.`).join(" ");
      setNote({ text, isProblem: false });
    } catch (error) {
      setNote({ text: (error as Error).message, isProblem: true });
    }
  };

  useLayoutEffect(() => {
    const catchFiles = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type !== "drop") return;
      const box = (event.target as Element).closest<HTMLElement>("[data-box]")?.dataset.box;
      void load([...event.dataTransfer.files], box as Box | undefined);
    };
    const listening = new AbortController();
    addEventListener("dragover", catchFiles, { signal: listening.signal });
    addEventListener("drop", catchFiles, { signal: listening.signal });
    return () => listening.abort();
  }, [spare]);

  // After Back or Forward, the boxes no longer hold the files that the note names.
  const clearNote = (): void => setNote(undefined);
  useLayoutEffect(() => {
    addEventListener("hashchange", clearNote);
    return () => removeEventListener("hashchange", clearNote);
  }, []);

  return { note, clearNote, load };
}
