import type { VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { Choice, sizeOptions } from "./controls";
import { sentence } from "./words";

interface Props<Board> {
  value: string;
  presets: string[];
  help: string;
  /** Has the engine read a text. Two texts for one board get the same name. */
  read(text: string): Promise<Board>;
  onPreset(name: string): void;
  onSet(board: Board): void;
}

/** A choice of boards, and a field for any other. A typo or an unchanged board changes nothing. */
export function BoardPicker<Board extends { name: string }>(props: Props<Board>): VNode {
  const { value, presets, help, read, onPreset, onSet } = props;
  const [draft, setDraft] = useState(value);
  const [problem, setProblem] = useState("");
  const [isReading, setIsReading] = useState(false);
  const edit = (text: string): void => {
    setDraft(text);
    setProblem("");
  };
  useLayoutEffect(() => edit(value), [value]);
  const helpId = useId();

  const set = async (): Promise<void> => {
    const [typed, present] = await Promise.all([read(draft), read(value).catch(() => undefined)]);
    edit(typed.name);
    if (typed.name !== present?.name) onSet(typed);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    setIsReading(true);
    set()
      .catch((error: Error) => setProblem(error.message))
      .finally(() => setIsReading(false));
  };
  return (
    <form onSubmit={submit} aria-busy={isReading}>
      <Choice legend="Board" value={value} options={sizeOptions(presets)} onChange={onPreset} />
      <div class="entry">
        <input
          aria-label="Any other board"
          aria-describedby={helpId}
          aria-invalid={problem !== ""}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          required
          value={draft}
          onInput={(event) => edit(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Set
        </button>
      </div>
      <div class="help" id={helpId}>
        {problem && (
          <p class="problem" role="alert">
            {sentence(problem)}
          </p>
        )}
        <p>{help}</p>
      </div>
    </form>
  );
}
