// A box for text that is typed, pasted, dropped or chosen.

import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useTask } from "../../engine/task";
import { Button } from "../../ui/controls";
import { Failure } from "../../ui/notice";
import { counted } from "../../ui/words";
import { Listing } from "./listing";
import { type Attachment, type Box, MOST_LINKED_BYTES, type Source, sourceOf } from "./sources";

interface Props {
  box: Box;
  label: string;
  placeholder: string;
  source: Source;
  onChange(source: Source, isTyped?: boolean): void;
  onFiles(files: File[]): void;
}

export function SourceBox({ box, label, placeholder, source, onChange, onFiles }: Props): VNode {
  const id = useId();
  const card = useRef<HTMLElement>(null);
  const enter = (text: string, isTyped?: boolean): void => {
    const next = text && sourceOf("Pasted text", text.replace(/^\uFEFF/u, ""));
    // A preview is about to come or go. The card takes the focus, so that the next paste lands here.
    if (typeof next !== "string" || typeof source !== "string")
      card.current?.focus({ preventScroll: true });
    onChange(next, isTyped);
  };
  // A preview cannot be edited, so a paste replaces all of it. Outside a text box, browsers send
  // the event to the selection and not to the focused element.
  useLayoutEffect(() => {
    const replaceAll = (event: ClipboardEvent): void => {
      const isHere =
        card.current?.matches(":focus-within") && !(event.target instanceof HTMLTextAreaElement);
      const text = isHere && event.clipboardData?.getData("text");
      if (text) enter(text);
    };
    addEventListener("paste", replaceAll);
    return () => removeEventListener("paste", replaceAll);
  });
  // A browser takes seconds to lay out a long text in a box, so that never reaches it.
  const catchLongPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= MOST_LINKED_BYTES) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    enter(value.slice(0, selectionStart) + text + value.slice(selectionEnd));
  };

  return (
    <section class="card source" aria-labelledby={id} data-box={box} tabIndex={-1} ref={card}>
      <div class="heading">
        <h2 id={id}>{label}</h2>
        <label class="button">
          Open a file
          <input
            type="file"
            aria-describedby={id}
            onChange={({ currentTarget }) => {
              if (currentTarget.files?.length) onFiles([...currentTarget.files]);
              currentTarget.value = "";
            }}
          />
        </label>
        <Button disabled={source === ""} onClick={() => onChange("")}>
          Clear
        </Button>
      </div>
      {typeof source === "string" ? (
        <textarea
          aria-labelledby={id}
          placeholder={placeholder}
          wrap="off"
          autocapitalize="off"
          spellcheck={false}
          value={source}
          onPaste={catchLongPaste}
          onInput={({ currentTarget, inputType }) =>
            enter(currentTarget.value, inputType !== "insertFromPaste")
          }
        />
      ) : (
        <Preview file={source} />
      )}
    </section>
  );
}

/** The engine lists a file's start, so that the page shows the lines as the checker reads them. */
function Preview({ file: { id, name, text } }: { file: Attachment }): VNode {
  const task = useTask("preview", { text }, { key: id });
  return (
    <div class="preview">
      {task.answer && <Listing label={`Start of ${name}`} listing={task.answer} />}
      <Failure task={task} refusal="No preview" />
      <p class="help">
        {name}, {counted(text.length, "character")}. A link cannot hold it, so a reload forgets it.
      </p>
    </div>
  );
}
