// A box for text that is typed, pasted, dropped or chosen.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "../../ui/controls";
import { counted } from "../../ui/words";
import { Listing } from "./listing";
import { bytesOf, type Source } from "./text";

const MOST_LINKED_BYTES = 20_000;
const MOST_MEGABYTES = 32;

let lastId = 0;

/** The library must get a file's own bytes, so they become text only if that changes none. */
function sourceOf(name: string, bytes: Uint8Array): Source {
  if (bytes.length <= MOST_LINKED_BYTES) {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    if (!/[\0\uFFFD]/u.test(text)) return text;
  }
  lastId += 1;
  return { id: lastId, name, bytes };
}

interface Props {
  label: string;
  placeholder: string;
  source: Source;
  onChange(source: Source): void;
}

export function SourceBox({ label, placeholder, source, onChange }: Props): VNode {
  const id = useId();
  const [problem, setProblem] = useState("");
  const accept = (next: Source): void => {
    setProblem("");
    onChange(next);
  };
  const load = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    if (file.size > MOST_MEGABYTES * 1e6) {
      return setProblem(
        `${file.name} is over ${MOST_MEGABYTES} MB. The command line takes any size.`,
      );
    }
    await file.arrayBuffer().then(
      (buffer) => accept(sourceOf(file.name, new Uint8Array(buffer))),
      () => setProblem(`${file.name} cannot be read.`),
    );
  };
  const catchFile = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") void load(event.dataTransfer.files[0]);
  };
  // A browser takes seconds to lay out a long text in a box, so that never reaches it.
  const catchLongPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= MOST_LINKED_BYTES) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    enter(value.slice(0, selectionStart) + text + value.slice(selectionEnd));
  };
  const enter = (text: string): void => accept(sourceOf("Pasted text", bytesOf(text)));

  return (
    <section class="card source" aria-labelledby={id} onDragOver={catchFile} onDrop={catchFile}>
      <div class="heading">
        <h2 id={id}>{label}</h2>
        <label class="button">
          Open a file
          <input
            type="file"
            aria-describedby={id}
            onChange={async ({ currentTarget }) => {
              await load(currentTarget.files?.[0]);
              currentTarget.value = "";
            }}
          />
        </label>
        <Button disabled={source === ""} onClick={() => accept("")}>
          Clear
        </Button>
      </div>
      {typeof source === "string" ? (
        <textarea
          aria-labelledby={id}
          placeholder={placeholder}
          rows={8}
          wrap="off"
          autocapitalize="off"
          spellcheck={false}
          value={source}
          onPaste={catchLongPaste}
          onInput={(event) => enter(event.currentTarget.value)}
        />
      ) : (
        <>
          <Listing label={`Start of ${source.name}`} source={source} count={6} />
          <p class="help">
            {source.name}, {counted(source.bytes.length, "byte")}. A link cannot hold it, so a
            reload forgets it.
          </p>
        </>
      )}
      {problem && <p role="alert">{problem}</p>}
    </section>
  );
}
